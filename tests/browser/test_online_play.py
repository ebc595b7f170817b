"""Whole matches in real browsers, against a real server and its worker."""

import re
from itertools import count
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.server import OWNER, PASSWORD, wait_until
from tests.support.site import CLUB

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
MY_TURN = "#board:not([aria-busy]) [name=seq]"
RESULT = ".winner #status"


def signed_in(site, page):
    page.goto(f"{site.server.url}/accounts/login/")
    page.get_by_label("Email").fill(OWNER)
    page.locator("input[type=password]").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name="My matches").wait_for()
    return page


def invited(site, page, name):
    player = site.call("POST", f"{CLUB}players/", {"name": name})
    link = site.call("POST", f"{CLUB}invitations/", {"role": "member", "player": player["id"]})
    page.goto(site.server.url + urlsplit(link["url"]).path)
    page.get_by_label("Email address").fill(f"{name}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Join the club").click()
    page.get_by_role("link", name="My matches").wait_for()
    return page


def next_to_move(*pages):
    """The page that has a move to make, or None once all show the result."""

    def settled():
        if all(page.locator(RESULT).count() for page in pages):
            return [None]
        return [page for page in pages if page.locator(MY_TURN).count()]

    return wait_until(settled, "a turn or the result", seconds=30)[0]


def press(page, button):
    """With the keyboard, and waits for the board that follows."""
    position = page.locator("#board").get_attribute("data-position")
    button.press("Enter")
    expect(page.locator("#board")).not_to_have_attribute("data-position", position)


def lay_a_tile(page):
    tile = page.locator(".rack .lit").first
    if tile.get_attribute("name") is None:
        tile.press("Enter")
        tile = page.get_by_role("button", name="Against the").first
    press(page, tile)


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()


def lose_the_first_answer(page):
    """The move arrives, but the wifi drops its answer. Returns the list of answers' statuses."""
    statuses = []

    def relay(route):
        response = route.fetch()
        statuses.append(response.status)
        route.abort() if len(statuses) == 1 else route.fulfill(response=response)

    page.route("**/move/", relay, times=2)
    return statuses


def test_two_people_play_domino_and_the_winner_goes_on_to_the_final(site, new_page):
    pages = {name: invited(site, new_page(**PHONE), name) for name in ("Ada", "Mei")}
    body = {"name": "Cup", "game": "domino", "mode": "online", "options": {"target": 1}}
    stages = [{"format": "single_elimination", "settings": {}}]
    made = site.call("POST", f"{CLUB}tournaments/", body | {"stages": stages})
    cup = f"tournaments/{made['id']}/"
    site.call("POST", f"{cup}entries/", {"bot": "greedy"})  # the first seed, who has a bye
    for page in pages.values():
        page.goto(f"{site.server.url}/{cup}")
        page.get_by_role("button", name="Enter me").click()
        expect(page.get_by_text("You are entered.")).to_be_visible()
    site.draw(cup)
    for page in pages.values():
        page.get_by_role("link", name="Check in to play").click()
        page.get_by_role("button", name="I'm here").click()

    opener = next_to_move(*pages.values())
    statuses = lose_the_first_answer(opener)
    with opener.expect_response("**/move/"):
        lay_a_tile(opener)
    assert statuses == [204, 204]
    for move in count(1):
        if (page := next_to_move(*pages.values())) is None:
            break
        if move == 1:
            expect(page.locator("#announcer")).to_contain_text(re.compile("opens.*Your turn", re.S))
        if move == 3:
            rack = page.locator(".rack").inner_html()
            page.reload()
            assert page.locator(".rack").inner_html() == rack
            expect(page.get_by_role("timer")).to_have_text(re.compile(r"0:\d\d"))
            assert_usable(page)
        lay_a_tile(page)
        assert page.evaluate("document.activeElement.closest('#table') !== null")

    [name] = [name for name, page in pages.items() if page.get_by_text("You win!").count()]
    winner = pages[name]
    table = winner.url
    winner.get_by_role("link", name="On to your next match").click()
    expect(winner.get_by_role("heading", name="Ready to play?")).to_be_visible()
    final = site.call("GET", f"{cup}matches/?round=2")["results"][0]
    assert f"/matches/{final['id']}/" in winner.url
    expect(winner.locator("#table li")).to_contain_text([re.compile("greedy", re.I), name])

    winner.goto(table)
    winner.get_by_role("link", name="Replay").click()
    winner.get_by_role("link", name="Next").press("Enter")
    expect(winner.locator("#announcer")).to_contain_text("opens with")
    if move > 1:  # now and then, the opening tile already blocks the hand
        expect(winner.get_by_role("link", name="Next")).to_be_focused()

    winner.goto(table)
    winner.get_by_role("link", name="Review").click()
    expect(winner.get_by_role("heading", name="Accuracy")).to_be_visible(timeout=30_000)


@pytest.fixture(scope="module")
def owner_cookies(site, browser):
    with browser.new_context(locale="en-GB") as context:
        signed_in(site, context.new_page())
        return context.storage_state()


@pytest.fixture
def against_a_bot(site, new_page, owner_cookies):
    def start(game, bot="steady", **options):
        body = {"game": game, "options": options, "settings": {"bot_delay_seconds": 0}}
        match = site.call("POST", f"{CLUB}friendlies/", body | {"opponents": [bot]})
        page = new_page(**PHONE, storage_state=owner_cookies, color_scheme="dark")
        page.goto(f"{site.server.url}/matches/{match['id']}/play/")
        return page

    return start


