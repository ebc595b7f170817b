"""The scoresheet: one page, whether it was reached by an account, a pass or a table's code."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.cache import patch_cache_control

from gameplugins.contract import Length
from league.models import Match, Mode, OnlineRound, Role
from league.queries.access import has_role, matches_visible_to, sees_everything
from league.queries.fixtures.cards import card_holding, has_card
from league.queries.match_cards import match_name, titles_of
from league.queries.matches import fresh_match, with_sides
from league.queries.online.lobby import Lobby, lobby_of, match_to_arrange
from league.queries.progress import next_table
from league.queries.results.reporting import reporting_for, reports_of
from league.queries.results.scoresheets import length_of, plays_on_level, revisions_of
from league.queries.results.writers import Writer, actor_of, matches_under, may_write
from league.services.results.editing import Clash
from league.services.results.recording import SheetPreview
from league.services.results.reporting import ONE_EVENING
from league.web.hall.clocks import table_clock_panel
from league.web.online.panels import on_match
from league.web.results.actions import SHEET_FORMS, PostedForm, handle_post
from league.web.results.hand_form import HandForm
from league.web.results.scoresheet_viewer import (
    ScoresheetViewer,
    held_code,
    held_pass,
    pass_is_over,
    pass_over_page,
)
from league.web.results.sheet_display import display_of, hand_display
from league.web.shared.rendering import OUTER_FRAME, club_page
from league.web.shared.requests import match_for, shows_a_form, whole_number


@shows_a_form
def match(request: HttpRequest, pk: int) -> HttpResponse:
    tournament_id = Match.objects.filter(pk=pk).values_list("tournament", flat=True).first()
    scorer_pass = held_pass(request, tournament_id)
    if scorer_pass and not has_role(request.user, scorer_pass.tournament.club_id, Role.SCORER):
        found = get_object_or_404(with_sides(matches_under(scorer_pass)), pk=pk)
        return scoresheet(request, found, scorer_pass)
    if pass_is_over(request, tournament_id):
        seen = with_sides(matches_visible_to(request.user)).filter(pk=pk).first()
        if seen is None or (request.method == "POST" and not may_write(request.user, seen)):
            return pass_over_page(request)
    found = match_for(request, pk)
    code = held_code(request, found) if request.method != "POST" else None
    if code and not may_write(request.user, found):
        return redirect(code.path)
    return scoresheet(request, found, request.user)


def scoresheet(request: HttpRequest, match: Match, writer: Writer) -> HttpResponse:
    if card := match if has_card(match) else card_holding(match):
        return redirect("fixture", card.pk, preserve_request=request.method == "POST")
    if request.GET.get("since") == str(match.version):
        return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    sheet_viewer = ScoresheetViewer(match, writer, request.path)
    if request.method != "POST":
        response = scoresheet_page(request, PostedForm(sheet_viewer, request.GET))
        if sheet_viewer.writes and "Keep-Copy" in request.headers:
            # Only the page's script asks for this, and it catches up whenever the copy is opened.
            patch_cache_control(response, private=True, max_age=int(ONE_EVENING.total_seconds()))
        else:
            patch_cache_control(response, private=True, no_cache=True)
        return response

    posted = handle_post(sheet_viewer, request.POST)
    if posted.is_done and request.POST.get("back") == "desk" and match.tournament_id:
        return redirect(f"{reverse('desk', args=[match.tournament_id])}?back")
    if posted.is_done:
        return redirect(request.path)
    return scoresheet_page(request, posted)


def scoresheet_page(request: HttpRequest, posted: PostedForm) -> HttpResponse:
    """The sheet, with whatever was posted and not saved."""
    viewer = posted.sheet_viewer
    if request.method != "POST":
        return _page(request, viewer, posted)
    viewer = ScoresheetViewer(fresh_match(viewer.match.pk), viewer.writer, viewer.path)
    response = _page(request, viewer, posted)
    response.status_code = (
        409 if posted.is_stale or posted.clash else 200 if posted.preview else 400
    )
    return response


def _page(request: HttpRequest, sheet_viewer: ScoresheetViewer, posted: PostedForm) -> HttpResponse:
    match = sheet_viewer.match
    reports = reports_of(match)
    titles = titles_of([match])
    is_member = sees_everything(actor_of(sheet_viewer.writer), match.club_id)
    is_visible = matches_visible_to(request.user).filter(pk=match.pk).exists()
    context = {
        "sheet_viewer": sheet_viewer,
        "match": match,
        "match_name": match_name(match, titles),
        "tournament": match.tournament,
        "posted": posted,
        "lobby": _arranged(request, match) if is_visible else None,
        "best_of": sheet_viewer.best_of,
        "next_code": sheet_viewer.next_code,
        "display": display_of(match, match.sheet),
        "is_visible": is_visible,
        "has_outbox": sheet_viewer.has_outbox or not is_visible,
        "reporting": reporting_for(match),
        "reports": [(report, display_of(match, report.sheet)) for report in reports],
        "has_reported": any(sheet_viewer.side in report.sides for report in reports),
        "history": revisions_of(match) if is_member or sheet_viewer.official else [],
        "next_table": next_table(match)
        if sheet_viewer.official and sheet_viewer.is_finished
        else None,
        "is_level": sheet_viewer.rules and plays_on_level(match, sheet_viewer.rules),
        "round_clock": table_clock_panel(match),
        "online": on_match(match, request.user) if is_visible and not posted.preview else None,
        "unsaved": _in_words(posted),
        **(_forms(request, sheet_viewer, posted) if sheet_viewer.writes else {}),
        **(_preview(posted.preview, titles) if posted.preview else {}),
        **(_clash(match, posted, posted.clash) if posted.clash else {}),
    }
    context |= request.META.get(OUTER_FRAME, {})  # the admin has no outbox, and its own heading
    return club_page(request, "league/results/match.html", match.club, **context)


def _arranged(request: HttpRequest, match: Match) -> Lobby | None:
    """For a match at a real table whose round has a date to be played by."""
    is_to_play = match.mode == Mode.TABLE and match.status == Match.Status.READY
    if not is_to_play or not OnlineRound.objects.filter(pk=match.round_id).exists():
        return None
    return lobby_of(match_to_arrange(match), request.user)


def _forms(
    request: HttpRequest, sheet_viewer: ScoresheetViewer, posted: PostedForm
) -> dict[str, Any]:
    assert sheet_viewer.rules is not None
    rules, hands, sheet = (
        sheet_viewer.rules,
        sheet_viewer.written.hands or (),
        sheet_viewer.match.sheet,
    )
    length = length_of(sheet_viewer.match)
    editing = posted.editing
    if "hand" in request.GET and whole_number(request.GET["hand"]) in range(1, len(hands) + 1):
        editing = int(request.GET["hand"]) - 1
    is_over = sheet is not None and sheet.is_complete
    # Where the table decides when to stop, it may also think again.
    can_go_on = length is Length.OPEN and bool(hands) and not sheet_viewer.written.stopped
    wanted = editing is not None or (not is_over and sheet_viewer.match.mode == Mode.TABLE)
    wanted = wanted or (can_go_on and "more" in request.GET)
    wanted = wanted and not sheet_viewer.match.is_fixture  # its games have their own sheets
    current = hands[editing] if editing is not None and editing < len(hands) else None
    blank = (
        HandForm(rules.hand_asked, sheet_viewer.names, current=current, counters=rules.counters)
        if wanted
        else None
    )
    # A hand that clashed is in its own forms. One that was queried keeps its row.
    typed = None if posted.clash else posted.typed.get("hand")
    free = posted.number("position") if typed and not posted.is_stale else len(hands)
    asks_who_won = rules.game.reports_places and wanted and not hands
    return {
        "hand_form": typed or blank,
        "editing": editing,
        "position": free if editing is None else editing,
        "last_row": sheet.rows[-1].id if sheet and hands else "",
        "length": length.value,
        "asks_who_won": asks_who_won,
        "who_won": "" if asks_who_won else _fold_for_places(sheet_viewer, posted),
        "can_go_on": can_go_on and is_over,
        "forms": {name: form(sheet_viewer) for name, form in SHEET_FORMS.items()} | posted.typed,
    }


def _fold_for_places(sheet_viewer: ScoresheetViewer, posted: PostedForm) -> str:
    """Until it is in use, the form for who won shares its fold with the totals."""
    assert sheet_viewer.rules is not None
    match, sides = sheet_viewer.match, len(sheet_viewer.names)
    if sides < 2:
        return ""
    if sheet_viewer.written.places or "places" in posted.typed or match.is_fixture:
        return "its own"
    if sides == 2 and match.is_loose and sheet_viewer.rules.people:
        return ""  # "Won or lost" asks this already
    return "with totals"


def _clash(match: Match, posted: PostedForm, clash: Clash) -> dict[str, Any]:
    form = posted.typed.get("hand")
    boxes = form.columns if isinstance(form, HandForm) else []
    figures = {box.html_name for column in boxes for box in column.boxes}
    return {
        "clash": clash,
        "mine": hand_display(match, clash.mine),
        "theirs": clash.theirs and hand_display(match, clash.theirs.figures),
        "typed_fields": [
            (name, value, name in figures)
            for name in posted.data
            for value in posted.data.getlist(name)
            if name.startswith("hand-") or name in ("last", "sure")
        ],
    }


def _preview(preview: SheetPreview, titles: dict[int, str]) -> dict[str, Any]:
    voided = {each.pk for each in preview.voided}
    return {
        "preview": preview,
        "corrected": display_of(preview.match, preview.match.sheet),
        "rerouted": [
            (match_name(each, titles), each) for each in preview.rerouted if each.pk not in voided
        ],
        "voided": [(match_name(each, titles), each) for each in preview.voided],
    }


def _in_words(posted: PostedForm) -> list[tuple[str, str]]:
    """What was typed, for a page that no longer has a form to give it back in."""
    return [
        (str(box.label), box.value())
        for name, form in posted.typed.items()
        for box in form
        if name in ("hand", "totals") and isinstance(box.value(), str) and box.value()
    ]
