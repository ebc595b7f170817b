"""A league on paper: the season's fixtures, and a match card to fill in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from league.queries.access import teams_visible_to
from league.queries.leagues.fixtures import fixture_lines, fixtures_in, fixtures_of, weeks_of
from league.queries.leagues.tables import divisions_of
from league.web.leagues.pages import league_for, league_page
from league.web.shared.links import has_public_address, qr_code, shared_url
from league.web.shared.requests import whole_number

ROWS_WITHOUT_A_CARD = 9


@require_safe
def fixture_card(request: HttpRequest, pk: int) -> HttpResponse:
    """Each division on a sheet of its own or, with `?team=`, that team's fixtures."""
    league = league_for(request, pk)
    divisions = divisions_of(league, request.user)
    tournaments = [each.tournament_id for each in divisions]
    team, fixtures = None, fixtures_in(tournaments)
    if asked := request.GET.get("team"):
        teams = teams_visible_to(request.user).filter(club=league.club)
        team = get_object_or_404(teams, pk=whole_number(asked))
        fixtures = fixtures_of(team, tournaments)
    lines = fixture_lines(fixtures)
    sheets = []
    for division in divisions:
        if own := [line for line in lines if line.tournament == division.tournament_id]:
            addresses = sorted({(line.venue, line.address) for line in own if line.address})
            sheets.append((division, weeks_of(own), addresses))
    link = shared_url(request, league.get_absolute_url())
    return league_page(
        request,
        "league/leagues/fixture_card.html",
        league,
        tab="league-results",
        team=team,
        sheets=sheets,
        qr=qr_code(link) if has_public_address() else None,
    )


@require_safe
def match_card(request: HttpRequest, pk: int) -> HttpResponse:
    """One for each kind of card that its divisions play."""
    league = league_for(request, pk)
    stages = (each.tournament.stages.get(number=1) for each in divisions_of(league, request.user))
    cards = [stage.config.card or () for stage in stages]
    blank = [("", [(number, range(1)) for number in range(1, ROWS_WITHOUT_A_CARD + 1)])]
    sheets = [
        [(x.name, [(n, range(x.players)) for n in range(1, x.count + 1)]) for x in card] or blank
        for at, card in enumerate(cards)
        if card not in cards[:at]
    ]
    template = "league/leagues/match_card.html"
    return league_page(request, template, league, tab="league-results", sheets=sheets)
