"""Browsers that follow a tournament, against the ASGI application and its threads."""

import asyncio
import re
from collections import Counter

import httpx
import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.wsgi import get_wsgi_application
from django.test import Client
from django.test.signals import template_rendered

from league.live import renderings
from league.live.pages import SharedPages
from league.models import Membership, Role, User
from league.queries.access import SYSTEM
from league.server.threads import DjangoThreads
from league.services.tournaments import update_tournament
from tests.support.factories import draw, member_of, new_tournament, ready_matches, report
from tests.support.sweeps import sweep

pytestmark = pytest.mark.django_db(transaction=True)

LIVE = {"X-Live": "1"}


class Hall:
    def __init__(self, runner, tournament):
        self.tournament, self._runner = tournament, runner
        transport = httpx.ASGITransport(SharedPages(DjangoThreads(get_wsgi_application())))
        self._client = httpx.AsyncClient(transport=transport, base_url="http://localhost")

    def phone(self, user=None, *, player=None, **headers):
        """Its request headers."""
        client = Client()
        if user:
            client.force_login(user)
        if player:
            chosen = self.tournament.club.players.get(name=player)
            client.post(f"{self.tournament.get_absolute_url()}where/", {"player": chosen.pk})
        cookies = (f"{name}={cookie.coded_value}" for name, cookie in client.cookies.items())
        return {"Cookie": "; ".join(cookies), **headers}

    def fetch_all(self, page, phones, headers=LIVE):
        path = f"{self.tournament.get_absolute_url()}{page}"

        async def at_once():
            fetches = (self._client.get(path, headers=each | headers) for each in phones)
            return await asyncio.gather(*fetches)

        return self._runner.run(at_once())

    def fetch(self, page, phone, headers=LIVE):
        return self.fetch_all(page, [phone], headers)[0]


@pytest.fixture
def hall(club, monkeypatch):
    monkeypatch.setattr(renderings, "FRESH_SECONDS", 600)  # however slow the machine
    tournament = new_tournament(club, "round_robin", 4, game="domino")
    draw(tournament)
    with asyncio.Runner() as runner:
        yield Hall(runner, tournament)


@pytest.fixture
def rendered():
    counts = Counter()

    def count(template, **signal):
        counts[template.name] += 1

    template_rendered.connect(count)
    yield counts
    template_rendered.disconnect(count)


def words(response, region):
    html = response.text[response.text.index(f'id="{region}"') :].partition(">")[2]
    return " ".join(re.sub(r"<[^>]*>", " ", html.partition("</main>")[0]).split())


def test_a_page_is_rendered_once_for_each_version_and_language(hall, member, rendered):
    phones = [hall.phone(), hall.phone(member), hall.phone(player="P1")]
    phones.append(hall.phone(**{"Accept-Language": "nl"}))
    before = hall.fetch_all("", phones)
    unchanged = hall.fetch("", phones[1], LIVE | {"If-None-Match": before[1].headers["ETag"]})
    assert (unchanged.status_code, rendered["league/tournaments/overview.html"]) == (304, 2)

    report(ready_matches(hall.tournament)[0], totals=[20, 100])
    *english, dutch = hall.fetch_all("", phones)

    assert rendered["league/tournaments/overview.html"] == 4
    assert len({each.text for each in english}) == 1
    assert "Results in: 1 of 2." in english[0].text
    assert "Ronde 1" in dutch.text
    assert not any(word in english[0].text for word in ("csrfmiddlewaretoken", "My matches"))


def test_each_player_gets_their_own_seat_as_the_whole_page_shows_it(hall, member):
    hall.tournament.club.players.filter(name="P3").update(user=member)
    phones = [hall.phone(player="P1"), hall.phone(player="P4"), hall.phone(member)]
    hall.fetch_all("where/", phones)

    report(ready_matches(hall.tournament)[0], totals=[20, 100])
    live = [words(each, "whereabouts") for each in hall.fetch_all("where/", phones)]

    assert live[0].endswith("Your rank 1 of 4 Played so far Round 1 P4 20 : 100")
    assert live[1].endswith("Played so far Round 1 P1 100 : 20")
    assert live[2].startswith("Round 1 Table 2 Against P2 See the scoresheet")
    for text, whole in zip(live, hall.fetch_all("where/", phones, {}), strict=True):
        assert words(whole, "whereabouts").startswith(text)


