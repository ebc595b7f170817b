"""What lines of play must remember under regional rules: who went out first, and the bonuses."""

from dataclasses import dataclass, replace

import numpy as np

from gameplugins.contract import View
from gameplugins.domino.options import DominoOptions
from gameplugins.double_six.bots.tile_masks import PASS, Ints

NOBODY = -1


@dataclass
class RegionalNotes:
    """A column for each line."""

    options: DominoOptions
    first_out: Ints
    last_to_lay: Ints
    bonus: Ints  # a row for each side

    @classmethod
    def so_far(cls, view: View, options: DominoOptions, lines: int) -> "RegionalNotes":
        latest_first = [act["seat"] for act in reversed(view["history"]) if act["type"] == "lay"]
        out = [seat for seat, count in enumerate(view["counts"]) if not count]
        first_out = max(out, key=latest_first.index, default=NOBODY)
        # The view's bonus already has the one for passes that have just brought the turn back.
        bonus = np.array(view.get("bonus", [0] * view["sides"]))[:, None].repeat(lines, axis=1)
        return cls(options, np.full(lines, first_out), np.full(lines, NOBODY), bonus)

    def repeated(self, times: Ints) -> "RegionalNotes":
        return replace(
            self,
            first_out=self.first_out.repeat(times),
            last_to_lay=self.last_to_lay.repeat(times),
            bonus=self.bonus.repeat(times, axis=1),
        )

    def add(self, seat: int, slot: Ints, held: Ints, left: Ints, right: Ints) -> None:
        """`held` is as after the turn, and the ends are as before it."""
        laid = slot != PASS
        goes_out = laid & (held[seat] == 0) & (self.first_out == NOBODY)
        self.first_out[goes_out] = seat
        if not self.options.has_bonuses:
            return
        others_passed = (self.last_to_lay == seat) & (held.sum(axis=0) != held[seat])
        against, other_end = np.where(slot < 7, (left, right), (right, left))
        capicua = (slot % 7 != against) & ((other_end == against) | (other_end == slot % 7))
        self.bonus[seat % len(self.bonus)] += self.options.pass_bonus * (
            laid & others_passed
        ) + self.options.capicua_bonus * (goes_out & capicua)
        self.last_to_lay[laid] = seat
