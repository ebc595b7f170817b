"""Addresses that leave the site: on paper, in QR codes, in mail, calendars and other sites."""

import html
import re
from unittest.mock import patch
from urllib.parse import urlsplit

import segno.encoder
from django.test import Client, override_settings

from tests.released.surface.facts import Facts
from tests.released.surface.sample_club import printed_by
from tests.support.server import OWNER
from tests.support.site import CLUB

# Those that people keep as bookmarks, or that a mail or a calendar links to.
KEPT = (
    "/healthz",
    "/t/",
    "/my-matches/",
    "/clubs/double-six/",
    "/tournaments/{cup}/",
    "/tournaments/{cup}/standings/",
    "/tournaments/{cup}/screen/",
    "/tournaments/{cup}/where/",
    "/tournaments/{cup}/embed/?lang=nl",
    "/sessions/{session}/",
    "/seasons/{season}/",
    "/seasons/{season}/table.csv",
    "/export/standings/{cup}.csv",
    "/export/results/{cup}.csv",
    "/export/players/double-six.csv",
    "/matches/{friendly}/play/",
    "/tournaments/{cup}/rules/",
    "/tournaments/{open}/about/",
    "/tournaments/{open}/sign-up/",
    "/tournaments/{open}/calendar.ics",
    "/seasons/{season}/screen/",
    "/seasons/{season}/embed/",
    "/leagues/{league}/",
    "/leagues/{league}/fixtures/",
    "/fixtures/{fixture}/",
    "/teams/{team}/",
    "/teams/{team}/calendar.ics",
)
PAGES_WITH_QR_CODES = ("print/slips/", "print/seating/", "screen/", "hall/")


def addresses(club):
    things = {"cup": club.tournament, "session": club.session}
    things |= {"season": club.season, "friendly": club.friendly}
    things |= {"open": club.open, "league": club.league, "fixture": club.fixture}
    ids = {name: thing["id"] for name, thing in things.items()} | {"team": club.teams[0]}
    opening = [x for x in KEPT if club.browser.get(x.format(**ids), follow=True).status_code == 200]
    with override_settings(PUBLIC_URL="http://localhost"):
        handed_out = {name: _followed(links) for name, links in _handed_out(club).items()}
    return {"addresses": Facts(opening)} | handed_out


def _handed_out(club):
    hall = html.unescape(club.browser.get(f"/{club.cup}hall/").text)
    codes = club.call("GET", f"matches/{club.playing['id']}/codes/")["results"]
    reset = printed_by("reset_password", OWNER)
    event = f"tournaments/{club.open['id']}/"
    captain_link = club.call("GET", f"teams/{club.teams[0]}/captain-link/")
    return {
        "address of a table code": [each["path"] for each in codes],
        "address of a pass": [club.call("POST", f"{club.cup}passes/", {})["path"]],
        "address of an invitation": [club.invitation["url"]],
        "address of a calendar": [club.call("GET", f"{CLUB}calendar/")["url"]],
        "address of an embed": re.findall(r'<iframe src="([^"]+)"', hall),
        "address of a password reset": re.findall(r"http\S+", reset),
        "address for a captain": [captain_link["path"]],
        "address of a sign-up": [f"/signups/{club.signup['token']}/"],
        "address of a door's sign": [club.call("GET", f"{event}door/sign/")["path"]],
        "QR codes on a poster": _qr_codes(club, f"{event}poster/"),
        **{f"QR codes on {x}": _qr_codes(club, f"{club.cup}{x}") for x in PAGES_WITH_QR_CODES},
    }


def _qr_codes(club, page):
    with patch("segno.encoder.encode", wraps=segno.encoder.encode) as encode:
        club.browser.get(f"/{page}")
    return [call.args[0] for call in encode.call_args_list]


def _followed(links):
    """Each link's shape, and whether it opens for someone who is not signed in."""
    offers = []
    for path in (urlsplit(link).path for link in links):
        shape = "/".join(map(_shape, path.split("/")))
        opens = Client(SERVER_NAME="localhost").get(path, follow=True).status_code == 200
        offers += [shape, f"{shape} opens"] if opens else [shape]
    return Facts(offers)


def _shape(step):
    """Words stay, and ids and secrets become a star."""
    name, extension = re.fullmatch(r"(.*?)(\.[a-z]{3})?", step).groups("")
    return step if re.fullmatch(r"[a-z-]{0,20}", name) else f"*{extension}"
