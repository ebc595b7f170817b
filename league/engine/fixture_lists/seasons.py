"""The dates of a league's nights, and the name of the season after."""

import re
from collections.abc import Collection
from datetime import date, timedelta
from itertools import count, islice

_YEARS = re.compile(r"\b(?:19|20)[0-9]{2}\b|(?<=[0-9]{4}[-–/])[0-9]{2}\b")


def night_dates(first: date, every_days: int, skipped: Collection[date], nights: int) -> list[date]:
    every_night = (first + timedelta(days=every_days * number) for number in count())
    return list(islice((day for day in every_night if day not in skipped), nights))


def following_name(name: str) -> str:
    """Any years in it go up by one: "Winter 2026/27" is followed by "Winter 2027/28"."""

    def one_more(found: re.Match[str]) -> str:
        digits = len(found[0])
        return str((int(found[0]) + 1) % 10**digits).zfill(digits)

    return _YEARS.sub(one_more, name)
