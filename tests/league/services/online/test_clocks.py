from datetime import timedelta

import pytest

from league.errors import Conflict
from league.models import Move, Rating
from league.queries.matches import fresh_match
from league.services.entries import EntryDetails, add_entries
from league.services.online import downtime, refereeing
from league.services.online.moves import make_move
from league.services.online.timeouts import expire
from league.services.tournaments import update_tournament
from tests.support.factories import draw, ready_matches, report
from tests.support.online import (
    move_on,
    online_cup,
    play_of,
    running_match,
    sit_down,
    turn_at,
    users_at,
)

LONG = {"target": 500}
DAY = 86400


def seconds_left(site, match):
    return round((play_of(match).deadline - site.now).total_seconds())


def keep_missing(site, match, seat, turns):
    """The others move, and this seat lets its time run out."""
    for _turn in range(turns):
        while play_of(match).to_move != [seat]:
            move_on(match)
        site.wait(62)


def test_the_timeout_move_is_played_once_and_not_early(site, club):
    match = running_match(club)

    site.wait(59)
    expire(match.pk, 0)
    assert play_of(match).seq == 0
    site.wait(1)
    expire(match.pk, 0)

    assert [move.origin for move in Move.objects.all()] == ["timeout"]


def test_no_message_waits_in_the_broker_for_more_than_a_minute(site, club):
    running_match(club, online={"turn_seconds": 14 * DAY})

    site.wait(14 * DAY - 100)
    assert site.messages == []
    site.wait(99)

    assert {name for name, _arguments, _eta in site.messages} == {"league.tasks.online.expire"}


def test_the_sweeper_makes_up_for_a_lost_message(site, club):
    match = running_match(club, online={"turn_seconds": 2})
    site.lose_messages()

    site.wait(4)

    assert play_of(match).seq == 1


def test_three_missed_turns_in_a_row_forfeit(site, club):
    match = running_match(club, options=LONG)
    keep_missing(site, match, 0, 2)
    while play_of(match).timeouts[0]:
        move_on(match)
    keep_missing(site, match, 0, 2)
    assert fresh_match(match.pk).status == "playing"

    keep_missing(site, match, 0, 1)

    sheet = fresh_match(match.pk).sheet
    assert (sheet.forfeited, sheet.places, sheet.is_confirmed) == ([0], [2, 1], True)


def test_a_bot_takes_over_if_the_organiser_chose_so(site, club):
    match = running_match(club, options=LONG, online={"after_timeouts": "bot"})

    keep_missing(site, match, 0, 3)

    play = play_of(match)
    assert (play.status, play.bots, play.forfeited) == ("running", ["greedy", ""], [])
    with pytest.raises(Conflict, match="bot"):
        make_move(match, seq=play.seq, move={}, by=users_at(match)[0])


def test_a_match_that_a_bot_finished_is_not_rated(site, club):
    match = running_match(club, options=LONG, online={"after_timeouts": "bot"})
    keep_missing(site, match, 0, 3)

    report(match, hands=[{"pips": [0, 9]}], stopped=True)

    assert fresh_match(match.pk).status == "finished"
    assert not Rating.objects.exists()


@pytest.mark.slow
def test_a_larger_table_plays_on_and_ranks_the_absentee_last(site, club):
    match = running_match(club, 3, "social", options={"target": 60}, stage={"table_size": 3})

    keep_missing(site, match, 1, 3)
    while play_of(match).is_under_way:
        site.work() if play_of(match).bots_to_move else move_on(match)

    sheet = fresh_match(match.pk).sheet
    assert (sheet.forfeited, sheet.places[1], play_of(match).status) == ([1], 3, "finished")


def test_a_sand_timer_runs_from_the_first_throw_and_paces_the_others(site, club):
    match = running_match(club, game="roll-six-again-1", options={"timer": 10, "throw_gap": 2})
    user, throw = turn_at(match)[0], {"type": "throw"}
    make_move(match, seq=0, move=throw, by=user)

    with pytest.raises(Conflict) as refusal:
        make_move(match, seq=1, move=throw, by=user)
    site.wait(3)
    shown = make_move(match, seq=1, move=throw, by=user)

    assert (refusal.value.code, refusal.value.detail) == ("too_soon", {"wait": 2})
    assert (shown.sand_timer.seconds, seconds_left(site, match)) == (10, 7)
    site.wait(7)
    assert (play_of(match).seq, play_of(match).timeouts) == (3, [0, 0])


def test_a_bot_waits_its_delay(site, club, organiser):
    cup = online_cup(club, 0, online={"bot_delay_seconds": 10})
    add_entries(cup, [EntryDetails(bot="random")] * 2, by=organiser)
    draw(cup)
    site.work()
    match = cup.matches.get()

    site.wait(9)
    assert play_of(match).seq == 0
    site.wait(1)
    assert play_of(match).seq == 1


@pytest.mark.parametrize(("used", "left"), [(10, 50), (55, 30)])
def test_after_downtime_a_clock_has_what_was_left_or_a_moment_to_come_back(site, club, used, left):
    match = running_match(club)
    site.wait(used)

    site.wait(3600, down=True)

    assert (play_of(match).seq, seconds_left(site, match)) == (0, left)


def test_a_timeout_that_outruns_the_sweeper_after_downtime_is_not_played(site, club):
    match = running_match(club)
    site.wait(10)
    site.now += timedelta(hours=1)

    expire(match.pk, 0)

    assert (play_of(match).seq, seconds_left(site, match)) == (0, 50)


def test_even_a_quick_restart_gives_time_back(site, club):
    match = running_match(club, online={"turn_seconds": 5})
    site.wait(1)
    site.now += timedelta(seconds=6)

    downtime.make_up_for_downtime(is_restart=True)

    assert seconds_left(site, match) == 5


def test_downtime_forfeits_nobody_who_has_still_to_check_in(site, club):
    cup = online_cup(club)
    draw(cup)
    site.wait(100)

    site.wait(DAY, down=True)
    site.wait(490)

    assert sit_down(ready_matches(cup)[0]).status == "playing"


def test_a_pause_stops_the_clock_and_the_moves(site, club, organiser):
    match = running_match(club)
    user, shown = turn_at(match)
    site.wait(20)

    refereeing.pause_match(match, by=organiser)
    site.wait(1000)
    with pytest.raises(Conflict, match="paused"):
        make_move(match, seq=0, move=shown.legal_moves[0], by=user)
    refereeing.resume_match(match, by=organiser)
    refereeing.give_time(match, 100, by=organiser)

    assert seconds_left(site, match) == 140


def test_a_new_length_of_turn_counts_from_the_next_one(site, club, organiser):
    match = running_match(club)

    update_tournament(match.tournament, online={"turn_seconds": 300}, by=organiser)
    assert seconds_left(site, match) == 60
    move_on(match)

    assert seconds_left(site, match) == 300


def test_a_long_turn_gets_one_reminder_halfway(site, club, mailoutbox):
    match = running_match(club, online={"turn_seconds": 2 * DAY})
    site.wait(DAY - 10)
    assert mailoutbox == []

    site.wait(20)
    site.wait(20)

    (mail,) = mailoutbox
    assert (mail.to, mail.subject) == ([turn_at(match)[0].email], "Winter Cup: Your turn")
