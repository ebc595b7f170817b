"""Every kind of page on a small phone, by day and by night, on one demo site."""

import json
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.urls import Resolver404, URLResolver, resolve
from playwright.sync_api import expect

from league.web import urls
from tests.browser.fit import LANGUAGES, PHONE, SMALL_PHONE, Ruler
from tests.browser.pages import NOT_PAGES, PAGES, Visit

pytestmark = pytest.mark.slow

PREPARE = "from tests.browser.demo_site import prepare; prepare()"
TURNS = "from tests.browser.turns import prepare; prepare()"
WITH_TESTS = {"PYTHONPATH": str(Path(__file__).parents[2])}
WCAG_AA = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# Only colours differ in the dark.
COLOURS = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
AXE = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""
WATCH_POLICY = """addEventListener("securitypolicyviolation", (event) =>
  console.error(`policy: ${event.violatedDirective} at ${event.sourceFile}:${event.lineNumber}`))"""
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("body *")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1)
  .filter((box) => !box.parentElement || /auto|scroll/.test(getComputedStyle(box).overflowX))
  .filter((box) => !box.parentElement || !box.matches("textarea, :has(table, svg)"))
  .map((box) => `sideways: ${box.localName} ${box.className}`)"""


class Inspector:
    """One person's browser, which notes whatever goes wrong in it."""

    def __init__(self, context, address):
        self.page, self.address, self.faults = context.new_page(), address, []
        self.ruler, self.response = Ruler(self.page), None
        context.add_init_script(WATCH_POLICY)
        context.add_init_script(AXE_SCRIPT)
        context.on("weberror", lambda event: self.faults.append(f"script: {event.error}"))
        context.on("console", self._heard)
        context.on("request", self._asked)
        context.on("response", self._answered)

    def _heard(self, message):
        if message.text.startswith("policy:"):
            self.faults.append(message.text)

    def _asked(self, request):
        if not request.url.startswith((f"{self.address}/", "data:")):
            self.faults.append(f"another host: {request.url}")

    def _answered(self, response):
        if response.request.is_navigation_request():
            self.response = response
        if response.status >= 400 and not response.request.is_navigation_request():
            self.faults.append(f"missing: {response.url}")

    def open(self, visit, blanks):
        self.faults.clear()
        self.page.emulate_media(color_scheme="light")
        response = self.page.goto(self.address + visit.path.format(**blanks))
        assert response.status == visit.status
        assert "login" in visit.path or "login" not in self.page.url
        self.page.locator(visit.ready).first.wait_for(state="attached")
        self._unfold()
        if visit.typed:
            self.page.get_by_label(visit.typed[0]).fill(visit.typed[1])
        if visit.press:
            with self.page.expect_navigation():
                self.page.get_by_role("button", name=visit.press).click()
            self._unfold()

    def _unfold(self):
        self.page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")

    def inspect(self):
        # Until a form's end, its pinned button covers a row, which axe takes for a small target.
        self.page.evaluate("document.querySelector('.pinned') && scrollTo(0, 1e6)")
        found = self.page.evaluate(SIDEWAYS) + self.page.evaluate(AXE, WCAG_AA)
        self.page.emulate_media(color_scheme="dark")
        found += [f"in the dark, {fault}" for fault in self.page.evaluate(AXE, COLOURS)]
        return found + self.faults

    def measure(self, visit):
        """Comes last, since it leaves a translated page in place of the one that was opened."""
        renderings = {"en": None}
        for language in LANGUAGES[1:] if visit.ready == "body" else ():
            request = self.response.request
            headers = request.headers | {"accept-language": language}
            renderings[language] = self.page.request.fetch(request, headers=headers).text()
            assert f'lang="{language}"' in renderings[language][:200]
        return self.ruler.faults(renderings)


@pytest.fixture(scope="module")
def site(new_module_server):
    server = new_module_server(env=WITH_TESTS)
    server.demo = json.loads(server.run("shell", "-v0", "-c", PREPARE).stdout)
    return server.start()


@pytest.fixture(scope="module")
def inspectors(browser, site):
    def inspector(session):
        context = browser.new_context(viewport=PHONE, locale="en-GB", reduced_motion="reduce")
        if session:
            context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        return Inspector(context, site.url)

    return {who: inspector(key) for who, key in {"visitor": "", **site.demo["sessions"]}.items()}


