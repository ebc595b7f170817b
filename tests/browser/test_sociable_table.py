"""Two people at one table: the turn's sound, a remark, a resignation and the rematch."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_online_play import PHONE, assert_usable, invited, lay_a_tile, next_to_move
from tests.support.site import CLUB, Site

pytestmark = pytest.mark.slow

# The notes are really played, and counted on the way.
COUNT_NOTES = """
    window.notes = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) { notes += 1; start.call(this, when); };
"""
HIDE_TAB = """
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
"""


def test_two_finalists_talk_resign_and_play_again(new_module_server, new_page):
    site = Site(new_module_server().init().start())
    pages = [invited(site, new_page(**PHONE), name) for name in ("Ada", "Mei")]
    body = {"name": "Cup", "game": "domino", "mode": "online"}
    stages = [{"format": "single_elimination", "settings": {}}]
    cup = (
        f"tournaments/{site.call('POST', f'{CLUB}tournaments/', body | {'stages': stages})['id']}/"
    )
    for page in pages:
        page.add_init_script(COUNT_NOTES)
        page.goto(f"{site.server.url}/{cup}")
        page.get_by_role("button", name="Enter me").click()
        expect(page.get_by_text("You are entered.")).to_be_visible()
    site.draw(cup)
    for page in pages:
        page.get_by_role("link", name="Check in to play").click()
        page.get_by_label("Play a sound").check()
        page.get_by_role("button", name="I'm here").click()
    mover = next_to_move(*pages)
    (other,) = set(pages) - {mover}

    mover.evaluate("document.getElementById('board').isUntouched = true")
    other.get_by_text("Say something").click()
    assert_usable(other)
    other.get_by_role("button", name="Good luck").click()
    expect(mover.locator(".remarks")).to_contain_text("Good luck")
    assert mover.evaluate("document.getElementById('board').isUntouched")

    expect(other.get_by_label("Play a sound")).to_be_checked()
    other.evaluate(HIDE_TAB)
    while not other.title().startswith("Your turn") and not other.evaluate("notes"):
        lay_a_tile(mover)
        if "Waiting" in mover.locator("#status").inner_text():  # or the other had to pass
            expect(other).to_have_title(re.compile("^Your turn"), timeout=7000)  # before a poll
    other.wait_for_function("() => notes === 2")
    other.reload()

    mover.evaluate("scrollTo(0, document.body.scrollHeight)")
    other.get_by_role("button", name="Resign…").click()
    other.get_by_role("button", name="Resign").click()
    expect(mover.locator("#status")).to_have_text("You win!")
    expect(mover.locator("#status")).to_be_in_viewport()
    expect(mover.get_by_label("Play a sound")).to_be_hidden()
    other.get_by_role("button", name="Friendly rematch").click()
    expect(mover.get_by_text("would like a rematch").first).to_be_visible()
    assert_usable(mover)
    mover.get_by_role("button", name="Join the rematch").click()
    for page in pages:
        expect(page.locator("#board .rack")).to_be_visible()
    assert mover.url == other.url
