"""The audit log, in words. It holds ids, so names are looked up as they are now."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.models import (
    AuditEvent,
    ClubSession,
    Entry,
    Match,
    Player,
    Role,
    Round,
    Season,
    Tournament,
    User,
)
from league.web.clubs.audit_words import ACTIONS
from league.web.shared.rendering import club_page
from league.web.shared.requests import club_for

PER_PAGE = 50

Reference = tuple[str, int]  # a model's name, and an id


@dataclass(frozen=True)
class AuditLine:
    event: AuditEvent
    what: str
    about: list[Any]  # the tournament, match or person, where they still exist
    role: str


@require_safe
def log(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.ORGANISER)
    events = Paginator(club.audit_events.select_related("actor"), PER_PAGE)
    page = events.get_page(request.GET.get("page"))
    lines = audit_lines(list(page))
    return club_page(
        request, "league/clubs/audit_log.html", club, tab="club-settings", page=page, lines=lines
    )


def audit_lines(events: Sequence[AuditEvent]) -> list[AuditLine]:
    found = _look_up([each for event in events for each in _references(event)])
    return [
        AuditLine(
            event,
            what=action_in_words(event.action),
            about=[found[each] for each in _references(event) if each in found],
            role=str(dict(Role.choices).get(event.detail.get("role"), "")),
        )
        for event in events
    ]


def action_in_words(action: str) -> str:
    if action in ACTIONS:
        return _(ACTIONS[action])
    return action.replace(".", " ").replace("_", " ").capitalize()


def _references(event: AuditEvent) -> list[Reference]:
    named = [
        ("tournament", event.tournament_id),
        (event.subject_type, event.subject_id),
        *((kind, event.detail.get(kind)) for kind in ("player", "user")),
    ]
    return list(dict.fromkeys((kind, pk) for kind, pk in named if isinstance(pk, int)))


def _look_up(references: Sequence[Reference]) -> dict[Reference, Any]:
    sources: dict[str, QuerySet[Any]] = {
        "tournament": Tournament.objects.all(),
        "season": Season.objects.all(),
        "clubsession": ClubSession.objects.all(),
        "round": Round.objects.all(),
        "match": Match.objects.select_related("round"),
        "entry": Entry.objects.prefetch_related("members__player"),
        "player": Player.objects.all(),
        "user": User.objects.all(),
    }
    ids = defaultdict(set)
    for kind, pk in references:
        ids[kind].add(pk)
    return {
        (kind, each.pk): each
        for kind, source in sources.items()
        for each in source.filter(pk__in=ids[kind])
    }