@pytest.mark.parametrize("visit", PAGES, ids=str)
def test_a_page_is_accessible_fits_a_phone_and_keeps_to_its_own_host(site, inspectors, visit):
    inspector = inspectors[visit.who]
    inspector.open(visit, site.demo["blanks"])

    assert inspector.inspect() == []
    assert inspector.page.locator(".primary:visible").count() <= 1
    assert inspector.measure(visit) == []


def test_a_wide_score_leaves_the_name_beside_it_whole(site, inspectors):
    inspector = inspectors["member"]
    inspector.open(Visit("member", "/matches/{over}/play/"), site.demo["blanks"])
    scores = inspector.page.locator(".figures .large")
    expect(scores).to_have_count(2)

    scores.evaluate_all("(all) => all.forEach((score) => (score.textContent = '127'))")

    assert inspector.ruler.faults({"en": None}) == []


def test_each_kind_of_turn_fits_a_phone_with_its_controls_in_sight(new_server, new_page):
    server = new_server(env=WITH_TESTS)
    games = json.loads(server.run("shell", "-v0", "-c", TURNS).stdout)
    server.start()
    # The pages were kept as the games went by, so their scripts have nothing to follow.
    page = new_page(java_script_enabled=False)
    ruler, found = Ruler(page), []
    for game, turns in games.items():
        first = next(iter(turns.values()))["en"]
        page.route("**/turn/", lambda route, _, html=first: route.fulfill(body=html))
        page.goto(f"{server.url}/turn/")
        for kind, renderings in turns.items():
            faults = ruler.faults(renderings) + ruler.controls_out_of_sight(renderings)
            found += [f"{game}, {kind}: {fault}" for fault in faults]

    assert games.keys() >= {"domino", "kerno", "roll-six-again-1", "roll-six-again-2"}
    assert {"steal", "pay", "keep"} <= set(re.findall(r"\w+", " ".join(games["kerno"])))
    assert not found, "\n".join(found)


def test_the_set_up_page_of_a_new_site_is_as_good(new_server, new_page):
    server = new_server().start()
    inspector = Inspector(new_page(viewport=PHONE).context, server.url)
    visit = Visit("visitor", urlsplit(server.setup_link).path)
    inspector.open(visit, {})

    assert inspector.inspect() == []
    assert inspector.measure(visit) == []


def as_owner(site, page):
    cookie = {"name": "sessionid", "value": site.demo["sessions"]["owner"], "url": site.url}
    page.context.add_cookies([cookie])
    return lambda path: page.goto(site.url + path.format(**site.demo["blanks"]))


@pytest.mark.parametrize("locale", ["en-GB", "es-ES", "nl-NL"])
def test_the_tabs_keep_to_one_row(site, new_page, locale):
    page = new_page(viewport=PHONE, locale=locale)
    go_to = as_owner(site, page)
    for path in ("/clubs/{club}/", "/tournaments/{cup}/"):
        go_to(path)
        tabs = page.locator(".tabs a:not(.settings)").all()
        assert len({tab.bounding_box()["y"] for tab in tabs}) == 1


def test_a_live_page_says_when_the_connection_is_lost_and_no_longer(site, phone):
    as_owner(site, phone)("/tournaments/{cup}/standings/")
    sign = phone.get_by_text("No connection.")
    for is_offline in (True, False):
        phone.context.set_offline(is_offline)
        phone.evaluate("document.dispatchEvent(new Event('clubnight:refresh'))")
        expect(sign).to_be_visible(visible=is_offline)


def test_with_large_text_a_refusal_and_a_lost_connection_are_in_view(site, new_page):
    page = new_page()
    go_to = as_owner(site, page)
    with Ruler(page).screen(SMALL_PHONE, text=200):
        go_to("/matches/{four_sides}/")
        for box in page.locator("#hand input.figure").all():
            box.fill("160")
        page.get_by_role("button", name="Add the hand").click()
        expect(page.locator("[data-part] [role=alert], .errorlist").first).to_be_in_viewport()

        page.context.set_offline(True)
        page.locator("#hand .primary").click()
        expect(page.locator("#offline")).to_be_visible()
        page.evaluate("scrollTo(0, 1e6)")
        assert page.evaluate("document.elementFromPoint(160, 10).id") == "offline"

        page.context.set_offline(False)
        page.on("dialog", lambda dialog: dialog.accept())
        go_to("/accounts/password/change/")
        for box in page.locator("input[type=password]").all():
            box.fill("not the password")
        page.locator("main .primary").click()
        expect(page.locator(".errorlist").first).to_be_in_viewport()


