"""A small club in this process, made through the commands and the API alone."""

import json
import os
from io import BytesIO, StringIO
from unittest.mock import patch
from zipfile import ZipFile

from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.test import Client

from tests.support.server import OWNER, PASSWORD
from tests.support.site import CLUB


def printed_by(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


class SampleClub:
    """Its tournament has a table that has played and one that is playing.

    Each thing is made with as few fields as it takes, so that it shows the defaults.
    """

    def __init__(self):
        with patch.dict(os.environ, CLUBNIGHT_OWNER_PASSWORD=PASSWORD):
            printed_by("init", "--club", "Double Six", "--owner", OWNER)
        self.token = printed_by("token", OWNER).strip()
        self.browser = Client(SERVER_NAME="localhost")
        self.browser.force_login(get_user_model().objects.get(email=OWNER))
        self.call("PUT", "site/", {"allow_phones": True})

        names = [{"name": name} for name in ("Ann", "Bob", "Cy", "Di")]
        self.players = self.call("POST", f"{CLUB}players/", names)
        self.season = self.call("POST", f"{CLUB}seasons/", {"name": "Winter"})
        self.session = self.call("POST", f"{CLUB}sessions/", {"date": "2020-01-06"})
        self.call("PATCH", f"sessions/{self.session['id']}/", {"season": self.season["id"]})
        self._start_a_tournament()
        self.friendly = self.call("POST", f"{CLUB}friendlies/", {"game": "domino"})
        self.invitation = self.call("POST", f"{CLUB}invitations/", {})
        self._start_a_league()
        self._announce_an_open()
        self.game = self.call("POST", f"{CLUB}games/", {"name": "Klaverjassen"})

    def _start_a_tournament(self):
        stage = {"format": "swiss", "settings": {"tiebreaks": ["buchholz"]}}
        cup = {"name": "Cup", "game": "points", "stages": [stage]}
        self.tournament = self.call("POST", f"{CLUB}tournaments/", cup)
        self.cup = f"tournaments/{self.tournament['id']}/"
        self.call("PATCH", self.cup, {"club_session": self.session["id"]})
        entries = [{"players": [each["id"]]} for each in self.players]
        entries[0] |= {"name": "The Aces", "team": "North"}
        self.entries = self.call("POST", f"{self.cup}entries/", entries)
        sides = [[each["id"]] for each in self.entries]
        draw = {"publish": True, "tables": [sides[:2], sides[2:]]}
        self.round = self.call("POST", f"{self.cup}rounds/", draw)
        self.played, self.playing = self.call("GET", f"{self.cup}matches/")["results"]
        sheet = {"version": self.played["version"], "totals": [5, 3]}
        self.call("PUT", f"matches/{self.played['id']}/scoresheet/", sheet)

    def _start_a_league(self):
        self.venue = self.call("POST", f"{CLUB}venues/", {"name": "The Crown"})
        ann, bob = (each["id"] for each in self.players[:2])
        squads = [{"name": "North", "players": [ann]}, {"name": "South", "players": [bob]}]
        self.teams = [self.call("POST", f"{CLUB}teams/", each)["id"] for each in squads]
        league = {
            "name": "Pub league",
            "game": "points",
            "settings": {"card": [{"name": "Singles", "players": 1, "count": 1}]},
            "first_date": "2020-01-09",
            "divisions": [{"name": "First", "teams": self.teams}],
        }
        self.league = self.call("POST", f"{CLUB}leagues/", league)
        self.call("POST", f"leagues/{self.league['id']}/publish/")
        self.division = self.league["divisions"][0]["tournament"]
        self.fixture = self.call("GET", f"tournaments/{self.division}/fixtures/")["results"][0]
        at_home = self.call("GET", f"entries/{self.fixture['home']}/")["club_team"]
        home, away = (ann, bob) if at_home == self.teams[0] else (bob, ann)
        games = [{"home": [home], "away": [away], "winner": "home"}]
        card = {"version": self.fixture["version"], "games": games}
        self.call("PUT", f"fixtures/{self.fixture['id']}/card/", card)

    def _announce_an_open(self):
        event = {"starts_at": "2090-05-06T10:00Z", "signup": {"open": True}}
        body = {"name": "Open", "game": "points", "stages": [{"format": "swiss"}], **event}
        self.open = self.call("POST", f"{CLUB}tournaments/", body)
        form = {"names": ["Eve"]}
        self.signup = self.call("POST", f"tournaments/{self.open['id']}/signups/", form)

    def send(self, method, path, body=None, *, token=None):
        """The body is sent as JSON, unless it is text already."""
        token = self.token if token is None else token
        return Client(SERVER_NAME="localhost").generic(
            method,
            f"/api/v1/{path}",
            body if isinstance(body, str) else "" if body is None else json.dumps(body),
            content_type="application/json",
            headers={"Authorization": f"Bearer {token}"} if token else {},
        )

    def call(self, method, path, body=None):
        response = self.send(method, path, body)
        assert response.status_code < 300, f"{method} {path}: {response.content[:500]}"
        return response.json()

    def download(self, path):
        response = self.send("GET", path)
        assert response.status_code == 200, f"GET {path}: {response.status_code}"
        return response.getvalue()

    def export(self):
        """The club's own data, as a document for each file."""
        with ZipFile(BytesIO(self.download(f"{CLUB}data/"))) as archive:
            return {name: json.loads(archive.read(name)) for name in archive.namelist()}
