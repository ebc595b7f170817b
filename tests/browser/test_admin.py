"""Whole tournaments in the admin alone."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.server import OWNER, PASSWORD

pytestmark = pytest.mark.slow

BEST_FIRST = ["Fatma Yılmaz", "Anouk de Wit", "Wim Koster", "Ruben 't Hart"]


@pytest.fixture(scope="module")
def server(new_module_server):
    return new_module_server().init().start()


@pytest.fixture
def admin(server, new_page):
    """`admin(**options)` is a browser at a new tournament's form. It must stay in the admin."""
    visited = []

    def opened(**options):
        page = new_page(**options)
        page.goto(f"{server.url}/admin/")
        page.get_by_label("Email").fill(OWNER)
        page.locator("input[type=password]").fill(PASSWORD)
        press(page, "Sign in")
        press(page, "Tournaments", "link")
        page.on("framenavigated", lambda frame: visited.append(urlsplit(frame.url).path))
        press(page, "Add tournament", "link")
        return page

    yield opened
    assert [path for path in visited if not path.startswith("/admin/")] == []


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def enter_totals(page, target):
    """The better player stays under the target, which in penalty points wins."""
    form = page.locator("form", has=page.get_by_role("button", name="Save the totals"))
    names = sorted(form.locator(".box label").all_inner_texts(), key=BEST_FIRST.index)
    for name, total in zip(names, (12, target), strict=True):
        form.get_by_label(name).fill(str(total))
    with page.expect_navigation():
        press(page, "Save the totals")


def test_a_domino_swiss_and_its_final_without_javascript(admin):
    page = admin(java_script_enabled=False)
    page.get_by_label("Name", exact=True).fill("Winter Cup")
    page.get_by_text("How you play it").click()
    page.locator("[name=options-domino-target]").fill("50")
    page.get_by_label("Rounds", exact=True).fill("1")
    press(page, "Add a stage, such as finals")
    page.locator("[name=stage0-swiss-advance]").fill("2")
    press(page, "Create the tournament")

    page.get_by_label("Type names").fill("\n".join(BEST_FIRST))
    press(page, "Enter them")
    press(page, "Make the draw")
    press(page, "Publish round 1")
    press(page, "Enter results", "link")
    enter_totals(page, 50)
    enter_totals(page, 50)
    expect(page.locator(".standings tbody tr")).to_have_count(4)

    press(page, "Draw the bracket")
    press(page, "Publish the bracket")
    press(page, "Enter results", "link")
    enter_totals(page, 50)

    expect(page.locator(".winner h2")).to_have_text(BEST_FIRST[0])


def test_an_online_bracket_of_bots(admin):
    page = admin()
    page.get_by_label("Name", exact=True).fill("Online Cup")
    page.get_by_text("How you play it").click()  # which stays open for the next game
    page.get_by_label("Domino: penalty to 200").check()
    expect(page.locator("#options-summary")).to_contain_text("200")
    page.get_by_label("Format").select_option("single_elimination")
    expect(page.get_by_label("Rounds", exact=True)).to_have_count(0)
    page.get_by_label("Online", exact=True).check()
    page.get_by_text("Settings for online play").click()
    page.locator("[name=online-bot_delay_seconds]").fill("0")
    page.locator("[name=options-domino-target]").fill("10")
    press(page, "Create the tournament")

    for entered, bot in enumerate(["greedy", "random", "greedy", "random"], start=1):
        press(page, f"Add a bot ({bot})")
        expect(page.locator("#entry-list li")).to_have_count(entered)
    press(page, "Make the draw")
    press(page, "Publish the bracket")

    # The page follows the play by itself.
    expect(page.locator(".winner h2")).to_be_visible(timeout=90_000)
    expect(page.locator(".standings tbody tr")).to_have_count(4)
    champion = page.locator(".winner h2").inner_text()
    expect(page.locator(".standings tbody th").first).to_contain_text(champion)
