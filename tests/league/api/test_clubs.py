from tests.support.api import Api
from tests.support.factories import new_tournament

CLUB = "clubs/the-double-six/"


def test_a_known_external_id_updates_the_player(api):
    first = api.post(
        f"{CLUB}players/", {"name": "Ada", "email": "a@example.org", "external_id": "7"}
    )

    again = api.post(f"{CLUB}players/", {"name": "Ada Okafor", "external_id": "7"})

    assert again == first | {"name": "Ada Okafor", "surname": "Okafor"}


def test_a_player_can_be_sent_back_whole_with_another_name(api):
    read = api.post(f"{CLUB}players/", {"name": "Ada Okafor"})

    changed = api.patch(f"players/{read['id']}/", read | {"name": "Ada Vos"})

    assert (changed["name"], changed["surname"]) == ("Ada Vos", "Vos")


def test_email_addresses_are_for_organisers_and_rosters_for_members(api, member, outsider):
    api.post(f"{CLUB}players/", {"name": "Ada", "email": "ada@example.org"})

    assert api.get(f"{CLUB}players/")["results"][0]["email"] == "ada@example.org"
    assert "email" not in Api(member).get(f"{CLUB}players/")["results"][0]
    Api(outsider).get(f"{CLUB}players/", status=404)
    Api().get(f"{CLUB}players/", status=404)


def test_a_renamed_player_shows_at_once_in_the_standings(api, club):
    standings = f"tournaments/{new_tournament(club, 'swiss', 1).pk}/standings/"
    assert api.get(standings)["results"][0]["name"] == "P1"

    api.patch(f"players/{club.players.get().pk}/", {"name": "Ada"})

    assert api.get(standings)["results"][0]["name"] == "Ada"


def test_only_an_owner_founds_another_club(api, owner):
    api.post("clubs/", {"name": "Juniors"}, status=403)

    assert Api(owner).post("clubs/", {"name": "Juniors"})["slug"] == "juniors"
    assert "slug" in Api(owner).post("clubs/", {"name": "Juniors"}, status=400)["errors"]


def test_an_invitation_gives_its_role_and_player_once(api, outsider, member):
    ada = api.post(f"{CLUB}players/", {"name": "Ada"})
    invitation = api.post(f"{CLUB}invitations/", {"role": "scorer", "player": ada["id"]})
    guest = Api(outsider)

    guest.post("invitations/accept/", {"secret": invitation["secret"]})

    me = guest.get("me/")
    assert me["players"] == [{"id": ada["id"], "club": "the-double-six", "name": "Ada"}]
    assert {"club": "the-double-six", "role": "scorer"} in me["memberships"]
    Api(member).post("invitations/accept/", {"secret": invitation["secret"]}, status=404)


def test_a_club_keeps_its_last_owner(owner):
    membership = f"members/{owner.memberships.get().pk}/"

    assert Api(owner).put(membership, {"role": "member"}, status=409)["code"] == "last_owner"
    assert Api(owner).delete(membership, status=409)["code"] == "last_owner"
