import re
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.support.phones import expect_totals, hands_of, sign_in_as_owner, slip_link, type_hand

pytestmark = pytest.mark.slow


@pytest.fixture
def match(site):
    return site.draw(site.tournament(entries=2, game="domino"))["matches"][0]


def unsent(page):
    return page.locator("#unsent [data-figures]")


def test_a_first_visit_transfers_under_100_kb(site, match, phone):
    network, sizes = phone.context.new_cdp_session(phone), []
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))

    phone.goto(slip_link(site, match, 0), wait_until="networkidle")

    print(f"{sum(sizes) / 1000:.0f} kB in {len(sizes)} requests")
    assert 10_000 < sum(sizes) < 100_000


def test_unsent_hands_outlast_the_page_while_the_server_is_away(site, match, phone):
    link = slip_link(site, match, 0)
    phone.on("dialog", lambda warning: warning.accept())
    phone.goto(link)
    type_hand(phone, 0, 23)
    expect_totals(phone, 0, 23)
    site.server.kill()
    try:
        type_hand(phone, 41, 5)
        expect(phone.get_by_text("No connection. Hands")).to_be_visible()
        # A reload always asks the server. Opening the link again takes the browser's copy.
        with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
            phone.reload()
        again = phone.context.new_page()
        phone.close()
        again.goto(link)
        expect_totals(again, 0, 23)
        type_hand(again, 12, 30)
        expect(unsent(again)).to_have_text(["41 – 5", "12 – 30"])
    finally:
        site.server.restart()

    again.on("dialog", lambda warning: warning.accept())
    again.reload()
    expect_totals(again, 53, 58)
    assert hands_of(site, match) == [[0, 23], [41, 5], [12, 30]]


def test_a_hand_whose_answer_was_lost_counts_once(site, match, phone):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    link = slip_link(site, match, 0)
    phone.goto(link, wait_until="networkidle")
    phone.route(link, lose_the_answer, times=1)
    type_hand(phone, 7, 0)
    expect(phone.get_by_text("No connection. Hands")).to_be_visible()
    type_hand(phone, 7, 0)

    expect_totals(phone, 14, 0)
    expect(unsent(phone)).to_have_count(0)
    assert hands_of(site, match) == [[7, 0], [7, 0]]


def test_a_queried_or_overtaken_hand_holds_up_the_rest_and_loses_none(site, match, phone):
    phone.goto(slip_link(site, match, 0), wait_until="networkidle")
    phone.context.set_offline(True)
    for hand in [(1, 2), (0, 77), (5, 6)]:
        type_hand(phone, *hand)
    site.report(match, hands=[{"pips": [10, 20]}])
    phone.context.set_offline(False)

    expect(phone.get_by_text("Someone else wrote on this sheet first.")).to_be_visible()
    expect_totals(phone, 10, 20)
    phone.get_by_role("button", name="Mine came later").click()
    expect(phone.get_by_text("Is 77 right?")).to_be_visible()
    type_hand(phone, 0, 17)
    expect_totals(phone, 16, 45)

    phone.get_by_role("link", name="Correct hand 1").click()
    phone.get_by_role("button", name="Remove this hand").click()
    expect_totals(phone, 6, 25)
    assert hands_of(site, match) == [[1, 2], [0, 17], [5, 6]]


def going_out_match(site, **options):
    options |= {"partners": True, "hand_size": 7, "hand_winner": "out"}
    path = site.tournament(
        game="domino", options=options, entries=4, settings={"partners": "drawn"}
    )
    return site.draw(path)["matches"][0]


def test_a_hand_that_is_only_a_tick_is_named_while_it_waits(site, phone):
    match = going_out_match(site, scoring="hands")
    phone.goto(slip_link(site, match, 0), wait_until="networkidle")
    phone.context.set_offline(True)
    tick = phone.locator("#hand label").nth(1)
    name = tick.inner_text().strip()

    tick.click()
    phone.get_by_role("button", name="Add the hand").click()

    expect(unsent(phone)).to_have_text([f"Won by: {name}"])
    phone.context.set_offline(False)
    expect_totals(phone, 0, 1)


