"""A season's table on paper, on the club's own site and on the big screen."""

from dataclasses import replace
from statistics import fmean
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from league.errors import Conflict
from league.models import Season
from league.queries.access import seasons_visible_to
from league.queries.rules_in_words.seasons import season_rules
from league.queries.seasons.export import table_as_text
from league.queries.seasons.seasons import titles_of
from league.queries.seasons.table import SeasonTable
from league.queries.seasons.visibility import table_shown_to
from league.web.hall.embedding import LINES_EMBEDDED, embedded_page, embedding
from league.web.hall.screen import LONG_NAME
from league.web.seasons.addresses import extra_asked_for, query_for
from league.web.shared.links import others_can_connect, qr_code, shared_url
from league.web.shared.rendering import club_page
from league.web.shared.requests import season_for

SESSIONS_ACROSS = 8  # columns of five figures that fit beside a name and its totals
LATEST = f":-{SESSIONS_ACROSS + 1}:-1"


@require_safe
def share(request: HttpRequest, pk: int) -> HttpResponse:
    season = season_for(request, pk)
    table = _table(request, season)
    query = query_for(table.record.table)
    link = shared_url(request, season.get_absolute_url() + query)
    path = reverse("season-embed", args=[pk]) + query
    return _page(
        request,
        "share",
        table,
        query=query,
        is_public=season.is_public,
        link=link,
        qr=qr_code(link),
        text=table_as_text(table),
        embed=embedding(request, path, table.title) if season.is_public else None,
    )


@require_safe
def printed(request: HttpRequest, pk: int) -> HttpResponse:
    season = season_for(request, pk)
    table = _table(request, season)
    rules = season_rules(table.record.settings, season)
    if len(table.sessions) > SESSIONS_ACROSS:
        rules.append(_("Only the latest %(n)s sessions have a column.") % {"n": SESSIONS_ACROSS})
    return _page(request, "printed", table, latest=LATEST, rules=rules)


@require_safe
def screen(request: HttpRequest, pk: int) -> HttpResponse:
    """Every table in turn, or the one that is asked for."""
    season = season_for(request, pk)
    extra = extra_asked_for(request, season)
    chosen = [extra] if extra else [None, *season.extra_tables.all()]
    tables = [table_shown_to(request.user, season, extra=each) for each in chosen]
    link = shared_url(request, season.get_absolute_url() + query_for(extra))
    return _page(
        request,
        "screen",
        tables[0],
        rankings=[
            {
                "title": " · ".join(filter(None, [table.name, each.title])),
                "lines": each.lines,
                "names_are_long": fmean(len(line.name) for line in each.lines) > LONG_NAME,
            }
            for table in tables
            for each in table.classes
        ],
        titles=[each for each in titles_of(season.champions.all()) if each.table in chosen],
        qr=qr_code(link) if others_can_connect(request) else None,
    )


@xframe_options_exempt
@require_safe
def embed(request: HttpRequest, pk: int) -> HttpResponse:
    visitor = AnonymousUser()
    season = get_object_or_404(seasons_visible_to(visitor), pk=pk)
    extra = extra_asked_for(request, season)

    def context() -> dict[str, Any]:
        known = {"season": season, "subject": season, "query": query_for(extra), "latest": LATEST}
        try:
            table = table_shown_to(visitor, season, extra=extra)
        except Conflict as conflict:
            return known | {"refusal": str(conflict)}
        shown = replace(table, lines=table.lines[:LINES_EMBEDDED])
        return known | {"subject": table.title, "table": shown}

    return embedded_page(request, "league/seasons/embed.html", context)


def _table(request: HttpRequest, season: Season) -> SeasonTable:
    return table_shown_to(request.user, season, extra=extra_asked_for(request, season))


def _page(request: HttpRequest, name: str, table: SeasonTable, **context: Any) -> HttpResponse:
    season = table.record.season
    return club_page(
        request,
        f"league/seasons/{name}.html",
        season.club,
        tab="seasons",
        frame="league/in_club.html",
        season=season,
        table=table,
        extra=table.record.table,
        extra_tables=table.record.extra_tables,
        **context,
    )
