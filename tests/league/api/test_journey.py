"""From an empty data folder to a winner, with a real server and the API alone."""

import pytest

from tests.support.server import OWNER

ROSTER = "Ada Okafor\nLuis Peña <luis@example.org>\nMei Tan\nTom O'Neill\nZoë de Graaf\n"


@pytest.mark.slow
def test_a_three_round_swiss_of_penalty_domino_with_an_odd_field(new_server):
    server = new_server(empty=True).init().start()
    headers = {"Authorization": f"Bearer {server.run('token', OWNER).stdout.strip()}"}

    def call(method, path, body=None):
        response = server.request(method, f"/api/v1/{path}", json=body, headers=headers)
        assert response.is_success, response.text
        return response.json()

    call("POST", "clubs/double-six/players/import/", {"text": ROSTER})
    roster = call("GET", "clubs/double-six/players/")["results"]
    swiss = {"format": "swiss", "settings": {"rounds": 3}}
    cup = call(
        "POST",
        "clubs/double-six/tournaments/",
        {"name": "Cup", "game": "domino", "stages": [swiss]},
    )
    path = f"tournaments/{cup['id']}/"
    entered = [{"players": [each["id"]]} for each in roster if not each["has_account"]]
    names = [entry["name"] for entry in call("POST", f"{path}entries/", entered)]

    sat_out = []
    for _round in range(3):
        round_ = call("POST", f"{path}rounds/", {"publish": True})
        sat_out += round_["byes"]
        for match in round_["matches"]:
            # Whoever comes first in the alphabet never picks up a pip.
            first, second = (side["name"] for side in match["sides"])
            hand = {"pips": [0, 34] if first < second else [34, 0]}
            for played, status in enumerate(["playing", "playing", "finished"], start=1):
                sheet = {"version": match["version"], "hands": [hand] * played}
                match = call("PUT", f"matches/{match['id']}/scoresheet/", sheet)
                assert match["status"] == status

    winner, runner_up, *_rest = call("GET", f"{path}standings/")["results"]
    assert (len(names), len(set(sat_out)), call("GET", path)["status"]) == (5, 3, "finished")
    assert (winner["rank"], winner["name"], winner["points"]) == (1, "Ada Okafor", 3)
    assert runner_up["rank"] == 2
