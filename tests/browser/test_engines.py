"""The main journeys, in the engine of every phone."""

import pytest
from selenium.webdriver import Keys

from tests.browser import engines
from tests.support.phones import hands_of, slip_link
from tests.support.server import OWNER, PASSWORD, wait_until
from tests.support.site import CLUB

pytestmark = [
    pytest.mark.slow,
    # Selenium warns about its own call, for a browser that it has no class for.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),
]

MY_TURN = "#board:not([aria-busy]) [name=seq]"
RESULT = ".winner #status"


# One test for each browser, so that several workers don't each start all of them.
@pytest.mark.parametrize(
    "engine", [engines.webkit, engines.firefox, engines.chromium, engines.chromium_as_ios_15]
)
def test_a_player_reports_reads_the_standings_and_plays_online(site, engine):
    tournament = site.tournament(entries=4, game="domino")
    match = site.draw(tournament)["matches"][0]
    with engine() as driver:
        phone = engines.Phone(driver)
        report_and_agree(phone, site, match)
        read_the_standings(phone, site, tournament, winner=match["sides"][0]["name"])
        play_a_hand_online(phone, site)


def report_and_agree(phone, site, match):
    phone.open(slip_link(site, match, 0))
    for pips, total in [(55, "55"), (50, "105")]:
        phone.type("#hand input.figure", "0")
        phone.type("#hand input.figure", f"{pips}{Keys.ENTER}", index=1)
        phone.sees(total, within=".scoreboard")
    phone.sees("It counts when another side agrees")
    assert phone.was_not_reloaded

    phone.driver.delete_all_cookies()
    phone.open(slip_link(site, match, 1))
    phone.tap("button[name=revision]")
    phone.sees("The result is in.")
    assert phone.was_not_reloaded
    assert hands_of(site, match) == [[0, 55], [0, 50]]


def read_the_standings(phone, site, tournament, winner):
    for row in (0, 1):
        phone.open(f"{site.server.url}/{tournament}standings/")
        names = phone.texts(".standings tbody a")
        assert (names[0], len(names)) == (winner, 4)

        phone.tap(".standings tbody td.rank", index=row)

        wait_until(lambda: not phone.was_not_reloaded and phone.texts("footer"), "the next page")
        assert names[row] in phone.driver.title.split()


def play_a_hand_online(phone, site):
    phone.open(f"{site.server.url}/accounts/login/")
    phone.type("[name=login]", OWNER)
    phone.type("[name=password]", PASSWORD + Keys.ENTER)
    wait_until(lambda: "/login/" not in phone.driver.current_url, "signing in")
    body = {"game": "domino", "options": {"target": 1}, "settings": {"bot_delay_seconds": 0}}
    match = site.call("POST", f"{CLUB}friendlies/", body | {"opponents": ["greedy"]})
    phone.open(f"{site.server.url}/matches/{match['id']}/play/")

    while wait_until(lambda: phone.texts(f"{MY_TURN}, {RESULT}")) and not phone.texts(RESULT):
        lay_a_tile(phone)

    assert phone.was_not_reloaded
    assert site.call("GET", f"matches/{match['id']}/")["status"] == "finished"


def lay_a_tile(phone):
    """With the keyboard: on a live board, a click by WebKit's driver now and then never returns."""

    def position():
        return phone.driver.execute_script(
            "return document.querySelector('#board').dataset.position"
        )

    before = position()
    if phone.texts(".rack button.lit"):
        phone.type(".rack button.lit", Keys.ENTER)
    else:  # It fits both ends.
        phone.type(".rack summary.lit", Keys.ENTER)
        phone.type(".rack details[open] button", Keys.ENTER)
    wait_until(lambda: position() != before, "the next position")
