import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.models import ApiToken, IdempotencyKey, Membership, Player
from tests.support.api import Api
from tests.support.factories import draw, new_tournament, ready_matches, report

PLAYERS = "clubs/the-double-six/players/"


def test_the_schema_is_valid_and_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")

    assert "/api/v1/matches/{id}/scoresheet/" in (tmp_path / "schema.yml").read_text("utf-8")


def test_the_reference_asks_no_other_host_for_anything(client, db):
    page = client.get("/api/v1/").text

    assert "swagger-ui-bundle.js" in page
    assert 'src="http' not in page
    assert 'href="http' not in page


def test_an_error_is_a_problem_document_with_its_fields(api):
    response = api.send("post", PLAYERS, [{"name": "Ada"}, {"name": "x" * 121}])

    assert response["Content-Type"] == "application/problem+json"
    problem = response.json()
    assert (problem["status"], problem["code"], list(problem["errors"])) == (
        400,
        "invalid",
        ["1.name"],
    )
    assert not Player.objects.exists()


def test_a_misspelt_field_is_refused(api):
    problem = api.post(PLAYERS, {"name": "Ada", "emial": "ada@example.org"}, status=400)

    assert list(problem["errors"]) == ["emial"]


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "[" * 100_000,
        "[" * 17 + "]" * 17,
        '{"name": "\\u0000"}',
        '{"name": NaN}',
        json.dumps([0] * 10_001),
    ],
    ids=["broken", "bottomless", "deep", "null", "nan", "long"],
)
def test_json_that_is_broken_or_past_a_limit_is_refused(api, body):
    assert api.post(PLAYERS, body, status=400)["code"] == "parse_error"


def test_an_unknown_route_answers_in_kind(api):
    assert api.post("clubs", status=404)["code"] == "not_found"


def test_a_token_is_stored_hashed_and_stops_working_once_revoked(api):
    made = api.post("me/tokens/", {"name": "Script"}, Idempotency_Key="once")
    bearer = {"Authorization": f"Bearer {made['token']}"}
    assert Api().get("me/", **bearer)["memberships"] == [
        {"club": "the-double-six", "role": "organiser"}
    ]
    assert made["token"] not in str(list(ApiToken.objects.values()))
    assert made["token"].encode() not in bytes(IdempotencyKey.objects.get().reply)

    api.delete(f"me/tokens/{made['id']}/")

    assert Api().get("me/", status=401, **bearer)["code"] == "authentication_failed"


def test_a_repeat_with_the_same_key_gets_the_first_answer_and_adds_nothing(api):
    first = api.post(PLAYERS, {"name": "Ada"}, Idempotency_Key="a")

    assert api.post(PLAYERS, {"name": "Ada"}, status=201, Idempotency_Key="a") == first
    refused = api.post(PLAYERS, {"name": "Mei"}, status=409, Idempotency_Key="a")
    assert (refused["code"], Player.objects.count()) == ("idempotency_key_reused", 1)


def test_a_key_belongs_to_its_caller_and_lasts_a_day(api, owner):
    api.post(PLAYERS, {"name": "Ada"}, Idempotency_Key="a")
    Api(owner).post(PLAYERS, {"name": "Ada"}, Idempotency_Key="a")
    IdempotencyKey.objects.update(created_at=timezone.now() - timedelta(hours=25))
    api.post(PLAYERS, {"name": "Ada"}, Idempotency_Key="a")

    assert Player.objects.count() == 3


def test_a_key_is_checked_after_authorisation(api, organiser):
    api.post(PLAYERS, {"name": "Ada"}, Idempotency_Key="a")
    Membership.objects.filter(user=organiser).update(role="member")

    api.post(PLAYERS, {"name": "Ada"}, status=403, Idempotency_Key="a")


def test_a_refused_draw_leaves_its_key_free_and_a_repeated_one_draws_once(api, club):
    tournament = new_tournament(club, "swiss", 4)
    rounds = f"tournaments/{tournament.pk}/rounds/"
    draft = api.post(rounds)
    api.post(rounds, status=409, Idempotency_Key="a")
    api.delete(f"rounds/{draft['id']}/")

    assert api.post(rounds, Idempotency_Key="a") == api.post(rounds, Idempotency_Key="a")


def test_lists_are_paged(api):
    api.post(PLAYERS, [{"name": f"P{number}"} for number in range(3)])

    page = api.get(f"{PLAYERS}?page_size=2")

    assert (page["count"], len(page["results"]), page["previous"]) == (3, 2, None)
    assert page["next"].endswith("page=2&page_size=2")


@pytest.mark.slow
def test_no_list_makes_more_queries_with_200_entries_than_with_20(api, club):
    def queries(entries):
        tournament = new_tournament(club, "swiss", entries)
        draw(tournament)
        for match in ready_matches(tournament)[: entries // 10]:
            report(match, totals=[1, 0])
        lists = ["entries/", "rounds/", "matches/", "standings/", "teams/", "separations/"]
        paths = [f"tournaments/{tournament.pk}/{each}" for each in lists]
        paths += ["tournaments/", *(f"clubs/{club.slug}/{each}/" for each in ("players", "audit"))]
        counts = {}
        for index, path in enumerate(paths):
            with CaptureQueriesContext(connection) as captured:
                api.get(f"{path}?page_size=1000")
            counts[index] = len(captured)
        return counts

    assert queries(20) == queries(200)


def test_a_patch_that_is_sent_again_does_not_undo_a_later_one(organiser):
    api = Api(organiser)
    player = f"players/{api.post(PLAYERS, {'name': 'Ada'})['id']}/"
    first = api.patch(player, {"name": "Ada O."}, Idempotency_Key="a")
    api.patch(player, {"name": "Ada Okafor"}, Idempotency_Key="b")

    assert api.patch(player, {"name": "Ada O."}, Idempotency_Key="a") == first
    assert api.get(player)["name"] == "Ada Okafor"


def test_what_django_itself_answers_is_a_problem_document_too(client, db, monkeypatch):
    client.raise_request_exception = False
    monkeypatch.setattr("league.api.base.Endpoint.authorise", lambda *_: 1 / 0)

    answers = [
        client.get("/api/v1/games/"),
        client.get("/api/v1/games/", headers={"Host": "other.example"}),
        client.get("/api/v2/games/"),
    ]

    assert {answer["Content-Type"] for answer in answers} == {"application/problem+json"}
    assert [(answer.status_code, answer.json()["code"]) for answer in answers] == [
        (500, "server_error"),
        (400, "bad_request"),
        (404, "not_found"),
    ]
    assert "division" not in answers[0].text


def test_a_delete_takes_no_key_and_its_repeat_finds_nothing(organiser):
    api = Api(organiser)
    player = f"players/{api.post(PLAYERS, {'name': 'Ada'})['id']}/"

    api.delete(player, status=204, Idempotency_Key="a")

    assert api.delete(player, status=404, Idempotency_Key="a")["code"] == "not_found"
    assert not IdempotencyKey.objects.exists()
