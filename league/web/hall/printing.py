"""Pages that are made to be printed. printing.css fits them to both A4 and Letter."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.models import Match, Role, Round, Stage, Tournament
from league.queries.access import is_public
from league.queries.bracket_picture import bracket_picture
from league.queries.hall.seating import SeatingLine, evening_seating, seating_now, seating_of
from league.queries.hall.sharing import stage_to_show
from league.queries.matches import in_playing_order, with_sides
from league.queries.progress import round_in_play
from league.services.draws import check_draw_evening, draw_evening
from league.web.door.first_draw import draw_after_the_door
from league.web.hall.slips import slips_for
from league.web.shared.links import others_can_connect, qr_code, shared_url
from league.web.shared.problems import reporting
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import category_asked_for, tournament_for, whole_number
from league.web.tournaments.standings import begun_stage, category_pills
from league.web.tournaments.tables_and_standings import standings_table

ALL = "all"
SLIPS_AT_ONCE = 120  # each QR code takes some milliseconds
ROUNDS_ACROSS = 10  # columns of table numbers that fit beside a name


@never_cache
@require_safe
def slips(request: HttpRequest, pk: int) -> HttpResponse:
    """For the matches that still lack a result: `?round=` a number, or `all`."""
    tournament = tournament_for(request, pk, Role.SCORER)
    matches = tournament.matches.at_tables().games().filter(status__in=Match.AT_A_TABLE)
    chosen = _round_asked_for(request, tournament)
    if chosen and ("round" in request.GET or not chosen.stage.is_bracket):
        matches = matches.filter(round=chosen)
    else:
        chosen = None
    page = Paginator(with_sides(in_playing_order(matches)), SLIPS_AT_ONCE).get_page(
        request.GET.get("page")
    )
    return _paper(
        request,
        "slips",
        tournament,
        slips=slips_for(request, list(page)),
        page=page,
        chosen=chosen,
        rounds=rounds_at_tables(tournament),
        code_page=shared_url(request, reverse("slip-code")),
        phones_are_out=not others_can_connect(request),
    )


@require_safe
def seating(request: HttpRequest, pk: int) -> HttpResponse:
    """By surname. With `?round=all`, a column for each round that is still to be finished."""
    tournament = tournament_for(request, pk)
    rounds = list(rounds_at_tables(tournament))
    chosen = _round_asked_for(request, tournament)
    lists: list[tuple[list[Round], list[SeatingLine]]]
    if chosen:
        places = (seating_of if "round" in request.GET else seating_now)(chosen)
        lists = [([chosen], [(place, [place]) for place in places])]
    else:
        batches = [rounds[at : at + ROUNDS_ACROSS] for at in range(0, len(rounds), ROUNDS_ACROSS)]
        lists = [(batch, evening_seating(batch)) for batch in batches]
    link = shared_url(request, reverse("where", args=[pk]))
    qr = qr_code(link) if is_public(tournament) and others_can_connect(request) else None
    return _paper(request, "seating", tournament, lists=lists, chosen=chosen, rounds=rounds, qr=qr)


@require_safe
def standings(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    category = category_asked_for(request, tournament)
    table = standings_table(tournament, stage_to_show(tournament), category)
    pills = category_pills(request, tournament, category)
    return _paper(
        request, "standings", tournament, table=table, category=category, category_pills=pills
    )


@require_safe
def bracket(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    asked = request.GET.get("stage")
    stage = begun_stage(tournament, whole_number(asked)) if asked else latest_bracket(tournament)
    if stage is None or not stage.is_bracket:
        raise Http404
    return _paper(request, "bracket", tournament, bracket=bracket_picture(stage, paper=True))


@require_POST
def draw_ahead(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    with reporting(request):
        check_draw_evening(tournament)
        if isinstance(asking := draw_after_the_door(request, tournament), HttpResponse):
            return asking
        count = len(draw_evening(tournament, by=request.user))
        done = ngettext("%(n)s round was drawn.", "%(n)s rounds were drawn.", count)
        messages.success(request, done % {"n": count})
        return redirect(f"{reverse('print-slips', args=[pk])}?round={ALL}")
    return redirect("hall", pk)


def rounds_at_tables(tournament: Tournament) -> QuerySet[Round]:
    return tournament.rounds.filter(matches__status__in=Match.AT_A_TABLE).distinct()


def latest_bracket(tournament: Tournament) -> Stage | None:
    begun = tournament.stages.exclude(status=Stage.Status.WAITING).order_by("-number")
    return next((stage for stage in begun if stage.is_bracket), None)


def _round_asked_for(request: HttpRequest, tournament: Tournament) -> Round | None:
    asked = request.GET.get("round")
    if asked is None:
        return round_in_play(tournament)
    if asked == ALL:
        return None
    published = tournament.rounds.exclude(published_at=None)
    return get_object_or_404(published, number=whole_number(asked))


def _paper(request: HttpRequest, name: str, tournament: Tournament, **context: Any) -> HttpResponse:
    template = f"league/hall/printing/{name}.html"
    return tournament_page(request, template, tournament, tab="hall", **context)
