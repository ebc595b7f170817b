"""One address to share: the announcement, then the live draw, then the podium and prizes."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from league.downloads import download
from league.live.watchers import shared
from league.models import Tournament
from league.queries.access import is_public
from league.queries.event_page import (
    event_calendar,
    follow_ups_of,
    has_closed_by_itself,
    who_is_in,
)
from league.queries.hall.sharing import headline
from league.queries.prizes import prize_list, prizes_announced
from league.queries.progress import round_in_play
from league.queries.rules_in_words.tournaments import tournament_rules
from league.queries.signups import places_of
from league.web.event_page.panels import before_the_draw
from league.web.shared.links import qr_code, reach_of_links, shared_url
from league.web.shared.rendering import tournament_page, viewer_in
from league.web.shared.requests import tournament_for
from league.web.tournaments.tables_and_standings import podium_of, round_tables

TABLES_SHOWN = 12
NAMES_SHOWN = 128
LONGEST_BLURB = 320
PRIZES_ON_A_POSTER = 6
# The most text that each size of lettering keeps on one sheet.
LETTERING = {"roomy": 170, "wordy": 320, "wordy crowded": 790}


@require_safe
def event(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    if not _changes_unannounced(tournament) and (response := shared(request, tournament)):
        return response
    viewer, names = viewer_in(request, tournament.club_id), who_is_in(tournament)
    context: dict[str, Any] = {
        "viewer": viewer,
        "names": names[:NAMES_SHOWN],
        "entry_count": len(names),
        "prizes": prize_list(tournament),
        "follow_ups": follow_ups_of(tournament, request.user),
        "sections": tournament_rules(tournament),
    }
    if tournament.status == Tournament.Status.FINISHED:
        context |= podium_of(tournament)
    elif playing := round_in_play(tournament):
        context["round"], context["headline"] = playing, headline(tournament).removesuffix(".")
        context["seating"] = round_tables(playing, at_most=TABLES_SHOWN)
    else:
        context |= before_the_draw(tournament, viewer)
    if "X-Live" not in request.headers:  # a shared page has no host to make a link from
        context |= _sharing(request, tournament)
    template = "league/event_page/event.html"
    return tournament_page(request, template, tournament, tab="event", **context)


@require_safe
def poster(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    sharing = _sharing(request, tournament)
    blurb = Truncator(tournament.description).chars(LONGEST_BLURB)
    prizes = prizes_announced(tournament, at_most=PRIZES_ON_A_POSTER)
    if _lettering(tournament, blurb, prizes) is None:
        prizes = []
    return tournament_page(
        request,
        "league/event_page/poster.html",
        tournament,
        places=places_of(tournament),
        blurb=blurb,
        prizes=prizes,
        lettering=_lettering(tournament, blurb, prizes) or "wordy crowded",
        qr=qr_code(sharing["link"]),
        **sharing,
    )


@require_safe
def calendar(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    if tournament.starts_at is None:
        raise Http404
    content = event_calendar(tournament, shared_url(request, reverse("event", args=[pk])))
    return download(content, tournament.name, "ics")


def _changes_unannounced(tournament: Tournament) -> bool:
    """A shared page is kept until the tournament's version rises, which a consolation's won't."""
    names_others = tournament.consolation_id is not None or tournament.follow_ups.exists()
    return names_others or has_closed_by_itself(tournament)


def _lettering(tournament: Tournament, blurb: str, prizes: list[tuple[str, str]]) -> str | None:
    """The largest with which the poster stays on one sheet. Each letter counts by its size."""
    facts = len(tournament.place) + len(tournament.fee)
    room = 3 * len(tournament.name) + facts + (len(blurb) + len(tournament.club.name)) // 3
    room += sum(8 + len(title + worth) // 3 for title, worth in prizes)
    return next((lettering for lettering, most in LETTERING.items() if room <= most), None)


def _sharing(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    link = shared_url(request, reverse("event", args=[tournament.pk]))
    return {"link": link, "is_public": is_public(tournament), **reach_of_links(request)}
