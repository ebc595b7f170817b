"""The dates of a recurring session. Only dates: the time stays what the hall's clock says."""

import datetime
from enum import StrEnum

from gameplugins.contract import N_, InvalidInput, _

MOST_DATES = 160  # three years of weeks


class Repeat(StrEnum):
    WEEKLY = "weekly"
    FORTNIGHTLY = "fortnightly"
    MONTHLY = "monthly"

    @property
    def label(self) -> str:
        """Not yet translated."""
        return {
            Repeat.WEEKLY: N_("Every week"),
            Repeat.FORTNIGHTLY: N_("Every other week"),
            Repeat.MONTHLY: N_("Every month, on the same weekday"),
        }[self]


def dates_of(first: datetime.date, repeat: Repeat, until: datetime.date) -> list[datetime.date]:
    """Monthly keeps to the second Tuesday, say; a fifth Tuesday stands for the last."""
    if until < first:
        raise InvalidInput(_("The last date can't be before the first."), "until")
    dates = []
    for days in range(0, (until - first).days + 1, 14 if repeat is Repeat.FORTNIGHTLY else 7):
        date = first + datetime.timedelta(days)
        if repeat is not Repeat.MONTHLY or _same_week_of_month(first, date):
            dates.append(date)
        if len(dates) > MOST_DATES:
            message = _("Plan at most %(n)s sessions at a time.") % {"n": MOST_DATES}
            raise InvalidInput(message, "until")
    return dates


def _same_week_of_month(first: datetime.date, date: datetime.date) -> bool:
    if first.day > 28:
        return (date + datetime.timedelta(7)).month != date.month
    return (first.day - 1) // 7 == (date.day - 1) // 7
