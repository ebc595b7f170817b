"""A Spanish town's open, from its poster to its prizes.

At most 16 pairs sign up, at €6 a pair. They play a Swiss to 200, of 45 minutes a match, in which a
total counts as 200 at most. The final, the match for third place and the consolation's final go to
300. The first three and the consolation's winner get a prize.
"""

from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.paper import links_on_paper, printed
from tests.support.server import OWNER, PASSWORD, wait_until

pytestmark = pytest.mark.slow

ANA = "Ana Soriano Muñoz & Blas Puche Ibáñez"
CARMEN = "Carmen Azorín & Diego Palao"
EVA = "Eva Ortuño & Félix Candela"
OTHERS = [f"Norte {number:02} & Sur {number:02}" for number in range(1, 16)]
STRONGEST_FIRST = [CARMEN, ANA, EVA, *OTHERS]


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def follow(page, *links):
    for name in links:
        page.get_by_role("link", name=name, exact=True).first.click()


def unfold(part, summary):
    part.locator("summary", has_text=summary).click()


def fill(part, values):
    for label, value in values.items():
        part.get_by_label(label, exact=True).filter(visible=True).fill(str(value))


class Bulk:
    """What would take hundreds of taps goes through the API."""

    def __init__(self, server):
        self.server = server
        self.headers = {"Authorization": f"Bearer {server.run('token', OWNER).stdout.strip()}"}

    def call(self, method, route, **body):
        url = f"/api/v1/{route}"
        response = self.server.request(method, url, json=body or None, headers=self.headers)
        assert response.is_success, response.text
        return response.json()

    def sign_up(self, pair):
        body = {"names": pair.split(" & ")}
        return self.server.request("POST", "/api/v1/tournaments/1/signups/", json=body).json()

    def draw(self, tournament):
        self.call("POST", f"tournaments/{tournament}/rounds/", publish=True)

    def play_tables(self, tournament):
        """The stronger pair always wins. Returns each match as its target, winner and loser."""
        played = []
        while ready := self.call("GET", f"tournaments/{tournament}/matches/?status=ready")[
            "results"
        ]:
            for match in ready:
                names, target = [x["name"] for x in match["sides"]], match["options"]["target"]
                winner, loser = sorted(names, key=STRONGEST_FIRST.index)
                totals = {winner: target + 10, loser: 150 - STRONGEST_FIRST.index(loser)}
                sheet = f"matches/{match['id']}/scoresheet/"
                self.call("PUT", sheet, version=match["version"], totals=[totals[x] for x in names])
                played.append((target, winner, loser))
        return played


def set_up_the_rules(page):
    follow(page, "Double Six", "New tournament")
    fill(page, {"Name": "Open de Yecla"})
    page.get_by_label("Domino: Spanish and Latin").check()
    expect(page.locator("#options-summary")).to_contain_text("200")
    press(page, "Add a stage, such as finals")
    swiss, finals = page.locator("#stage0"), page.locator("#stage1")
    expect(finals).to_be_visible()
    unfold(swiss, "Points and tie-breaks")
    unfold(swiss, "Clock, best of three")
    fill(swiss, {"Minutes a round": 45, "Rounds": 4, "How many go on": 4})
    fill(swiss, {"Most that one match counts": 200})
    finals.get_by_label("third place").first.check()
    unfold(finals, "Other rules for the final")
    unfold(finals, "Other rules for the match for third place")
    for match in ("final", "third_place"):
        finals.locator(f"[name*={match}][name$=target]").fill("300")
    press(page, "Create the tournament")


def announce(page):
    follow(page, "Settings", "Date, place, sign-up and prizes")
    start = f"{datetime.now(UTC) + timedelta(hours=3):%Y-%m-%dT%H:%M}"
    fill(page, {"Starts at": start, "Where": "Casa de Cultura, Yecla", "Fee": "€6 a pair"})
    fill(page, {"Description": "Part of the town's fiestas.\nLunch is included.", "Places": 16})
    page.get_by_label("People can sign up").check()
    press(page, "Save")

    follow(page, "Prizes", "Add prizes")
    fill(page, {"From each entry": 6, "Currency": "€"})
    for number, share in enumerate(("50%", "30%", "20%"), 1):
        prize = page.get_by_role("group", name=f"Prize {number}")
        fill(prize, {"Place": number, "Money or %": share})
    prize = page.get_by_role("group", name="Prize 4")
    fill(prize, {"Place": 1, "Thing": "A ham"})
    unfold(prize, "For a category or the consolation")
    prize.get_by_label("It is won in the consolation").check()
    press(page, "Save the prizes")


def sign_up(phone, pair, button):
    press(phone, button, "link")
    fill(phone, dict(zip(("Your name", "Partner's name"), pair.split(" & "), strict=True)))
    press(phone, button)


@pytest.fixture(scope="module")
def bulk(new_module_server):
    return Bulk(new_module_server().init().start())


