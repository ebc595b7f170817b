"""The dates of a league's nights."""

from collections.abc import Collection
from datetime import date, timedelta
from itertools import count, islice


def night_dates(first: date, every_days: int, skipped: Collection[date], nights: int) -> list[date]:
    every_night = (first + timedelta(days=every_days * number) for number in count())
    return list(islice((day for day in every_night if day not in skipped), nights))
