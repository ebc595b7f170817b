"""From one hand to the next: the scoresheet, the next starter and the end of the match."""

from gameplugins.contract import Rng
from gameplugins.domino import bonuses
from gameplugins.domino.dealing import deal_hand
from gameplugins.domino.options import DominoOptions
from gameplugins.domino.scoring import (
    SheetLine,
    best_sides,
    leaders,
    reached_the_end,
    totals_after,
)
from gameplugins.domino.sheet import with_line
from gameplugins.domino.state import LayingHabit, State
from gameplugins.double_six.deal import Deal
from gameplugins.double_six.laying import clockwise_after
from gameplugins.double_six.tiles import fitting, pips


def sheet_line(options: DominoOptions, deal: Deal, sides: int) -> SheetLine:
    """The hand as a scorer would write it down."""
    left = tuple(sum(map(pips, deal.held[side::sides])) for side in range(sides))
    went_out = None if deal.first_out is None else deal.first_out % sides
    bonus = bonuses.by_side(options, deal, sides) if options.has_bonuses else ()
    line = SheetLine(left, went_out, None, bonus if any(bonus) else ())
    if options.lightest_player_wins and went_out is None:
        fewest = min(map(pips, deal.held))
        best = list({seat % sides for seat, held in enumerate(deal.held) if pips(held) == fewest})
    elif options.scoring == "hands":
        best = best_sides(options, line)
    else:
        return line
    return line._replace(won_by=best[0]) if len(best) == 1 else line


def next_starter(options: DominoOptions, deal: Deal, line: SheetLine) -> int:
    if options.next_starter == "rotate":
        return (deal.starter + 1) % len(deal.held)
    best, sides = best_sides(options, line), len(line.pips)
    seats = [seat for seat in clockwise_after(deal.starter, len(deal.held)) if seat % sides in best]
    if len(best) > 1:
        return seats[0]
    return min(seats, key=lambda seat: (pips(deal.held[seat]), seat != deal.first_out))


def close_hand(state: State, finished: Deal, rng: Rng) -> State:
    """Writes the hand down and, unless that ends the match, deals the next."""
    options, seating = state.options, state.seating
    line = sheet_line(options, finished, seating.sides)
    totals = totals_after(options, state.totals, line)
    undecided = seating.needs_winner and len(leaders(options, totals)) > 1
    deal = finished
    if undecided or not reached_the_end(options, totals, finished.number):
        starter = next_starter(options, finished, line)
        deal = deal_hand(options, seating.seats, finished.number + 1, starter, rng)
    habits = _habits_after(state.habits, finished)
    return State(options, seating, deal, totals, habits, with_line(state.sheet, line), finished)


def _habits_after(before: tuple[LayingHabit, ...], finished: Deal) -> tuple[LayingHabit, ...]:
    """Once the tiles are turned up, anyone can work out which choices each player had."""
    habits = list(before)
    held = list(finished.held)
    for seat, ends, tile, _end in reversed(finished.acts):
        if tile is None or (ends is None and finished.shown):
            continue
        held[seat] += (tile,)
        weights = set(map(sum, fitting(held[seat], ends)))
        if len(weights) > 1:
            choices, heaviest = habits[seat]
            habits[seat] = LayingHabit(choices + 1, heaviest + (sum(tile) == max(weights)))
    return tuple(habits)
