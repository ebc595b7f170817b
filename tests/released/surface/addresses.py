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
)
PAGES_WITH_QR_CODES = ("print/slips/", "print/seating/", "screen/", "hall/")


def addresses(club):
    things = {"cup": club.tournament, "session": club.session}
    things |= {"season": club.season, "friendly": club.friendly}
    ids = {name: thing["id"] for name, thing in things.items()}
    opening = [x for x in KEPT if club.browser.get(x.format(**ids), follow=True).status_code == 200]
    with override_settings(PUBLIC_URL="http://localhost"):
        handed_out = {name: _followed(links) for name, links in _handed_out(club).items()}
    return {"addresses": Facts(opening)} | handed_out


def _handed_out(club):
    hall = html.unescape(club.browser.get(f"/{club.cup}hall/").text)
    codes = club.call("GET", f"matches/{club.playing['id']}/codes/")["results"]
    reset = printed_by("reset_password", OWNER)
    return {
        "address of a table code": [each["path"] for each in codes],
        "address of a pass": [club.call("POST", f"{club.cup}passes/", {})["path"]],
        "address of an invitation": [club.invitation["url"]],
        "address of a calendar": [club.call("GET", f"{CLUB}calendar/")["url"]],
        "address of an embed": re.findall(r'<iframe src="([^"]+)"', hall),
        "address of a password reset": re.findall(r"http\S+", reset),
        **{f"QR codes on {page}": _qr_codes(club, page) for page in PAGES_WITH_QR_CODES},
    }


def _qr_codes(club, page):
    with patch("segno.encoder.encode", wraps=segno.encoder.encode) as encode:
        club.browser.get(f"/{club.cup}{page}")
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
