import pytest

from league.models import Invitation, Role
from league.queries.access import role_in
from league.services.audit import audit
from league.services.players import delete_player, update_player
from tests.support.factories import new_players, new_tournament, play_out

CLUB = "/clubs/the-double-six/"


def test_only_an_owner_changes_the_club(client, club, owner, organiser):
    form = {"name": "Six-Six", "time_zone": "Europe/Amsterdam"}
    client.force_login(organiser)
    assert client.post(CLUB + "settings/", form).status_code == 403

    client.force_login(owner)
    client.post(CLUB + "settings/", form)
    club.refresh_from_db()
    assert (club.name, club.time_zone) == ("Six-Six", "Europe/Amsterdam")


def test_an_owner_changes_a_role_and_removes_a_member(client, club, owner, member):
    client.force_login(owner)
    route = f"/members/{member.memberships.get().pk}/"

    assert "Choose a role" in client.post(route + "role/", {"role": "king"}, follow=True).text
    client.post(route + "role/", {"role": "scorer"})
    assert role_in(member, club.pk) == Role.SCORER

    client.post(route + "remove/")
    assert role_in(member, club.pk) is None


def test_the_last_owner_is_told_why_they_cant_leave(client, owner):
    client.force_login(owner)

    page = client.post(f"/members/{owner.memberships.get().pk}/remove/", follow=True)

    assert "A club needs an owner" in page.text


@pytest.mark.parametrize("action", ["role", "remove"])
def test_others_cant_touch_a_membership(client, member, organiser, outsider, action):
    route = f"/members/{member.memberships.get().pk}/{action}/"
    for user, status in ((organiser, 403), (outsider, 404)):
        client.force_login(user)
        assert client.post(route, {"role": "owner"}).status_code == status


def test_an_organiser_invites_a_scorer_and_revokes_the_link(client, organiser):
    client.force_login(organiser)
    assert client.post(CLUB + "invite/", {"role": "owner"}).status_code == 403

    link = client.post(CLUB + "invite/", {"role": "scorer"}).context["link"]
    assert client.get(link).status_code == 200
    assert link not in client.get(CLUB + "settings/").text

    client.post(f"/invitations/{Invitation.objects.get().pk}/revoke/")
    assert client.get(link).status_code == 404


def test_the_log_says_who_did_what_and_forgets_a_deleted_player(client, club, owner):
    [gone] = new_players(club, 1)
    update_player(gone, name="Forget Me", by=owner)
    delete_player(gone, by=owner)
    play_out(new_tournament(club, entries=2, rounds=1))
    audit(owner, "plugin.did_something", club)
    client.force_login(owner)

    page = client.get(CLUB + "log/").text

    for words in ("Deleted a player", "Confirmed a result", "Round 1, table 1", "Winter Cup"):
        assert words in page
    assert "Plugin did something" in page
    assert "Forget Me" not in page
