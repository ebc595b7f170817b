"""A club that plays domino on Tuesdays has no more to do or to look at than in 0.1.0."""

import re

from tests.browser.simple_club import SimpleClub

# As `python -m benchmarks.simple_club FOLDER` counts them.
TAPS_IN_0_1_0 = {
    "From the club's page to the tables, first evening": 2,
    "From the tables to a scoresheet, by the desk": 2,
    "From the club's page to the tables, weekly evening": 2,
    "From the club's page to a tournament with only a name": 2,
}
CONTROLS_IN_0_1_0 = {
    "The club, new": 22,
    "The players": 35,
    "The sessions": 15,
    "The club, first evening": 21,
    "The ticks, first evening": 26,
    "The tables": 18,
    "The desk": 20,
    "A scoresheet, empty": 16,
    "A scoresheet, after a hand": 20,
    "A scoresheet, finished": 16,
    "The club, weekly evening": 22,
    "The ticks, weekly evening": 25,
    "The session": 31,
    "The club, during play": 25,
    "New tournament": 32,
    "Its entries": 27,
}
GAMES_IN_0_1_0 = 5  # the choice on a new tournament's page, which the rule books have replaced
NOT_ASKED_FOR = re.compile(r"\b(teams?|leagues?|fees?|categor\w+)\b", re.IGNORECASE)


def test_only_the_choice_of_a_rule_book_has_grown(server, phone):
    club = SimpleClub(server, phone).walk()

    assert club.taps == TAPS_IN_0_1_0
    assert club.screens.keys() == CONTROLS_IN_0_1_0.keys()
    for title, screen in club.screens.items():
        growth = max(0, screen.rule_books - GAMES_IN_0_1_0)
        assert len(screen.shown) <= CONTROLS_IN_0_1_0[title] + growth, (title, screen.shown)
        assert not NOT_ASKED_FOR.findall(screen.text), title
