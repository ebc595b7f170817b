"""The desk: every match in play, and the keyboard's way through a pile of slips."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from league.engine.stored_results import place_in_words
from league.errors import InvalidInput
from league.models import Match, Role, Round, Tournament
from league.queries.access import clubs_of, has_role, tournaments_visible_to
from league.queries.figures import typeset_figure
from league.queries.games import reports_places
from league.queries.matches import with_sides
from league.queries.progress import draws_next_round, next_step, round_in_play
from league.queries.results.desk import (
    DeskPage,
    by_table_number,
    desk_matches,
    seated_at,
    seating_key,
)
from league.queries.results.reporting import ReportedResult, reports_at, reports_of
from league.queries.results.writers import Writer
from league.queries.round_games import stage_counters
from league.services.results.desk import (
    SlipQuestion,
    TiebreakNeeded,
    TypedSlip,
    WhichMatch,
    WouldOverrule,
    enter_slip,
)
from league.web.hall.clocks import clock_panel
from league.web.results.desk_forms import SlipForm
from league.web.results.scoresheet_viewer import held_pass, pass_is_over, pass_over_page
from league.web.results.sheet_display import display_of
from league.web.shared.problems import problems_on
from league.web.shared.rendering import page_of, tournament_page, viewer_in
from league.web.shared.requests import shows_a_form, tournament_for, whole_number

TABLES_A_PAGE = 100
LAST_PAGE = "desk_page"  # a cookie, for `?back`
SECTIONS = ("disputed", "reported", "out", "done", "other_rounds")


@shows_a_form
def desk(request: HttpRequest, pk: int) -> HttpResponse:
    scores_here = clubs_of(request.user, Role.SCORER).filter(tournaments=pk)
    if pass_is_over(request, pk) and not scores_here.exists():
        return pass_over_page(request)
    tournament, writer = _entry(request, pk)
    if "back" in request.GET and request.method != "POST":
        last = request.COOKIES.get(LAST_PAGE)
        return redirect(reverse("desk", args=[pk], query={"page": last} if last else None))
    if request.GET.get("since") == str(tournament.version):
        return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    rounds = tournament.rounds.exclude(published_at=None).select_related("stage")
    asked = request.GET.get("round")
    round_ = get_object_or_404(rounds, number=whole_number(asked)) if asked else None
    round_ = round_ or round_in_play(tournament)

    form = SlipForm(request.POST or None, stage_counters(round_.stage) if round_ else {})
    question: dict[str, Any] = {}
    if round_ and (slip := form.slip()):
        with problems_on(form):
            answer = _enter(_page_seen(request, round_), slip, form, writer)
            if isinstance(answer, Match):
                _say_entered(request, answer)
                return redirect(request.get_full_path())
            question = _question(answer, slip, form)
    if not question:
        form.focus()
    viewer = viewer_in(request, tournament.club_id)
    tables = _tables(request, round_) if round_ else {}
    response = tournament_page(
        request,
        "league/results/desk.html",
        tournament,
        tab="hall",
        viewer=viewer,
        round=round_,
        round_clock=clock_panel(round_, controls=viewer.scorer),
        rounds=list(rounds),
        form=form,
        reports_places=reports_places(tournament.game),
        question=question,
        is_visible=tournaments_visible_to(request.user).filter(pk=pk).exists(),
        step=next_step(tournament),
        draws_itself=draws_next_round(tournament),
        **tables,
    )
    if tables:
        _remember_page(request, response, tables["page"].number)
    return response


def _remember_page(request: HttpRequest, response: HttpResponse, number: int) -> None:
    if "X-Live" in request.headers or "since" in request.GET:
        return  # a desk that refreshes itself, perhaps in another tab
    if number > 1:
        response.set_cookie(LAST_PAGE, str(number), path=request.path, samesite="Lax")
    elif LAST_PAGE in request.COOKIES:
        response.delete_cookie(LAST_PAGE, path=request.path, samesite="Lax")


def _entry(request: HttpRequest, pk: int) -> tuple[Tournament, Writer]:
    scorer_pass = held_pass(request, pk)
    if scorer_pass and not has_role(request.user, scorer_pass.tournament.club_id, Role.SCORER):
        return scorer_pass.tournament, scorer_pass
    return tournament_for(request, pk, Role.SCORER), request.user


def _page_seen(request: HttpRequest, round_: Round) -> DeskPage:
    """It may have shown an earlier round, or one that has since been taken back."""
    posted = request.POST
    if posted.get("round"):
        published = round_.tournament.rounds.exclude(published_at=None)
        round_ = published.filter(number=whole_number(posted["round"])).first() or round_
    shown, opened_with = (
        set(posted[name].split()) if name in posted else None for name in ("shown", "opened_with")
    )
    return DeskPage(round_, "round" in request.GET, shown, opened_with)


def _enter(page: DeskPage, slip: TypedSlip, form: SlipForm, by: Writer) -> Match | SlipQuestion:
    """A tie-break that the game refuses is asked for again, with the reason beside its box."""
    try:
        return enter_slip(page, slip, by=by)
    except InvalidInput as invalid:
        problem = invalid.problems[0]
        if problem.path[:1] != ("tiebreaks",) or len(problem.path) < 2:
            raise
        form.add_error(f"tiebreak-{problem.path[1]}", problem.message)
        return enter_slip(page, replace(slip, tiebreaks=()), by=by)


def _question(asked: SlipQuestion, slip: TypedSlip, form: SlipForm) -> dict[str, Any]:
    def typed_at(match: Match) -> dict[str, Any]:
        sides = match.playing_sides
        fits = len(sides) == len(slip.totals)
        typed = [place_in_words(x, slip.totals) if slip.is_places else x for x in slip.totals]
        stored = [side.place if slip.is_places else side.total for side in sides]
        return {
            "is_places": slip.is_places,
            "match": match,
            "seating": seating_key(match),
            "scores": list(zip(sides, typed, strict=True)) if fits else [],
            "is_same": stored == list(slip.totals),
        }

    match asked:
        case WhichMatch(matches):
            return {"kind": "which", "choices": [typed_at(each) for each in matches]}
        case WouldOverrule(match):
            versions = reports_of(match)
            if match.sheet and all(each.sheet != match.sheet for each in versions):
                versions.append(ReportedResult(match.sheet, []))
            written = [(each, display_of(match, each.sheet)) for each in versions]
            return {"kind": "overrule", "written": written, **typed_at(match)}
        case TiebreakNeeded(match, name):
            boxes = form.tiebreak_boxes(asked)
            return {"kind": "tiebreak", "name": name, "boxes": boxes, **typed_at(match)}


def _tables(request: HttpRequest, round_: Round) -> dict[str, Any]:
    """What needs the scorer comes first. A slip can be typed for a table on any page."""
    at_the_desk = desk_matches(round_)
    seated = seated_at(round_, at_the_desk)
    matches = [match for match in at_the_desk if match.pk in seated]  # play goes on meanwhile
    numbered = {match.pk: match for match in by_table_number(round_, matches)}
    reports = reports_at(
        with_sides(at_the_desk.filter(status__in=Match.AT_A_TABLE).exclude(sheet=None))
    )

    def section(match: Match) -> str:
        if len(reports.get(match.pk, ())) > 1:
            return "disputed"
        if match.status == Match.Status.REPORTED or match.pk in reports:
            return "reported"
        if match.status == Match.Status.FINISHED:
            return "done"
        return "out" if match.pk in numbered else "other_rounds"

    in_order = sorted(matches, key=lambda match: SECTIONS.index(section(match)))
    page = page_of(request, in_order, TABLES_A_PAGE, lambda x: f"{x.table} / {seated[x.pk].names}")
    in_full = {x.pk: x for x in with_sides(at_the_desk).filter(pk__in=[x.pk for x in page])}
    sections = {name: [x for x in in_full.values() if section(x) == name] for name in SECTIONS}
    own = [match for match in matches if match.round == round_]
    return {
        **sections,
        "disputed": [
            (match, [(each, display_of(match, each.sheet)) for each in reports[match.pk]])
            for match in sections["disputed"]
        ],
        "count": len(own),
        "count_in": sum(match.status == Match.Status.FINISHED for match in own),
        "numbered": numbered,
        "shown": " ".join(seated[pk].key for pk in numbered),
        "page": page,
        "is_long": len(matches) > TABLES_A_PAGE,
        "elsewhere": [
            (x, seated[x.pk].names) for x in matches if x.pk not in in_full and section(x) != "done"
        ],
    }


def _say_entered(request: HttpRequest, match: Match) -> None:
    scores = ", ".join(f"{side} {typeset_figure(side.result)}" for side in match.playing_sides)
    said = _("%(match)s: %(scores)s.") % {"match": match, "scores": scores}
    if match.needs_decision:
        level = _("The match is level. An organiser has to say who goes on.")
        messages.warning(request, f"{said} {level}")
        return
    first, *others = sorted(match.playing_sides, key=lambda side: side.place or 0)
    if first.result == others[0].total and first.place != others[0].place:
        said += " " + _("%(side)s wins on the tie-break.") % {"side": first}
    messages.success(request, said)
