"""The pages that anyone who may see a season gets."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.downloads import table_download
from league.errors import Conflict
from league.files import Format
from league.models import Role, Season
from league.queries.access import has_role, seasons_visible_to
from league.queries.dates_of_play import dated_seasons
from league.queries.rules_in_words.seasons import season_rules
from league.queries.seasons.current import fitting_seasons
from league.queries.seasons.export import season_export
from league.queries.seasons.roster import uses_roster
from league.queries.seasons.seasons import titles_of, with_champions
from league.queries.seasons.table import SeasonTable
from league.queries.seasons.visibility import table_shown_to, visibility_warnings
from league.queries.seasons.working import season_working
from league.queries.sessions.planning import today_at
from league.web.seasons.addresses import after_asked_for, extra_asked_for, query_for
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
    extra, after = extra_asked_for(request, season), after_asked_for(request, season)
    is_organiser = has_role(request.user, season.club_id, Role.ORGANISER)
    context: dict[str, object]
    try:
        now = table = table_shown_to(request.user, season, extra=extra)
        if after and now.sessions:
            table = table_shown_to(request.user, season, after, extra=extra)
        context = {
            "table": table,
            "after": table.after,
            "query": query_for(extra, table.after),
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
        extra=extra,
        has_roster=is_organiser and uses_roster(season, (extra or season).config),
        extra_tables=season.extra_tables.all(),
        titles=titles_of(season.champions.filter(table=extra)),
        warnings=visibility_warnings(season) if is_organiser else [],
        rules=season_rules((extra or season).config, season),
        **context,
    )


@require_safe
def working(request: HttpRequest, pk: int, player: int) -> HttpResponse:
    season = season_for(request, pk)
    table, partner = _table(request, season), request.GET.get("partner")
    line = table.line_of(player, whole_number(partner) if partner else None)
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
        query=query_for(table.record.table, table.after),
        line=line,
        working=season_working(table, line, request.user),
    )


@require_safe
def export(request: HttpRequest, pk: str, format: Format) -> HttpResponse:
    season = season_for(request, whole_number(pk))
    table = _table(request, season)
    return table_download(request, season_export(table), format, of=table.title)


def _table(request: HttpRequest, season: Season) -> SeasonTable:
    extra, after = extra_asked_for(request, season), after_asked_for(request, season)
    return table_shown_to(request.user, season, after, extra=extra)
