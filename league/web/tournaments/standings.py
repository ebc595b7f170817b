"""The standings, and the other ways to look at a stage: its bracket, cross table and teams."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.live.watchers import shared
from league.models import EntryPlayer, Stage, Tournament
from league.queries.access import account_of
from league.queries.bracket_picture import bracket_picture
from league.queries.categories import categories_of, slot_of
from league.queries.cross_table import LARGEST_GROUP, cross_tables, has_cross_table
from league.queries.entries import entry_names, entry_sort_names
from league.queries.prizes import has_prizes
from league.queries.standings import cached, standings_of, team_table
from league.web.shared.rendering import page_of, tournament_page
from league.web.shared.requests import category_asked_for, tournament_for, whole_number
from league.web.tournaments.tables_and_standings import standings_table

LINES_A_PAGE = 200
GROUPS_A_PAGE = 8
OVERALL = "overall"


@dataclass(frozen=True)
class Pill:
    label: str
    url: str
    is_current: bool


@require_safe
def standings(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    if response := shared(request, tournament):
        return response
    stage = _stage_asked_for(request, tournament)
    category = category_asked_for(request, tournament)
    table = standings_table(tournament, stage, category)
    page = page_of(request, table.lines, LINES_A_PAGE, lambda e: f"{e.line.name} / {e.line.team}")
    context = {"table": table.only(list(page))}
    render_lines = partial(render_to_string, "league/tournaments/parts/standings.html", context)
    # When a round ends, every phone in the hall opens the same table.
    slot = f"html:{stage.number if stage else 0}{slot_of(category)}:{page.number}:{get_language()}"
    return _page(
        request,
        "standings",
        tournament,
        stage,
        table=render_lines() if "q" in request.GET else cached(tournament, slot, render_lines),
        has_cut=table.has_cut,
        category=category,
        category_pills=category_pills(request, tournament, category),
        has_prizes=has_prizes(tournament),
        line_count=len(table.lines),
        page=page,
        own_entry=_own_entry(request, tournament),
    )


@require_safe
def bracket(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    stage = begun_stage(tournament, number)
    if not stage.is_bracket:
        raise Http404
    asked = request.GET.get("entry")
    follow = whole_number(asked or "0")
    if not follow and (response := shared(request, tournament)):
        return response
    order = entry_sort_names(tournament)
    return _page(
        request,
        "bracket",
        tournament,
        stage,
        bracket=bracket_picture(stage, follow=follow),
        entrants=sorted(standings_of(tournament, stage), key=lambda line: order[line.entry]),
        follow=follow,
        own_entry=_own_entry(request, tournament) if asked is None else None,
    )


@require_safe
def cross_table(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    stage = begun_stage(tournament, number)
    if not has_cross_table(stage):
        raise Http404
    if response := shared(request, tournament):
        return response
    groups = sorted({line.group for line in standings_of(tournament, stage)})
    page = Paginator(groups, GROUPS_A_PAGE).get_page(request.GET.get("page"))
    tables = cross_tables(tournament, stage, list(page))
    return _page(
        request, "cross-table", tournament, stage, groups=tables, page=page, most=LARGEST_GROUP
    )


@require_safe
def teams(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    stage = begun_stage(tournament, number)
    if response := shared(request, tournament):
        return response
    names = entry_names(tournament)
    rows = [(row, [names[each] for each in row.entries]) for row in team_table(tournament, stage)]
    page = Paginator(rows, LINES_A_PAGE).get_page(request.GET.get("page"))
    return _page(request, "teams", tournament, stage, page=page)


def category_pills(request: HttpRequest, tournament: Tournament, current: str) -> list[Pill]:
    """They lead to this same page and stage."""
    stage = {"stage": request.GET["stage"]} if "stage" in request.GET else {}
    return [
        Pill(_("Everyone"), f"{request.path}?{urlencode(stage)}", not current),
        *(
            Pill(name, f"{request.path}?{urlencode(stage | {'category': name})}", name == current)
            for name in categories_of(tournament)
        ),
    ]


def begun_stage(tournament: Tournament, number: int) -> Stage:
    for stage in _begun_stages(tournament):
        if stage.number == number:
            return stage
    raise Http404


def _begun_stages(tournament: Tournament) -> list[Stage]:
    """A later stage that is waiting has at most a draft, which is not for the public."""
    stages = tournament.stages.all()
    return [each for each in stages if each.number == 1 or each.status != Stage.Status.WAITING]


def _stage_asked_for(request: HttpRequest, tournament: Tournament) -> Stage | None:
    asked = request.GET.get("stage")
    if asked:
        return None if asked == OVERALL else begun_stage(tournament, whole_number(asked))
    begun = _begun_stages(tournament)
    is_over = tournament.status == Tournament.Status.FINISHED
    return None if is_over and len(begun) > 1 else begun[-1]


def _own_entry(request: HttpRequest, tournament: Tournament) -> int | None:
    if (user := account_of(request.user)) is None:
        return None
    own = EntryPlayer.objects.filter(tournament=tournament, player__user=user)
    return own.values_list("entry_id", flat=True).first()


def _page(
    request: HttpRequest, view: str, tournament: Tournament, stage: Stage | None, **context: Any
) -> HttpResponse:
    return tournament_page(
        request,
        f"league/tournaments/{view.replace('-', '_')}.html",
        tournament,
        tab="standings",
        stage=stage,
        stage_pills=_stage_pills(tournament, stage),
        view_pills=_view_pills(tournament, stage, view) if stage else [],
        **context,
    )


def _table_url(tournament: Tournament, stage: int | str) -> str:
    return reverse("standings", args=[tournament.pk], query={"stage": stage})


def _stage_pills(tournament: Tournament, current: Stage | None) -> list[Pill]:
    begun = _begun_stages(tournament)
    pills = [
        Pill(str(each), _table_url(tournament, each.number), each == current) for each in begun
    ]
    if len(begun) > 1 or getattr(begun[0].config, "groups", 1) > 1:
        pills.append(Pill(_("Overall"), _table_url(tournament, OVERALL), current is None))
    return pills


def _view_pills(tournament: Tournament, stage: Stage, current: str) -> list[Pill]:
    others = (
        ("bracket", _("Bracket"), stage.is_bracket),
        ("cross-table", _("Cross table"), has_cross_table(stage)),
        ("teams", _("Teams"), tournament.entries.exclude(team="").exists()),
    )
    return [
        Pill(_("By rank"), _table_url(tournament, stage.number), current == "standings"),
        *(
            Pill(label, reverse(name, args=[tournament.pk, stage.number]), name == current)
            for name, label, offered in others
            if offered
        ),
    ]
