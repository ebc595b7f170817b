"""Ids that come from outside. SQLite raises on a number that is too large to be one."""

from collections.abc import Iterable

MOST_DIGITS = 18


def read_id(text: str) -> int | None:
    """None for text that can't be one."""
    return int(text) if text.isascii() and text.isdigit() and len(text) <= MOST_DIGITS else None


def id_in_secret(secret: str) -> int | None:
    """A link's secret is the id of what it opens, a dash and a signature. Check that too."""
    return read_id(secret.partition("-")[0])


def possible_ids(numbers: Iterable[int]) -> list[int]:
    return [number for number in numbers if 0 < number < 2**63]
