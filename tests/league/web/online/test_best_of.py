"""The table says how a meeting of several games stands, and leads from game to game."""

import pytest

from league.models import Match
from league.services.online.resigning import resign
from league.services.online.starting import check_in
from tests.league.web.online.pages import text
from tests.league.web.online.tables import called, page

pytestmark = pytest.mark.usefixtures("site")


def game(number):
    return Match.objects.get(game_number=number)


def lose(number, loser, winner):
    for each in (loser, winner):
        check_in(game(number), by=each.user)
    resign(game(number), by=loser.user)


def test_each_result_and_each_wait_gives_the_standing(ann, bob):
    called(ann, bob, stage={"best_of": 3})

    lose(1, ann, bob)
    result, wait = (text(page(ann, "play", game(number).pk)) for number in (1, 2))
    assert "Best of 3: 1–0 to Bob" in result
    assert "On to game 2" in result
    assert "Best of 3: 1–0 to Bob" in wait
    assert "Game 2" in wait

    lose(2, bob, ann)
    assert "Best of 3: 1–1 Check-in" in text(page(ann, "play", game(2).pk))

    lose(3, bob, ann)
    last = text(page(bob, "play", game(3).pk))
    assert "Best of 3: 2–1. Won by Ann." in last
    assert "On to game" not in last
