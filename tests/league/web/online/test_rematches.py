"""Playing again with the same people, none of whom is seated without having agreed."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import connection

from league.errors import Conflict, Forbidden
from league.models import Match, Membership, PlayState
from league.queries.live import notices
from league.queries.matches import fresh_match
from league.queries.online import my_matches, occupants_of, settings_of
from league.services.clubs import remove_member
from league.services.online import starting
from league.services.online.rematches import rematch
from league.services.online.resigning import resign
from league.services.online.starting import check_in
from tests.league.web.online.tables import called, friendly, page, press, started
from tests.support.api import Api
from tests.support.online import play_of

pytestmark = pytest.mark.usefixtures("site")


def ended(match, loser):
    resign(match, by=loser.user)
    return fresh_match(match.pk)


def position(match):
    return notices([("match", match.pk)])["match", match.pk].position


def test_against_bots_it_starts_at_once_as_before_but_with_new_deals(ann):
    match = ended(friendly(ann, "random", "greedy", target=77), ann)

    again = fresh_match(Api(ann.user).post(f"matches/{match.pk}/rematch/")["id"])

    assert again.status == Match.Status.PLAYING
    assert (again.game, again.options) == (match.game, match.options)
    assert [each.bot for each in occupants_of(again)] == ["", "random", "greedy"]
    assert play_of(again).settings == play_of(match).settings
    assert play_of(again).secret != play_of(match).secret
    assert rematch(match, by=ann.user) == again


def test_after_a_final_it_is_a_friendly_that_waits_for_the_other_to_join(ann, bob):
    match = ended(started(ann, bob, turn_seconds=45, duplicate_deals=True), ann)
    before = position(match)

    assert "Waiting for Bob" in press(ann, "play-rematch", match)

    assert position(match) > before
    assert PlayState.objects.count() == 1
    assert "Ann would like a rematch." in page(bob, "play", match.pk)
    press(bob, "play-rematch", match)
    again = Match.objects.get(tournament=None)
    assert Api(bob.user).get(f"matches/{match.pk}/rematch/")["id"] == again.pk
    assert (again.status, settings_of(again).turn_seconds) == (Match.Status.PLAYING, 45)
    assert not play_of(again).is_duplicate
    ended(again, bob)
    after = fresh_match(match.pk)
    assert (after.version, after.tournament.version) == (match.version, match.tournament.version)


def test_a_declined_offer_leaves_the_table_and_can_be_made_again(ann, bob):
    match = ended(friendly(ann, bob), ann)
    offer, before = rematch(match, by=ann.user), position(match)

    assert "would like a rematch" not in press(bob, "play-rematch", match, decline="")

    assert position(match) > before
    declined = page(ann, "play", offer.pk)
    assert "No rematch this time" in declined
    assert "Bob calls the match off." in declined
    assert f'href="/matches/{match.pk}/play/">Back to the result' in declined
    assert rematch(match, by=bob.user) != offer


def test_an_offer_that_nobody_takes_lapses_and_nobody_forfeits(site, ann, bob):
    offer = rematch(ended(friendly(ann, bob), ann), by=ann.user)

    site.wait(14 * 60)
    assert len(my_matches(bob.user)) == 1
    site.wait(61)

    assert my_matches(bob.user) == []
    assert fresh_match(offer.pk).sheet is None
    assert "The offer of a rematch has lapsed." in page(ann, "play", offer.pk)


def test_whoever_has_sat_down_elsewhere_is_not_put_on_a_second_clock(ann, bob, cas):
    match = ended(friendly(ann, bob), ann)
    offer, before = rematch(match, by=ann.user), position(match)
    friendly(ann, cas)

    assert position(match) > before
    assert "would like a rematch" not in page(bob, "play", match.pk)
    assert check_in(offer, by=bob.user).status == "not_started"


@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time.")
@pytest.mark.parametrize("by_checking_in", [False, True])
def test_of_two_offers_of_one_player_that_are_taken_at_once_only_one_starts(
    ann, bob, cas, monkeypatch, by_checking_in
):
    matches = [ended(friendly(ann, other), ann) for other in (bob, cas)]
    offers = [rematch(match, by=ann.user) for match in matches]
    both_are_starting, leave = Barrier(2, timeout=1), starting._leave_rematches

    def leave_together(match):
        with suppress(BrokenBarrierError):  # the other waits for its turn
            both_are_starting.wait()
        leave(match)

    def join(match, person):
        try:
            (check_in if by_checking_in else rematch)(match, by=person.user)
        finally:
            connection.close()

    monkeypatch.setattr(starting, "_leave_rematches", leave_together)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(join, offers if by_checking_in else matches, (bob, cas)))

    statuses = {fresh_match(offer.pk).status for offer in offers}
    assert statuses == {Match.Status.PLAYING, Match.Status.READY}


def test_there_is_none_while_a_live_tournament_needs_one_of_them(ann, bob, cas):
    match = ended(friendly(ann, bob), ann)
    called(bob, cas, play_by_days=7)
    assert "play/rematch/" in page(ann, "play", match.pk)

    called(bob, cas)

    assert "play/rematch/" not in page(ann, "play", match.pk)
    with pytest.raises(Conflict, match="tournament to play first"):
        rematch(match, by=ann.user)


def test_there_is_none_between_the_rounds_of_a_live_event(ann, bob):
    match = ended(started(ann, bob, format="swiss", stage={"rounds": 2}, auto_draw=False), ann)

    with pytest.raises(Conflict, match="tournament to play first"):
        rematch(match, by=ann.user)


def test_it_needs_a_finished_match_its_game_and_all_its_people(ann, bob, cas):
    match = friendly(ann, bob)
    with pytest.raises(Conflict, match="follows a match that was finished"):
        rematch(match, by=ann.user)
    ended(match, ann)
    with pytest.raises(Forbidden):
        rematch(match, by=cas.user)

    remove_member(Membership.objects.get(user=bob.user), by=bob.user)
    with pytest.raises(Conflict, match="can no longer play"):
        rematch(match, by=ann.user)
    Match.objects.update(game="gone")
    PlayState.objects.update(game="gone")
    with pytest.raises(Conflict, match="not installed"):
        rematch(match, by=ann.user)

    assert "play/rematch/" not in page(ann, "play", match.pk)
    assert Match.objects.count() == 1
