"""From a new tournament to its winner on a phone, with the taps that scripts save."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.phones import sign_in_as_owner
from tests.support.site import CLUB, Site

pytestmark = pytest.mark.slow

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
NAMES = ["Anna", "Bram", "Cas", "Daan", "Els", "Zoë"]


def press(page, words):
    page.get_by_role("button", name=words).click()


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert Axe().run(page, options=WCAG).response["violations"] == []


def let_the_first_name_win(site):
    for match in site.call("GET", "tournaments/1/matches/?status=ready")["results"]:
        site.report(match, totals=[100 - side["entries"][0] for side in match["sides"]])


def test_groups_into_a_knockout_on_a_phone(server, phone):
    site = Site(server.init())
    site.call("POST", f"{CLUB}players/", [{"name": name} for name in NAMES])
    phone.goto(f"{server.url}/{CLUB}tournaments/new/")
    sign_in_as_owner(phone)

    phone.get_by_label("Name", exact=True).fill("Winter Cup")
    phone.get_by_label("Any game, by points").check()
    expect(phone.get_by_text("highest total wins")).to_be_visible()
    phone.get_by_label("Format", exact=True).select_option("round_robin")
    phone.get_by_label("Groups").fill("2")
    press(phone, "Add a stage")
    phone.get_by_label("How many go on", exact=True).fill("2")
    assert_usable(phone)
    phone.keyboard.press("Enter")

    phone.get_by_label("Search the list").fill("zoe")
    phone.keyboard.press("Enter")
    expect(phone.get_by_label("Zoë")).to_be_checked()
    press(phone, "Tick all")
    phone.get_by_label("Club owner").uncheck()
    press(phone, "Enter them")
    press(phone, "Make the draw")
    phone.get_by_label("Anna").check()
    phone.get_by_label("Daan").check(no_wait_after=True)
    expect(phone.get_by_text("have changed places")).to_be_visible()

    for number in (1, 2, 3):
        press(phone, f"Publish round {number}")
        expect(phone.get_by_text("Results in: 0 of 2")).to_be_visible()
        let_the_first_name_win(site)
        press(phone, "Draw the bracket" if number == 3 else "Draw round")  # with no reload
    press(phone, "Publish the bracket")
    expect(phone.get_by_text("At the tables now")).to_be_visible()
    let_the_first_name_win(site)

    expect(phone.locator(".winner h2")).to_have_text("Anna")
    assert_usable(phone)
    phone.get_by_role("link", name="Final standings").click()
    phone.get_by_role("row", name="Bram").click()
    expect(phone.get_by_text("Anna came further in the bracket than Bram.")).to_be_visible()


def test_what_each_outcome_pays_follows_the_points_as_they_are_typed(server, phone):
    cup = Site(server.init()).tournament("round_robin")
    phone.goto(f"{server.url}/{cup}settings/")
    sign_in_as_owner(phone)
    draw = phone.locator(".payouts li").nth(1)

    phone.get_by_text("Points and tie-breaks").click()
    phone.locator("[name$=placing_points]").fill("3 1 0")
    phone.keyboard.press("Tab")
    expect(draw).to_have_text("A draw 2")

    phone.locator("summary", has_text="Points for a win, a draw and a loss").click()
    for outcome, points in {"win": "3", "draw": "1", "loss": "0"}.items():
        phone.get_by_label(f"Points for a {outcome}", exact=True).fill(points)
    phone.keyboard.press("Tab")
    expect(draw).to_have_text("A draw 1")
    assert_usable(phone)

    press(phone, "Save the settings")
    expect(phone.get_by_text("The settings are saved.")).to_be_visible()
