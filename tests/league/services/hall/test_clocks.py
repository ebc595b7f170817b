from datetime import timedelta

import pytest
from django.utils import timezone

from league.errors import Conflict, Forbidden, InvalidInput
from league.queries.access import SYSTEM
from league.queries.hall.clocks import clock_of
from league.services.hall import (
    extend_clock,
    pause_clock,
    reset_clock,
    resume_clock,
    start_clock,
)
from league.services.rounds import take_back_round
from tests.support.factories import draw, new_tournament, play_round, ready_matches


@pytest.fixture
def wait(monkeypatch):
    """Time stands still, but for `wait(minutes=…)`."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def wait(**how_long):
        now[0] += timedelta(**how_long)

    return wait


@pytest.fixture
def round_(club):
    return draw(new_tournament(club, entries=4, round_minutes=30))


def reading(round_):
    clock = clock_of(round_)
    return clock.state, clock.face


def test_the_clock_waits_for_its_start_and_stands_still_in_a_pause(round_, scorer, wait):
    wait(minutes=3)
    assert reading(round_) == ("unstarted", "30:00")

    start_clock(round_, by=scorer)
    wait(minutes=10, seconds=5)
    assert reading(round_) == ("running", "19:55")

    pause_clock(round_, by=scorer)
    wait(hours=1)
    extend_clock(round_, 5, by=scorer)
    assert reading(round_) == ("paused", "24:55")

    resume_clock(round_, by=scorer)
    wait(seconds=55)
    assert reading(round_) == ("running", "24:00")

    reset_clock(round_, by=scorer)
    assert reading(round_) == ("unstarted", "30:00")


def test_running_out_ends_no_match_and_more_time_counts_from_now(round_, wait):
    start_clock(round_, by=SYSTEM)
    wait(minutes=45)
    assert reading(round_) == ("over", "0:00")
    assert len(ready_matches(round_.tournament)) == 2

    extend_clock(round_, 5, by=SYSTEM)
    assert reading(round_) == ("running", "5:00")


def test_without_a_setting_it_takes_minutes_and_the_next_round_remembers_them(club, wait):
    tournament = new_tournament(club, entries=4)
    first = draw(tournament)
    with pytest.raises(InvalidInput):
        start_clock(first, by=SYSTEM)
    start_clock(first, minutes=90, by=SYSTEM)
    play_round(tournament)

    start_clock(second := draw(tournament), by=SYSTEM)

    assert reading(second) == ("running", "90:00")


def test_a_second_tap_on_start_gives_no_time_back(round_, wait):
    start_clock(round_, by=SYSTEM)
    wait(minutes=1)
    with pytest.raises(Conflict):
        start_clock(round_, by=SYSTEM)
    assert reading(round_) == ("running", "29:00")


def test_what_does_not_fit_the_clock_is_refused(round_, member):
    with pytest.raises(Forbidden):
        start_clock(round_, by=member)
    for action in (pause_clock, resume_clock, reset_clock):
        with pytest.raises(Conflict):
            action(round_, by=SYSTEM)
    start_clock(round_, by=SYSTEM)
    for minutes in (0, -5, 1440, 10**30):
        with pytest.raises(InvalidInput):
            extend_clock(round_, minutes, by=SYSTEM)


def test_only_a_round_in_play_can_be_timed(club):
    draft = draw(new_tournament(club, entries=2, round_minutes=5), publish=False)
    with pytest.raises(Conflict, match="No table is playing"):
        start_clock(draft, by=SYSTEM)
    take_back_round(draft, by=SYSTEM)
    with pytest.raises(Conflict, match="taken back"):
        start_clock(draft, by=SYSTEM)
