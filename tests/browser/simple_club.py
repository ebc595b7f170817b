"""Two Tuesdays and a cup at a club that plays domino, with every tap and control counted.

It uses only labels that 0.1.0 has too, so that both versions are counted in the same way.
"""

from dataclasses import dataclass
from datetime import date, timedelta

from playwright.sync_api import expect

from tests.support.phones import expect_totals, type_hand
from tests.support.server import OWNER, PASSWORD
from tests.support.site import CLUB, Site

OWNERS_NAME = "Wim Koster"
MEMBERS = [
    "Anouk van der Meulen-Wijngaarden",
    "Bartholomew Featherstonehaugh",
    "Fatma Yılmaz",
    "Joël Brouwer",
    "María del Carmen Fernández",
    "Mei Tan",
    "Ruben 't Hart",
]
PIPS = (0, 34, 20, 10)  # Three such hands end a match to 100.

CONTROLS = """() => {
  const all = [...document.querySelectorAll(
    "a[href], button, input:not([type=hidden]), select, textarea, summary"
  )].filter((each) => each.getAttribute("aria-hidden") !== "true");
  const isFolded = (each) => [...document.querySelectorAll("details:not([open])")].some(
    (fold) => fold.contains(each) && each !== fold.querySelector("summary")
  );
  const name = (each) => (
    each.labels?.[0]?.textContent || each.ariaLabel || each.textContent || each.name
  ).trim().replace(/\\s+/g, " ");
  return {
    shown: all.filter((each) => !isFolded(each) && each.checkVisibility()).map(name),
    folded: all.filter(isFolded).map(name),
    rule_books: all.filter(
      (each) => !isFolded(each) && each.closest("fieldset:has([name=rulebook])")
        && each.checkVisibility()
    ).length,
  };
}"""


@dataclass(frozen=True)
class Screen:
    shown: list[str]
    folded: list[str]
    rule_books: int  # how many of those shown are the choice of a rule book
    text: str


class SimpleClub:
    """`walk` fills `screens`, by page, and `taps`, by errand. Ticks and typing are not taps."""

    def __init__(self, server, page):
        self.server, self.page = server, page
        self.screens, self.taps = {}, {}
        self._tapped = 0

    def walk(self):
        self.found_the_club()
        self.evening("first")
        self.score_a_table()
        self.let_a_week_pass()
        self.evening("weekly")
        self.tap("Who is here")
        self.look("The session")
        self.make_a_tournament()
        return self

    def tap(self, name):
        link, button = (
            self.page.get_by_role(role, name=name, exact=True) for role in ("link", "button")
        )
        with self.page.expect_navigation():
            link.or_(button).first.click()
        self._tapped += 1

    def look(self, title):
        text = self.page.locator("body").inner_text()
        self.screens[title] = Screen(**self.page.evaluate(CONTROLS), text=text)

    def go_home(self):
        self.page.goto(f"{self.server.url}/{CLUB}")
        self._tapped = 0

    def found_the_club(self):
        page = self.page
        page.goto(self.server.setup_link)
        page.get_by_label("Name of the club").fill("Double Six")
        page.get_by_label("Your name").fill(OWNERS_NAME)
        page.get_by_label("Email address").fill(OWNER)
        page.get_by_label("Password").fill(PASSWORD)
        self.tap("Create the club")
        self.look("The club, new")
        self.tap("Type names")
        page.locator("main textarea").fill("\n".join(MEMBERS))
        self.tap("Add players")
        self.look("The players")
        self.tap("Seasons")
        self.tap("New season")
        self.tap("Start the season")
        self.tap("Sessions")
        self.look("The sessions")

    def evening(self, which):
        self.go_home()
        self.look(f"The club, {which} evening")
        self.tap("Start tonight's session")
        self.look(f"The ticks, {which} evening")
        for name in (OWNERS_NAME, *MEMBERS):
            self.page.get_by_role("checkbox", name=name).check()
        self.tap("Draw round 1")
        expect(self.page.get_by_text("Round 1 is being played")).to_be_visible()
        expect(self.page.locator(".banner")).to_contain_text("Domino")
        self.taps[f"From the club's page to the tables, {which} evening"] = self._tapped

    def score_a_table(self):
        self._tapped = 0
        self.look("The tables")
        self.tap("Enter results")
        self.look("The desk")
        self.tap("Round 1, table 1")
        self.look("A scoresheet, empty")
        self.taps["From the tables to a scoresheet, by the desk"] = self._tapped
        for hands in (1, 2, 3):
            type_hand(self.page, *PIPS)
            expect_totals(self.page, *(hands * each for each in PIPS))
            if hands == 1:
                self.look("A scoresheet, after a hand")
        expect(self.page.get_by_text("The result is in.")).to_be_visible()
        self.look("A scoresheet, finished")

    def let_a_week_pass(self):
        site = Site(self.server)
        (tournament,) = site.call("GET", f"{CLUB}tournaments/")["results"]
        path = f"tournaments/{tournament['id']}/"
        while True:
            for match in site.call("GET", f"{path}matches/?status=ready")["results"]:
                site.report(match, totals=[40, 110, 60, 80])
            if site.call("GET", path)["status"] == "finished":
                break
            site.draw(path)
        session = f"sessions/{tournament['club_session']}/"
        tonight = date.fromisoformat(site.call("GET", session)["date"])
        site.call("PATCH", session, {"date": str(tonight - timedelta(days=7))})

    def make_a_tournament(self):
        self.go_home()
        self.look("The club, during play")
        self.tap("New tournament")
        self.look("New tournament")
        self.page.get_by_label("Name", exact=True).fill("Winter Cup")
        self.tap("Create the tournament")
        expect(self.page.get_by_role("heading", name="Winter Cup")).to_be_visible()
        self.taps["From the club's page to a tournament with only a name"] = self._tapped
        self.look("Its entries")
