import pytest

from league.errors import InvalidInput
from league.files import read_results
from league.queries.access import SYSTEM
from league.services.entries import EntryDetails, add_entries
from league.services.imports import import_results
from tests.support.factories import new_players, new_tournament, table_of

WHIST = """round,table,player,score,side
1,1,Ada,9,1\n1,1,Mei,9,1\n1,1,Tom,4,2\n1,1,Luis,4,2
2,1,Ada,7,1\n2,1,Tom,7,1\n2,1,Mei,6,2\n2,1,Luis,6,2
"""


def enter_a_pair(tournament):
    pair = [player.pk for player in new_players(tournament.club, 2)]
    return add_entries(tournament, [EntryDetails(pair)], by=SYSTEM)[0]


@pytest.mark.parametrize("game", ["points", "domino"])
def test_rotating_partners_implies_pairs_unless_the_options_say_otherwise(club, game):
    assert new_tournament(club, "rotating_partners", game=game).options["partners"]
    with pytest.raises(InvalidInput, match="two against two"):
        new_tournament(
            club, "rotating_partners", game=game, fields={"options": {"partners": False}}
        )


def test_a_game_that_is_only_scored_takes_pairs_if_they_come_first(club):
    assert str(enter_a_pair(new_tournament(club))) == "P1 & P2"
    for tournament in (new_tournament(club, entries=1), new_tournament(club, game="domino")):
        with pytest.raises(InvalidInput, match="for single players"):
            enter_a_pair(tournament)


def test_results_with_changing_partners_rank_each_player(club):
    tournament = new_tournament(club, "manual", tiebreaks=[])

    import_results(tournament, read_results(WHIST), by=SYSTEM)

    assert table_of(tournament) == [(1, "Ada", 2), (2, "Mei", 1), (2, "Tom", 1), (4, "Luis", 0)]
