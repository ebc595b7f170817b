import pytest

from league.errors import Conflict, InvalidInput
from league.queries.access import SYSTEM
from league.services.players import (
    PlayerDetails,
    add_players,
    delete_player,
    update_player,
)
from tests.support.factories import new_tournament, table_of


def test_a_list_with_one_bad_player_adds_nobody(club):
    with pytest.raises(InvalidInput) as refused:
        add_players(club, [PlayerDetails("Ada"), PlayerDetails("Luis", "nonsense")], by=SYSTEM)

    assert refused.value.problems[0].path == (1, "email")
    assert not club.players.exists()


def test_a_known_external_id_updates_and_keeps_what_is_not_given(club):
    add_players(club, [PlayerDetails("Ada", "Ada@example.org", "7")], by=SYSTEM)
    add_players(club, [PlayerDetails(" Ada\nOkafor ", external_id="7")], by=SYSTEM)

    assert list(club.players.values_list("name", "email")) == [("Ada Okafor", "ada@example.org")]


def test_a_new_name_shows_in_standings_that_were_cached(club):
    tournament = new_tournament(club, entries=2)
    table_of(tournament)

    update_player(club.players.get(name="P1"), name="Ada", by=SYSTEM)

    assert "Ada" in [name for _rank, name, _points in table_of(tournament)]


def test_a_player_who_was_entered_cant_be_deleted(club):
    new_tournament(club, entries=1)

    with pytest.raises(Conflict, match="retire"):
        delete_player(club.players.get(), by=SYSTEM)
