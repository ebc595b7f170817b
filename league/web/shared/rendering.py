import unicodedata
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils import timezone

from league.engine.names import name_key
from league.models import Club, Tournament
from league.queries.access import is_public, role_in
from league.queries.event_page import announcement, main_event_of
from league.queries.hall.sharing import headline
from league.queries.sections import sections_of
from league.web.shared.links import shared_url
from league.web.shared.navigation import EVENT_PAGES, Viewer, club_tabs, event_tabs, tournament_tabs

Item = TypeVar("Item")

OUTER_FRAME = "clubnight.outer_frame"  # in `request.META`: the admin's context, when it runs a page


class FormRenderer(TemplatesSetting):
    """Makes `{{ form }}` and `{{ field.as_field_group }}` fit the stylesheet."""

    form_template_name = "league/forms/form.html"
    field_template_name = "league/forms/field.html"


def viewer_in(request: HttpRequest, club_id: int) -> Viewer:
    return Viewer(role_in(request.user, club_id))


def club_page(
    request: HttpRequest, template: str, club: Club, *, tab: str = "", **context: Any
) -> HttpResponse:
    """Renders with `club`, `viewer` and the club's tabs, and with times in the club's zone.

    A view that has looked the `viewer` up already passes it in.
    """
    viewer = context.get("viewer") or viewer_in(request, club.pk)
    tabs = (
        tournament_tabs(context["tournament"], viewer)
        if context.get("tournament")
        else club_tabs(club, viewer)
    )
    with timezone.override(club.time_zone):
        frame = {"club": club, "viewer": viewer, "tabs": tabs, "tab": tab}
        return render(request, template, frame | request.META.get(OUTER_FRAME, {}) | context)


def tournament_page(
    request: HttpRequest, template: str, tournament: Tournament, *, tab: str = "", **context: Any
) -> HttpResponse:
    context |= {"tournament": tournament, "link_preview": link_preview(request, tournament)}
    # A public page is shared between readers, so it names only what is public.
    context["field_sections"] = [
        x for x in sections_of(tournament) if is_public(x) >= is_public(tournament)
    ]
    if (main := main_event_of(tournament)) and is_public(main) >= is_public(tournament):
        context["main_event"] = main
    route = request.resolver_match.url_name if request.resolver_match else None
    if under := EVENT_PAGES.get(route or ""):
        viewer = context["viewer"] = context.get("viewer") or viewer_in(request, tournament.club_id)
        tab = "event" if tournament.is_event else tab
        if viewer.organiser:
            context |= {"event_tabs": event_tabs(tournament), "event_tab": under}
    return club_page(request, template, tournament.club, tab=tab, **context)


def link_preview(request: HttpRequest, tournament: Tournament) -> dict[str, str] | None:
    """What chat apps show of a link, for a public tournament only."""
    # live.js takes nothing from the head, and the headline needs the standings.
    if not is_public(tournament) or "X-Live" in request.headers:
        return None
    is_announced = tournament.is_event and tournament.status == Tournament.Status.OPEN
    announced = is_announced and announcement(tournament)
    return {
        "headline": f"{announced}." if announced else headline(tournament),
        "url": shared_url(request, request.path),
        "image": shared_url(request, static("league/preview.png")),
    }


def page_of(
    request: HttpRequest, items: Sequence[Item], size: int, text: Callable[[Item], str]
) -> "Page[Item]":
    """`?q=` keeps the items whose text has any of its comma-separated parts."""
    if wanted := [part for part in map(_plain, request.GET.get("q", "")[:200].split(",")) if part]:
        texts = ((item, _plain(text(item))) for item in items)
        items = [item for item, plain in texts if any(part in plain for part in wanted)]
    return Paginator(items, size).get_page(request.GET.get("page"))


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", name_key(text))
    return "".join(each for each in letters if not unicodedata.combining(each))