def test_who_went_out_still_counts_after_a_queried_hand(site, phone):
    match = going_out_match(site, scoring="collect", capicua_bonus=25)
    phone.goto(slip_link(site, match, 0), wait_until="networkidle")

    def add(*pips, out):
        phone.locator("#hand [type=radio]").nth(out).check()
        for side, figure in enumerate(pips):
            phone.locator(f"[name='hand-pips.{side}']").fill(str(figure))
        phone.get_by_role("button", name=re.compile("Add the hand|Yes, that is right")).click()

    add(0, 127, out=0)
    expect(phone.get_by_text("Is 127 right?")).to_be_visible()
    phone.context.set_offline(True)
    add(0, 17, out=0)
    expect(phone.locator("#hand [type=radio]:checked")).to_have_count(0)
    add(0, 0, out=1)
    expect(unsent(phone)).to_have_text(["0 – 17", "0 – 0"])
    phone.context.set_offline(False)

    expect(unsent(phone)).to_have_count(0)
    hands = site.call("GET", f"matches/{match['id']}/scoresheet/")["written"]["hands"]
    assert [hand["went_out"] for hand in hands] == [0, 1]


def test_two_queues_merge_with_one_choice_for_the_hand_that_differs(site, match, phone):
    phone.goto(slip_link(site, match, 0), wait_until="networkidle")
    phone.context.set_offline(True)
    for pips in (11, 12, 13):
        type_hand(phone, 0, pips)
    site.report(match, hands=[{"pips": [0, pips]} for pips in (11, 21, 13)])
    phone.context.set_offline(False)

    expect(phone.get_by_text("Which figures are right for hand 2?")).to_be_visible()
    phone.get_by_role("button", name="This is right").last.click()

    expect(unsent(phone)).to_have_count(0)
    assert hands_of(site, match) == [[0, 11], [0, 12], [0, 13]]


def test_hands_that_0_1_0_left_on_the_phone_arrive_once(site, match, phone):
    link = slip_link(site, match, 0)
    phone.goto(link, wait_until="networkidle")
    lineup = phone.locator("#hand [name=lineup]").input_value()
    fields = [["version", str(match["version"])], ["do", "add"], ["lineup", lineup]]
    fields += [["hand-pips.0", "7"], ["hand-pips.1", "0"]]
    left = [
        {"id": 0.25 + n / 2, "position": n, "fields": fields, "figures": "7 – 0"} for n in (0, 1)
    ]
    site.report(match, hands=[{"pips": [7, 0]}])  # the first had arrived
    store = "([key, hands]) => localStorage.setItem(key, JSON.stringify(hands))"
    phone.evaluate(store, [f"clubnight:unsent:{match['id']}", left])

    phone.reload()
    type_hand(phone, 7, 0)

    expect_totals(phone, 21, 0)
    assert hands_of(site, match) == [[7, 0]] * 3


def test_a_phone_says_which_hands_a_confirmed_result_left_out(site, match, phone):
    link = slip_link(site, match, 0)
    phone.goto(link, wait_until="networkidle")
    phone.context.set_offline(True)
    type_hand(phone, 3, 14)
    type_hand(phone, 15, 9)
    site.report(match, totals=[100, 58])
    again = phone.context.new_page()
    phone.close()
    again.context.set_offline(False)

    again.goto(f"{site.server.url}/matches/{match['id']}/")
    expect(again.locator("#left-over")).to_contain_text("3 – 14, 15 – 9")
    again.goto(f"{site.server.url}/t/")
    again.get_by_role("link", name="Open that sheet").click()
    expect(again.get_by_text("The result was confirmed without your hand.")).to_be_visible()
    expect(unsent(again)).to_have_text(["3 – 14", "15 – 9"])
    again.get_by_role("button", name="Leave out my unsent hands").click()
    again.wait_for_function("() => !localStorage.length")
    expect_totals(again, 100, 58)


def test_a_hand_whose_answer_was_lost_can_be_taken_back(site, match, phone):
    link = slip_link(site, match, 0)
    phone.goto(link, wait_until="networkidle")
    phone.route(link, lambda route: (route.fetch(max_redirects=0), route.abort()))
    type_hand(phone, 0, 11)
    expect(phone.locator("#offline")).to_be_visible()
    phone.context.set_offline(True)
    phone.unroute_all(behavior="wait")
    assert hands_of(site, match) == [[0, 11]]

    phone.get_by_role("button", name="Take back").click()
    type_hand(phone, 0, 12)
    type_hand(phone, 0, 13)
    phone.context.set_offline(False)

    expect_totals(phone, 0, 25)
    assert hands_of(site, match) == [[0, 12], [0, 13]]


