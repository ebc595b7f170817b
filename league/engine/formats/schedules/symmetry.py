"""Symmetries under which a whole schedule follows from a few starter rounds.

A symmetry is a group of shifts, such as adding a number modulo 7. Players fall into rings that
the shifts turn. A ring, or a starter round, is named by a step that leaves it as it is: modulo
12, step 0 gives a ring of twelve, step 4 a ring of four, and step 1 a player who stays put.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from league.engine.formats.schedules.schedule_input import Schedule, Seats, ignoring_order

Shift = tuple[int, ...]
Steps = tuple[Shift, ...]
Permutation = tuple[int, ...]


@dataclass(frozen=True)
class Symmetry:
    table_size: int
    moduli: tuple[int, ...]
    rings: tuple[Steps, ...]
    starters: tuple[Steps, ...]
    partnered: bool = False

    @classmethod
    def cyclic(
        cls,
        table_size: int,
        modulus: int,
        rings: Iterable[int],
        starters: Iterable[int],
        *,
        partnered: bool = False,
    ) -> "Symmetry":
        ring_steps = tuple(((step,),) for step in rings)
        starter_steps = tuple(((step,),) for step in starters)
        return cls(table_size, (modulus,), ring_steps, starter_steps, partnered)

    @property
    def players(self) -> int:
        return len(self.permutations[(0,) * len(self.moduli)])

    @property
    def name(self) -> str:
        if self.partnered:
            return f"{self.players} with partners"
        return f"{self.players} at tables of {self.table_size}"

    @cached_property
    def permutations(self) -> dict[Shift, Permutation]:
        """Where each shift takes each player."""
        shifts = list(product(*map(range, self.moduli)))
        images: dict[Shift, list[int]] = {shift: [] for shift in shifts}
        for steps in self.rings:
            still = self.reached_by(steps)
            place = {shift: min(self._add(shift, step) for step in still) for shift in shifts}
            places = sorted(set(place.values()))
            for shift, image in images.items():
                first = len(image)
                image += [first + places.index(place[self._add(shift, each)]) for each in places]
        return {shift: tuple(image) for shift, image in images.items()}

    def reached_by(self, steps: Steps) -> list[Shift]:
        """Every shift that these steps add up to."""
        reached = [(0,) * len(self.moduli)]
        for shift in reached:
            reached += sorted({self._add(shift, step) for step in steps}.difference(reached))
        return reached

    def develop(self, starters: Schedule) -> Schedule:
        """Every different round that a shift makes of a starter."""
        rounds = {}
        for starter, permutation in product(starters, self.permutations.values()):
            tables = tuple(moved(seats, permutation) for seats in starter)
            key = frozenset(ignoring_order(seats, partnered=self.partnered) for seats in tables)
            rounds[key] = tables
        return tuple(rounds.values())

    def _add(self, first: Shift, second: Shift) -> Shift:
        return tuple((a + b) % m for a, b, m in zip(first, second, self.moduli, strict=True))


def moved(seats: Seats, permutation: Permutation) -> Seats:
    return tuple(permutation[player] for player in seats)


def _drive(players: int) -> Symmetry:
    """All stand in one ring and take turns to sit out, or one stays put and nobody does."""
    if players % 2:
        return Symmetry.cyclic(4, players, rings=[0], starters=[0], partnered=True)
    return Symmetry.cyclic(4, players - 1, rings=[0, 1], starters=[0], partnered=True)


_ALL_OF_4_BY_4 = ((1, 0), (0, 1))

SYMMETRIES = (
    Symmetry.cyclic(3, 7, rings=[0, 0, 1], starters=[0]),  # 15 players, 7 rounds
    Symmetry.cyclic(3, 4, rings=[0, 0, 0, 0, 2], starters=[0, 2, 2]),  # 18, 8
    Symmetry.cyclic(3, 21, rings=[0], starters=[7, 3]),  # 21, 10
    Symmetry.cyclic(4, 12, rings=[0, 0], starters=[4, 3]),  # 24, 7
    Symmetry.cyclic(4, 12, rings=[0, 0, 3, 1], starters=[4, 4, 1]),  # 28, 9
    Symmetry(4, (4, 4), ((), ()), (((2, 0),), _ALL_OF_4_BY_4, _ALL_OF_4_BY_4)),  # 32, 10
    Symmetry.cyclic(5, 30, rings=[0], starters=[6]),  # 30, 6
    *map(_drive, (4, 8, 12, 16, 20, 21, 24)),
)
