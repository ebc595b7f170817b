"""A game of Kerno as it stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from gameplugins.kerno.cards import Cards, Dice
from gameplugins.kerno.options import BONUS, KernoOptions

Phase = Literal["bidding", "paying", "receiving", "playing", "over"]


@dataclass(frozen=True)
class PastTurn:
    """How a turn ended, so that a board can go on showing it."""

    buyer: int
    price: int
    dice: Dice
    cards: Cards
    stolen_from: int | None


@dataclass(frozen=True, kw_only=True)
class State:
    options: KernoOptions
    pile: Cards  # top first
    middle: Cards
    hands: tuple[Cards, ...]  # each sorted
    laid: tuple[Cards, ...]
    discards: Cards = ()
    chips: tuple[int, ...]
    bank: int = 0
    start: int
    turns_played: int = 0
    ended_by: int | None = None
    last_turn: PastTurn | None = None

    # This turn
    phase: Phase = "bidding"
    to_move: int = 0
    dice: Dice = ()
    bid: int = 0
    bidder: int | None = None  # after the auction, the buyer
    passed: tuple[int, ...] = ()
    overbid: bool = False
    debt: int = 0
    offered: Cards = ()  # paid to the start player, who hasn't yet kept or discarded them
    rethrows: int = 0

    @property
    def seats(self) -> range:
        return range(len(self.chips))

    def points(self, cards: Cards) -> int:
        return sum(map(self.options.points.__getitem__, cards))

    def highest_card(self, seat: int) -> int:
        return max(map(self.options.points.__getitem__, self.laid[seat]), default=0)

    def score(self, seat: int) -> int:
        bonus = BONUS if seat == self.ended_by else 0
        return self.points(self.laid[seat]) + self.chips[seat] + bonus


def removed(cards: Cards, taken: Sequence[str]) -> Cards:
    return tuple(card for card in cards if card not in taken)
