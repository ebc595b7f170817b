"""Times and durations, as people choose them."""

from datetime import datetime

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.engine.online_settings import DAY
from league.errors import InvalidInput
from league.models import Club

MINUTE, HOUR = 60, 3600


def typed_time(text: str | None, club: Club) -> datetime:
    """By the club's clock, unless the text has an offset."""
    with timezone.override(club.time_zone):
        try:
            time: datetime = forms.DateTimeField().clean(text)
        except (ValidationError, OverflowError):
            raise InvalidInput(_("Enter a date and a time that exist."), "time") from None
    return time


def durations(*seconds: int) -> list[tuple[int, str]]:
    """Choices for a field, shortest first."""
    return [(each, _in_words(each)) for each in sorted(set(seconds))]


def _in_words(seconds: int) -> str:
    if seconds % DAY == 0:
        return ngettext("%(n)s day", "%(n)s days", seconds // DAY) % {"n": seconds // DAY}
    if seconds % HOUR == 0:
        return ngettext("%(n)s hour", "%(n)s hours", seconds // HOUR) % {"n": seconds // HOUR}
    if seconds % MINUTE == 0:
        minutes = seconds // MINUTE
        return ngettext("%(n)s minute", "%(n)s minutes", minutes) % {"n": minutes}
    return ngettext("%(n)s second", "%(n)s seconds", seconds) % {"n": seconds}
