from league.models import Player
from league.queries.access import SYSTEM
from league.services.entries import EntryDetails, add_entries
from league.services.stages import close_stage
from tests.support.api import Api
from tests.support.factories import new_tournament
from tests.support.history import catch_up, named, played


def test_ratings_are_listed_rebuilt_and_used_for_seeds(api, club, member):
    played(club, "Ada 2, Bo 1")
    tournament = new_tournament(club)
    add_entries(tournament, [EntryDetails([named(x).pk]) for x in ("Bo", "Ada")], by=SYSTEM)
    ratings = f"clubs/{club.slug}/ratings/"

    Api(member).post(f"clubs/{club.slug}/rebuild-ratings/", status=403)
    api.post(f"clubs/{club.slug}/rebuild-ratings/", status=202, **{"Idempotency-Key": "1"})
    assert api.get(ratings)["results"] == [{"game": "points", "players": 2, "is_outdated": True}]
    catch_up()

    lines = Api(member).get(f"{ratings}points/")["results"]
    assert [(x["rank"], x["name"], x["rating"]) for x in lines] == [
        (None, "Ada", 1553),
        (None, "Bo", 1447),
    ]
    seeded = api.post(f"tournaments/{tournament.pk}/seeding/by-rating/")
    assert [entry["name"] for entry in seeded] == ["Ada", "Bo"]
    Api().get(f"{ratings}points/", status=404)


def test_a_players_history_is_for_members_and_public_matches_for_all(api, club):
    played(club, "Ada 2.5, Bo 1")
    played(club, "Ada 0, Cy 1", visibility="members")
    ada = f"players/{named('Ada').pk}/"

    (career,) = api.get(f"{ada}history/")["games"]
    assert (career["form"], career["history"][-1]["rating"]) == ("WL", career["rating"])
    assert [(x["player"]["name"], x["won"]) for x in career["opponents"]] == [("Bo", 1), ("Cy", 0)]
    assert [x["outcome"] for x in api.get(f"{ada}matches/")["results"]] == ["L", "W"]
    assert api.get(f"{ada}matches/?met={named('Cy').pk}")["count"] == 1
    (public,) = Api().get(f"{ada}matches/")["results"]
    assert (public["own"]["total"], public["others"][0]["name"]) == (2.5, "Bo")
    Api().get(f"{ada}history/", status=404)
    Api().get(f"players/{named('Cy').pk}/matches/", status=404)


def test_the_hall_of_fame_names_winners_and_record_holders(api, club):
    close_stage(played(club, "Ada 2, Bo 1", "Ada 2, Cy 1"), by=SYSTEM)

    (won,) = Api().get(f"clubs/{club.slug}/winners/")["results"]
    records = api.get(f"clubs/{club.slug}/hall-of-fame/")["records"]

    assert [each["name"] for each in won["winners"]] == ["Ada"]
    assert {(x["key"], x["figure"], x["holders"][0]["name"]) for x in records} == {
        (key, 2, "Ada") for key in ("won", "best_run", "played")
    }
    assert Api().get(f"clubs/{club.slug}/hall-of-fame/")["records"] == []


def test_a_merge_is_suggested_previewed_and_done_once(api, club):
    played(club, "Jan Smit 1, Bo 0", "Jan Smid 1, Bo 0")
    (pair,) = api.get(f"clubs/{club.slug}/duplicates/")["results"]
    merge, body = f"players/{pair['first']['id']}/merge/", {"duplicate": pair["second"]["id"]}

    preview = api.post(f"{merge}?preview=true", body)
    assert (preview["matches"], Player.objects.count()) == (1, 3)
    for _attempt in range(2):
        assert api.post(merge, body, **{"Idempotency-Key": "1"}) == preview
    assert api.post(merge, {"duplicate": named("Bo").pk}, status=409)["code"] == "cannot_merge"
    api.post(merge, body, status=400)


def test_a_member_takes_their_data_and_is_forgotten(club, member):
    played(club, "Ada 1, Bo 0")
    Player.objects.filter(name="Ada").update(user=member)
    own, ada = Api(member), named("Ada").pk

    own.post(f"players/{named('Bo').pk}/anonymise/", status=403)
    assert own.get(f"players/{ada}/data/")["account"]["email"] == member.email
    reply = own.post(f"players/{ada}/anonymise/", **{"Idempotency-Key": "1"})

    assert reply["name"] == f"Former player {ada}"
    own.get("me/", status=401)


def test_exports_come_as_files(api, club):
    export = f"tournaments/{played(club, 'Ada 1, Bo 1').pk}/export/"

    results = api.send("get", f"{export}results/?language=nl", Accept="text/csv")

    assert results["Content-Disposition"] == 'attachment; filename="winter-cup-results.csv"'
    assert "1;1;Ada;1;" in results.text
    standings = export.replace("export", "standings")
    assert api.get(f"{export}standings/?format=json") == api.get(standings)
    assert api.send("get", f"clubs/{club.slug}/export/players/?format=xlsx").content[:2] == b"PK"
    api.get(f"{export}results/?format=pdf", status=400)
    api.get(f"{export}results/?stage=9", status=404)
    Api().get(f"clubs/{club.slug}/export/players/", status=404)