def test_an_open_from_the_poster_to_the_prizes(bulk, new_page, page, phone, tmp_path):
    server = bulk.server
    page.goto(f"{server.url}/accounts/login/")
    page.locator("[name=login]").fill(OWNER)
    page.locator("[name=password]").fill(PASSWORD)
    press(page, "Sign in")
    set_up_the_rules(page)
    announce(page)

    # A visitor scans the poster.
    follow(page, "Poster")
    expect(page.get_by_text("This site has no public address")).to_be_visible()
    for paper in ("A4", "Letter"):
        (sheet,) = printed(page, page.url, paper, tmp_path)
        assert "Casa de Cultura, Yecla" in sheet
        (link,) = links_on_paper(tmp_path)
    event_page = server.url + urlsplit(link).path
    phone.goto(event_page)
    expect(phone.get_by_text("16 places left")).to_be_visible()
    sign_up(phone, ANA, "Sign up")
    expect(phone.get_by_text("You have a place.")).to_be_visible()
    follow(phone, "About")

    # It fills up, and two more pairs wait. A cancellation lets the first of them in.
    *_in_time, last = [bulk.sign_up(pair) for pair in OTHERS]
    expect(phone.get_by_text("Full, with a waiting list")).to_be_visible()
    carmen, eva = new_page(), new_page()
    for number, (visitor, pair) in enumerate([(carmen, CARMEN), (eva, EVA)], 1):
        visitor.goto(f"{server.url}/tournaments/1/")
        sign_up(visitor, pair, "Join the waiting list")
        expect(visitor.get_by_text(f"You are number {number} on the waiting list.")).to_be_visible()
    assert server.request("DELETE", f"/api/v1/signups/{last['token']}/").is_success
    carmen.reload()
    expect(carmen.get_by_text("You have a place.")).to_be_visible()

    # One pair stays away, and the pair that waits has come.
    follow(page, "Tables", "Open the door list")
    for pair in [ANA, CARMEN, EVA, *OTHERS[:13]]:
        press(page, f"Here: {pair}")
    press(page, f"Paid: {ANA}")
    expect(page.locator("#has_paid")).to_have_text("1")
    wait_until(lambda: bulk.call("GET", "tournaments/1/door/")["paid"], "the last tick to arrive")
    follow(page, "Go to the draw")
    press(page, "Draw round 1")
    expect(page.get_by_text(OTHERS[13])).to_be_visible()
    press(page, "Leave them out and draw")
    press(page, "Publish round 1")
    tables = phone.locator(".table-card")
    expect(tables).to_have_count(8)
    expect(tables.filter(has_text=EVA)).to_have_count(1)
    expect(phone.get_by_text(OTHERS[13])).to_have_count(0)

    for _round in range(4):
        assert [target for target, *_pairs in bulk.play_tables(1)] == [200] * 8
        bulk.draw(1)

    # The twelve who miss the finals play on.
    follow(page, "Entries", "New tournament from these entries")
    page.get_by_label("Format").select_option(label="Knockout")
    press(page, "Create the tournament")
    expect(page.get_by_text("12 entries are in")).to_be_visible()
    bulk.draw(2)

    *_semi_finals, (for_third, third, _fourth), (for_first, first, second) = bulk.play_tables(1)
    expect(phone.locator(".winner h2")).to_have_text(CARMEN)
    *_earlier, (for_the_ham, consoled, _loser) = bulk.play_tables(2)
    assert (for_first, for_third, for_the_ham) == (300, 300, 300)

    phone.reload()
    prizes = [(first, "€48"), (second, "€28.80"), (third, "€19.20"), (consoled, "A ham")]
    expect(phone.locator(".prizes strong")).to_have_text([name for name, _prize in prizes])
    expect(phone.locator(".prizes .worth")).to_have_text([prize for _name, prize in prizes])


def test_a_poster_stays_on_one_sheet_however_much_it_says(bulk, page, tmp_path):
    """The most that each size of lettering takes."""
    words = "Campeonato Mundial de Dominó " * 20
    for *lengths, prizes in [
        (36, 36, 20, 0, 0),
        (14, 20, 9, 280, 0),
        (50, 45, 15, 320, 0),
        (120, 200, 120, 500, 0),
        (14, 14, 3, 0, 6),
        (50, 30, 10, 50, 6),
        (100, 150, 100, 500, 6),
    ]:
        fields = zip(("name", "place", "fee", "description"), lengths, strict=True)
        made = bulk.call(
            "POST",
            "clubs/double-six/tournaments/",
            game="domino",
            stages=[{"format": "swiss"}],
            starts_at="2088-09-22T10:00Z",
            signup={"open": True, "limit": 16, "closes_at": "2088-09-21T10:00Z"},
            **{name: words[:length] for name, length in fields},
        )
        address = f"/tournaments/{made['id']}/"
        hams = [{"place": n + 1, "thing": "Un jamón de Teruel"} for n in range(prizes)]
        bulk.call("PUT", f"tournaments/{made['id']}/prizes/settings/", prizes=hams)

        (sheet,) = printed(page, f"{bulk.server.url}{address}poster/", "Letter", tmp_path)
        assert sheet.count("jamón") == prizes
        assert links_on_paper(tmp_path)[0].endswith(f"{address}about/")
