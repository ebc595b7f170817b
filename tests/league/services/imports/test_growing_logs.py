"""A log of doubles with changing partners is imported again whenever it has grown."""

from league.files import read_results
from league.models import Match, Season, Tournament
from league.queries.access import SYSTEM
from league.services.imports import import_results, import_season_results
from tests.support.factories import new_tournament

ROWS = [
    "date,red_1,red_2,blue_1,blue_2,red_score,blue_score",
    "2026-01-04,Ada,Luis,Mei,Tom,10,4",
    "2026-01-04,Ada,Mei,Luis,Tom,10,7",
    "2026-01-04,Ilse,Joris,Kim,Noor,10,2",
    "2026-01-04,Ada,Tom,Luis,Pim,3,10",
]


def log(games):
    return read_results("\n".join(ROWS[: games + 1]))


def test_a_tournament_takes_the_new_games_and_ends_again(club):
    tournament = new_tournament(club, "manual")
    reports = [import_results(tournament, log(games), by=SYSTEM) for games in (2, 3, 4, 4)]
    assert [each.new_results for each in reports] == [2, 1, 1, 0]
    assert tournament.status == Tournament.Status.FINISHED
    assert tournament.rounds.count() == 3


def test_a_season_s_evening_takes_the_new_games_and_ends_again(club):
    season = Season.objects.create(club=club, name="Winter")
    for games in (2, 3, 4, 4):
        import_season_results(season, log(games), game="points", by=SYSTEM)
        assert Match.objects.count() == games
        assert Tournament.objects.get().status == Tournament.Status.FINISHED
