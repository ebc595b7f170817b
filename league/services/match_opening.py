"""Calling a published match to its table, or settling it if too few are there to play."""

from django.db.models import F, Q

from league.engine.scoresheets import by_forfeit
from league.models import Bye, Entry, Match, Side, Vacancy
from league.queries.games import match_ruleset
from league.queries.matches import fresh_match, outcome_of
from league.queries.stage_records import voids_on_withdrawal
from league.services.events import MatchChanged, RoundPublished, emit
from league.services.results.scoresheets import (
    add_revision,
    set_aside_sheet,
    set_status,
    was_played,
)
from league.services.seating import fixed_tables, free_tables

_OUT_OF_THE_WAY = 100


def open_match(match: Match) -> None:
    """For a match that has not begun, whose seats or whose entries have changed."""
    sides = list(match.sides.all())
    if any(not side.is_absent and not side.entry_ids for side in sides):
        return  # a feeder is still playing
    if not any(side.entry_ids for side in sides):
        set_status(match, Match.Status.VOID)
        return

    _note_vacancies(match)
    gone = [side for side in sides if side.is_absent or _has_left(side)]
    if gone and len(sides) > 2:
        match = put_in_order(match, [side for side in sides if side not in gone])
        gone = [side for side in match.sides.all() if side.is_absent]
    if gone and _too_few(match, len(sides) - len(gone)):
        outcome = by_forfeit(len(sides), [side.index for side in gone])
        add_revision(match, outcome, confirmed=True, automatic=True)
        emit(MatchChanged(matches=[match]))
    else:
        match.table = match.table or _free_table(match)
        set_status(match, Match.Status.READY)


def settle_matches_of_leavers(event: RoundPublished) -> None:
    """A round robin keeps seating those who have left, so that their opponents get the points."""
    left = event.rounds[0].tournament.entries.exclude(status=Entry.Status.ACTIVE)
    stage = event.rounds[0].stage
    drawn = Match.objects.meetings().filter(round__in=event.rounds)
    with_leavers = drawn.filter(sides__seats__entry__in=left)
    for match_id in list(with_leavers.distinct().values_list("pk", flat=True)):
        match = fresh_match(match_id)
        seated = (seat.entry for side in match.sides.all() for seat in side.seats.all())
        if any(each and each.voids_results and voids_on_withdrawal(stage, each) for each in seated):
            set_status(match, Match.Status.VOID)
        else:
            open_match(match)


def lapse_byes_of_leavers(event: RoundPublished) -> None:
    """An awarded bye waits for someone who has left only until the round that it was meant for."""
    left = event.rounds[0].tournament.entries.exclude(status=Entry.Status.ACTIVE)
    Bye.objects.filter(entry__in=left, round=None).delete()


def forfeit_for_leavers(match: Match, *, back: Side | None = None) -> None:
    """For a match at which an entry has left the tournament, or whose side `back` has returned."""
    if match.sheet is None or not was_played(match):
        if match.sheet:
            set_aside_sheet(match)
        open_match(match)
        return
    _note_vacancies(match)
    written, had_result = match.sheet.submission, match.status == Match.Status.FINISHED
    leavers = {side.index for side in match.playing_sides if _has_left(side)}
    earlier = {index for index in written.forfeit if back is None or index != back.index}
    forfeit = tuple(sorted(earlier | leavers))
    outcome = outcome_of(match, written.model_copy(update={"forfeit": forfeit}))
    # At a larger table the others play on, and their own report still needs confirming.
    walkover = len(match.playing_sides) - len(forfeit) < 2
    match.played_at = match.played_at if walkover else None
    add_revision(match, outcome, confirmed=walkover)
    emit(MatchChanged(matches=[match], had_result=had_result))


def put_in_order(match: Match, playing: list[Side]) -> Match:
    """Sides that play come first, so that a scoresheet's columns are theirs with no gaps."""
    gone = [side for side in match.sides.all() if side not in playing]
    match.sides.update(index=F("index") + _OUT_OF_THE_WAY)
    for index, side in enumerate([*playing, *gone]):
        Side.objects.filter(pk=side.pk).update(index=index, is_absent=side in gone)
    return fresh_match(match.pk)


def move_to_a_free_table(match: Match) -> None:
    """For a bracket's match that is open again, whose table may have gone to another."""
    at_a_table = Match.objects.filter(tournament=match.tournament_id, status__in=Match.AT_A_TABLE)
    if match.section and match.table and at_a_table.meetings().filter(table=match.table)[1:]:
        at_a_table.filter(Q(pk=match.pk) | Q(part_of=match.pk)).update(table=_free_table(match))


def _note_vacancies(match: Match) -> None:
    """Before the forfeit is written, so that a return can undo it."""
    sheet = match.sheet if was_played(match) else None
    for side in match.playing_sides:
        for entry in {seat.entry for seat in side.seats.all() if seat.entry}:
            if not entry.is_active and not (sheet and side.forfeited):
                as_it_was = {"index": side.index, "sheet": sheet, "replacement": None}
                Vacancy.objects.update_or_create(entry=entry, side=side, defaults=as_it_was)


def _has_left(side: Side) -> bool:
    return any(seat.entry and not seat.entry.is_active for seat in side.seats.all())


def _too_few(match: Match, present: int) -> bool:
    if present <= max(1, match.advancing):
        return True
    return present not in match_ruleset(match).table_rules.sides


def _free_table(match: Match) -> int | None:
    if match.round is None:
        return None
    stage = match.round.stage
    in_use = stage.tournament.matches.filter(status__in=Match.AT_A_TABLE).exclude(pk=match.pk)
    taken = set(in_use.meetings().values_list("table", flat=True))
    fixed = fixed_tables(stage.tournament)
    wishes = (fixed[e] for side in match.sides.all() for e in side.entry_ids if e in fixed)
    wish = next((number for number in wishes if number not in taken), None)
    return wish or next(free_tables(stage, taken | set(fixed.values())))