def test_a_fetch_gets_at_least_the_version_that_it_names(hall):
    phone = hall.phone()
    hall.fetch("", phone)
    hall.tournament.refresh_from_db()
    heard = hall.tournament.version
    report(ready_matches(hall.tournament)[0], totals=[20, 100])

    pages = [hall.fetch("", phone, LIVE | {"X-Live-Version": str(n)}) for n in (heard, heard + 1)]

    assert [re.search(r"Results in: (\d)", each.text)[1] for each in pages] == ["0", "1"]


def test_an_official_keeps_their_buttons_and_nobody_else_gets_them(hall, organiser, member):
    phones = [hall.phone(organiser), hall.phone(member)]

    for _fetch in range(2):
        pages = hall.fetch_all("", phones)
        assert ["Enter results" in each.text for each in pages] == [True, False]

    Membership.objects.filter(user=member).update(role=Role.SCORER)
    hall.fetch("", phones[1], {})
    assert "Enter results" in hall.fetch("", phones[1]).text


LOSSES = {
    "left the club": lambda user: Membership.objects.filter(user=user).delete(),
    "signed out": lambda user: Session.objects.latest("expire_date").delete(),
    "new password": lambda user: User.objects.filter(pk=user.pk).update(password="other"),
    "switched off": lambda user: User.objects.filter(pk=user.pk).update(is_active=False),
}


@pytest.mark.parametrize("loss", sweep(list(LOSSES)))
def test_a_members_only_page_reaches_only_those_who_are_members_now(hall, member, loss):
    leaver = member_of(hall.tournament.club, Role.MEMBER)
    phones = [hall.phone(), hall.phone(member), hall.phone(leaver)]
    assert settings.SESSION_COOKIE_NAME in phones[2]["Cookie"]

    def answers():
        hall.tournament.refresh_from_db()
        pages = hall.fetch_all("", phones, LIVE | {"X-Live-Version": str(hall.tournament.version)})
        return [(each.status_code, "P1" in each.text) for each in pages]

    assert answers() == [(200, True)] * 3
    update_tournament(hall.tournament, visibility="members", by=SYSTEM)
    assert answers() == [(404, False), (200, True), (200, True)]
    assert "ETag" in hall.fetch("", phones[1]).headers

    LOSSES[loss](leaver)

    assert answers() == [(404, False), (200, True), (404, False)]


@pytest.mark.parametrize(
    "page", sweep(["standings/?stage=1&fbclid=x", "stages/1/cross-table/", "entries/", "embed/"])
)
def test_a_shared_page_says_what_the_whole_page_does(hall, member, page):
    phone = hall.phone(member)
    hall.fetch(page, phone)
    report(ready_matches(hall.tournament)[0], totals=[20, 100])

    live, whole = hall.fetch(page, phone), hall.fetch(page, phone, {})

    region = re.search(r'id="([\w-]+)"[^>]* data-live', whole.text)[1]
    assert ("ETag" in live.headers, words(live, region)) == (True, words(whole, region))


@pytest.mark.slow
def test_a_bracket_is_shared_unless_it_shows_a_chosen_path(hall, member):
    hall.tournament = knockout = new_tournament(hall.tournament.club, "single_elimination", 4)
    draw(knockout)
    knockout.club.players.filter(pk=knockout.entries.first().members.get().player_id).update(
        user=member
    )
    queries = ("", f"?entry={knockout.entries.first().pk}")

    pages = [hall.fetch(f"stages/1/bracket/{query}", hall.phone(member)) for query in queries]

    assert [(each.status_code, "ETag" in each.headers) for each in pages] == [
        (200, True),
        (200, False),
    ]
