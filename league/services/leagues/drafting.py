"""Drafting and publishing a league's fixture list. The thinking comes before the transaction."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby

from django.db import transaction
from django.utils.translation import gettext as _

from league.engine.fixture_lists.base import LeagueInput, Meeting
from league.engine.fixture_lists.scheduling import schedule
from league.engine.formats.base import Table
from league.errors import Conflict
from league.models import Bye, Fixture, League, Role, Round, Stage, StageEntry, Tournament
from league.queries.access import Actor
from league.queries.leagues.drafts import (
    division_input,
    divisions_to_import,
    drafts_whole_list,
    league_input,
    league_rounds,
    nights_of,
)
from league.services.audit import audit
from league.services.drafts import remove_rounds
from league.services.events import TournamentChanged, emit
from league.services.leagues.compromises import note_compromises
from league.services.locks import lock_club, lock_tournament
from league.services.permissions import require_role
from league.services.rounds import publish_drafts
from league.services.seating import seat_rounds

MOST_TEAMS = 40  # in a division


@dataclass(frozen=True)
class Draft:
    given: LeagueInput
    lists: list[list[Meeting]]


def think(given: LeagueInput) -> Draft:
    return Draft(given, schedule(given))


@contextmanager
def changing_league(league: League, *, by: Actor) -> Iterator[list[Tournament]]:
    """One transaction, alone with the league and its divisions, which it yields top first."""
    require_role(by, league.club_id, Role.ORGANISER)
    with transaction.atomic():
        lock_club(league.club_id)
        if not League.objects.filter(pk=league.pk).exists():
            raise Conflict("stale_version", _("This league has been deleted."))
        league.refresh_from_db()
        divisions = divisions_of(league)
        for tournament in divisions:
            lock_tournament(tournament)
        yield divisions
        for tournament in divisions_of(league):  # some may have come or gone
            emit(TournamentChanged(tournament))


def divisions_of(league: League) -> list[Tournament]:
    return list(Tournament.objects.filter(division__league=league).order_by("division__level"))


def stages_to_draft(league: League) -> list[Stage]:
    """Those of the divisions that have teams, and are not yet published."""
    firsts = Stage.objects.filter(tournament__division__league=league, number=1)
    firsts = firsts.exclude(tournament__division__in=divisions_to_import(league))
    in_order = firsts.select_related("tournament").order_by("tournament__division__level")
    return list(filter(drafts_whole_list, in_order))


def draft_again(league: League, *, by: Actor) -> None:
    """Another list for every division that is not yet published."""
    require_role(by, league.club_id, Role.ORGANISER)
    stages = _require_unpublished(league)
    seed = str(stages[0].tournament.version)
    ahead = think(_input(league, stages, seed))
    with changing_league(league, by=by):
        write_draft(league, _require_unpublished(league), ahead, seed=seed)
        audit(by, "league.drafted", league)


def draft_division(tournament: Tournament, *, by: Actor, publish: bool = False) -> Round:
    """One division's list, round the fixtures of the others. Returns its first round."""
    league = League.objects.get(divisions__tournament=tournament)
    stages = [tournament.stages.get(number=1)]
    ahead = think(_input(league, stages))
    with changing_league(league, by=by) as divisions:
        stages = [each for each in stages_to_draft(league) if each.tournament == tournament]
        if not stages:
            raise Conflict("already_published", _("These fixtures have already been published."))
        write_draft(league, stages, ahead)
        audit(by, "league.drafted", league, tournament=tournament.pk)
        if publish:
            publish_drafts(divisions[divisions.index(tournament)], by=by)
    tournament.refresh_from_db()
    return tournament.rounds.get(number=1)


def check_publishing(league: League) -> list[Stage]:
    """Returns those that would be published."""
    stages = _require_unpublished(league)
    current = league_rounds(league).filter(is_outdated=False)
    drafted = set(current.values_list("stage", flat=True))
    for stage in stages:
        if stage.pk not in drafted:
            message = _("%(division)s has changed since its fixtures were drafted. Draft again.")
            raise Conflict("draft_outdated", message % {"division": stage.tournament.division})
    return stages


def publish_league(league: League, *, by: Actor) -> None:
    with changing_league(league, by=by) as divisions:
        drafted = {stage.tournament_id for stage in check_publishing(league)}
        for tournament in divisions:
            if tournament.pk in drafted:
                publish_drafts(tournament, by=by)
        audit(by, "league.published", league)


def write_draft(
    league: League, stages: Sequence[Stage], ahead: Draft | None = None, *, seed: str = ""
) -> None:
    """Inside `changing_league`. What was thought out `ahead` is used if nothing has changed."""
    given = _input(league, stages, seed)
    draft = ahead if ahead and ahead.given == given else think(given)
    dates = nights_of(league, given.nights)
    for stage, division, meetings in zip(stages, given.divisions, draft.lists, strict=True):
        remove_rounds(stage.tournament.rounds.all())
        entry_of = dict(stage.tournament.entries.values_list("club_team", "id"))
        entries = [entry_of[team] for team in division.teams]
        StageEntry.objects.bulk_create(
            StageEntry(stage=stage, entry_id=entry, seed=place)
            for place, entry in enumerate(entries, start=1)
        )
        nights = {
            night: [((entry_of[each.home],), (entry_of[each.away],)) for each in held]
            for night, held in groupby(meetings, key=lambda each: each.night)
        }
        rounds = Round.objects.bulk_create(
            Round(tournament=stage.tournament, stage=stage, number=number)
            for number in range(1, len(nights) + 1)
        )
        tables = dict(zip(rounds, nights.values(), strict=True))
        seat_rounds(stage, tables)
        for round_, night in zip(rounds, nights, strict=True):
            Fixture.objects.filter(match__round=round_).update(date=dates[night])
        Bye.objects.bulk_create(_free_weeks(entries, tables, len(entries) % 2 * division.cycles))
        Stage.objects.filter(pk=stage.pk).update(round_count=len(rounds))
    note_compromises(stages[0].tournament)


def _free_weeks(
    entries: Sequence[int], rounds: Mapping[Round, Sequence[Table]], each: int
) -> Iterator[Bye]:
    """A bye may earn points, so every team has as many, however often it is free."""
    had: Counter[int] = Counter()
    for round_, tables in rounds.items():
        playing = {side[0] for table in tables for side in table}
        for entry in entries:
            if entry not in playing and had[entry] < each:
                had[entry] += 1
                yield Bye(round=round_, entry_id=entry)


def _input(league: League, stages: Sequence[Stage], seed: str = "") -> LeagueInput:
    divisions = list(map(division_input, stages))
    for stage, division in zip(stages, divisions, strict=True):
        if not 2 <= len(division.teams) <= MOST_TEAMS:
            raise Conflict("too_few_entries", wrong_size(stage.tournament.division, division.teams))
    redrafted = [stage.tournament_id for stage in stages]
    return league_input(league, divisions, redrafted=redrafted, seed=seed)


def wrong_size(division: object, teams: Sequence[int]) -> str:
    message = _("A division needs from 2 to %(most)s teams, and %(division)s has %(teams)s.")
    return message % {"most": MOST_TEAMS, "division": division, "teams": len(teams)}


def _require_unpublished(league: League) -> list[Stage]:
    if stages := stages_to_draft(league):
        return stages
    if empty := divisions_to_import(league).first():
        raise Conflict("too_few_entries", wrong_size(empty, ()))
    raise Conflict("already_published", _("These fixtures have already been published."))
