"""Ranks that level entries share."""

from collections.abc import Sequence


def shared_ranks(keys: Sequence[object]) -> list[int]:
    """For keys that are already in order, with equal ones sharing a rank: 1, 2, 2, 4."""
    ranks: list[int] = []
    for index, key in enumerate(keys):
        ranks.append(ranks[-1] if index and key == keys[index - 1] else index + 1)
    return ranks
