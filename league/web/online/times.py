"""Times and durations, as people choose them."""

from datetime import datetime

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from league.errors import InvalidInput
from league.models import Club
from league.queries.online.host_words import duration_in_words
from league.queries.online.lobby import zone_for_reader


def typed_time(text: str | None, club: Club, zone: str | None = None) -> datetime:
    """By the clock of the zone that the form named, unless the text has an offset."""
    with timezone.override(zone_for_reader(zone, club)):
        try:
            time: datetime = forms.DateTimeField().clean(text)
        except (ValidationError, OverflowError):
            raise InvalidInput(_("Enter a date and a time that exist."), "time") from None
    return time


def durations(*seconds: int) -> list[tuple[int, str]]:
    """Choices for a field, shortest first."""
    return [(each, duration_in_words(each)) for each in sorted(set(seconds))]
