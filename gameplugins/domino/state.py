"""A match in progress. Only `sheet` grows with the match, by a few characters a hand."""

from dataclasses import dataclass
from typing import NamedTuple

from gameplugins.contract import Seating
from gameplugins.domino.options import DominoOptions
from gameplugins.double_six.deal import Deal


class LayingHabit(NamedTuple):
    """How often a seat could choose between tiles of different weight, and laid the heaviest."""

    choices: int = 0
    heaviest: int = 0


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
