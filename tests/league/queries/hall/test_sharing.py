from django.utils import translation

from league.queries.access import SYSTEM
from league.queries.hall.sharing import headline, standings_as_text
from league.services.withdrawals import withdraw
from tests.support.factories import draw, new_tournament, play_out, play_round, report


def all_level(match):
    report(match, totals=[1, 1])


def test_the_headline_follows_the_evening(club):
    tournament = new_tournament(club, "round_robin", 2, cycles=2)
    assert headline(tournament) == "2 entries so far."
    draw(tournament)
    assert (headline(tournament), standings_as_text(tournament)) == ("Round 1.", "")
    play_round(tournament)
    assert headline(tournament) == "Round 1. In the lead: P1."
    play_out(tournament)
    assert headline(tournament) == "P1 won."


def test_a_crowd_at_the_top_is_counted_rather_than_named(club):
    tournament = new_tournament(club, entries=6)
    draw(tournament)
    play_round(tournament, all_level)

    assert headline(tournament) == "Round 1. P1, P2 and 4 others share the lead."


def test_the_text_has_local_numbers_and_marks_who_left(club):
    tournament = new_tournament(club, "round_robin", 2)
    draw(tournament)
    play_round(tournament, all_level)
    withdraw(tournament.entries.last(), by=SYSTEM)
    tournament.refresh_from_db()

    assert standings_as_text(tournament).endswith("\n\n1. P1: 0.5\n1. P2: 0.5 (Withdrawn)")
    with translation.override("nl"):
        assert "1. P1: 0,5" in standings_as_text(tournament)


def test_a_knockout_is_listed_without_figures(club):
    tournament = new_tournament(club, "single_elimination", 2)
    play_out(tournament)

    assert standings_as_text(tournament) == "Winter Cup\nP1 won.\n\n1. P1\n2. P2"
