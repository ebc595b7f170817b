"""A match's page in the admin: the pages' own scoresheet or card, in the admin's frame."""

from typing import Any

from django.contrib import messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from league.admin.released_forms import post_released_sheet
from league.models import Match, PlayState
from league.queries.figures import typeset_figure
from league.queries.fixtures.best_of import best_of_for
from league.queries.fixtures.cards import card_holding, has_card
from league.queries.match_cards import match_name, titles_of
from league.queries.matches import fresh_match, match_in_words
from league.queries.progress import next_table
from league.queries.results.scoresheets import forfeit_word, written_on
from league.services.changes import rehearsal
from league.services.results.recording import preview_sheet
from league.web.fixtures import card_actions
from league.web.fixtures.card import card_page, what_happened
from league.web.results.actions import PostedForm, handle_post
from league.web.results.forms import CorrectionForm
from league.web.results.scoresheet import scoresheet_page
from league.web.results.scoresheet_viewer import ScoresheetViewer


def scoresheet(request: HttpRequest, match: Match) -> HttpResponse:
    viewer, data = ScoresheetViewer(match, request.user, request.path), request.POST
    if "written" in data:
        posted = post_released_sheet(request, viewer)
    elif card := card_holding(match):
        return redirect(_address(card))
    elif has_card(match) and data.get("do") != "correct":
        # The preview of a card's correction is the scoresheet's, and so is the form that saves it.
        return _card(request, viewer, data)
    elif data:
        posted = handle_post(viewer, data)
    else:
        return scoresheet_page(request, PostedForm(viewer, request.GET))
    if posted.is_done:
        return _lead_on(request, fresh_match(match.pk))
    if has_card(match) and not posted.preview:
        refused = card_actions.CardViewer(match, request.user, QueryDict(), posted.problems)
        return card_page(request, refused)
    return scoresheet_page(request, posted)


def result_in_words(match: Match) -> str:
    if (sheet := match.sheet) is None:
        return ""
    words = [_("Won") if each is None else typeset_figure(each) for each in sheet.results]
    for side in sheet.forfeited:
        words[side] = forfeit_word(side in sheet.resigned)
    return " – ".join(words)


def _card(request: HttpRequest, viewer: ScoresheetViewer, data: QueryDict) -> HttpResponse:
    match = viewer.match
    card = card_actions.CardViewer(match, request.user, data)
    if data and viewer.is_finished:
        return _preview_card(request, viewer, data)
    if data and (done := card_actions.handle_post(card)):
        if done.status != Match.Status.FINISHED:
            messages.success(request, what_happened(done))
        return _lead_on(request, done)
    return card_page(request, card)


def _preview_card(request: HttpRequest, viewer: ScoresheetViewer, data: QueryDict) -> HttpResponse:
    match, agreed = viewer.match, data.copy()
    agreed["void_played"] = "on"  # for the rehearsal. The preview asks for it
    card = card_actions.CardViewer(match, request.user, agreed)
    with rehearsal(match.tournament):
        done = card_actions.handle_post(card)
    if done is None:
        return card_page(request, card)
    sheet, reason = written_on(done), data.get("reason", "")
    posted = PostedForm(viewer, data)
    posted.preview = preview_sheet(
        match, sheet, version=match.version, by=request.user, reason=reason
    )
    posted.typed["correction"] = CorrectionForm(
        initial={"sheet": sheet.as_json(), "reason": reason}
    )
    return scoresheet_page(request, posted)


def _lead_on(request: HttpRequest, match: Match) -> HttpResponse:
    """Once the result is in: to the next match that is open, or else to the tournament."""
    if match.status != Match.Status.FINISHED:
        return redirect(_address(match))
    saved = _("Saved: %(sides)s, %(result)s.") % {
        "sides": " – ".join(map(str, match.playing_sides)),
        "result": result_in_words(match),
    }
    link = format_html('<a href="{}">{}</a>', _address(match), _("Open it again"))
    messages.success(request, format_html("{} {}", saved, link))
    best_of = best_of_for(match)
    onward = (best_of and best_of.in_play) or next_table(match)
    return redirect(_address(onward or match.tournament or match.club_session or match))


def _address(thing: Model) -> str:
    return reverse(f"admin:league_{thing._meta.model_name}_change", args=[thing.pk])


def frame_around(match: Match) -> dict[str, Any]:
    """What it adds to `ClubAdmin.frame`."""
    return {
        "outer_frame": "admin/scoresheet_frame.html",
        "in_admin": True,
        "match_name": match_in_words(match)
        if has_card(match)
        else match_name(match, titles_of([match])),
        "play_id": PlayState.objects.filter(match=match).values_list("pk", flat=True).first(),
        "has_outbox": False,
    }
