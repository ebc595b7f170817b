"""A log of doubles with changing partners is imported again whenever it has grown."""

import pytest

from league.errors import InvalidInput
from league.files import read_results
from league.models import Match, Season, Tournament
from league.queries.access import SYSTEM
from league.services.imports import import_results, import_season_results
from league.services.tournaments import delete_tournament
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


@pytest.mark.parametrize(
    ("first", "cause"),
    [
        ("\n".join(ROWS[:2]), "Row 3: Ada & Mei play together, but .* fixed pairs"),
        ("Winner,Loser\nAda,Mei", "Row 2: Ada & Luis play together, but .* single players"),
    ],
)
def test_partners_who_change_only_in_a_later_file_are_sent_to_a_new_tournament(club, first, cause):
    tournament = new_tournament(club, "manual")
    import_results(tournament, read_results(first), by=SYSTEM)

    with pytest.raises(InvalidInput, match=f"{cause}.* into a new tournament"):
        import_results(tournament, log(2), by=SYSTEM)


def test_an_evening_whose_pairs_were_fixed_too_soon_can_be_deleted_and_imported_again(club):
    season = Season.objects.create(club=club, name="Winter")
    import_season_results(season, log(1), game="points", by=SYSTEM)
    with pytest.raises(InvalidInput, match="have an owner delete the tournament"):
        import_season_results(season, log(2), game="points", by=SYSTEM)

    delete_tournament(Tournament.objects.get(), by=SYSTEM)

    assert import_season_results(season, log(2), game="points", by=SYSTEM).new_results == 2
