"""What the organiser can say about how a file is read."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from league.files.headings import ColumnRole

DateOrder = Literal["dmy", "mdy"]
DecimalMark = Literal[".", ","]


@dataclass(frozen=True)
class Choices:
    """The organiser's answers. Whatever is None or absent is worked out from the file."""

    columns: Mapping[int, ColumnRole] | None = None  # by index from 0; the others are ignored
    first_row: int | None = None  # the number of the first row below the headings
    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None
    sheet: str | None = None
    rows: Mapping[str, bool] = field(default_factory=dict)  # ticked or unticked, by `GridRow.key`
    cells: Mapping[str, str] = field(default_factory=dict)  # retyped, by `GridRow.cell_key`
    answers: Mapping[str, str] = field(default_factory=dict)  # by `Question.key`
    names: Mapping[str, str] = field(default_factory=dict)  # a name in the file, and whose it is
    first_date: datetime.date | None = None  # of "Week 1", or of dates that have no year
    zero: Literal["absent", "score"] | None = None  # what a 0 for an evening means


def ticked_rows(*, keep: Iterable[str], skip: Iterable[str]) -> dict[str, bool]:
    """For `Choices.rows`, from lists such as "3,7"."""
    lists = [*((text, True) for text in keep), *((text, False) for text in skip)]
    return {key.strip(): tick for text, tick in lists for key in text.split(",") if key.strip()}
