"""A match in progress. Only `sheet` grows with the match, by a few characters a hand."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from gameplugins.contract import Seating
from gameplugins.domino.options import DominoOptions
from gameplugins.domino.tiles import Ends, Tile

End = Literal["left", "right"]


class SeenTurn(NamedTuple):
    """One turn as the table saw it. A pass has no tile; the first tile has no ends."""

    seat: int
    ends: Ends | None  # before the turn
    tile: Tile | None = None
    end: End | None = None


class LayingHabit(NamedTuple):
    """How often a seat could choose between tiles of different weight, and laid the heaviest."""

    choices: int = 0
    heaviest: int = 0


@dataclass(frozen=True, slots=True)
class Deal:
    """One hand of the match."""

    number: int
    starter: int
    to_move: int | None  # always a seat that can lay; None once the hand is over
    held: tuple[tuple[Tile, ...], ...]
    stock: tuple[Tile, ...]
    shown: tuple[Tile, ...] = ()  # with `draw_and_lay`, the tile that each seat drew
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


@dataclass(frozen=True, slots=True)
class State:
    options: DominoOptions
    seating: Seating
    deal: Deal  # stays on the table when the match is over
    totals: tuple[int, ...]
    habits: tuple[LayingHabit, ...]
    sheet: str = ""  # see sheet.py
    last_deal: Deal | None = None  # the latest finished hand

    def with_deal(self, deal: Deal) -> "State":
        """Spelled out, as it runs at every move and `dataclasses.replace` is slow."""
        return State(
            self.options, self.seating, deal, self.totals, self.habits, self.sheet, self.last_deal
        )
