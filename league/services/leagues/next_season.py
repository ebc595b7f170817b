"""A league's next season: the same rules, with teams promoted and relegated."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.utils.translation import gettext as _

from league.engine.fixture_lists.seasons import following_name
from league.errors import Conflict
from league.models import NAME_LENGTH, Entry, League, Match
from league.queries.access import Actor
from league.queries.leagues.drafts import bookings_of, is_published
from league.queries.leagues.tables import DivisionTable, division_table
from league.services.leagues.checks import DivisionPlan
from league.services.leagues.leagues import create_league, rules_of

YEAR = timedelta(weeks=52)  # so that it stays on its weekday


@dataclass(frozen=True)
class Proposal:
    name: str
    first_date: date
    divisions: list[DivisionPlan]
    promoted: list[int]  # teams
    relegated: list[int]
    doubts: list[str]  # what the tables don't settle


def check_next_season(league: League) -> None:
    if League.objects.filter(previous=league).exists():
        raise Conflict("next_season_exists", _("This league already has a next season."))
    if not is_published(league):
        raise Conflict("not_started", _("Nothing has been played yet."))


def propose_next_season(league: League) -> Proposal:
    """By the tables as they stand. Teams that have folded are left out."""
    tables = [division_table(each) for each in league.divisions.select_related("tournament__club")]
    active = Entry.objects.filter(tournament__division__league=league, status=Entry.Status.ACTIVE)
    still_in = set(active.values_list("club_team", flat=True))
    teams: list[list[int]] = [[] for _table in tables]
    promoted, relegated = [], []
    for level, table in enumerate(tables):
        for line in table.lines:
            if line.team and line.team in still_in:
                teams[level - line.goes_up + line.goes_down].append(line.team)
                promoted += [line.team] * line.goes_up
                relegated += [line.team] * line.goes_down
    first_date = league.first_date + YEAR
    last_date = max((each.date for each in bookings_of(league)), default=league.first_date)
    while first_date <= last_date:
        first_date += YEAR
    return Proposal(
        following_name(league.name)[:NAME_LENGTH],
        first_date,
        [DivisionPlan(x.division.name, own) for x, own in zip(tables, teams, strict=True) if own],
        promoted,
        relegated,
        _doubts(league, tables),
    )


def start_next_season(
    league: League, *, by: Actor, divisions: Sequence[DivisionPlan] | None = None, **fields: Any
) -> League:
    """As proposed, but for what is given. Its fixtures are drafted."""
    check_next_season(league)
    proposal, rules = propose_next_season(league), rules_of(league)
    usual: dict[str, Any] = {
        "name": proposal.name,
        "first_date": proposal.first_date,
        "every_days": league.every_days,
        "promoted": league.promoted,
    }
    return create_league(
        league.club,
        by=by,
        previous=league,
        divisions=proposal.divisions if divisions is None else divisions,
        **vars(rules),
        **usual | fields,
    )


def _doubts(league: League, tables: Sequence[DivisionTable]) -> list[str]:
    doubts = []
    fixtures = Match.objects.meetings().filter(tournament__division__league=league)
    if fixtures.filter(status__in=Match.STILL_OUT).exists():
        doubts.append(_("Some fixtures have no result yet, so the tables may still change."))
    for table in tables:
        for above, below in zip(table.lines, table.lines[1:], strict=False):
            if above.is_above_a_line and above.line.rank == below.line.rank:
                message = _("%(one)s and %(other)s are level, and only one of them moves.")
                doubts.append(message % {"one": above.line.name, "other": below.line.name})
    return doubts
