"""Who starts, and who gets which tiles."""

from dataclasses import replace

from gameplugins.contract import Event, Rng
from gameplugins.domino.options import DominoOptions
from gameplugins.double_six.deal import Deal, share_out, shuffled
from gameplugins.double_six.tiles import DOUBLE_SIX, TILES, Tile


def deal_hand(options: DominoOptions, seats: int, number: int, starter: int, rng: Rng) -> Deal:
    return share_out(shuffled(number, rng), seats, options.tiles_each(seats), number, starter)


def open_match(options: DominoOptions, seats: int, rng: Rng) -> tuple[Deal, list[Event]]:
    """The first hand, and the throws or draws that chose its starter."""
    if options.opening == "die":
        starter, throws = _throw_for_start(seats, rng.stream("opening"))
        return deal_hand(options, seats, 1, starter, rng), throws
    if options.opening == "double_six":
        deal = deal_hand(options, seats, 1, 0, rng)
        holder = next(seat for seat, held in enumerate(deal.held) if DOUBLE_SIX in held)
        return replace(deal, starter=holder, to_move=holder, shown=(DOUBLE_SIX,)), []
    tiles = shuffled(1, rng)
    kept = options.opening == "draw_and_lay"
    drawn = (tiles if kept else rng.stream("opening").shuffled(TILES))[:seats]
    starter = drawn.index(max(drawn, key=draw_rank))
    deal = share_out(tiles, seats, options.tiles_each(seats), 1, starter)
    draw = {"type": "draw", "tiles": [list(tile) for tile in drawn], "kept": kept}
    return replace(deal, shown=tuple(drawn) if kept else ()), [draw]


def draw_rank(tile: Tile) -> tuple[bool, int, int]:
    """Any double beats any other tile; then the most pips; then the higher half."""
    return tile[0] == tile[1], sum(tile), max(tile)


def _throw_for_start(seats: int, rng: Rng) -> tuple[int, list[Event]]:
    throwers = list(range(seats))
    events: list[Event] = []
    while len(throwers) > 1:
        dice = rng.dice(len(throwers))
        events.append({"type": "throw", "seats": throwers, "dice": list(dice)})
        throwers = [seat for seat, die in zip(throwers, dice, strict=True) if die == max(dice)]
    return throwers[0], events
