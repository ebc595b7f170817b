"""Splitting a field into sections by rating. Entries without a rating are the weakest."""

from collections.abc import Mapping, Sequence
from itertools import islice

Ratings = Mapping[int, int | None]  # by entry, in the order of the seeds


def split_evenly(ratings: Ratings, count: int, per_table: int) -> list[list[int]]:
    """Strongest first. Sections are whole tables, so that only the last needs byes."""
    tables, over = divmod(len(ratings), per_table)
    each, extra = divmod(tables, count)
    sizes = [(each + (index < extra)) * per_table for index in range(count)]
    sizes[-1] += over
    entries = iter(_strongest_first(ratings))
    return [list(islice(entries, size)) for size in sizes]


def split_at(ratings: Ratings, bounds: Sequence[int]) -> list[list[int]]:
    """Each bound is the lowest rating of a section, and one more section takes the rest."""
    sections: list[list[int]] = [[] for _ in range(len(bounds) + 1)]
    for entry in _strongest_first(ratings):
        rating = ratings[entry]
        sections[sum(rating is None or rating < bound for bound in bounds)].append(entry)
    return sections


def _strongest_first(ratings: Ratings) -> list[int]:
    return sorted(ratings, key=lambda entry: (ratings[entry] is None, -(ratings[entry] or 0)))