def test_two_tabs_share_one_queue_and_one_answer(site, match, phone):
    link, tab = slip_link(site, match, 0), phone.context.new_page()
    for page in (phone, tab):
        page.goto(link, wait_until="networkidle")
    phone.context.set_offline(True)
    type_hand(phone, 0, 11)
    expect(unsent(tab)).to_have_count(1)
    type_hand(tab, 0, 12)
    site.report(match, hands=[{"pips": [0, 21]}])
    phone.context.set_offline(False)
    for page in (phone, tab):
        expect(page.locator("#clash")).to_be_visible()

    tab.get_by_role("button", name="This is right").last.click()

    expect(phone.locator("#clash")).to_have_count(0)
    expect_totals(phone, 0, 23)
    assert hands_of(site, match) == [[0, 11], [0, 12]]


def test_a_phone_that_runs_the_script_of_0_1_0_gets_the_same_choice(site, match, phone):
    for script in (Path(__file__).parent / "scripts_0_1_0").iterdir():
        phone.route(f"**/results/{script.stem}*.js", lambda to, _, own=script: to.fulfill(path=own))
    phone.route("**/left_over*.js", lambda to: to.fulfill(content_type="text/javascript"))
    phone.goto(slip_link(site, match, 0), wait_until="networkidle")
    phone.context.set_offline(True)
    for pips in (11, 12, 13):
        type_hand(phone, 0, pips)
    assert "identity" not in phone.evaluate("Object.values(localStorage)[0]")
    site.report(match, hands=[{"pips": [0, pips]} for pips in (11, 21, 13)])
    phone.context.set_offline(False)

    phone.get_by_role("button", name="This is right").last.click()
    expect(unsent(phone)).to_have_count(0)
    type_hand(phone, 0, 14)

    expect_totals(phone, 0, 50)
    assert hands_of(site, match) == [[0, 11], [0, 12], [0, 13], [0, 14]]


def test_a_pile_of_slips_needs_only_the_keyboard(site, page):
    tournament = site.tournament(entries=4, game="domino")
    site.draw(tournament)
    page.goto(f"{site.server.url}/{tournament}desk/")
    sign_in_as_owner(page)

    for done, slip in enumerate(["2\n100 58\n", "1\n7-104\n"]):
        expect(page.get_by_text(f"{done} of 2 in")).to_be_visible()
        page.wait_for_load_state()
        expect(page.get_by_label("Table", exact=True)).to_be_focused()
        page.keyboard.type(slip)

    expect(page.get_by_text("Every result is in.")).to_be_visible()
    matches = site.call("GET", f"{tournament}matches/")["results"]
    assert [[side["total"] for side in each["sides"]] for each in matches] == [[7, 104], [100, 58]]


def test_hands_that_a_withdrawal_shut_out_arrive_when_it_is_undone(site, match, phone):
    leaver = f"entries/{match['sides'][1]['entries'][0]}/"
    phone.goto(slip_link(site, match, 0), wait_until="networkidle")
    phone.context.set_offline(True)
    type_hand(phone, 3, 14)
    type_hand(phone, 15, 9)
    site.call("POST", f"{leaver}withdraw/", {})
    phone.context.set_offline(False)
    expect(phone.get_by_text("The result was confirmed without your hand.")).to_be_visible()

    site.call("POST", f"{leaver}return/", {})

    expect_totals(phone, 18, 23)
    assert hands_of(site, match) == [[3, 14], [15, 9]]


def test_a_narrow_phone_shows_two_versions_one_above_the_other(site, match, phone):
    for side, totals in enumerate([(0, 105), (104, 20)]):
        phone.goto(slip_link(site, match, side))
        phone.get_by_text("Correct the totals" if side else "Enter only the totals").first.click()
        for index, total in enumerate(totals):
            phone.locator(f"[name=totals-{index}]").fill(str(total))
        phone.keyboard.press("Enter")
        expect(phone.get_by_text("The reports differ" if side else "Reported by")).to_be_visible()

    first, second = (card.bounding_box() for card in phone.locator(".versions .card").all())

    assert first["y"] + first["height"] < second["y"]
