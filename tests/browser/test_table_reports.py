import pytest
from playwright.sync_api import expect

from tests.support.phones import PHONE, expect_totals, hands_of, slip_link, type_hand
from tests.support.site import Site

pytestmark = pytest.mark.slow


def test_one_phone_reports_through_a_drop_the_other_agrees_and_the_screen_follows(
    new_server, new_page
):
    site = Site(new_server().init().start())
    tournament = site.tournament(entries=4, game="domino")
    match = site.draw(tournament)["matches"][0]
    winner = match["sides"][1]["name"]
    projector, first, second = new_page(), new_page(**PHONE), new_page(**PHONE)
    projector.goto(f"{site.server.url}/{tournament}screen/")
    projector.evaluate("window.wasNotReloaded = true")
    first.goto(slip_link(site, match, 0))
    second.goto(f"{site.server.url}/t/")
    code = slip_link(site, match, 1).split("/")[-2]
    second.get_by_label("The code on your slip").fill(code.lower())
    second.get_by_role("button", name="Open the scoresheet").click()

    type_hand(first, 0, 23)
    expect_totals(first, 0, 23)
    first.context.set_offline(True)
    for hand in [(41, 5), (12, 30), (47, 0)]:
        type_hand(first, *hand)
    expect(first.get_by_text("Not sent yet")).to_have_count(3)
    assert hands_of(site, match) == [[0, 23]]
    first.context.set_offline(False)
    expect(first.get_by_text("It counts when another side agrees")).to_be_visible()
    expect(first.get_by_text("Not sent yet")).to_have_count(0)

    scored = projector.locator("[data-slide^=standings] li").filter(
        has=projector.locator(".value", has_text="1")
    )
    expect(scored).to_have_count(0)
    second.get_by_role("button", name="I agree").click()

    expect(scored.locator(".who")).to_have_text([winner])
    assert projector.evaluate("window.wasNotReloaded")
    expect(first.get_by_text("The result is in.")).to_be_visible()
    assert hands_of(site, match) == [[0, 23], [41, 5], [12, 30], [47, 0]]
