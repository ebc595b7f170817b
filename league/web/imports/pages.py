from functools import partial

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from league.models import Job, Role
from league.queries.games import players_per_entry
from league.services import imports
from league.services.seasons.checks import require_season_open
from league.web.imports.source_form import FixturesSourceForm, PlaysSourceForm, SeasonQuestions
from league.web.imports.steps import ImportKind, import_page
from league.web.shared.requests import SignedInRequest, club_for, season_for, tournament_for


def players(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.ORGANISER)
    kind = ImportKind(
        title=_("Import players"),
        advice=_("A member list, a form's answers or names from a chat, just as they are."),
        example="Ada Okafor, ada@example.org\nLuis Peña\nMei Tan",
        job=Job.Kind.PLAYERS,
        into=club,
        preview="league/imports/players.html",
        done_url=reverse("players", args=[slug]),
        tab="players",
    )
    return import_page(request, kind)


def entries(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    in_pairs = players_per_entry(tournament) > 1
    kind = ImportKind(
        title=_("Import entries"),
        advice=_("One entry a row. Players who are new to the club are added to it."),
        example="Ada Okafor & Luis Peña\nMei Tan & Tom Vos" if in_pairs else "Ada Okafor\nMei Tan",
        job=Job.Kind.ENTRIES,
        into=tournament,
        preview="league/imports/entries.html",
        done_url=reverse("entries", args=[pk]),
        tab="entries",
    )
    return import_page(request, kind)


def results(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    imports.check_results_import(list(tournament.stages.all()))
    kind = ImportKind(
        title=_("Import results"),
        advice=_("A row for each player at a table, or a row for each table with all its scores."),
        example=_("round,table,player,score") + "\n1,1,Ada Okafor,58\n1,1,Luis Peña,104",
        job=Job.Kind.RESULTS,
        into=tournament,
        preview="league/imports/results.html",
        done_url=reverse("standings", args=[pk]),
        tab="tournament",
    )
    return import_page(request, kind)


def fixtures(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    imports.check_fixture_import(tournament)
    kind = ImportKind(
        title=_("Import fixtures"),
        advice=_(
            "A row for each fixture, played or not. Teams that are new are added and entered."
        ),
        example="date,home,away,score\n2026-09-03,Otter Arms,Red Lion,6-3",
        job=Job.Kind.FIXTURES,
        into=tournament,
        preview="league/imports/fixtures.html",
        done_url=reverse("standings", args=[pk]),
        tab="tournament",
        source=FixturesSourceForm,
    )
    return import_page(request, kind)


def plays(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.ORGANISER)
    kind = ImportKind(
        title=_("Import plays"),
        advice=_("An export from BG Stats, or your own log with a column for the game."),
        example="date,game,player 1,score 1,player 2,score 2\n2026-03-24,Azul,Ada,61,Mei,48",
        job=Job.Kind.PLAYS,
        into=club,
        preview="league/imports/plays.html",
        done_url=reverse("plays", args=[slug]),
        tab="club",
        source=PlaysSourceForm,
    )
    return import_page(request, kind)


@login_required
def season_results(request: SignedInRequest, pk: int) -> HttpResponse:
    season = season_for(request, pk, Role.ORGANISER)
    require_season_open(season)
    rows = "\n2025-09-04,1,Ada Okafor,58\n2025-09-04,1,Luis Peña,104"
    kind = ImportKind(
        title=_("Import results into %(season)s") % {"season": season},
        advice=_(
            "A row for each player or for each table, or a column for each session. "
            "Every date becomes a session."
        ),
        example=_("date,table,player,score") + rows,
        job=Job.Kind.SEASON_RESULTS,
        into=season,
        preview="league/imports/results.html",
        done_url=season.get_absolute_url(),
        tab="seasons",
        questions=partial(SeasonQuestions, season),
    )
    return import_page(request, kind)
