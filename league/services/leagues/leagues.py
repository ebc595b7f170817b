"""Setting up a league, changing it and deleting it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from gameplugins.contract import Json
from league.engine.fixture_lists.base import DivisionInput
from league.engine.formats.round_robin import RoundRobin
from league.errors import Conflict, InvalidInput
from league.models import Club, Division, League, Role, Tournament
from league.models.accounts import NAME_LENGTH
from league.queries.access import Actor
from league.queries.leagues.drafts import is_published, league_input, league_rounds
from league.services.audit import audit
from league.services.drafts import remove_rounds
from league.services.input_checks import ProblemPath, inside, relocated
from league.services.leagues.checks import DivisionPlan, checked_divisions, fill_in
from league.services.leagues.drafting import (
    changing_league,
    divisions_of,
    stages_to_draft,
    think,
    write_draft,
)
from league.services.locks import lock_club
from league.services.permissions import require_role
from league.services.stages import StagePlan
from league.services.team_entries import enter_teams
from league.services.tournaments import (
    create_tournament,
    delete_tournament,
    planned_tournament,
    plans_of,
    update_tournament,
)

CALENDAR = {"first_date", "every_days", "skip_dates"}


@dataclass(frozen=True)
class LeagueRules:
    """What its divisions have in common."""

    game: str
    options: Json
    settings: Json  # a round robin's
    visibility: str = Tournament.Visibility.PUBLIC

    @property
    def stage(self) -> StagePlan:
        return StagePlan(RoundRobin.key, {"cycles": 2} | self.settings)

    @property
    def fields(self) -> dict[str, Any]:
        return {"game": self.game, "options": self.options, "visibility": self.visibility}


def rules_of(league: League) -> LeagueRules:
    """Those of its top division."""
    top = Tournament.objects.filter(division__league=league).earliest("division__level")
    return LeagueRules(top.game, top.options, plans_of(top)[0].settings, top.visibility)


def create_league(
    club: Club,
    *,
    by: Actor,
    game: str,
    settings: Json,
    divisions: Sequence[DivisionPlan],
    options: Json | None = None,
    visibility: str = Tournament.Visibility.PUBLIC,
    previous: League | None = None,
    **fields: Any,
) -> League:
    """With its fixtures drafted. `fields` are the model's: `name`, `first_date` and any others."""
    require_role(by, club.pk, Role.ORGANISER)
    league = League(club=club, previous=previous)
    fill_in(league, fields)
    rules = LeagueRules(game, options or {}, settings, visibility)
    cycles = _checked_cycles(club, rules)
    divisions = checked_divisions(league, divisions, cycles)
    given = [DivisionInput(list(each.teams), cycles) for each in divisions if each.teams]
    ahead = think(league_input(league, given, redrafted=(), seed="")) if given else None
    with transaction.atomic():
        lock_club(club.pk)
        if previous and League.objects.filter(previous=previous).exists():
            raise Conflict("next_season_exists", _("This league already has a next season."))
        league.save()
        _set_divisions(league, divisions, rules, by=by)
        if ahead:
            write_draft(league, stages_to_draft(league), ahead)
        audit(by, "league.created", league)
    return league


def update_league(
    league: League, *, by: Actor, divisions: Sequence[DivisionPlan] | None = None, **fields: Any
) -> bool:
    """`fields` are the model's or those of `LeagueRules`. Says whether it drafted again.

    Other nights, teams or rules mean another draft. The first two are fixed by publishing.
    """
    of_rules = {name: fields.pop(name) for name in LeagueRules.__annotations__ if name in fields}
    with changing_league(league, by=by) as tournaments:
        changed = fill_in(league, fields)
        before = rules_of(league)
        rules = replace(before, **of_rules)
        cycles = _checked_cycles(league.club, rules)
        plans = checked_divisions(league, divisions, cycles) if divisions is not None else None
        plans = plans if plans != division_plans(league) else None
        reshaped = [name for name in changed if name in CALENDAR] + ["divisions"] * bool(plans)
        if reshaped and is_published(league):
            raise InvalidInput(_("The fixtures are published, so this is fixed."), reshaped[0])
        league.save(update_fields=changed)
        for tournament in tournaments:
            _update_division(league, tournament, rules, before, by=by)
        if plans:
            _set_divisions(league, plans, rules, by=by)
        stages = stages_to_draft(league)
        drafts_again = bool(stages) and (
            bool(reshaped) or not league_rounds(league).filter(stage=stages[0]).exists()
        )
        if drafts_again:
            write_draft(league, stages)
        audit(by, "league.changed", league, fields=[*changed, *of_rules])
    return drafts_again


@transaction.atomic
def delete_league(league: League, *, by: Actor) -> None:
    """With its divisions, so once they have results only an owner may."""
    require_role(by, league.club_id, Role.ORGANISER)
    lock_club(league.club_id)
    for tournament in divisions_of(league):
        delete_tournament(tournament, by=by)  # the last takes the league with it


def division_plans(league: League) -> list[DivisionPlan]:
    return [
        DivisionPlan(
            division.name,
            [
                x.club_team_id
                for x in division.tournament.entries.all()
                if x.club_team_id and x.is_active
            ],
        )
        for division in league.divisions.prefetch_related("tournament__entries")
    ]


def _checked_cycles(club: Club, rules: LeagueRules) -> int:
    with relocated(_as_a_leagues):
        _tournament, (stage,) = planned_tournament(
            club, name="-", stages=[rules.stage], **rules.fields
        )
    if stage.settings["groups"] > 1:
        raise InvalidInput(_("A league has divisions in place of groups."), "settings", "groups")
    return int(stage.settings["cycles"])


def _as_a_leagues(path: ProblemPath) -> ProblemPath:
    """A league has `settings` where a tournament has `stages`."""
    return path[2:] if path[:1] == ("stages",) else path


def _update_division(
    league: League, tournament: Tournament, rules: LeagueRules, before: LeagueRules, *, by: Actor
) -> None:
    changes = {name: value for name, value in rules.fields.items() if value != before.fields[name]}
    changes["name"] = _title(league, tournament.division.name)
    _tournament, (stage,) = planned_tournament(
        league.club, name="-", stages=[rules.stage], **rules.fields
    )
    stages = None
    if new := {name: x for name, x in stage.settings.items() if x != before.settings[name]}:
        own, *later = plans_of(tournament)  # a division keeps whatever else it has of its own
        stages = [replace(own, settings=own.settings | new), *later]
    with relocated(_as_a_leagues):
        update_tournament(tournament, stages=stages, by=by, **changes)


def _set_divisions(
    league: League, plans: Sequence[DivisionPlan], rules: LeagueRules, *, by: Actor
) -> None:
    """Those that are there keep their tournaments, from the top down."""
    there = list(league.divisions.select_related("tournament"))
    for surplus in there[len(plans) :]:
        delete_tournament(surplus.tournament, by=by)
    for kept in there[: len(plans)]:
        remove_rounds(kept.tournament.rounds.all())
        kept.tournament.entries.all().delete()
    for index, plan in enumerate(plans):
        title = _title(league, plan.name)
        if index < len(there):
            tournament = there[index].tournament
            update_tournament(tournament, name=title, by=by)
        else:
            tournament = create_tournament(
                league.club, name=title, stages=[rules.stage], by=by, **rules.fields
            )
        placed = {"league": league, "name": plan.name, "level": index + 1}
        Division.objects.update_or_create(tournament=tournament, defaults=placed)
        with inside("divisions", index):
            enter_teams(tournament, plan.teams)


def _title(league: League, division: str) -> str:
    return f"{league.name}: {division}"[:NAME_LENGTH]
