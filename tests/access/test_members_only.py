"""Marks planted in a season's members-only evenings, looked for on every route."""

import re
from datetime import timedelta
from decimal import Decimal
from itertools import product
from string import Template

import pytest
from django.utils import timezone

from league.queries.access import SYSTEM
from league.queries.seasons import visibility
from league.services.entries import EntryDetails, add_entries
from league.services.players import PlayerDetails, add_players
from league.services.seasons import seasons
from league.services.seasons.play_offs import create_play_off
from league.services.sessions.planning import create_session
from tests.access.table import LINES
from tests.access.test_every_route import LINKS
from tests.support.factories import draw, new_tournament, ready_matches, report

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

NAMES = {"Mark-Winner", "Mark-Loser"}
TOTALS = {"155554", "77774"}
SEASON = {"Mark-Season", *NAMES, *TOTALS}
# Each evening's scores, which the season adds up.
EVENINGS = [(71113, 32221), (84441, 45553)]
SCORES = {str(score) for evening in EVENINGS for score in evening}
TEXTS = {f"Mark-{word}" for word in "Cup Alias Team Evening Inn Penalty Correction Bonus".split()}  # noqa: SIM905
MARKS = SEASON | SCORES | TEXTS
WORD = re.compile(r"[\w.]+")  # so that a figure is not found inside a time or a token


class Planted:
    """A public season that adds up scores, in the club that the table of routes is about."""

    def __init__(self, site):
        self.site, self.club = site, site.club.club
        people = [PlayerDetails(name) for name in sorted(NAMES, reverse=True)]
        self.players = add_players(self.club, people, by=SYSTEM)
        self.season = seasons.create_season(
            self.club, name="Mark-Season", settings={"points_by": "score"}, by=SYSTEM
        )
        self.evenings = [self._evening(week, scores) for week, scores in enumerate(EVENINGS)]
        for points in (5, -5):
            seasons.add_adjustment(
                self.season, self.players[0], points=Decimal(points), reason="Mark-Bonus", by=SYSTEM
            )

    def _evening(self, week, scores):
        date = timezone.now().date() - timedelta(weeks=1 - week)
        words = {"name": "Mark-Evening", "place": "Mark-Inn"}
        session = create_session(self.club, season=self.season, date=date, by=SYSTEM, **words)
        fields = {"name": "Mark-Cup", "visibility": "members", "club_session": session}
        cup = new_tournament(self.club, "round_robin", fields=fields)
        details = [
            EntryDetails([each.pk], name=f"Mark-Alias {each.pk}", team="Mark-Team")
            for each in self.players
        ]
        entries = add_entries(cup, details, by=SYSTEM)
        round_ = draw(cup)
        (match,) = ready_matches(cup)
        totals = [scores[entries[0].pk not in side.entry_ids] for side in match.playing_sides]
        report(match, totals=[1, 0])
        penalties = [{"side": 0, "points": x, "reason": "Mark-Penalty"} for x in (1, -1)]
        report(match, totals=totals, adjustments=penalties, reason="Mark-Correction")
        return {each._meta.model: each for each in (session, cup, round_, match, entries[0])}

    def paths(self):
        """Each read in the table as it stands, and aimed at each planted thing of its kind."""
        own = {type(self.season): self.season, type(self.players[0]): self.players[0]}
        found = set()
        for line, evening in product(LINES, self.evenings):
            if line.method == "GET" and not line.is_admin and not line.names & LINKS:
                kinds = {name: type(getattr(self.site.club, name, None)) for name in line.names}
                aims = own | evening
                aimed = {name: aims[kind].pk for name, kind in kinds.items() if kind in aims}
                path = Template(line.path).substitute(self.site.blanks | aimed)
                found |= {self.site.blanks.fill(line.path), path}
                if "/seasons/" in path:
                    after = f"after={next(iter(evening.values())).pk}"
                    found |= {path.split("?")[0], f"{path.split('?')[0]}?{after}"}
        return sorted(found | {f"/seasons/{self.season.pk}/table.json"})

    def marks_shown_to(self, role, *, query="", only=""):
        """Each mark that shows, with the first place where it does."""
        found = {}
        for path in self.paths():
            if only in path and not (query and path.startswith("/api/")):
                joint = "&" if "?" in path else "?"
                answer = self.site.send(role, "GET", f"{path}{joint}{query}")
                assert answer.status < 500, f"{path} ({answer})"
                words = set(WORD.findall(answer.text))
                shown = (x for x in MARKS if x in words or (not x.isdigit() and x in answer.text))
                found = dict.fromkeys(shown, path) | found
        return found


@pytest.fixture
def planted(site):
    return Planted(site)


def test_a_member_finds_every_mark(planted):
    assert set(planted.marks_shown_to("member")) == MARKS


@pytest.mark.parametrize(("role", "only"), [("anonymous", ""), ("rival", "/seasons/")])
def test_a_visitor_finds_only_the_seasons_names_and_totals(planted, role, only):
    planted.marks_shown_to("member", only="/seasons/")  # fills the caches

    found = planted.marks_shown_to(role, only=only)

    assert set(found) == SEASON, found


def test_an_organiser_who_looks_as_a_visitor_finds_the_same(planted):
    found = planted.marks_shown_to("organiser", query="as=visitor")

    assert set(found) == SEASON, found


def test_a_visitor_finds_nothing_once_the_season_is_for_members_too(planted):
    create_play_off(planted.season, top=2, by=SYSTEM)
    seasons.close_season(planted.season, by=SYSTEM)
    assert set(planted.marks_shown_to("anonymous", only="/hall-of-fame/")) >= {"Mark-Winner"}

    seasons.update_season(planted.season, is_public=False, by=SYSTEM)
    create_play_off(planted.season, top=2, by=SYSTEM)

    assert planted.marks_shown_to("anonymous") == {}


def test_the_search_notices_a_season_that_shows_its_evenings(planted, monkeypatch):
    monkeypatch.setattr(visibility, "are_all_public", lambda tournaments: True)

    assert set(planted.marks_shown_to("anonymous", only="/seasons/")) == SEASON | SCORES
