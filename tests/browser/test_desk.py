"""The desk's questions, a table's clock and the set-up form, with their scripts running."""

import pytest
from playwright.sync_api import expect

from tests.support.phones import sign_in_as_owner, slip_link

pytestmark = pytest.mark.slow


@pytest.fixture
def laptop(site, page):
    page.goto(f"{site.server.url}/accounts/login/")
    sign_in_as_owner(page)
    expect(page.locator("[name=password]")).to_have_count(0)
    return page


def test_a_scorer_who_types_on_does_not_answer_a_question_by_accident(site, laptop):
    cup = site.tournament("single_elimination", 4)
    site.draw(cup)
    for match in site.call("GET", f"{cup}matches/?round=1")["results"]:
        site.report(match, totals=[5, 3])
    laptop.goto(f"{site.server.url}/{cup}desk/")
    laptop.get_by_label("Table", exact=True).fill("1")
    expect(laptop.locator("#seated")).to_contain_text("Round 2:")

    laptop.keyboard.type("\n5 4\n")
    expect(laptop.locator("#question")).to_be_focused()
    laptop.keyboard.type("2\n7 1\n")

    assert site.call("GET", f"{cup}matches/?round=2")["results"][0]["status"] == "ready"
    laptop.get_by_role("button", name="Enter it for this match").click()
    expect(laptop.get_by_text("Round 2, table 1: ")).to_be_visible()


def test_pages_that_were_open_before_the_draw_get_their_boxes(site, laptop, phone):
    cup = site.tournament(entries=26)
    laptop.goto(f"{site.server.url}/{cup}desk/")
    phone.goto(f"{site.server.url}/{cup}")
    expect(phone.get_by_label("Find a name")).to_be_hidden()

    site.draw(cup)

    expect(laptop.get_by_role("button", name="Enter the slip")).to_be_visible()
    expect(phone.get_by_label("Find a name")).to_be_visible()


def test_a_page_that_may_no_longer_follow_says_so_until_it_may_again(site, phone):
    cup = site.tournament(entries=2)
    phone.goto(f"{site.server.url}/{cup}")
    sign = phone.get_by_text("no longer kept up to date")
    expect(sign).to_be_hidden()

    site.call("PATCH", cup, {"visibility": "members"})
    expect(sign).to_be_visible()

    site.call("PATCH", cup, {"visibility": "public"})
    expect(sign).to_be_hidden()


def test_a_clock_appears_on_a_scoresheet_that_was_already_open(site, phone):
    round_ = site.draw(site.tournament(entries=2, game="domino"))
    phone.clock.install()
    phone.goto(slip_link(site, round_["matches"][0], 0), wait_until="networkidle")
    expect(phone.locator(".round-clock")).to_be_hidden()

    site.call("POST", f"rounds/{round_['id']}/clock/start/", {"minutes": 20})
    phone.clock.fast_forward(16_000)

    expect(phone.get_by_text("left in round 1")).to_be_visible()


def test_the_folded_summary_follows_the_options_and_the_format(site, laptop):
    laptop.goto(f"{site.server.url}/{site.tournament(game='domino')}settings/")
    summary = laptop.locator("#options-summary")
    summary.click()

    laptop.get_by_label("Scoring", exact=True).first.select_option("collect")
    expect(summary).to_contain_text("to 121")
    laptop.locator("[name=stage0-format]").select_option("rotating_partners")
    expect(summary).to_contain_text("pairs")


def test_two_ticks_swap_seats_with_no_button(site, laptop):
    cup = site.tournament(entries=4)
    site.call("POST", f"{cup}rounds/", {"publish": False})
    laptop.goto(f"{site.server.url}/{cup}")
    names = laptop.locator("form[data-swap] label")
    first, last = names.first.inner_text(), names.last.inner_text()
    expect(laptop.get_by_text("Swap the two")).to_be_hidden()

    names.first.click()
    names.last.click()

    expect(names.first).to_have_text(last)
    expect(names.last).to_have_text(first)
