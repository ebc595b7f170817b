"""What a league's calendar and divisions must be, before any fixture is drafted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from league.engine.fixture_lists.base import DivisionInput
from league.errors import InvalidInput
from league.models import Division, Fixture, League
from league.queries.leagues.drafts import nights_of
from league.services.input_checks import assign, check_fields, inside
from league.services.leagues.drafting import MOST_TEAMS, wrong_size

EDITABLE = {"name", "first_date", "every_days", "skip_dates", "promoted"}
MOST_DIVISIONS = 100
MOST_FIXTURES = 20_000
MOST_SKIPPED = 366
LONGEST_GAP = 366  # in days


@dataclass(frozen=True)
class DivisionPlan:
    name: str
    teams: Sequence[int]  # ids


def fill_in(league: League, fields: Mapping[str, Any]) -> list[str]:
    """Returns the names of those that changed. `skip_dates` are dates."""
    if "skip_dates" in fields:
        skipped = sorted({day.isoformat() for day in fields["skip_dates"]})
        if len(skipped) > MOST_SKIPPED:
            message = _("A league can skip at most %(most)s dates.") % {"most": MOST_SKIPPED}
            raise InvalidInput(message, "skip_dates")
        fields = {**fields, "skip_dates": skipped}
    changed = assign(league, fields, EDITABLE)
    if not 1 <= league.every_days <= LONGEST_GAP:
        message = _("Nights can be from 1 to %(most)s days apart.") % {"most": LONGEST_GAP}
        raise InvalidInput(message, "every_days")
    return changed


def checked_divisions(
    league: League, plans: Sequence[DivisionPlan], cycles: int
) -> list[DivisionPlan]:
    """With their names tidied. All may be without teams, for a list that will be imported."""
    if not 1 <= len(plans) <= MOST_DIVISIONS:
        message = _("A league has from 1 to %(most)s divisions.") % {"most": MOST_DIVISIONS}
        raise InvalidInput(message, "divisions")
    names = dict(league.club.teams.values_list("id", "name"))
    has_teams = any(plan.teams for plan in plans)
    placed: dict[int, str] = {}
    checked: list[DivisionPlan] = []
    for index, plan in enumerate(plans):
        with inside("divisions", index):
            division = Division(level=index + 1)
            assign(division, {"name": plan.name}, {"name"})
            if any(each.name.casefold() == division.name.casefold() for each in checked):
                message = _("Two divisions are called %(name)s.") % {"name": division}
                raise InvalidInput(message, "name")
            if has_teams and not 2 <= len(plan.teams) <= MOST_TEAMS:
                raise InvalidInput(wrong_size(division, plan.teams), "teams")
            for place, team in enumerate(plan.teams):
                if team not in names:
                    raise InvalidInput(_("There is no such team in this club."), "teams", place)
                if team in placed:
                    message = _("%(team)s is already in %(division)s.")
                    words = {"team": names[team], "division": placed[team]}
                    raise InvalidInput(message % words, "teams", place)
                placed[team] = division.name
        checked.append(DivisionPlan(division.name, list(plan.teams)))
    if has_teams:
        _check_length(league, [DivisionInput(each.teams, cycles) for each in checked])
    return checked


def _check_length(league: League, divisions: Sequence[DivisionInput]) -> None:
    fixtures = sum(each.rounds * (len(each.teams) // 2) for each in divisions)
    if fixtures > MOST_FIXTURES:
        message = _("That would be %(fixtures)s fixtures, and a league has at most %(most)s.")
        raise InvalidInput(message % {"fixtures": fixtures, "most": MOST_FIXTURES}, "divisions")
    last = nights_of(league, max(each.rounds for each in divisions))[-1]
    try:
        check_fields(Fixture(date=last))
    except InvalidInput:
        message = _("The last night would be in the year %(year)s.") % {"year": last.year}
        raise InvalidInput(message, "every_days") from None
