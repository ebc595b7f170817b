"""The parts of a page that swap.js replaces. test_online_play.py steps through a replay."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.phones import sign_in_as_owner
from tests.support.site import CLUB


def sign_in_at(site, page, path):
    page.goto(f"{site.server.url}/{path}")
    sign_in_as_owner(page)
    page.wait_for_url(f"{site.server.url}/{path}")


@pytest.mark.slow
def test_choosing_a_format_shows_its_settings_and_keeps_the_focus(site, page):
    sign_in_at(site, page, f"{CLUB}tournaments/new/")
    choice = page.get_by_label("Format", exact=True)
    choice.focus()

    for format_, boxes in [("round_robin", 1), ("single_elimination", 0), ("round_robin", 1)]:
        choice.select_option(format_)
        expect(page.get_by_label("Groups", exact=True)).to_have_count(boxes)
        expect(choice).to_be_focused()


@pytest.mark.slow
def test_my_matches_go_on_catching_up_after_a_lost_connection(site, page):
    page.clock.install()
    sign_in_at(site, page, "my-matches/")
    page.context.set_offline(True)
    with page.expect_event("requestfailed"):
        page.clock.run_for(10_000)
    page.context.set_offline(False)
    expect(page.get_by_text("Nothing to play just now")).to_be_visible()

    site.call("POST", f"{CLUB}friendlies/", {"game": "domino", "opponents": ["greedy"]})
    page.clock.run_for(10_000)

    expect(page.locator("#mine a[href$='/play/']")).to_be_visible()


@pytest.mark.slow
def test_a_tap_on_a_rule_book_fills_the_form_and_its_rules_fit_one_sheet(site, page):
    site.tournament()  # of another game, so that domino's rule books are folded away
    sign_in_at(site, page, f"{CLUB}tournaments/new/")
    page.get_by_label("Name", exact=True).fill("Open")
    page.get_by_label("Rounds", exact=True).fill("5")

    page.get_by_text("Another game", exact=True).click()
    page.get_by_label("Domino: Dominican").check()
    expect(page.locator("#options-summary")).to_contain_text("collect to 200")
    page.get_by_label("Online", exact=True).check()
    page.get_by_role("button", name="Add a stage").click()
    page.get_by_label("Play for third place").check()
    page.get_by_role("button", name="Create the tournament").click()
    page.get_by_role("link", name="Rules", exact=True).click()

    expect(page.get_by_text("There are 5 rounds.")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
