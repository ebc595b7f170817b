import pytest

from league.errors import InvalidInput
from league.queries.access import SYSTEM
from league.queries.counters import counted
from league.queries.standings import standings_of
from league.services.club_games import create_game, update_game
from tests.league.web.tournaments.reading import visit
from tests.support.factories import draw, new_tournament, ready_matches
from tests.support.sheets import sheet_of


@pytest.fixture
def game(club):
    return create_game(club, name="Klaverjassen", counters=["Mars", "Nat"], by=SYSTEM)


def test_counters_come_from_hands_totals_and_the_desk_and_break_a_tie(club, organiser, game):
    cup = new_tournament(club, "swiss", 6, game=game.key, rounds=1)
    visit(organiser, "tournament-settings", cup.pk).press(
        "Save the settings", {"stage0-swiss-tiebreaks_0": "most:Mars"}
    )
    draw(cup)
    by_hands, by_totals, at_the_desk = ready_matches(cup)

    sheet = sheet_of(by_hands, organiser).hand(90, 72, name="points", **{"hand-counter-0.0": 1})
    sheet.hand(90, 72, name="points", last="", **{"hand-counter-0.0": 1, "hand-counter-1.1": 1})
    sheet_of(by_totals, organiser).totals(100, 62, **{"totals-counter-0.0": 1})
    slip = {"table": str(at_the_desk.table), "totals": "100 62", "counter-0": "3"}
    page = visit(organiser, "desk", cup.pk).press("Enter the slip", slip)
    assert "Give one figure for each of 2 sides." in page.text
    page.press("Enter the slip", {"counter-0": "3 0"})
    update_game(game, counters=[], by=SYSTEM)

    assert counted(cup.matches.all())[by_hands.pk] == {"Mars": (2, 0), "Nat": (0, 1)}
    assert "Mars: 2" in sheet.words
    cup.refresh_from_db()
    assert [line.row.counters["Mars"] for line in standings_of(cup)] == [3, 2, 1, 0, 0, 0]
    assert {"Mars", "Nat"} <= set(visit(None, "standings", cup.pk).texts("th"))
    assert "Most: Mars." in visit(None, "rules", cup.pk).text


def test_a_stage_cannot_rank_by_what_nobody_counts(club, game):
    with pytest.raises(InvalidInput, match="No game of this stage counts “Slam”"):
        new_tournament(club, game=game.key, tiebreaks=["fewest:Slam"])
