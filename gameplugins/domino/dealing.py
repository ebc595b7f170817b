"""Who starts, and who gets which tiles."""

from dataclasses import replace

from gameplugins.contract import Event, Rng
from gameplugins.domino.options import DominoOptions
from gameplugins.domino.state import Deal
from gameplugins.domino.tiles import TILES, Tile, fitting

_SWAPS = 80  # about twice what it takes to mix 28 tiles


def deal_hand(options: DominoOptions, seats: int, number: int, starter: int, rng: Rng) -> Deal:
    return _share_out(_shuffled(number, rng), options, seats, number, starter)


def open_match(options: DominoOptions, seats: int, rng: Rng) -> tuple[Deal, list[Event]]:
    """The first hand, and the throws or draws that chose its starter."""
    if options.opening == "die":
        starter, throws = _throw_for_start(seats, rng.stream("opening"))
        return deal_hand(options, seats, 1, starter, rng), throws
    tiles = _shuffled(1, rng)
    kept = options.opening == "draw_and_lay"
    drawn = (tiles if kept else rng.stream("opening").shuffled(TILES))[:seats]
    deal = _share_out(tiles, options, seats, 1, drawn.index(max(drawn, key=draw_rank)))
    draw = {"type": "draw", "tiles": [list(tile) for tile in drawn], "kept": kept}
    return replace(deal, shown=tuple(drawn) if kept else ()), [draw]


def draw_rank(tile: Tile) -> tuple[bool, int, int]:
    """Any double beats any other tile; then the most pips; then the higher half."""
    return tile[0] == tile[1], sum(tile), max(tile)


def _shuffled(number: int, rng: Rng) -> list[Tile]:
    return rng.stream(f"deal:{number}").shuffled(TILES)


def _share_out(
    tiles: list[Tile], options: DominoOptions, seats: int, number: int, starter: int
) -> Deal:
    dealt = seats * options.tiles_each(seats)
    held = tuple(tuple(sorted(tiles[seat:dealt:seats])) for seat in range(seats))
    return Deal(number, starter, starter, held, tuple(sorted(tiles[dealt:])))


def _throw_for_start(seats: int, rng: Rng) -> tuple[int, list[Event]]:
    throwers = list(range(seats))
    events: list[Event] = []
    while len(throwers) > 1:
        dice = rng.dice(len(throwers))
        events.append({"type": "throw", "seats": throwers, "dice": list(dice)})
        throwers = [seat for seat, die in zip(throwers, dice, strict=True) if die == max(dice)]
    return throwers[0], events


def redeal_hidden(deal: Deal, viewer: int | None, rng: Rng) -> Deal:
    """Mixes the tiles that `viewer` can't see, in a way that fits the play so far."""
    piles = [list(tiles) for tiles in (*deal.held, deal.stock)]
    lacks = [deal.lacks(owner) for owner in range(len(piles))]
    places = [
        (owner, index)
        for owner, pile in enumerate(piles)
        for index, tile in enumerate(pile)
        if owner != viewer and tile not in deal.shown
    ]
    if deal.to_move is None or not places:
        return deal
    for _ in range(_SWAPS):
        (one, i), (other, j) = rng.choice(places), rng.choice(places)
        if lacks[one].isdisjoint(piles[other][j]) and lacks[other].isdisjoint(piles[one][i]):
            piles[one][i], piles[other][j] = piles[other][j], piles[one][i]
            if not fitting(tuple(piles[deal.to_move]), deal.ends):
                piles[one][i], piles[other][j] = piles[other][j], piles[one][i]
    *held, stock = (tuple(sorted(pile)) for pile in piles)
    return replace(deal, held=tuple(held), stock=stock)
