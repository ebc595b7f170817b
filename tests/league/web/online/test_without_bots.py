"""A game can be played online without having any bots."""

import pytest

from gameplugins.registry import registry
from league.errors import InvalidInput
from league.models import Match
from league.queries.access import SYSTEM
from league.services.entries import EntryDetails, add_entries
from league.services.online.refereeing import replace_by_bot
from tests.league.web.online.tables import friendly, online_cup, page, press
from tests.support.api import Api
from tests.support.online import play_of

pytestmark = pytest.mark.usefixtures("site")


@pytest.fixture(autouse=True)
def no_bots(monkeypatch):
    monkeypatch.setattr(registry().get("domino").play, "bots", {})


def test_a_friendly_is_started_against_a_member(club, ann, bob):
    path = f"/clubs/{club.slug}/play/?game=domino"
    assert "Bots, weakest first" not in ann.get(path).text

    ann.post(path, {"seat_2": bob.player.pk})

    assert [str(side) for side in Match.objects.get().sides.all()] == ["Ann", "Bob"]


def test_the_only_member_reads_how_to_get_an_opponent(club, ann):
    assert "Other members appear here" in page(ann, "friendly-new", club.slug, game="domino")


@pytest.mark.parametrize("opponents", [[], ["greedy"]])
def test_the_api_asks_for_a_player(club, ann, opponents):
    body = {"game": "domino", "opponents": opponents}

    refused = Api(ann.user).post(f"clubs/{club.slug}/friendlies/", body, status=400)

    assert "Choose another player" in str(refused)


def test_a_seat_that_is_handed_over_plays_the_timeout_moves(site, ann, bob, boss):
    match = friendly(ann, bob, target=1)

    for seat in (0, 1):
        press(boss, "play-bot", match, seat=seat)
    site.work()

    assert play_of(match).status == "finished"


def test_naming_a_bot_is_refused_in_plain_words(club, ann, bob):
    with pytest.raises(InvalidInput, match="This game has no bots"):
        add_entries(online_cup(club), [EntryDetails([], bot="greedy")], by=SYSTEM)
    with pytest.raises(InvalidInput, match="This game has no bots"):
        replace_by_bot(friendly(ann, bob), 0, "greedy", by=SYSTEM)
