import re

from league.queries.access import SYSTEM
from league.services.hall import pause_clock, start_clock
from tests.support.factories import let_top_seed_win, ready_matches
from tests.support.sheets import first_match, slip_of


def clock_on(match):
    """Reads what the open scoresheet's script would be told."""
    phone = slip_of(match, 0)
    source = re.search(r'data-clock="([^"]+)"', phone.page.text)[1]

    def read():
        reading = phone.client.get(source).json()
        return reading["state"], round(reading["left"] / 60)

    return read


def test_an_open_scoresheet_learns_of_a_clock_that_is_started_later(club):
    match = first_match(club)
    read = clock_on(match)
    assert '<div class="round-clock" hidden>' in slip_of(match, 0).page.text
    assert read() == ("none", 0)

    start_clock(match.round, minutes=20, by=SYSTEM)

    assert read() == ("running", 20)


def test_knockout_tables_that_start_together_share_a_clock(club):
    tournament = first_match(club, "points", 5, "single_elimination").tournament
    early, semi = ready_matches(tournament)
    assert (early.round.number, semi.round.number) == (1, 2)
    read = clock_on(semi)

    start_clock(early.round, minutes=20, by=SYSTEM)
    assert read() == clock_on(early)() == ("running", 20)
    pause_clock(early.round, by=SYSTEM)
    assert read() == ("paused", 20)

    let_top_seed_win(early)
    (later,) = (each for each in ready_matches(tournament) if each != semi)
    assert clock_on(later)() == ("none", 0)
    start_clock(later.round, minutes=30, by=SYSTEM)
    assert [read(), clock_on(later)()] == [("paused", 20), ("running", 30)]
