"""Lines of play in domino, with what the whole table has seen along each."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gameplugins.contract import Event, Move, View
from gameplugins.domino.bots.regional_notes import RegionalNotes
from gameplugins.domino.options import DominoOptions
from gameplugins.double_six.bots.lines import Lines
from gameplugins.double_six.bots.tile_masks import CLOSED, CODES, PASS, Bytes, Ints, code
from gameplugins.double_six.tiles import NUMBERS

_WHOLE_SET = np.triu(CODES).sum()  # its 168 pips reach the sign bit
_NUMBER_BIT = np.array([1 << number for number in NUMBERS] + [0], dtype=np.uint8)  # 0 for CLOSED
_SLOT_BIT = np.concatenate([_NUMBER_BIT[:CLOSED], _NUMBER_BIT])  # 0 for PASS


@dataclass
class LinesOfPlay(Lines):
    options: DominoOptions
    stock: int
    unlaid: Ints
    # These four have a row for each seat.
    counts: Bytes
    laid: Ints
    lacks: Bytes  # a bit for each number that the seat passed on
    opened: Bytes  # a bit for each number that it brought to an end of the chain
    notes: RegionalNotes | None = None  # kept only where the options need them

    @classmethod
    def at_the_deal(cls, options: DominoOptions, held: Ints, counts: list[int], stock: int) -> Self:
        lines = held.shape[1]
        return cls(
            held=held.copy(),
            left=np.full(lines, CLOSED),
            right=np.full(lines, CLOSED),
            deal=np.arange(lines),
            options=options,
            stock=stock,
            unlaid=np.full(lines, _WHOLE_SET),
            counts=np.array(counts, dtype=np.uint8)[:, None].repeat(lines, axis=1),
            laid=np.zeros_like(held),
            lacks=np.zeros_like(held, dtype=np.uint8),
            opened=np.zeros_like(held, dtype=np.uint8),
        )

    @classmethod
    def before_the_history(cls, view: View, held: Ints) -> Self:
        """The viewer's hand as it was dealt, if the seats now hold these tiles."""
        options = DominoOptions.parse(view["options"])
        lines = cls.at_the_deal(options, held, view["counts"], view["stock"])
        for act in view["history"]:
            if act["type"] == "lay":
                lines.held[act["seat"]] += code(act["tile"])
                lines.counts[act["seat"]] += 1
        return lines

    @classmethod
    def now(cls, view: View, held: Ints) -> Self:
        """The viewer's hand as it stands, if the seats hold these tiles."""
        lines = cls.before_the_history(view, held[:, :1])
        for act in view["history"]:
            lines.follow(act)
        lines = lines.repeated(np.array([held.shape[1]]))
        lines.held, lines.deal = held.copy(), np.arange(held.shape[1])
        lines.left[:], lines.right[:] = view["ends"] or (CLOSED, CLOSED)
        if lines.options.hand_winner == "out" or lines.options.has_bonuses:
            lines.notes = RegionalNotes.so_far(view, lines.options, held.shape[1])
        return lines

    def repeated(self, times: Ints) -> Self:
        lines = super().repeated(times)
        lines.notes = self.notes and self.notes.repeated(times)
        return lines

    def follow(self, act: Event) -> None:
        """Takes the same turn in every line."""
        lines = len(self.deal)
        if act["type"] == "pass":
            self.play(act["seat"], np.full(lines, PASS))
        else:
            self.lay(act["seat"], *(np.full(lines, n) for n in as_laid(act["ends"], act)))

    def lay(self, seat: int, against: Ints, opens: Ints, leaves: Ints) -> None:
        """Unlike a slot, this can name a first tile. Which end is the left makes no difference."""
        self.left, self.right = against.copy(), leaves.copy()
        self.play(seat, opens)

    def play(self, seat: int, slot: Ints) -> None:
        left, right, before = self.left, self.right, self.held[seat].copy()
        super().play(seat, slot)
        tile = before - self.held[seat]
        self.unlaid -= tile
        self.laid[seat] += tile
        self.counts[seat] -= slot != PASS
        self.lacks[seat] |= (_NUMBER_BIT[left] | _NUMBER_BIT[right]) * (slot == PASS)
        self.opened[seat] |= _SLOT_BIT[slot]
        if self.notes:
            self.notes.add(seat, slot, self.held, left, right)
        if self.options.hand_ends == "out":
            self.close(self.counts[seat] == 0)


def as_laid(ends: list[int] | None, move: Move) -> tuple[int, int, int]:
    """The number that a tile is laid against, the one that it opens, and the one that it leaves.

    A first tile counts as laid against its own low half.
    """
    low, high = move["tile"]
    left, right = ends or (low, low)
    against, leaves = (right, left) if move["end"] == "right" else (left, right)
    return against, low + high - against, leaves
