"""Deals seeds into groups, tables or halves of a bracket, and parts those who belong together."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence


def snake(sizes: Sequence[int]) -> list[int]:
    """The index of each seed's group: along the groups and back, until each has its size."""
    groups: list[int] = []
    for row in range(max(sizes, default=0)):
        with_room = [index for index, size in enumerate(sizes) if size > row]
        groups += reversed(with_room) if row % 2 else with_room
    return groups


def spread(
    groups: Sequence[int], labels: Sequence[Hashable | None], tiers: Sequence[Hashable]
) -> list[int]:
    """Swaps seeds between groups until those who share a label are spread evenly.

    The arguments run in seed order, and None is no label. The lowest seeds move first, each
    changing with the nearest that will do, and from its own tier if there is one.
    """
    deal = _Deal(groups, labels)
    for within in (tiers, [None] * len(groups)):
        moved = True
        while moved:
            moved = False
            for seed in reversed(range(len(groups))):
                if deal.is_crowded(seed):
                    moved |= any(deal.swap_if_better(seed, near) for near in _nearest(seed, within))
    return deal.groups


class _Deal:
    def __init__(self, groups: Sequence[int], labels: Sequence[Hashable | None]) -> None:
        self.groups = list(groups)
        self.labels = labels
        self.every_group = set(groups)
        self.counts = Counter(zip(labels, groups, strict=True))

    def is_crowded(self, seed: int) -> bool:
        label = self.labels[seed]
        mates = self.counts[label, self.groups[seed]] - 1
        if label is None or not mates:
            return False
        return any(self.counts[label, group] < mates for group in self.every_group)

    def swap_if_better(self, one: int, other: int) -> bool:
        here, there = self.groups[one], self.groups[other]
        if here == there or self.labels[one] == self.labels[other]:
            return False
        if self._mates_gained(one, there) + self._mates_gained(other, here) >= 0:
            return False
        for seed, group in ((one, there), (other, here)):
            self.counts[self.labels[seed], self.groups[seed]] -= 1
            self.counts[self.labels[seed], group] += 1
            self.groups[seed] = group
        return True

    def _mates_gained(self, seed: int, group: int) -> int:
        label = self.labels[seed]
        if label is None:
            return 0
        return self.counts[label, group] - (self.counts[label, self.groups[seed]] - 1)


def _nearest(seed: int, tiers: Sequence[Hashable]) -> Iterator[int]:
    """Outwards from a seed, as far as its tier goes."""
    for distance in range(1, len(tiers)):
        either_side = (seed + distance, seed - distance)
        found = [at for at in either_side if 0 <= at < len(tiers) and tiers[at] == tiers[seed]]
        if not found:
            return
        yield from found
