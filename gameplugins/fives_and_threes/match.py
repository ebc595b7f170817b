"""A match in progress: laying a tile, pegging for it, and dealing the next hand."""

from dataclasses import dataclass, replace

from gameplugins.contract import Rng, Seating
from gameplugins.double_six import laying
from gameplugins.double_six.deal import Deal, End, share_out, shuffled
from gameplugins.double_six.tiles import Tile
from gameplugins.fives_and_threes.options import FivesOptions
from gameplugins.fives_and_threes.scoring import Worth, total_after, worth


@dataclass(frozen=True, slots=True)
class State:
    options: FivesOptions
    seating: Seating
    deal: Deal  # stays on the table when the match is over
    totals: tuple[int, ...]  # with what has been pegged in this hand
    back_pegs: tuple[int, ...]  # where each side stood before it last scored
    pegged: tuple[int, ...] = ()  # for each tile of this hand, in the order of play
    sheet: tuple[tuple[int, ...], ...] = ()  # each finished hand's points, by side
    last_deal: Deal | None = None  # the latest finished hand

    def with_deal(self, deal: Deal) -> "State":
        return replace(self, deal=deal)


def start(options: FivesOptions, seating: Seating, rng: Rng) -> State:
    starter = rng.stream("opening").below(seating.seats)
    nothing = (0,) * seating.sides
    return State(options, seating, _deal(options, seating, 1, starter, rng), nothing, nothing)


def goes_out(counts: list[int], seat: int, sides: int) -> bool:
    """Whether this seat is about to lay the last tile of its side."""
    return sum(counts[seat % sides :: sides]) == 1


def lay(state: State, seat: int, tile: Tile, end: End | None) -> tuple[State, Worth]:
    """The state after a legal move and the passes that it forces, still in the same hand."""
    options, before, side = state.options, state.deal, seat % state.seating.sides
    is_out = goes_out(list(map(len, before.held)), seat, state.seating.sides)
    scored = worth(
        total_after(before.chain, tile, end),
        options.target - state.totals[side],
        earns_last_point=is_out and options.last_tile_point,
    )
    deal = laying.lay(before, seat, tile, end, ends_when_out=is_out)
    totals, back_pegs = list(state.totals), list(state.back_pegs)
    if scored.pegged:
        back_pegs[side], totals[side] = totals[side], totals[side] + scored.pegged
    if totals[side] == options.target:
        deal = replace(deal, to_move=None, acts=deal.acts[: len(before.acts) + 1])
    pegged = (*state.pegged, scored.pegged)
    after = replace(
        state, deal=deal, totals=tuple(totals), back_pegs=tuple(back_pegs), pegged=pegged
    )
    return after, scored


def close_hand(state: State, rng: Rng) -> State:
    """Writes the hand down and, unless it ended the match, deals the next."""
    finished, seating = state.deal, state.seating
    points = [0] * seating.sides
    for act, pegged in zip((act for act in finished.acts if act.tile), state.pegged, strict=True):
        points[act.seat % seating.sides] += pegged
    state = replace(state, sheet=(*state.sheet, tuple(points)), last_deal=finished)
    if state.options.target in state.totals:
        return state
    starter = (finished.starter + 1) % seating.seats
    deal = _deal(state.options, seating, finished.number + 1, starter, rng)
    return replace(state, deal=deal, pegged=())


def _deal(options: FivesOptions, seating: Seating, number: int, starter: int, rng: Rng) -> Deal:
    each = options.tiles_each(seating.seats)
    return share_out(shuffled(number, rng), seating.seats, each, number, starter)
