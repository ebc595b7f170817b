import re
from collections import Counter
from datetime import date

import pytest
from playwright.sync_api import expect

from tests.support.phones import sign_in_as_owner
from tests.support.site import CLUB, Site

pytestmark = pytest.mark.slow

MEMBERS = ["Ada", "Bram", "Cleo", "Dev", "Eve"]
# What each of them scores in any match, so that the test can follow whatever is drawn.
SCORES = {"Ada": 30, "Bram": 50, "Cleo": 20, "Dev": 40, "Eve": 60, "Gus": 45}


def test_two_club_evenings_add_up_to_the_season_table(new_server, phone):
    server = new_server().init().start()
    site = Site(server)
    people = site.call("POST", f"{CLUB}players/", [{"name": name} for name in MEMBERS])
    phone.goto(f"{server.url}/accounts/login/?next=/{CLUB}seasons/")
    sign_in_as_owner(phone)
    phone.get_by_role("link", name="New season").click()
    phone.get_by_role("button", name="Start the season").click()
    expect(phone.get_by_text("No results yet")).to_be_visible()
    season_page = phone.url

    phone.get_by_role("link", name="Plan sessions").click()
    phone.get_by_label("Date").fill(str(date(2025, 9, 4)))
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_role("link", name="Tick off who is here")).to_be_visible()
    site.tournament("social", settings={"rounds": 2, "table_size": 2}, club_session=id_in(phone))
    phone.get_by_role("link", name="Tick off who is here").click()
    first = Evening(site, phone).start("Ada", "Bram", "Cleo", "Dev")
    first.play_round()
    site.draw(first.path)
    first.play_round()

    phone.goto(f"{server.url}/{CLUB}")
    phone.get_by_role("button", name="Start tonight's session").click()
    expect(phone.get_by_text("As last time")).to_be_visible()
    tonight = id_in(phone)
    phone.get_by_label("Guests").fill("Gus")
    second = Evening(site, phone).start("Ada", "Cleo", "Dev")
    second.play_round()
    phone.goto(f"{server.url}/sessions/{tonight}/")
    phone.get_by_label("Player", exact=True).select_option(str(people[-1]["id"]))
    phone.get_by_role("button", name="Let them in").click()
    expect(phone.get_by_text("They play from the next round.")).to_be_visible()
    site.draw(second.path)
    (sat_out,) = second.play_round(present=["Ada", "Cleo", "Dev", "Gus", "Eve"])
    assert sat_out != "Eve"

    totals = {name: first.points[name] + second.points[name] for name in SCORES}
    expected = [
        [str(1 + sum(other > total for other in totals.values())), name, str(total)]
        + [evening.cell(name) for evening in (second, first)]
        for name, total in sorted(totals.items(), key=lambda each: (-each[1], each[0]))
    ]
    phone.goto(season_page)
    rows = phone.get_by_role("region", name="The season table").locator("tbody tr").all()
    cells = [row.locator("th, td").all_inner_texts() for row in rows]
    assert [[*who.split(), *figures] for who, _movement, *figures in cells] == expected
    assert (first.points.total(), second.points.total()) == (4, 4 + second.points[sat_out] // 2)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360

    phone.get_by_role("link", name="Eve").click()
    expect(phone.get_by_text("Sessions: 1 of 2.")).to_be_visible()


def id_in(page):
    return int(re.search(r"s/(\d+)/", page.url)[1])


class Evening:
    """Keeps its own score: a point for the higher total at a table."""

    def __init__(self, site, page):
        self.site, self.page = site, page
        self.points = Counter()

    def start(self, *names):
        for name in names:
            self.page.get_by_role("checkbox", name=name).check()
        self.page.get_by_role("button", name="Draw round 1").click()
        self.page.wait_for_url(re.compile("/tournaments/"))
        self.path = f"tournaments/{id_in(self.page)}/"
        return self

    def play_round(self, present=()):
        names = {x["id"]: x["name"] for x in self.site.call("GET", f"{CLUB}players/")["results"]}
        sitting_out = set(present)
        for match in self.site.call("GET", f"{self.path}matches/?status=ready")["results"]:
            table = [names[side["players"][0]] for side in match["sides"]]
            self.site.report(match, totals=[SCORES[name] for name in table])
            self.points.update({name: int(name == max(table, key=SCORES.get)) for name in table})
            sitting_out -= set(table)
        # Sitting out is worth one's average, and whoever does has had one match.
        self.points.update({name: self.points[name] for name in sitting_out})
        return sitting_out

    def cell(self, name):
        return str(self.points[name]) if name in self.points else ""


def test_the_big_screen_and_an_embedded_table_follow_the_scores(new_server, new_page):
    server = new_server().init().start()
    site = Site(server)
    ada = site.call("POST", f"{CLUB}players/", {"name": "Ada"})["id"]
    season = site.call("POST", f"{CLUB}seasons/", {"name": "A", "settings": {"points_by": "score"}})
    night = site.call("POST", f"{CLUB}sessions/", {"date": "2025-09-04", "season": season["id"]})
    page = new_page()
    page.clock.install()
    for score, kind in ((961, "screen"), (972, "embed")):
        page.goto(f"{server.url}/seasons/{season['id']}/{kind}/")
        scores = {"game": "points", "scores": [{"player": ada, "totals": [score]}]}
        site.call("PUT", f"sessions/{night['id']}/scores/", scores)

        page.clock.fast_forward(61_000)

        expect(page.get_by_text(str(score)).first).to_be_visible()
