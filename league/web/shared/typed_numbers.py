"""A number typed beside each entry, such as its seed or its table."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from league.errors import InvalidInput


@dataclass(slots=True)
class NumberRow:
    entry: int
    name: str
    text: str
    is_invalid: bool = False


def typed_numbers(rows: Sequence[NumberRow], data: QueryDict) -> dict[int, int]:
    """By entry, blanks left out. The rows keep what was typed, for the page to show again."""
    for row in rows:
        row.text = str(data.get(f"number-{row.entry}", "")).strip()
        row.is_invalid = bool(row.text) and not _is_number(row.text)
    if wrong := next((row for row in rows if row.is_invalid), None):
        raise InvalidInput(_("%(name)s: enter a whole number from 1.") % {"name": wrong.name})
    return {row.entry: int(row.text) for row in rows if row.text}


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 8 and int(text) > 0
