"""Calling a published match to its table, or settling it if too few are there to play."""

from django.db.models import F

from league.engine.scoresheets import by_forfeit
from league.models import Entry, Match, Side
from league.queries.games import match_ruleset
from league.queries.matches import fresh_match, outcome_of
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

    gone = [side for side in sides if side.is_absent or _has_left(side)]
    if gone and len(sides) > 2:
        match = _move_to_the_end(match, gone)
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
    with_leavers = Match.objects.filter(round__in=event.rounds, sides__seats__entry__in=left)
    for match_id in list(with_leavers.distinct().values_list("pk", flat=True)):
        open_match(fresh_match(match_id))


def forfeit_for_leavers(match: Match) -> None:
    """For a match still out at which an entry has withdrawn or was disqualified."""
    if match.sheet is None or not was_played(match):
        if match.sheet:
            set_aside_sheet(match)
        open_match(match)
        return
    written = match.sheet.submission
    leavers = {side.index for side in match.playing_sides if _has_left(side)}
    forfeit = tuple(sorted({*written.forfeit, *leavers}))
    outcome = outcome_of(match, written.model_copy(update={"forfeit": forfeit}))
    # At a larger table the others play on, and their own report still needs confirming.
    walkover = len(match.playing_sides) - len(forfeit) < 2
    add_revision(match, outcome, confirmed=walkover)
    emit(MatchChanged(matches=[match]))


def _has_left(side: Side) -> bool:
    return any(seat.entry and not seat.entry.is_active for seat in side.seats.all())


def _too_few(match: Match, present: int) -> bool:
    if present <= max(1, match.advancing):
        return True
    return present not in match_ruleset(match).table_rules.sides


def _move_to_the_end(match: Match, gone: list[Side]) -> Match:
    """Sides that play come first, so that a scoresheet's columns are theirs with no gaps."""
    order = [side for side in match.sides.all() if side not in gone] + gone
    match.sides.update(index=F("index") + _OUT_OF_THE_WAY)
    for index, side in enumerate(order):
        Side.objects.filter(pk=side.pk).update(index=index, is_absent=side in gone)
    return fresh_match(match.pk)


def _free_table(match: Match) -> int | None:
    if match.round is None:
        return None
    stage = match.round.stage
    in_use = stage.tournament.matches.filter(status__in=Match.AT_A_TABLE).exclude(pk=match.pk)
    taken = set(in_use.values_list("table", flat=True))
    fixed = fixed_tables(stage.tournament)
    wishes = (fixed[e] for side in match.sides.all() for e in side.entry_ids if e in fixed)
    wish = next((number for number in wishes if number not in taken), None)
    return wish or next(free_tables(stage, taken | set(fixed.values())))
