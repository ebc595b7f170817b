"""What single and double elimination share: the seeded order, and matches that skip byes."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import pydantic

from gameplugins.contract import N_
from league.engine.formats.base import BracketMatch, DrawInput, Entrant, Link, Section
from league.engine.formats.seeding import spread
from league.engine.settings import StageSettings

Slot = int | Link | None  # None is the empty place opposite a bye

# The settings that give single matches of a bracket game options of their own.
MATCH_OPTIONS = ("final_options", "third_place_options")


class KnockoutSettings(StageSettings):
    final_options: dict[str, Any] = pydantic.Field(
        default_factory=dict,
        title=N_("Game options for the final"),
        description=N_("For example a higher target. The other matches keep the stage's options."),
    )


class Bracket:
    """Collects matches, each after those that it links to."""

    def __init__(self) -> None:
        self._matches: list[BracketMatch] = []

    def add(self, round: int, section: Section, sides: Sequence[int | Link]) -> int:
        self._matches.append(BracketMatch(round, section, tuple(sides)))
        return len(self._matches) - 1

    def play(self, round: int, section: Section, one: Slot, other: Slot) -> tuple[Slot, Slot]:
        """The winner and the loser. Against nobody there is no match, and so no loser."""
        if one is None or other is None:
            return (other if one is None else one), None
        match = self.add(round, section, (one, other))
        return Link(match, 1), Link(match, 2)

    def halve(
        self, round: int, section: Section, slots: Sequence[Slot]
    ) -> tuple[list[Slot], list[Slot]]:
        """Neighbours play. Returns the winners and the losers, from top to bottom."""
        facing = zip(slots[::2], slots[1::2], strict=True)
        played = [self.play(round, section, one, other) for one, other in facing]
        return [winner for winner, _ in played], [loser for _, loser in played]

    def in_order(self) -> tuple[BracketMatch, ...]:
        """Sorted by round, and without the round numbers that byes left empty."""
        order = sorted(range(len(self._matches)), key=lambda index: self._matches[index].round)
        moved = {old: new for new, old in enumerate(order)}
        used = sorted({match.round for match in self._matches})
        return tuple(
            BracketMatch(
                used.index(match.round) + 1,
                match.section,
                tuple(
                    Link(moved[side.match], side.place) if isinstance(side, Link) else side
                    for side in match.sides
                ),
            )
            for match in (self._matches[index] for index in order)
        )


def contenders(field: DrawInput) -> list[Entrant]:
    return sorted((each for each in field.entrants if each.active), key=lambda each: each.seed)


def first_round(by_seed: Sequence[Entrant]) -> list[Slot]:
    """A power of two of places, top to bottom: seeds 1, 8, 4, 5, 2, 7, 3, 6."""
    size = 1 << (len(by_seed) - 1).bit_length()
    seen: Counter[int | None] = Counter()
    tiers = {}
    for index, entrant in enumerate(by_seed):
        seen[entrant.former_group] += 1
        tiers[entrant.id] = (index < size - len(by_seed), seen[entrant.former_group])
    return _placed(by_seed, size, tiers)


def _placed(
    by_seed: Sequence[Entrant], size: int, tiers: dict[int, tuple[bool, int]]
) -> list[Slot]:
    """Splits the seeds into halves, with each former group shared evenly between them.

    To that end an entry changes half with one from the same tier: the same place in its group,
    and a bye for both or for neither.
    """
    if size == 1:
        return [by_seed[0].id if by_seed else None]
    halves = spread(
        [(index + 1) // 2 % 2 for index in range(len(by_seed))],
        [each.former_group for each in by_seed],
        [tiers[each.id] for each in by_seed],
    )
    top = [each for each, half in zip(by_seed, halves, strict=True) if half == halves[0]]
    bottom = [each for each, half in zip(by_seed, halves, strict=True) if half != halves[0]]
    return _placed(top, size // 2, tiers) + _placed(bottom, size // 2, tiers)
