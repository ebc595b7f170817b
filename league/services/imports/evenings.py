"""One date of a season's log, as the tournament of that date's session."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from gameplugins.contract import Direction
from league.engine.records import ByeResult, Record, Result, SideResult
from league.engine.standings import standings
from league.files import TableRow
from league.models import Attendance, ClubSession, Match, Stage, Tournament
from league.queries.games import game_name
from league.queries.sessions.setups import dated_name
from league.services.imports.planning import Plan
from league.services.imports.results import fit_to_tables, plan_tables, save_shape
from league.services.imports.scoresheets import Scorer
from league.services.imports.stored import Stored
from league.services.imports.writing import Additions
from league.services.stages import reopen_stage
from league.services.tournaments import new_draw_seed


@dataclass(frozen=True)
class Evening:
    """It ends up finished, unless its tournament was being played."""

    session: ClubSession
    additions: Additions
    is_running: bool = False
    is_reshaped: bool = False
    closes: bool = False
    keeps_status: bool = False  # finished and with a winner, before and after

    def make_room(self, plan: Plan) -> None:
        """Before anything is added to a stored tournament."""
        stored, stage = self.additions.stored, self.additions.stage
        if self.is_reshaped:
            save_shape(stored)
        if self.is_running and stored.is_reopened:
            reopen_stage(stored.tournament, by=plan.by)
        if self.closes:
            stage.is_closed = True
            stage.save(update_fields=["is_closed"])


def new_evening(
    plan: Plan, session: ClubSession, usual: Stage, tables: Sequence[TableRow], scorer: Scorer
) -> Evening:
    """Its tournament is like that of the `usual` stage, and is stored as it ends: finished."""
    tournament, stage = copy.copy(usual.tournament), copy.copy(usual)
    tournament.name = dated_name(game_name(tournament.game), session)
    tournament.club_session_id, tournament.draw_seed = session.pk, new_draw_seed()
    stage.tournament = tournament
    stored = Stored(tournament, [stage])
    fit_to_tables(stored, tables)
    # Their rows come last, once it is known how the evening ends.
    tournament.pk, stage.pk = plan.rows.next_id(Tournament), plan.rows.next_id(Stage)
    stage.tournament = tournament
    additions = plan_tables(plan, stored, tables, scorer)
    stage.status, stage.is_closed = Stage.Status.FINISHED, _ends_early(additions)
    tournament.status, tournament.has_winner = Tournament.Status.FINISHED, _has_winner(additions)
    plan.rows.keep(tournament)
    plan.rows.keep(stage)
    _mark_present(plan, session, additions)
    return Evening(session, additions)


def known_evening(
    plan: Plan, session: ClubSession, stored: Stored, tables: Sequence[TableRow], scorer: Scorer
) -> Evening:
    """A stage that was ended by hand takes more rounds, as if it were reopened for them."""
    tournament = stored.tournament
    is_running = tournament.status == Tournament.Status.RUNNING
    begun = [each for each in stored.stages if each.status != Stage.Status.WAITING]
    if begun and begun[-1].is_closed:
        stored.is_reopened = True
        begun[-1].status, tournament.status = Stage.Status.RUNNING, Tournament.Status.RUNNING
    is_reshaped = fit_to_tables(stored, tables)
    additions = plan_tables(plan, stored, tables, scorer)
    if additions.round_numbers:
        _mark_present(plan, session, additions)
    closes = not is_running and not stored.is_reopened and _ends_early(additions)
    stays_closed = stored.is_reopened and not is_running and len(stored.stages) == 1
    keeps_status = stays_closed and tournament.has_winner and _all_have_played(additions)
    return Evening(session, additions, is_running, is_reshaped, closes, keeps_status)


def _ends_early(additions: Additions) -> bool:
    """For a stage that has no rounds but the file's. One that is seated by hand always does."""
    planned = additions.stage.round_count
    return planned is None or len(additions.round_numbers) < planned


def _all_have_played(additions: Additions) -> bool:
    """Then whoever leads has won, and no standings are needed to know that someone has."""
    stored = additions.stored
    played: set[int | None] = set()
    for match in stored.matches.values():
        if match.status == Match.Status.FINISHED and match.sheet and not match.sheet.forfeited:
            played.update(seat.entry for seat in stored.seating.seats.get(match.pk, ()))
    for new in chain.from_iterable(additions.tables.values()):
        if not new.sheet.outcome.forfeited:
            played.update(*new.lineup.sides)
    return played >= additions.book.entries.keys()


def _has_winner(additions: Additions) -> bool:
    """Of a new tournament. Not if those who lead never turned up."""
    if _all_have_played(additions):
        return True
    tables = [(number, each) for number, new in additions.tables.items() for each in new]
    results = []
    for match, (number, each) in enumerate(tables):
        outcome = each.sheet.outcome
        sides = tuple(
            SideResult(entries, outcome.totals[n], outcome.places[n], n in outcome.forfeited)
            for n, entries in enumerate(each.lineup.sides)
        )
        results.append(Result(match, number, sides, bool(outcome.submission.places)))
    stage = additions.stage
    record = Record(
        entries=tuple(additions.book.entries),
        results=tuple(results),
        byes=tuple(ByeResult(entry, x.round or 1, x.bye_points) for x, entry in additions.byes),
        rounds=tuple(sorted(additions.round_numbers)),
        direction=Direction(stage.direction),
        seed=f"{stage.tournament.draw_seed}:{stage.number}",
    )
    return any(row.rank == 1 and row.turned_up for row in standings(record, stage.config))


def _mark_present(plan: Plan, session: ClubSession, additions: Additions) -> None:
    seats = additions.stored.seating.seats.values()
    for player in {*additions.players, *(seat.player for each in seats for seat in each)} - {None}:
        plan.rows.add(
            Attendance, session_id=session.pk, player_id=player, status=Attendance.Status.PRESENT
        )
