import json
import zipfile
from io import BytesIO

import pytest
from django.apps import apps

from league.models import Invitation, Move, OnlineRound, Player, PlayState, User
from league.queries.access import SYSTEM
from league.queries.club_export import CLUB_PATHS, LEFT_OUT
from league.services.club_export import export_club
from league.services.online.refereeing import settle_match

pytestmark = pytest.mark.django_db

MODELS = {model._meta.model_name: model for model in apps.get_app_config("league").get_models()}


def exported(club):
    with zipfile.ZipFile(BytesIO(export_club(club.club, by=club.owner))) as archive:
        return {
            name.removesuffix(".json"): json.loads(archive.read(name))
            for name in archive.namelist()
        }


def test_the_export_knows_every_model():
    assert set(CLUB_PATHS) | LEFT_OUT == set(MODELS)


def test_the_manifest_counts_the_rows_of_each_file(clubs):
    tables = exported(clubs[0])
    manifest = tables.pop("manifest")

    assert (manifest["format"], manifest["club"]) == (1, "sixes")
    assert manifest["tables"] == {name: len(rows) for name, rows in tables.items()}
    assert [row["name"] for row in tables["player"]] == [
        each.name for each in Player.objects.filter(club=clubs[0].club).order_by("id")
    ]


def test_each_row_is_in_the_export_of_one_club(clubs):
    ours, theirs = map(exported, clubs)

    assert "fives" not in json.dumps(ours)
    assert len(ours["user"]) == len(ours["membership"]) == clubs[0].club.memberships.count()
    # Other tests add accounts and a bare club, and games that are running are left out.
    uneven = {"club", "user", "membership", "auditevent", "playstate", "move"}
    for name in CLUB_PATHS.keys() - uneven:
        key = MODELS[name]._meta.pk.attname
        assert ours[name], f"The club has no {name} to test with."
        assert sorted(row[key] for row in ours[name] + theirs[name]) == sorted(
            MODELS[name].objects.values_list("pk", flat=True)
        )


def test_no_password_and_no_digest_is_in_it(clubs):
    tables = exported(clubs[0])
    hidden = [
        *User.objects.values_list("password", flat=True),
        *Invitation.objects.values_list("digest", flat=True),
        clubs[0].token.digest,
    ]

    assert set(tables["user"][0]) == {"id", "email", "name"}
    assert not any(each in json.dumps(tables) for each in hidden)


def test_a_game_is_left_out_while_it_or_another_with_its_deals_is_running(clubs):
    club = clubs[0]
    tables = exported(club)
    over = PlayState.objects.filter(match__in=[club.finished, club.given_up])

    assert {row["secret"] for row in tables["playstate"]} == {play.secret for play in over}
    assert len(tables["move"]) == Move.objects.filter(play__in=over).count() > 0
    assert OnlineRound.objects.get(round=club.online_round).secret not in json.dumps(tables)


def test_games_with_the_same_deals_are_in_it_once_their_round_is_over(clubs):
    club = clubs[0]
    settle_match(club.running, forfeit=[1], by=SYSTEM)

    played = {row["match_id"] for row in exported(club)["playstate"]}

    assert played == {club.running.pk, club.twin.pk, club.finished.pk, club.given_up.pk}
