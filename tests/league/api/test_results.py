import pytest

from league.services.results.table_codes import GUESSES_PER_CALLER
from tests.support.api import Api
from tests.support.sheets import code_at, first_match, state_of


@pytest.fixture
def match(club):
    return first_match(club, fields={"visibility": "members"})


def test_one_side_reports_and_the_other_agrees(match, scorer):
    codes = Api(scorer).get(f"matches/{match.pk}/codes/")["results"]
    first, second = (f"slips/{each['code']}/" for each in codes)
    phone = Api()

    phone.put(first, {"version": phone.get(first)["match"]["version"], "totals": [100, 58]})
    seen = phone.get(second)
    assert (seen["side"], seen["reports"][0]["sides"]) == (1, [0])
    agreed = phone.put(second, seen["sheet"]["written"] | {"version": seen["match"]["version"]})

    assert agreed["match"]["status"] == "finished"
    assert phone.get(first, status=409)["code"] == "match_finished"


def test_a_dispute_lists_both_reports(match, scorer):
    for side, totals in enumerate([[58, 100], [100, 58]]):
        body = {"version": match.version + side, "totals": totals}
        Api().put(f"slips/{code_at(match, side)}/", body, **{"Idempotency-Key": "ignored"})

    reports = Api(scorer).get(f"matches/{match.pk}/reports/")["results"]

    assert [(r["sides"], r["sheet"]["totals"]) for r in reports] == [
        ([0], [58, 100]),
        ([1], [100, 58]),
    ]
    Api().get(f"matches/{match.pk}/reports/", status=404)


def test_codes_are_not_for_members(match, member):
    Api(member).get(f"matches/{match.pk}/codes/", status=403)


def test_guesses_are_throttled(match):
    wrong = f"slips/ZZZZZZZZ{code_at(match, 0).letters[8:]}/"
    for _guess in range(GUESSES_PER_CALLER):
        Api().get(wrong, status=404)

    refused = Api().send("get", wrong)

    assert (refused.status_code, refused["Retry-After"]) == (429, "300")


def test_the_rules(match, organiser, scorer):
    path = f"tournaments/{match.tournament_id}/hall-rules/"

    assert Api(organiser).patch(path, {"auto_draw": True}) == {
        "reporting": "agreed",
        "auto_draw": True,
    }
    Api(organiser).patch(path, {"reporting": "never"}, status=400)
    Api(scorer).patch(path, {"reporting": "at_once"}, status=403)


def test_a_pass_confirms_and_corrects_until_it_is_revoked(club, match, organiser, scorer):
    passes = f"tournaments/{match.tournament_id}/passes/"
    issued = Api(organiser).post(passes, {"name": "Joke"})
    Api().put(f"slips/{code_at(match, 0)}/", {"version": match.version, "totals": [100, 58]})
    under, phone = f"passes/{issued['secret']}/matches/", Api()

    (waiting,) = phone.get(f"{under}?status=reported")["results"]
    done = phone.post(f"{under}{match.pk}/confirm/", {"version": waiting["version"]})
    phone.put(f"{under}{match.pk}/scoresheet/", {"version": done["version"], "totals": [101, 58]})

    assert state_of(match) == ("finished", [101, 58])
    phone.put(f"{under}{first_match(club).pk}/scoresheet/", {"version": 2}, status=404)
    phone.get(f"passes/{issued['id']}-{'0' * 32}/matches/", status=404)
    Api(scorer).get(passes, status=403)
    Api(organiser).delete(f"{passes}{issued['id']}/")
    phone.get(under, status=404)
