"""No page tells anyone what is hidden from them while a match runs.

Every page is read twice. In between, all that the reader can't see is dealt again and the
secret is replaced, so a page that gives any of it away, in whatever form, comes out different.
"""

import io
import re
import zipfile
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import urljoin, urlsplit

import pytest
from django.db import transaction
from django.test import Client
from django.urls import NoReverseMatch, get_resolver, reverse
from django.utils import timezone

from gameplugins.contract import Rng
from league.models import OnlineRound, PlayState, User
from league.queries.online import seat_of
from league.queries.online.game_rules import rules_of, state_of
from league.queries.online.views import seed_hash
from tests.league.web.online.pages import elements
from tests.league.web.online.tables import play_on, started
from tests.support.online import play_of
from tests.support.sweeps import sweep

NOT_SEARCHED = re.compile(r"^/(api|static|accounts|healthz)|^/admin/.*(add|logout)/$")
CSRF_TOKEN = re.compile(r"\b[a-zA-Z0-9]{64}\b(?=\")")
SIGNUP_KEY = re.compile(r'name="key" value="[\w-]+"')  # new on each empty form
FILE_DATE = re.compile(r"<dcterms:.*</dcterms:\w+>")


@pytest.fixture(autouse=True)
def _still_clock(monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    # Printed pages carry the time, from a template tag that reads the clock for itself.
    still = SimpleNamespace(now=lambda tz: now.astimezone(tz))
    monkeypatch.setattr("django.template.defaulttags.datetime", still)


@pytest.fixture
def readers(ann, boss):
    operator = Client()
    operator.user = User.objects.create_superuser("operator@example.org", "long enough")
    operator.force_login(operator.user)
    return {"other seat": ann, "spectator": Client(), "organiser": boss, "operator": operator}


def read(client, url):
    with transaction.atomic():
        response = client.get(url)
        body = response.getvalue()
        transaction.set_rollback(True)  # some downloads leave a line in the audit log
    if zipfile.is_zipfile(io.BytesIO(body)):
        archive = zipfile.ZipFile(io.BytesIO(body))
        body = b"".join(map(archive.read, archive.namelist()))
    return f"{response.status_code} {body.decode(errors='replace')}"


def named_pages(match):
    """Every named route that takes nothing, or this match, its tournament or its club."""
    for name in filter(lambda key: isinstance(key, str), get_resolver().reverse_dict):
        for args in ([], [match.pk], [match.tournament_id], [match.club.slug]):
            with suppress(NoReverseMatch):
                yield reverse(name, args=args)


def crawl(client, urls):
    """Follows links. Of those that differ only in their query, it takes one of each kind."""
    found, kinds, queue = {}, set(), list(urls)
    for url in queue:
        parts = urlsplit(url)
        kind = (parts.path, "" if parts.path.startswith("/admin/") else parts.query.split("=")[0])
        if kind in kinds or parts.scheme or NOT_SEARCHED.search(parts.path):
            continue
        kinds.add(kind)
        found[url] = read(client, url)
        queue += [urljoin(url, a["href"]) for a in elements(found[url], tag="a") if "href" in a]
    return found


def deal_again(match, seat):
    play = play_of(match)
    rules, state = rules_of(play.game), state_of(play)
    other = rules.dump(rules.resample_hidden(state, seat, Rng(b"another deal", "test")))
    assert other != play.state
    PlayState.objects.update(state=other, secret=play.secret[::-1])
    OnlineRound.objects.update(secret=play.secret[::-1])


def comparable(text, play):
    assert play.secret not in text
    text = text.replace(seed_hash(play), "").replace(f"{seed_hash(play)[:8]}.", "")
    return FILE_DATE.sub("", CSRF_TOKEN.sub("", SIGNUP_KEY.sub("", text)))


def leaks(client, match, pages, seat):
    """The addresses of the pages that change with what is hidden from this seat."""
    before = play_of(match)
    deal_again(match, seat)
    after = play_of(match)
    return [
        url
        for url, text in pages.items()
        if comparable(text, before) != comparable(read(client, url), after)
    ]


def seat(client, match):
    return seat_of(getattr(client, "user", None), match)


@pytest.mark.parametrize(
    "who", sweep(["other seat", "spectator", "organiser"], quick=lambda who: who == "other seat")
)
@pytest.mark.slow
def test_no_page_download_or_admin_screen_gives_anything_away(ann, bob, readers, who):
    match, client = started(ann, bob), readers[who]
    play_on(match, ann, bob, moves=3)

    pages = crawl(client, ["/admin/", *named_pages(match)])

    shown = [url for url, text in pages.items() if text.startswith("200")]
    assert len(shown) > 10
    if who == "organiser":
        assert reverse("admin:league_playstate_change", args=[play_of(match).pk]) in shown
    assert leaks(client, match, pages, seat(client, match)) == []


@pytest.mark.parametrize(
    "how",
    [
        {"game": "kerno", "options": {"secret_chips": True}},
        {"game": "fives-and-threes"},
        {"game": "roll-six-again-1"},
        {"game": "roll-six-again-2"},
        {"duplicate_deals": True},
    ],
    ids=lambda how: how.get("game", "duplicate"),
)
@pytest.mark.slow
def test_nor_do_the_pages_of_a_match_of_any_other_kind(ann, bob, readers, how):
    match = started(ann, bob, **how)
    play_on(match, ann, bob, moves=1)
    urls = [reverse(name, args=[match.pk]) for name in ("play", "replay", "match")]
    urls.append(reverse("admin:league_playstate_change", args=[play_of(match).pk]))

    for client in readers.values():
        pages = {url: read(client, url) for url in urls}

        assert leaks(client, match, pages, seat(client, match)) == []


def test_the_search_does_notice_a_hand_on_a_page(ann, bob):
    match = started(ann, bob)
    url = reverse("play", args=[match.pk])

    assert leaks(bob, match, {url: read(bob, url)}, seat(ann, match)) == [url]
