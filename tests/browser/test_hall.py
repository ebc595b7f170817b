"""The big screen, a player's phone and the printer, against one real server."""

import json
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from league.queries.results.table_codes import TableCode
from tests.browser.paper import links_on_paper, printed
from tests.support.server import PHONE_HOST

pytestmark = pytest.mark.slow

PREPARE = "from tests.browser.hall_evening import prepare; prepare()"


@pytest.fixture(scope="module")
def hall(new_module_server):
    server = new_module_server(env={"PYTHONPATH": str(Path(__file__).parents[2])})
    server.evening = json.loads(server.run("shell", "-v0", "-c", PREPARE).stdout)
    return server.start()


def address(hall, tournament, page):
    return f"{hall.url}/tournaments/{hall.evening[tournament]['id']}/{page}/"


def call(hall, method, route, **body):
    headers = {"Authorization": f"Bearer {hall.evening['token']}"}
    response = hall.request(method, f"/api/v1/{route}", json=body or None, headers=headers)
    assert response.is_success, response.text
    return response.json()


def test_a_members_own_line_stays_marked_in_the_standings_that_everyone_shares(hall, phone):
    cookie = {"name": "sessionid", "value": hall.evening["member's session"], "url": hall.url}
    phone.context.add_cookies([cookie])
    phone.goto(address(hall, "three", "standings"))
    own_line = phone.locator("tr.highlight")
    expect(own_line).to_contain_text(re.compile(r"1\s+Wilhelmina van der Meulen01"))

    (match,) = call(hall, "GET", f"rounds/{hall.evening['three']['round']}/")["matches"]
    with phone.expect_response(lambda response: "etag" in response.headers):
        call(
            hall,
            "PUT",
            f"matches/{match['id']}/scoresheet/",
            version=match["version"],
            totals=[77, 88],
        )

    expect(own_line).to_contain_text(re.compile(r"Meulen01.*(77|88)", re.DOTALL))


def test_a_members_own_path_stays_marked_in_the_bracket_that_everyone_shares(hall, phone):
    cookie = {"name": "sessionid", "value": hall.evening["member's session"], "url": hall.url}
    phone.context.add_cookies([cookie])
    phone.goto(address(hall, "four", "stages/1/bracket"))
    own_sides = phone.locator(".box.followed .side.followed")
    expect(own_sides).to_contain_text(["Meulen01"])

    match = call(hall, "GET", f"rounds/{hall.evening['four']['round']}/")["matches"][1]
    call(hall, "PUT", f"matches/{match['id']}/scoresheet/", totals=[9, 1], version=match["version"])

    expect(own_sides).to_contain_text(["Meulen01", "Meulen01"])
    expect(phone.locator("path.followed")).to_have_attribute("d", re.compile("^M[^M]+$"))


def test_the_screen_and_a_phone_follow_the_round_without_losing_their_place(hall, new_page, phone):
    round_ = f"rounds/{hall.evening['swiss']['round']}/"
    screen = new_page(viewport={"width": 1024, "height": 768})
    screen.clock.install(time=datetime(1999, 1, 1, tzinfo=UTC))
    screen.goto(address(hall, "swiss", "screen"))
    rows = screen.locator("[data-slide=seating] li:visible")
    first_page = rows.all_text_contents()
    screen.clock.fast_forward(9000)
    screen.keyboard.press("Space")
    second_page = rows.all_text_contents()
    assert len(first_page) + len(second_page) == len({*first_page, *second_page}) == 40
    expect(rows.last).to_be_in_viewport(ratio=1)
    phone.goto(address(hall, "swiss", "where"))
    phone.get_by_label("Find your name").fill("meulen00")
    phone.locator(".names button:visible").click()
    expect(phone.get_by_role("heading", name="Table 1")).to_be_visible()

    call(hall, "POST", f"{round_}clock/start/")
    expect(phone.get_by_text("left in round 1")).to_be_visible()
    match = call(hall, "GET", round_)["matches"][0]
    call(hall, "PUT", f"matches/{match['id']}/scoresheet/", totals=[1, 1], version=match["version"])

    expect(phone.get_by_text("Your rank")).to_be_visible()
    expect(screen.locator("[data-slide=standings-1]")).to_be_attached()
    expect(screen.locator(".rail").get_by_text("left in round 1")).to_be_visible()
    expect(screen.locator(".rail .face")).to_have_text(re.compile(r"0:[1-5]\d"))
    screen.context.set_offline(True)
    screen.clock.fast_forward(60_000)
    expect(screen.locator(".rail").get_by_text("Time is up.")).to_be_visible()
    assert rows.all_text_contents() == second_page


def test_long_names_are_whole_on_the_screen(hall, page):
    page.goto(address(hall, "won", "screen"))
    for part in ("h2", ".champions", ".runners-up"):
        expect(page.locator(f"[data-slide=winner] {part}")).to_be_in_viewport(ratio=1)

    page.keyboard.press("ArrowRight")

    is_whole = "x => x.scrollWidth <= x.clientWidth && x.scrollHeight <= x.clientHeight + 2"
    assert [name.evaluate(is_whole) for name in page.locator(".who:visible").all()] == [True] * 3


def people_in(text):
    return sorted(int(number) for number in re.findall(r"Meulen(\d\d)", text))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_on_paper_nothing_is_cut_off_and_no_slip_is_split(hall, page, phone, paper, tmp_path):
    cookie = {"name": "sessionid", "value": hall.evening["session"], "url": hall.url}
    page.context.add_cookies([cookie])

    def sheets_of(tournament, name):
        return printed(page, address(hall, tournament, f"print/{name}"), paper, tmp_path)

    slips = sheets_of("domino", "slips")
    assert [(each.count("Table"), each.count("Scan")) for each in slips] == [(1, 1)] * 5
    assert len(set(re.findall(r"\w{4}-\w{4}-\w{4}", " ".join(slips)))) == 18

    (slip,) = sheets_of("eight", "slips")
    assert slip.count("Schimmelpenninck") == 16  # whole, above its column and under its code

    slips = sheets_of("duel", "slips")
    assert [(each.count("Table"), each.count("Scan")) for each in slips] == [(2, 2), (1, 1)]
    codes = re.findall(r"\w{4}-\w{4}-\w{4}", slips[0])
    links = sorted(links_on_paper(tmp_path))
    paths = sorted(TableCode(code.replace("-", "")).path for code in codes)
    assert links == [f"http://{PHONE_HOST}:{hall.port}{path}" for path in paths]
    phone.goto(links[0])
    expect(phone.get_by_role("heading", name=re.compile("Round 1, table [12]"))).to_be_visible()
    expect(phone.get_by_text("Pips left").first).to_be_visible()

    for name in ("seating", "standings"):
        assert people_in(" ".join(sheets_of("swiss", name))) == list(range(40))

    bracket = sheets_of("knockout", "bracket")
    assert all("part" in sheet and "Match" in sheet for sheet in bracket)
    assert people_in(" ".join(bracket)) == list(range(40))
    assert "Semi-finals" in bracket[-1]
    numbers = re.findall(r"Match (\d+)", " ".join(bracket))
    assert sorted(map(int, numbers)) == list(range(1, 40))
