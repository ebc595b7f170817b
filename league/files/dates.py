"""Dates as people write them. Whether 03-04 is March or April is never guessed."""

import datetime
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress

from gameplugins.contract import _
from league.files.choices import DateOrder
from league.files.errors import UnreadableFile, quoted

_MONTH_NAMES = (
    "jan january januari januar janvier enero ene",
    "feb february februari februar février febrero",
    "mar march mrt maart märz mär mrz mars marzo",
    "apr april avril abril abr",
    "may mei mai mayo",
    "jun june juni juin junio",
    "jul july juli juillet julio",
    "aug august augustus août agosto ago",
    "sep sept september septembre septiembre setiembre set",
    "oct october okt oktober octobre octubre",
    "nov november novembre noviembre",
    "dec december dez dezember décembre diciembre dic",
)
_MONTHS = {name: n for n, names in enumerate(_MONTH_NAMES, start=1) for name in names.split()}
_WEEKDAY = re.compile(
    r"^([a-z]+(day|dag|tag)|mittwoch|mon|tues?|weds?|thu(rs?)?|fri|sat|sun|ma|di|wo|do|vr|za|zo"
    r"|lun(es)?|martes|mi[eé](rcoles)?|jue(ves)?|vie(rnes)?|s[aá]b(ado)?|dom(ingo)?"
    r"|mar(?=\W+\d\d?(\W+[a-z]{2}|/\d)))\b"  # Tuesday where a month follows, and else March
)
_TIME = re.compile(
    r"(?:[t_]|,? (?:@ |at |om |a las? )?)(?:\d{1,2}:\d\d|\d{1,2}(?:\.\d\d)? ?[ap]m\b).*"
    r"|(?<=^\d{4}-\d\d-\d\d)[t_ ]\d\d[-.]\d\d.*"
)
_YEAR_LAST = re.compile(r" \d\d:\d\d:\d\d(?: [a-z]{3,4})?(?= \d{4}$)")  # "Jan 15 19:22:01 2024"
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th|ste|de|e|\.?o|ro)\b|°| del?(?= )")
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_LEAP_YEAR = datetime.date(2024, 1, 15)
_EARLIER = 14  # days by which a date with no year may come before the first
_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy")


def is_date(cell: str) -> bool:
    """Also without a year."""
    return bool(_readings(cell, _LEAP_YEAR))


def read_dates(
    cells: Mapping[str, int], order: DateOrder | None, first: datetime.date | None = None
) -> dict[str, datetime.date]:
    """The date of each cell, given with its first row. One 25-03-2026 settles a whole file.

    A date with no year is the next such day from about the `first` on.
    """
    readings = {cell: _readings(cell, first) for cell in cells}
    if order is None and first and readings:
        opening = next(iter(readings.values()))
        fitting = [each for each, date in opening.items() if date == first]
        order = fitting[0] if len(fitting) == 1 else None
    possible = set(_ORDERS) if order is None else {order}
    for cell, found in readings.items():
        if not found and is_date(cell):
            message = _("%(cell)s has no year. Give the date of the first session.")
            raise UnreadableFile(
                message % {"cell": quoted(cell)}, row=cells[cell], question="first_date"
            )
        if not found:
            raise UnreadableFile(
                _("%(cell)s is not a date. Write it like 2026-11-03.") % {"cell": quoted(cell)},
                row=cells[cell],
            )
        possible &= found.keys()
        if not possible:
            raise UnreadableFile(
                _("%(cell)s has its day and month in the other order.") % {"cell": quoted(cell)},
                row=cells[cell],
            )
    for cell, found in readings.items():
        if len({found[each] for each in possible}) > 1:
            raise UnreadableFile(
                _("%(cell)s can be read in two ways. Say whether the day or the month is first.")
                % {"cell": quoted(cell)},
                row=cells[cell],
                question="date_order",
            )
    return {cell: found[min(possible)] for cell, found in readings.items()}


def _readings(cell: str, start: datetime.date | None) -> dict[DateOrder, datetime.date]:
    text = unicodedata.normalize("NFKC", cell[:80]).casefold()
    for pattern in (_WEEKDAY, _YEAR_LAST, _TIME, _ORDINAL):
        text = pattern.sub("", text)
    text = text.strip()
    if serial := re.fullmatch(r"([2-6]\d{4})([.,]\d+)?", text):
        return dict.fromkeys(_ORDERS, _EXCEL_EPOCH + datetime.timedelta(int(serial[1])))
    if seconds := re.fullmatch(r"(1\d{9})(\d{3}|\.\d+)?", text):  # as programs count time
        moment = datetime.datetime.fromtimestamp(int(seconds[1]), datetime.UTC)
        return dict.fromkeys(_ORDERS, moment.date())
    if re.fullmatch(r"\d{8}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    parts = re.findall(r"\d+|[^\W\d_]+", text)
    if len(parts) == 2 and start:
        return _without_year(text, start)
    if len(parts) != 3:
        return {}
    first, second, third = parts
    if len(first) == 4 and first.isdecimal():
        day_first = month_first = (first, second, third)
    elif first in _MONTHS:
        day_first = month_first = (third, first, second)
    elif second in _MONTHS:
        day_first = month_first = (third, second, first)
    else:
        day_first, month_first = (third, second, first), (third, first, second)
    found = {}
    for order, fields in zip(_ORDERS, (day_first, month_first), strict=True):
        with suppress(ValueError, OverflowError):
            found[order] = _date(*fields)
    return found


def _without_year(text: str, start: datetime.date) -> dict[DateOrder, datetime.date]:
    found: dict[DateOrder, datetime.date] = {}
    if not re.fullmatch(r"\d+[^-/\w]+\d+|\d{4}.*", text):
        for year in (start.year + 1, start.year, start.year - 1):
            for order, date in _readings(f"{text} {year}", None).items():
                if -_EARLIER <= (date - start).days < 366 - _EARLIER:
                    found[order] = date
    return found


def _date(year: str, month: str, day: str) -> datetime.date:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 69 else 1900
    if number < 1900:
        raise ValueError(year)
    return datetime.date(number, _MONTHS.get(month) or int(month), int(day))
