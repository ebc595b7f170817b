"""The pages that anyone who may see a season gets."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from league.downloads import table_download
from league.errors import Conflict
from league.files import Format
from league.models import ClubSession, Role, Season
from league.queries.access import has_role, seasons_visible_to
from league.queries.dates_of_play import dated_seasons
from league.queries.rules_in_words.seasons import season_rules
from league.queries.seasons.current import fitting_seasons
from league.queries.seasons.seasons import with_champions
from league.queries.seasons.table import season_export
from league.queries.seasons.visibility import table_shown_to, visibility_warnings
from league.queries.seasons.working import season_working
from league.queries.sessions.planning import today_at
from league.web.seasons.race_chart import race_chart
from league.web.shared.rendering import club_page
from league.web.shared.requests import club_for, season_for, whole_number


@require_safe
def season_list(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug)
    dated = dated_seasons(club, with_champions(seasons_visible_to(request.user)))
    return club_page(
        request,
        "league/seasons/seasons.html",
        club,
        tab="seasons",
        seasons=[each.season for each in dated],
        current=fitting_seasons(dated, today_at(club)),
    )


@require_safe
def season_page(request: HttpRequest, pk: int) -> HttpResponse:
    season = season_for(request, pk)
    after = _after(request, season)
    is_organiser = has_role(request.user, season.club_id, Role.ORGANISER)
    context: dict[str, object]
    try:
        now = table_shown_to(request.user, season)
        table = table_shown_to(request.user, season, after) if after and now.sessions else now
        context = {
            "table": table,
            "after": table.after,
            "held": now.sessions,
            "race": race_chart(table),
        }
    except Conflict as conflict:
        context = {"refusal": str(conflict)}
    return club_page(
        request,
        "league/seasons/season.html",
        season.club,
        tab="seasons",
        season=season,
        champions=season.champions.select_related("player"),
        warnings=visibility_warnings(season) if is_organiser else [],
        rules=season_rules(season.config),
        **context,
    )


@require_safe
def working(request: HttpRequest, pk: int, player: int) -> HttpResponse:
    season = season_for(request, pk)
    table = table_shown_to(request.user, season, _after(request, season))
    line = table.line_of(player)
    if line is None:
        raise Http404
    return club_page(
        request,
        "league/seasons/working.html",
        season.club,
        tab="seasons",
        season=season,
        after=table.after,
        table=table,
        line=line,
        working=season_working(table, line, request.user),
    )


@require_safe
def export(request: HttpRequest, pk: str, format: Format) -> HttpResponse:
    season = season_for(request, whole_number(pk))
    table = table_shown_to(request.user, season, _after(request, season))
    return table_download(request, season_export(table), format, of=season.name)


def _after(request: HttpRequest, season: Season) -> ClubSession | None:
    asked = request.GET.get("after")
    return get_object_or_404(season.sessions, pk=whole_number(asked)) if asked else None
