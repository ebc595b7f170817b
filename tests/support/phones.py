"""Signing in, and typing on a scoresheet, in a real browser."""

from playwright.sync_api import expect

from tests.support.server import OWNER, PASSWORD

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


def sign_in_as_owner(page):
    """On the page for signing in."""
    page.locator("[name=login]").fill(OWNER)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")


def type_hand(page, *figures):
    boxes = page.locator("#hand input.figure")
    for index, figure in enumerate(figures):
        boxes.nth(index).fill(str(figure))
    boxes.last.press("Enter")


def expect_totals(page, *totals):
    expect(page.locator(".scoreboard .total")).to_have_text([str(total) for total in totals])


def slip_link(site, match, side):
    codes = site.call("GET", f"matches/{match['id']}/codes/")["results"]
    return site.server.url + codes[side]["path"]


def hands_of(site, match):
    sheet = site.call("GET", f"matches/{match['id']}/scoresheet/")
    return [hand["pips"] for hand in sheet["written"]["hands"]]
