"""An organiser withdraws someone from a game that is being played online, and undoes that."""

import pytest
from django.test import Client

from league.errors import Conflict
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match
from league.queries.online import Narration, play_view, replay_of
from league.services.online import clocks, host_events
from league.services.online.saving import save_play
from league.services.vacancies import Obstacle
from league.services.withdrawals import reinstate, withdraw
from league.web.tournaments.entry_words import return_report
from tests.league.web.online.pages import text
from tests.league.web.online.tables import entry_of, page, press, started
from tests.support.online import move_on, play_of, play_until, sit_down

pytestmark = pytest.mark.slow
THREE = {"format": "social", "stage": {"table_size": 3, "rounds": 1}, "options": {"target": 150}}


def after_hands(match, hands):
    return play_until(match, lambda play: play.hands_played == hands)


def test_the_question_says_that_a_game_of_two_cannot_be_continued(ann, bob, boss):
    match = started(ann, bob)

    assert "stops for good" in press(boss, "entry-withdraw", entry_of(ann))
    assert play_of(match).status == "running"
    withdraw(entry_of(ann), by=SYSTEM)
    assert "is played from the start" in return_report(reinstate(entry_of(ann), by=SYSTEM))


@pytest.mark.parametrize(("hands", "cost"), [(0, "the others start again"), (1, "A bot fills")])
def test_the_question_says_what_becomes_of_a_larger_table(ann, bob, cas, boss, hands, cost):
    after_hands(started(ann, bob, cas, **THREE), hands)
    assert cost in press(boss, "entry-withdraw", entry_of(ann))


def test_a_return_takes_the_seat_back_from_the_bot_each_time(ann, bob, cas):
    match = after_hands(started(ann, bob, cas, **THREE), 1)
    before = play_view(match, ann.user)

    for _time in range(2):
        withdraw(entry_of(ann), by=SYSTEM)
        assert "goes on" in return_report(reinstate(entry_of(ann), by=SYSTEM))

    assert play_view(match, ann.user).view == before.view
    assert (play_of(match).forfeited, play_of(match).bots) == ([], ["", "", ""])
    told = [line.kind for line in Narration(fresh_match(match.pk)).host_lines]
    assert told == ["forfeited", "bot_took_over", "returned", "seat_given_back"] * 2
    play_until(match, lambda play: play.status == "finished")
    assert fresh_match(match.pk).sheet.forfeited == []
    assert "a bot played" not in page(Client(), "play", match.pk)  # it never got to move


@pytest.mark.parametrize("cause", ["missed_turns", "no_show"])
def test_a_return_leaves_a_forfeit_for_being_away_standing(ann, bob, cas, cause):
    match = after_hands(started(ann, bob, cas, **THREE), 1)
    play, seat = play_of(match), play_view(match, ann.user).seat
    clocks.forfeit(play, [seat])
    save_play(play, events=host_events.about_seats(play, [seat], "forfeited", cause))
    withdraw(entry_of(ann), by=SYSTEM)

    done = reinstate(entry_of(ann), by=SYSTEM)

    assert done.standing == [(match, Obstacle.TABLE_PLAYED_ON)]
    assert play_of(match).forfeited == [seat]


@pytest.mark.parametrize(("has_moved", "sides"), [(False, 3), (True, 2)])
def test_a_table_that_was_dealt_again_takes_them_back_until_someone_moves(
    site, ann, bob, cas, has_moved, sides
):
    match = started(ann, bob, cas, **THREE)
    withdraw(entry_of(ann), by=SYSTEM)
    site.wait(1)
    if has_moved:
        move_on(match)

    reinstate(entry_of(ann), by=SYSTEM)
    sit_down(fresh_match(match.pk))

    assert (play_of(match).status, play_of(match).sides) == ("running", sides)


def test_a_forfeit_shows_no_empty_totals_and_its_replay_closes_with_the_return(ann, bob):
    match = started(ann, bob)
    withdraw(entry_of(ann), by=SYSTEM)
    assert "Bob Ann forfeit" in text(page(Client(), "play", match.pk), "table")

    reinstate(entry_of(ann), by=SYSTEM)
    with pytest.raises(Conflict, match="opens when the match has ended"):
        replay_of(fresh_match(match.pk))


def test_the_organiser_hears_what_a_stand_in_costs(ann, bob, boss):
    assert "is not rated" in press(boss, "play-pause", started(ann, bob))
