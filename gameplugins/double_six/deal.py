"""One hand of a match: who holds what, and what has been laid."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from gameplugins.contract import Rng
from gameplugins.double_six.tiles import TILES, Ends, Tile, fitting

_SWAPS = 80  # about twice what it takes to mix 28 tiles

End = Literal["left", "right"]


class SeenTurn(NamedTuple):
    """One turn as the table saw it. A pass has no tile; the first tile has no ends."""

    seat: int
    ends: Ends | None  # before the turn
    tile: Tile | None = None
    end: End | None = None


@dataclass(frozen=True, slots=True)
class Deal:
    number: int
    starter: int
    to_move: int | None  # always a seat that can lay; None once the hand is over
    held: tuple[tuple[Tile, ...], ...]
    stock: tuple[Tile, ...]
    shown: tuple[Tile, ...] = ()  # held face up; the starter must open with theirs
    chain: tuple[Tile, ...] = ()
    acts: tuple[SeenTurn, ...] = ()
    first_out: int | None = None

    @property
    def ends(self) -> Ends | None:
        return (self.chain[0][0], self.chain[-1][1]) if self.chain else None

    def lacks(self, seat: int) -> set[int]:
        """The numbers that this seat has passed on."""
        passes = (act for act in self.acts if act.seat == seat and act.tile is None)
        return {number for act in passes for number in act.ends or ()}


def shuffled(number: int, rng: Rng) -> list[Tile]:
    """The set for this hand, the same at every table that shares the secret."""
    return rng.stream(f"deal:{number}").shuffled(TILES)


def share_out(tiles: list[Tile], seats: int, each: int, number: int, starter: int) -> Deal:
    dealt = seats * each
    held = tuple(tuple(sorted(tiles[seat:dealt:seats])) for seat in range(seats))
    return Deal(number, starter, starter, held, tuple(sorted(tiles[dealt:])))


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
