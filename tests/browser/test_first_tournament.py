from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.phones import expect_totals, type_hand
from tests.support.server import OWNER, PASSWORD

ROSTER = Path(__file__).parents[1] / "league/files/samples" / "players-google-forms.csv"
BEST_FIRST = ["Fatma Yılmaz", "Anouk de Wit", "Wim Koster", "Ruben 't Hart", "Joël Brouwer"]


def play_table(page):
    """The better player is left with 4 pips, then none; the other with 55 twice."""
    expect_totals(page, 0, 0)
    first, second = page.locator("#hand .box label").all_inner_texts()
    order = 1 if BEST_FIRST.index(first) < BEST_FIRST.index(second) else -1
    type_hand(page, *(4, 55)[::order])
    expect(page.get_by_text("45 short of 100")).to_be_visible()
    type_hand(page, *(0, 55)[::order])
    winner = first if order == 1 else second
    expect(page.get_by_role("heading", name=f"{winner} wins")).to_be_visible()
    return winner


@pytest.mark.slow
def test_from_an_empty_folder_to_the_winner_of_a_swiss(new_server, page):
    def press(name, role="button"):
        page.get_by_role(role, name=name, exact=True).click()

    page.goto(new_server(empty=True).start().setup_link)
    page.get_by_label("Name of the club").fill("Double Six")
    page.get_by_label("Your name").fill("Wim Koster")
    page.get_by_label("Email address").fill(OWNER)
    page.get_by_label("Password").fill(PASSWORD)
    press("Create the club")

    press("Import a list", "link")
    page.locator("input[type=file]").set_input_files(ROSTER)
    press("Preview")
    press("Import")
    press("Club", "link")
    press("New tournament", "link")
    page.get_by_label("Name", exact=True).fill("Winter Cup")
    expect(page.get_by_text("penalty points to 100")).to_be_visible()
    page.get_by_label("Rounds", exact=True).fill("3")
    press("Create the tournament")
    press("Tick all")
    press("Enter them")
    expect(page.get_by_role("heading", name="5 entries")).to_be_visible()

    sat_out, won = [], []
    for number in (1, 2, 3):
        press("Make the draw" if number == 1 else f"Draw round {number}")
        press(f"Publish round {number}")
        expect(page.get_by_text(f"Round {number} is being played")).to_be_visible()
        sat_out.append(page.locator(".byes li").inner_text())
        press("Table 1", "link")
        won.append(play_table(page))
        press("On to table 2", "link")
        won.append(play_table(page))
        press("Back to the tournament", "link")

    assert len(set(sat_out)) == 3
    # The draw is random, and now and then leaves two unbeaten for the tie-breaks to separate.
    unbeaten = {name for name, points in Counter(won + sat_out).items() if points == 3}
    assert BEST_FIRST[0] in unbeaten
    assert set(page.locator(".winner h2").inner_text().split(", ")) <= unbeaten