def button(page, name):
    return page.locator("#board").get_by_role("button", name=re.compile(name)).first


def has(page, name):
    return button(page, name).count() > 0


def test_a_practice_game_is_two_taps_from_the_clubs_page(site, new_page, owner_cookies):
    page = new_page(**PHONE, storage_state=owner_cookies, java_script_enabled=False)
    page.goto(f"{site.server.url}/{CLUB}")

    page.get_by_role("link", name="Roll Six Again 1", exact=True).click()
    page.get_by_role("button", name="Start the game").click()

    button(page, "Throw the dice").click()
    expect(page.locator(".dice .die")).to_have_count(5)


def test_roll_six_again_1_is_played_to_its_end(against_a_bot):
    # With cards of one value a turn banks often, so the pile soon runs out.
    page = against_a_bot("roll-six-again-1", deck="0, 0, 0, 0, 15", timer=300, throw_gap=50)
    press(page, button(page, "Throw the dice"))
    # Found and measured in one go, since the board may be redrawn at any moment.
    sand = "document.querySelector('.sand.above').getBoundingClientRect().height"
    full = page.evaluate(sand)
    wait_until(lambda: 0 < page.evaluate(sand) < full, "the sand to run")
    expect(button(page, "Throw again")).to_be_disabled()

    while next_to_move(page):
        press(page, button(page, "Bank|Stop|Throw the dice"))

    expect(page.locator(".log")).to_contain_text("The game is over.")
    assert_usable(page)


def test_roll_six_again_2_is_played_to_its_end(against_a_bot):
    page = against_a_bot("roll-six-again-2", deck=4, timer=600, throw_gap=1)
    press(page, button(page, "Swap two cards"))
    button(page, "Put these two back").click()
    expect(page.get_by_role("alert")).to_contain_text("Choose two of your seven cards")
    for card in (6, 0):
        page.get_by_role("checkbox").nth(card).check()
    assert_usable(page)
    press(page, button(page, "Put these two back"))

    while next_to_move(page):
        press(page, button(page, "Stop|Throw the dice"))

    expect(page.locator(".log")).to_contain_text("The game is over.")


def test_fives_and_threes_is_played_to_its_end_with_the_rack_in_sight(against_a_bot):
    page = against_a_bot("fives-and-threes", bot="hard", target=15)
    page.set_viewport_size({"width": 390, "height": 720})
    foot_of_rack = "document.querySelector('.rack').getBoundingClientRect().bottom + scrollY"

    while next_to_move(page):
        assert page.evaluate(foot_of_rack) <= 720
        if not has(page, "Lay|Open|Against"):
            page.locator("summary.lit").first.click()
        press(page, button(page, "Lay|Open|Against"))

    expect(page.locator(".peg-board")).to_contain_text("is home")
    assert_usable(page)


def test_kerno_is_played_to_its_end(against_a_bot):
    page = against_a_bot("kerno", cards_to_end=2)
    while next_to_move(page) and not has(page, "Rethrow"):
        press(
            page, button(page, "Kerno!|Bid \\d") if has(page, "Bid \\d") else button(page, "Pass")
        )
    for die in (4, 1):
        page.locator(".dice").get_by_role("checkbox").nth(die).press("Space")
    assert_usable(page)
    press(page, button(page, "Rethrow"))
    expect(page.locator("#announcer")).to_contain_text(re.compile(r"to rethrow \d \d,"))
    page.on("dialog", lambda question: question.accept())

    while next_to_move(page):
        press(page, button(page, "Lay the ticked|Claim nothing|Pass"))

    expect(page.locator(".log")).to_contain_text("The game")


def test_kerno_asks_before_a_throw_is_wasted(against_a_bot):
    page = against_a_bot("kerno")
    while next_to_move(page) and not has(page, "Rethrow"):
        wanted = "Kerno!|Bid \\d" if has(page, "Bid \\d") else "Pass"
        press(page, button(page, wanted))
    button(page, "Rethrow").click()
    expect(page.get_by_role("alert")).to_contain_text("First choose the dice")
    for box in page.locator("[name='claim.cards']").all():
        box.uncheck()
    questions, moves = [], []
    page.on("request", lambda request: request.method == "POST" and moves.append(request))
    page.once("dialog", lambda question: (questions.append(question.message), question.dismiss()))

    button(page, "Lay the ticked|Claim nothing").click()

    assert questions == ["End your turn without laying a card? You lose this throw."]
    page.once("dialog", lambda question: question.accept())
    press(page, button(page, "Lay the ticked|Claim nothing"))
    assert len(moves) == 1


def test_a_waiting_player_sees_that_the_server_is_down(against_a_bot):
    page = against_a_bot("kerno")
    next_to_move(page)
    # The stream ends, and is then tried far more often than the page polls.
    ends = {"content_type": "text/event-stream", "body": "retry: 300\n\n"}
    page.route("**/events/", lambda route: route.fulfill(**ends))
    page.reload()
    page.route("**/play/", lambda route: route.abort())

    expect(page.get_by_text("No connection")).to_be_visible()
    page.unroute_all()
    expect(page.get_by_text("No connection")).to_be_hidden()


def test_a_browser_has_its_times_shown_in_its_own_zone(site, new_page, owner_cookies):
    match = site.call("POST", f"{CLUB}friendlies/", {"game": "kerno"})
    page = new_page(**PHONE, storage_state=owner_cookies, timezone_id="Asia/Tokyo")

    page.goto(f"{site.server.url}/matches/{match['id']}/play/")

    expect(page.locator("#table")).to_have_attribute("data-zone", "Asia/Tokyo")
