"""Fixed remarks: who reads them, when partners keep quiet, and what they leave alone."""

import pytest
from django.test import Client

from league.errors import Conflict, Forbidden, InvalidInput, TooOften
from league.models import PlayState, Remark
from league.queries.live import notices
from league.queries.matches import fresh_match
from league.services import throttling
from league.services.online.remarks import REMARKS_A_MINUTE, make_remark
from league.services.online.rematches import rematch
from league.services.online.resigning import resign
from league.services.people.privacy import anonymise_player
from tests.league.web.online.pages import text
from tests.league.web.online.tables import friendly, page, press, started
from tests.support.api import Api
from tests.support.online import sit_down

pytestmark = pytest.mark.usefixtures("site")


def notice(match):
    return notices([("match", match.pk)])["match", match.pk]


def test_the_players_read_it_in_their_own_language_and_spectators_do_not(ann, bob):
    match = started(ann, bob)

    press(ann, "play-remark", match, phrase="well_played")

    bob.cookies["django_language"] = "nl"
    assert "Ann: Goed gespeeld" in text(page(bob, "play", match.pk))
    [said] = Api(ann.user).get(f"matches/{match.pk}/remarks/")["results"]
    assert (said["player"], said["phrase"]) == (ann.player.pk, "well_played")
    assert "Well played" not in page(Client(), "play", match.pk)
    assert Api().get(f"matches/{match.pk}/remarks/")["results"] == []


def test_watchers_are_told_but_no_clock_or_version_moves(site, ann, bob):
    match = started(ann, bob)

    def stored():
        now = fresh_match(match.pk)
        return now.version, now.tournament.version, list(PlayState.objects.values())

    before, heard = stored(), notice(match)
    site.wait(5)
    Api(ann.user).post(f"matches/{match.pk}/remarks/", {"phrase": "good_luck"})

    assert stored() == before
    assert notice(match).position > heard.position


def test_partners_talk_before_and_after_but_at_no_table_while_they_play(ann, bob, cas):
    first = friendly(ann, bob, cas, "greedy", partners=True)
    resign(first, by=bob.user)
    make_remark(first, "good_game", by=ann.user)
    for each in (ann, bob):
        second = rematch(first, by=each.user)
    make_remark(second, "good_luck", by=ann.user)
    sit_down(second)

    for match in (first, second):
        heard = notice(match)
        with pytest.raises(Conflict, match="while you play with a partner"):
            make_remark(match, "well_played", by=ann.user)
        assert notice(match) == heard
    table = page(cas, "play", second.pk)
    assert "only before and after the match" in table
    assert 'name="phrase"' not in table
    make_remark(second, "well_played", by=bob.user)  # whose partner is a bot
    assert Remark.objects.count() == 3


def test_a_retry_is_said_once_and_a_flood_is_refused(ann, bob, monkeypatch):
    monkeypatch.setattr(throttling.time, "time", lambda: 1_800_000_000)
    match = friendly(ann, bob)
    for phrase in Remark.Phrase.values[:REMARKS_A_MINUTE]:
        assert make_remark(match, phrase, by=ann.user) == make_remark(match, phrase, by=ann.user)

    with pytest.raises(TooOften):
        make_remark(match, "good_luck", by=ann.user)

    make_remark(match, "good_luck", by=bob.user)
    assert Remark.objects.count() == REMARKS_A_MINUTE + 1


def test_it_takes_a_seat_a_known_phrase_and_someone_to_hear(site, ann, bob, cas):
    match = friendly(ann, bob)

    with pytest.raises(InvalidInput):
        make_remark(match, "Play the six", by=ann.user)
    with pytest.raises(Forbidden):
        make_remark(match, "good_luck", by=cas.user)
    assert "Say something" not in page(cas, "play", friendly(cas, "random").pk)
    resign(match, by=ann.user)
    site.wait(25 * 3600)
    with pytest.raises(Conflict, match="Nobody"):
        make_remark(match, "good_game", by=ann.user)


def test_a_reader_can_mute_them_and_hear_them_again(ann, bob):
    match = friendly(ann, bob)
    make_remark(match, "bad_luck", by=ann.user)

    assert "Bad luck" not in press(bob, "play-mute", match, muted="1")
    assert "Ann: Bad luck" in text(press(bob, "play-mute", match))


def test_an_erased_name_is_gone_from_remarks_and_from_a_resignation(ann, bob):
    match = friendly(ann, bob)
    make_remark(match, "good_game", by=ann.user)
    resign(match, by=ann.user)

    anonymise_player(ann.player, by=ann.user)

    table = text(page(bob, "play", match.pk))
    assert f"Former player {ann.player.pk}: Good game" in table
    assert "Ann" not in table
