"""Which of a season's tables an address asks for, and as it stood when."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.http import urlencode

from league.models import ClubSession, ExtraTable, Season
from league.web.shared.requests import whole_number


def extra_asked_for(request: HttpRequest, season: Season) -> ExtraTable | None:
    asked = request.GET.get("table")
    return get_object_or_404(season.extra_tables, pk=whole_number(asked)) if asked else None


def after_asked_for(request: HttpRequest, season: Season) -> ClubSession | None:
    asked = request.GET.get("after")
    return get_object_or_404(season.sessions, pk=whole_number(asked)) if asked else None


def query_for(extra: ExtraTable | None, after: ClubSession | None = None) -> str:
    """With its question mark, or empty."""
    named = {name: each.pk for name, each in (("table", extra), ("after", after)) if each}
    return f"?{urlencode(named)}" if named else ""
