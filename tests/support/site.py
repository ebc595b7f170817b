"""A running server's club, worked through the API as its owner or another member."""

from itertools import count

from tests.support.server import OWNER

CLUB = "clubs/double-six/"
DEMO = "clubs/lantern-demo/"


class Site:
    def __init__(self, server, email=OWNER):
        self.server = server
        self.headers = {"Authorization": f"Bearer {server.run('token', email).stdout.strip()}"}
        self._numbers = count(1)

    def send(self, method, path, body=None):
        return self.server.request(method, f"/api/v1/{path}", json=body, headers=self.headers)

    def call(self, method, path, body=None):
        response = self.send(method, path, body)
        assert response.is_success, response.text
        return response.json()

    def listed(self, path):
        return self.call("GET", path)["results"]

    def tournament(self, format="swiss", entries=0, *, settings=(), **fields):
        """Returns its path, such as `tournaments/1/`."""
        stages = [{"format": format, "settings": dict(settings)}]
        body = {"name": "Cup", "game": "points", "stages": stages, **fields}
        path = f"tournaments/{self.call('POST', f'{CLUB}tournaments/', body)['id']}/"
        people = [{"name": f"P{next(self._numbers)}"} for _entry in range(entries)]
        players = self.call("POST", f"{CLUB}players/", people)
        self.call("POST", f"{path}entries/", [{"players": [each["id"]]} for each in players])
        return path

    def draw(self, tournament):
        return self.call("POST", f"{tournament}rounds/", {"publish": True})

    def report(self, match, **sheet):
        path = f"matches/{match['id']}/scoresheet/"
        return self.call("PUT", path, {"version": match["version"], **sheet})
