"""Marks planted in a season's members-only evenings, looked for on every route."""

import re
from datetime import timedelta
from decimal import Decimal
from itertools import product
from string import Template

import pytest
from django.urls import get_resolver, resolve
from django.utils import timezone

from league.models import ClubSession, Tournament
from league.queries.access import SYSTEM
from league.queries.seasons import visibility
from league.services.entries import EntryDetails, add_entries
from league.services.players import PlayerDetails, add_players
from league.services.seasons import seasons
from league.services.seasons.play_offs import create_play_off
from league.services.sessions.planning import create_session
from tests.access.table import LINES
from tests.access.test_every_route import all_routes
from tests.support.factories import draw, new_tournament, ready_matches, report
from tests.support.history import catch_up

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
CSRF_TOKEN = re.compile(r"\b[a-zA-Z0-9]{64}\b")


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

    def requests(self):
        """Each line of the table as it stands, and aimed at each planted thing of its kind."""
        own = {type(self.season): self.season, type(self.players[0]): self.players[0]}
        # A calendar's address stands for a member, so a visitor has none that works.
        blanks = self.site.blanks | {"calendar_key": self.site.blanks["calendar_key"][:-3]}
        found = {("GET", f"/seasons/{self.season.pk}/table.json", "")}
        for line, evening in product(LINES, self.evenings):
            kinds = {name: type(getattr(self.site.club, name, None)) for name in line.names}
            aims = own | evening
            aimed = blanks | {name: aims[kind].pk for name, kind in kinds.items() if kind in aims}
            path, body = (Template(each).substitute(aimed) for each in (line.path, line.body))
            found.add((line.method, path, body))
            if line.method == "GET":
                bare = path.split("?")[0]
                found |= {("GET", x, "") for x in (bare, Template(line.path).substitute(blanks))}
                if "/seasons/" in path:
                    found.add(("GET", f"{bare}?after={evening[ClubSession].pk}", ""))
        return sorted(found)

    def reads(self, only=""):
        """The quicker part: no writes and no admin."""
        reads = [each for each in self.requests() if each[0] == "GET" and only in each[1]]
        return [each for each in reads if not each[1].startswith("/admin/")]

    def marks_shown_to(self, role, requests):
        """Each mark that shows, with the first place where it does."""
        found = {}
        for method, path, body in requests:
            answer = self.site.send(role, method, path, body)
            assert answer.status < 500, f"{path} ({answer})"
            words = set(WORD.findall(answer.text))
            shown = (x for x in MARKS if x in words or (not x.isdigit() and x in answer.text))
            found = dict.fromkeys(shown, path) | found
        return found


@pytest.fixture
def planted(site):
    return Planted(site)


def test_the_search_goes_to_every_route(planted):
    searched = {resolve(path.split("?")[0]).route for _method, path, _body in planted.requests()}

    assert searched == set(all_routes(get_resolver().url_patterns))


def test_a_member_finds_every_mark(planted):
    assert set(planted.marks_shown_to("member", planted.reads("/api/"))) == MARKS


@pytest.mark.parametrize("role", ["anonymous", "rival"])
def test_a_visitor_finds_only_the_seasons_names_and_totals(planted, role):
    planted.marks_shown_to("member", planted.reads("/seasons/"))  # fills the caches

    found = planted.marks_shown_to(role, planted.requests())

    assert set(found) == SEASON, found


def test_an_organiser_who_looks_as_a_visitor_finds_the_same(planted):
    pages = [
        (method, f"{path}{'&' if '?' in path else '?'}as=visitor", body)
        for method, path, body in planted.reads()
        if not path.startswith("/api/")
    ]

    found = planted.marks_shown_to("organiser", pages)

    assert set(found) == SEASON, found


def test_a_visitor_finds_nothing_once_the_season_is_for_members_too(planted):
    create_play_off(planted.season, top=2, by=SYSTEM)
    seasons.close_season(planted.season, by=SYSTEM)
    assert "Mark-Winner" in planted.marks_shown_to("anonymous", planted.reads("/hall-of-fame/"))

    seasons.update_season(planted.season, is_public=False, by=SYSTEM)
    create_play_off(planted.season, top=2, by=SYSTEM)

    assert planted.marks_shown_to("anonymous", planted.requests()) == {}


def test_the_search_notices_a_season_that_shows_its_evenings(planted, monkeypatch):
    monkeypatch.setattr(visibility, "are_all_public", lambda tournaments: True)

    assert set(planted.marks_shown_to("anonymous", planted.reads("/seasons/"))) == SEASON | SCORES


def test_the_search_notices_a_tournament_that_is_public(planted):
    Tournament.objects.filter(name="Mark-Cup").update(visibility="public")

    found = planted.marks_shown_to("anonymous", planted.reads())

    assert set(found) == SEASON | SCORES | {"Mark-Cup", "Mark-Alias", "Mark-Team"}, found


def test_ratings_and_records_do_not_give_an_evening_away(site):
    """No mark would show in a rating, so this compares whole answers."""
    club = site.club
    about_people = re.compile(r"players/\$ann/|ratings|hall-of-fame|winners|clubs/\$slug/(\?|$)")
    lines = [x for x in LINES if x.verb == "GET" and not x.is_admin and about_people.search(x.path)]

    def answers(role):
        texts = {line: site.follow(line, role).content.decode() for line in lines}
        return {line: CSRF_TOKEN.sub("", text) for line, text in texts.items()}

    def differences(role):
        return {line.path for line, text in answers(role).items() if text != before[role][line]}

    before = {role: answers(role) for role in ("anonymous", "member")}
    session = create_session(club.club, season=club.private_season, date=club.night.date, by=SYSTEM)
    cup = new_tournament(club.club, "round_robin", fields={"club_session": session})
    add_entries(cup, [EntryDetails([each.pk]) for each in (club.ann, club.bob)], by=SYSTEM)
    report(draw(cup).matches.get(), totals=[0, 9])
    catch_up()

    assert differences("anonymous") == set()
    assert any("ratings" in path for path in differences("member"))