def test_long_work_says_that_it_is_going_on(site, phone):
    phone.clock.install()
    as_owner(site, phone)("/tournaments/{unstarted}/")
    # After an answer without content the browser stays on the page, as it does while it waits.
    phone.route("**/draw/", lambda route: route.fulfill(status=204))
    phone.get_by_role("button", name="Draw round 1").click()
    phone.clock.fast_forward(4000)

    expect(phone.get_by_text("Still working on it.")).to_be_visible()


def test_no_name_runs_into_its_score_in_a_bracket(site, page):
    as_owner(site, page)("/tournaments/{knockout}/stages/1/bracket/")
    side = page.locator(".bracket .side", has_text="Wilhelmina Oosterman").first
    name, score = (each.bounding_box() for each in side.locator("text").all())

    assert side.locator("text").last.text_content() == "1250"
    assert name["x"] + name["width"] < score["x"]


def test_the_api_reference_can_try_a_call_under_the_policy(site, inspectors):
    inspector = inspectors["visitor"]
    inspector.open(Visit("visitor", "/api/v1/", ready=".opblock-tag"), {})
    inspector.page.locator(".opblock-tag[data-tag=games]").click()
    inspector.page.locator(".opblock-summary-control").first.click()
    for button in ("Try it out", "Execute"):
        inspector.page.get_by_role("button", name=button).click()

    expect(inspector.page.locator(".live-responses-table")).to_contain_text("round_robin")
    assert inspector.faults == []


def test_each_kind_of_fault_is_noticed(site, browser):
    spoilt = """<p>Fine <img src="http://localhost:%d/static/league/icon.svg"></p><script>1</script>
      <pre>%s</pre><script src="/broken.js"></script>"""
    with browser.new_context(viewport=PHONE) as context:
        inspector = Inspector(context, site.url)
        # Only the other host is let through the policy, so that it is really asked.
        headers = {"Content-Type": "text/html", "Content-Security-Policy": "script-src 'self'"}
        body = spoilt % (site.port, "wide " * 99)
        context.route("**/spoilt/", lambda route: route.fulfill(headers=headers, body=body))
        context.route("**/broken.js", lambda route: route.fulfill(body="nothing()"))
        inspector.open(Visit("visitor", "/spoilt/"), {})

        kinds = {fault.partition(":")[0] for fault in inspector.inspect()}

    assert kinds >= {"image-alt", "sideways", "another host", "script", "policy"}


def test_each_way_of_not_fitting_is_noticed(page):
    def faults(html):
        found = Ruler(page).faults({"en": f'<body style="overflow-wrap: anywhere">{html}'})
        return [(fault.partition(":")[0], fault[-5:-1]) for fault in found]

    assert faults(f"<p>van den Broek-Vanderhoeven {'w' * 40}") == []
    assert faults('<p style="width: 150px">Vanderhoeven') == [("broken", "200%")]
    assert faults('<pre style="width: 150px">Vanderhoeven') == [("outside its box", "200%")]
    assert faults('<hr style="width: 12rem">') == [("sideways", "200%")]
    low = '<form id="board"><button style="margin-top: 710px">Pass</button></form>'
    assert len(Ruler(page).controls_out_of_sight({"en": low})) == 1


def test_each_route_is_visited_or_known_to_be_no_page(site):
    paths = (urlsplit(visit.path.format(**site.demo["blanks"])).path for visit in PAGES)
    visited = {*map(route_of, paths), *(visit.lands_on for visit in PAGES), "setup"}

    assert set(route_names(urls.urlpatterns)) - visited == NOT_PAGES


def route_of(path):
    try:
        return resolve(path).url_name
    except Resolver404:
        return None


def route_names(patterns):
    for each in patterns:
        yield from route_names(each.url_patterns) if isinstance(each, URLResolver) else [each.name]
