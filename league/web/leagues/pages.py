"""What anyone may read of a league, and the secretary's list of late cards."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.models import League, Role
from league.queries.access import leagues_visible_to, teams_visible_to
from league.queries.leagues.averages import averages, places_on_card
from league.queries.leagues.current import listed_leagues
from league.queries.leagues.fixtures import (
    fixture_lines,
    fixtures_in,
    free_team,
    latest_week,
    weeks_of,
)
from league.queries.leagues.in_words import week_in_words
from league.queries.leagues.late_cards import OpenCard, captains_of, open_cards
from league.queries.leagues.tables import division_table, divisions_of
from league.queries.sessions.planning import today_at
from league.services.permissions import require_role
from league.web.shared.navigation import league_tabs
from league.web.shared.rendering import club_page, page_of, viewer_in
from league.web.shared.requests import club_for
from league.web.tournaments.standings import LINES_A_PAGE, Pill


def league_for(request: HttpRequest, pk: int, least: Role | None = None) -> League:
    league = get_object_or_404(leagues_visible_to(request.user), pk=pk)
    if least:
        require_role(request.user, league.club_id, least)
    return league


def league_page(
    request: HttpRequest, template: str, league: League, *, tab: str = "", **context: Any
) -> HttpResponse:
    viewer = viewer_in(request, league.club_id)
    context |= {"league": league, "viewer": viewer, "tabs": league_tabs(league, viewer)}
    return club_page(request, template, league.club, tab=tab, **context)


@require_safe
def leagues(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug)
    return club_page(
        request,
        "league/leagues/leagues.html",
        club,
        tab="club",
        leagues=listed_leagues(request.user, club),
        team_count=teams_visible_to(request.user).filter(club=club).count(),
    )


@require_safe
def tables(request: HttpRequest, pk: int) -> HttpResponse:
    league = get_object_or_404(listed_leagues(request.user), pk=pk)
    divisions = divisions_of(league, request.user)
    fixtures = fixtures_in([each.tournament_id for each in divisions])
    is_official = viewer_in(request, league.club_id).scorer
    seasons = leagues_visible_to(request.user)
    tables = [division_table(each) for each in divisions]
    return league_page(
        request,
        "league/leagues/tables.html",
        league,
        tab="league",
        tables=tables,
        has_begun=any(each.has_begun for each in tables),
        has_a_line=any(each.has_a_line for each in tables),
        cards=open_cards(fixtures, today_at(league.club)) if is_official else None,
        previous=seasons.filter(following=league).first(),
        following=seasons.filter(previous=league).first(),
    )


@require_safe
def results(request: HttpRequest, pk: int) -> HttpResponse:
    league = league_for(request, pk)
    divisions = divisions_of(league, request.user)
    weeks = weeks_of(fixture_lines(fixtures_in([each.tournament_id for each in divisions])))
    latest = latest_week(weeks, today_at(league.club))
    # A week that a link names may have lost its last fixture since.
    week = next((each for each in weeks if each.key == request.GET.get("week")), latest)
    context: dict[str, Any] = {"weeks": weeks, "week": week}
    if week:
        at = weeks.index(week)
        as_it_stands = [division_table(each) for each in divisions] if week is latest else []
        context |= {
            "earlier": weeks[at - 1] if at else None,
            "later": next(iter(weeks[at + 1 :]), None),
            "divisions": [
                (
                    each,
                    [line for line in week.lines if line.tournament == each.tournament_id],
                    free_team(weeks, week, each.tournament_id),
                )
                for each in divisions
            ],
            "text": week_in_words(league, week, as_it_stands),
        }
    template = "league/leagues/results.html"
    return league_page(request, template, league, tab="league-results", **context)


@require_safe
def players_averages(request: HttpRequest, pk: int) -> HttpResponse:
    league = league_for(request, pk)
    divisions = divisions_of(league, request.user)
    level, part = request.GET.get("division", ""), request.GET.get("part", "")
    chosen = [each for each in divisions if level in ("", str(each.level))]
    parts = places_on_card(chosen[0].tournament) if chosen else {}
    if (level and not chosen) or (part and part not in parts):
        raise Http404
    found = averages([each.tournament_id for each in chosen], numbers=parts.get(part, ()))

    def pills(name: str, everything: str, choices: dict[str, str]) -> list[Pill]:
        asked = {"division": level, "part": part}
        return [
            Pill(label, reverse("league-averages", args=[pk], query=query), query == asked)
            for value, label in {"": everything, **choices}.items()
            if len(choices) > 1 and (query := asked | {name: value})
        ]

    return league_page(
        request,
        "league/leagues/averages.html",
        league,
        tab="league-averages",
        page=page_of(request, found, LINES_A_PAGE, lambda each: each.name),
        has_draws=any(each.draws for each in found),
        division_pills=pills(
            "division", _("All divisions"), {str(each.level): each.name for each in divisions}
        ),
        part_pills=pills("part", _("All games"), {name: name for name in parts}),
    )


@require_safe
def late_cards(request: HttpRequest, pk: int) -> HttpResponse:
    league = league_for(request, pk, Role.SCORER)
    today = today_at(league.club)
    cards = open_cards(fixtures_in(league.divisions.values_list("tournament", flat=True)), today)
    captains = captains_of(league.club.teams.values_list("pk", flat=True), today)

    def whom_to_ask(card: OpenCard) -> list[object]:
        both = filter(None, [card.line.home.team, card.line.away.team])
        return [player for team in card.owed_by or both for player in captains.get(team, ())]

    sections = [
        (_("Disputed"), _("Settle it"), "fixture", cards.disputed),
        (_("No card yet"), _("Fill it in"), "fixture", cards.late),
        (_("Not agreed yet"), _("Look at it"), "fixture", cards.to_agree),
        (_("Postponed"), _("Set a date"), "fixture-date", cards.postponed),
    ]
    return league_page(
        request,
        "league/leagues/late_cards.html",
        league,
        tab="league-late",
        sections=[
            (*words, [(card, whom_to_ask(card)) for card in listed])
            for *words, listed in sections
            if listed
        ],
    )
