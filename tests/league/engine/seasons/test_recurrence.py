from datetime import date

import pytest

from league.engine.seasons.recurrence import Repeat, dates_of
from league.errors import InvalidInput


@pytest.mark.parametrize(
    ("first", "repeat", "days"),
    [
        (date(2026, 3, 10), Repeat.WEEKLY, "03-10 03-17 03-24 03-31 04-07"),
        (date(2026, 3, 10), Repeat.FORTNIGHTLY, "03-10 03-24 04-07"),
        (date(2026, 1, 6), Repeat.MONTHLY, "01-06 02-03 03-03 04-07"),
        (date(2026, 1, 29), Repeat.MONTHLY, "01-29 02-26 03-26"),
    ],
)
def test_a_series_keeps_its_weekday_up_to_and_including_the_last_date(first, repeat, days):
    assert " ".join(f"{x:%m-%d}" for x in dates_of(first, repeat, date(2026, 4, 7))) == days


@pytest.mark.parametrize("until", [date(2026, 1, 1), date.max])
def test_a_series_that_ends_before_it_starts_or_runs_for_ever_is_refused(until):
    with pytest.raises(InvalidInput) as refusal:
        dates_of(date(2026, 3, 10), Repeat.WEEKLY, until)
    assert refusal.value.problems[0].path == ("until",)
