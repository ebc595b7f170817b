import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from league.files import MAX_BYTES
from tests.support.api import Api
from tests.support.factories import new_tournament, table_of

PLAYERS = "clubs/the-double-six/players/import/"
ROSTER = "Naam;E-mail\nZoë;zoe@example.org\n"


def upload(api, content, headers=None, **fields):
    body = {"file": SimpleUploadedFile("list.csv", content), **fields}
    return api.client.post(f"/api/v1/{PLAYERS}", body, headers=headers)


def test_a_file_comes_as_an_upload_as_the_body_or_as_json_text(api, club):
    content = ROSTER.encode("cp1252")
    replies = [
        upload(api, content).json(),
        api.client.generic("POST", f"/api/v1/{PLAYERS}", content, "text/csv").json(),
        api.post(PLAYERS, {"text": ROSTER}),
    ]

    assert all(r["players"] == [{"name": "Zoë", "email": "zoe@example.org"}] for r in replies)
    assert [reply["created"]["players"] for reply in replies] == [1, 0, 0]
    assert replies[0]["columns"] == {"A": "player", "B": "email"}


def test_a_dry_run_writes_nothing_and_a_misspelt_one_is_refused(api, club):
    assert api.post(f"{PLAYERS}?dry_run=true", {"text": ROSTER})["created"]["players"] == 1
    assert upload(api, ROSTER.encode(), dry_run="true").json()["dry_run"]
    api.post(f"{PLAYERS}?dry-run=true", {"text": ROSTER}, status=400)

    assert not club.players.exists()


def test_an_ambiguous_file_asks_for_columns(api):
    body = {"text": "Wie;Waar\nAda;Delft\n"}
    problem = api.post(PLAYERS, body, status=400)
    assert (problem["code"], problem["question"]) == ("unreadable_file", "columns")

    reply = api.post(PLAYERS, body | {"columns": "A=player", "first_row": 2})
    assert reply["players"] == [{"name": "Ada", "email": ""}]


@pytest.mark.parametrize("body", [{}, [1], {"text": "Ada", "columns": "A=king"}, {"file": "Ada"}])
def test_a_bad_body_is_a_400(api, body):
    assert api.post(PLAYERS, body, status=400)["code"] == "invalid"


def test_a_large_file_is_a_413(api):
    assert upload(api, b"x" * (MAX_BYTES + 1)).status_code == 413


def test_a_repeated_key_gets_the_first_answer_and_only_for_the_same_file(api):
    key = {"Idempotency-Key": "one"}
    first, again = (upload(api, b"Ada", key).json() for _ in range(2))

    assert first == again
    assert upload(api, b"Luis", key).status_code == 409


def test_entries_and_results_go_into_a_tournament(api, club):
    tournament = new_tournament(club, "manual")
    route = f"tournaments/{tournament.pk}"

    api.post(f"{route}/entries/import/", {"text": "Ada\nLuis"})
    reply = api.post(
        f"{route}/results/import/", {"text": "round,table,player,score\n1,1,Ada,3\n1,1,Luis,1"}
    )

    assert (reply["created"]["entries"], reply["created"]["results"]) == (0, 1)
    assert table_of(tournament) == [(1, "Ada", 1), (2, "Luis", 0)]


def test_only_organisers_import(scorer, outsider):
    for user, status in ((None, 401), (scorer, 403), (outsider, 403)):
        Api(user).post(PLAYERS, {"text": "Eve"}, status=status)


def test_a_question_comes_with_its_options_and_is_answered_in_a_field(api, club):
    content = b"Naam\nAda\n#REF!\nMei\nTom"

    (question,) = upload(api, content).json()["questions"]
    assert (question["key"], question["row"], set(question["options"])) == (
        *("error-A3", 3, {"skip", "empty"}),
    )
    given = {"answers": '{"error-A3": "skip"}', "cells": '{"A2": "Jo"}', "skip_rows": "4"}

    assert [each["name"] for each in upload(api, content, **given).json()["players"]] == [
        *("Jo", "Tom")
    ]
    assert upload(api, content, answers="[").status_code == 400


def test_a_near_name_is_reported_and_can_be_matched(api, club):
    api.post(PLAYERS, {"text": "Tom Vos"})

    reply = api.post(PLAYERS, {"text": "T. Vos", "dry_run": True})
    assert reply["near_names"] == [{"name": "T. Vos", "row": 1, "members": ["Tom Vos"]}]

    assert api.post(PLAYERS, {"text": "T. Vos", "names": {"T. Vos": "Tom Vos"}})["unchanged"] == 1
