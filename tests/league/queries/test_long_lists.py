"""No query runs out of SQLite's variables, whose limit Debian raises and others don't."""

import sqlite3

import pytest
from django.db import connection

from league.models import Match, Player, Seat, Side
from league.queries.exports import results_table
from tests.support.factories import draw, new_players, new_tournament, play_round

STOCK_LIMIT = 32_766
GAME = ("game", "game_version", "options")


@pytest.fixture
def limit_variables(db):
    if connection.vendor != "sqlite":
        yield lambda limit: None
        return
    connection.ensure_connection()
    database, variables = connection.connection, sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER
    before = database.getlimit(variables)
    yield lambda limit: database.setlimit(variables, limit)
    database.setlimit(variables, before)


def test_a_filter_takes_more_ids_than_a_statement_has_variables(club, limit_variables):
    first, second = new_players(club, 2)
    ids = range(second.pk, second.pk + STOCK_LIMIT + 1)
    limit_variables(STOCK_LIMIT)

    assert list(Player.objects.filter(pk__in=ids, club=club)) == [second]
    assert list(Player.objects.exclude(pk__in=ids)) == [first]


def test_an_export_has_more_matches_than_a_statement_has_variables(club, limit_variables):
    cup = new_tournament(club, entries=2)
    draw(cup)
    play_round(cup)
    common = cup.matches.values("club_id", "tournament_id", "round_id", "status", *GAME).get()
    matches = Match.objects.bulk_create(Match(table=n, **common) for n in range(2, 1051))
    sides = Side.objects.bulk_create(Side(match=x, index=n) for x in matches for n in (0, 1))
    seats = list(Seat.objects.values("entry_id", "player_id", "position"))
    Seat.objects.bulk_create(Seat(side=side, **seats[side.index]) for side in sides)
    limit_variables(1000)

    assert len(results_table(cup).rows) == 2 * 1050
