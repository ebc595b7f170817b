"""A scoresheet's page, used as a browser without JavaScript would use it."""

import re
from html import unescape

from django.test import Client
from django.utils.html import strip_tags

from league.queries.matches import fresh_match
from league.queries.results.table_codes import code_of
from tests.support.factories import draw, new_tournament, ready_matches


def first_match(club, game="domino", entries=2, format="swiss", options=(), **settings):
    fields = {"options": dict(options), **settings.pop("fields", {})}
    tournament = new_tournament(club, format, entries, game=game, fields=fields, **settings)
    draw(tournament)
    return ready_matches(tournament)[0]


def code_at(match, side):
    return code_of(fresh_match(match.pk).sides.all()[side])


def words(response):
    return " ".join(unescape(strip_tags(response.text)).split())


class Sheet:
    """Sends back the hidden fields of the page that it saw last."""

    def __init__(self, path, user=None, client=None):
        self.path, self.client = path, client or Client()
        if user:
            self.client.force_login(user)
        self.look()

    def look(self, query=""):
        self.page = self.client.get(self.path + query)
        return self

    @property
    def words(self):
        return words(self.page)

    def value(self, name):
        found = re.search(rf'<input [^>]*name="{re.escape(name)}" value="([^"]*)"', self.page.text)
        return found and unescape(found[1])

    def send(self, do, **fields):
        hidden = {name: self.value(name) for name in ("version", "position", "lineup", "sheet")}
        given = {name.replace("__", "-"): value for name, value in fields.items()}
        data = {name: value for name, value in hidden.items() if value} | given | {"do": do}
        self.page = self.client.post(self.path, data, follow=True)
        return self

    def press(self, label, nth=0):
        """Sends the hidden fields of the form that has this button, and the button's own."""
        pattern = rf"<form(?:(?!</form>).)*?<button([^>]*)>{re.escape(label)}</button>"
        form = list(re.finditer(pattern, self.page.text, re.DOTALL))[nth]
        tags = [*re.findall(r'<input type="hidden"[^>]*>', form[0]), form[1]]
        named = (re.search(r'name="([^"]*)" value="([^"]*)"', tag) for tag in tags)
        data = {each[1]: unescape(each[2]) for each in named if each}
        self.page = self.client.post(self.path, data, follow=True)
        return self

    def hand(self, *figures, do="add", name="pips", **more):
        return self.send(
            do, **{f"hand-{name}.{at}": each for at, each in enumerate(figures)}, **more
        )

    def totals(self, *figures, **more):
        return self.send("totals", **{f"totals-{at}": f for at, f in enumerate(figures)}, **more)


def sheet_of(match, user=None):
    return Sheet(match.get_absolute_url(), user)


def slip_of(match, side):
    return Sheet(code_at(match, side).path)


def state_of(match):
    match = fresh_match(match.pk)
    return match.status, [side.total for side in match.sides.all()]
