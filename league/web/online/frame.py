"""What the table and its replay share."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from gameplugins.registry import registry
from league.models import Match
from league.queries.online import Happening
from league.web.online.stylesheets import stylesheet_url
from league.web.shared.rendering import club_page


class Line(NamedTuple):
    id: str
    words: str
    is_new: bool  # the latest move led to it


def match_page(request: HttpRequest, template: str, match: Match, **context: Any) -> HttpResponse:
    return club_page(
        request,
        f"league/online/{template}",
        match.club,
        match=match,
        game=registry().games.get(match.game),
        stylesheet=stylesheet_url(match.game),
        now=timezone.now(),
        **context,
    )


def in_words(happenings: Sequence[Happening], game: str, names: Sequence[str]) -> list[Line]:
    """Oldest first. A line's id counts back from its move's last, so it holds as the log is cut."""
    lines = []
    for index, each in enumerate(happenings):
        later = sum(other.seq == each.seq for other in happenings[index + 1 :])
        is_new = each.seq == happenings[-1].seq
        lines.append(Line(f"{each.seq}.{later}", each.in_words(game, names), is_new))
    return lines
