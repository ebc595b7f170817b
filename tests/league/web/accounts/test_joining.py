import pytest

from league.models import Role, User
from league.queries.access import role_in
from league.services.invitations import invite
from tests.support.factories import PASSWORD, new_players

FORM = {"name": "Ada", "email": "ada@example.org", "password": PASSWORD}


@pytest.fixture
def link(club, owner):
    [player] = new_players(club, 1)
    return f"/join/{invite(club, Role.SCORER, player=player, by=owner)[1]}/"


def test_a_newcomer_joins_after_a_chat_app_has_fetched_the_link(client, club, link):
    assert client.head(link).status_code == 200
    assert 'value="P1"' in client.get(link).text

    page = client.post(link, FORM, follow=True)

    assert page.context["viewer"].role == Role.SCORER
    assert club.players.get().user == User.objects.get(email="ada@example.org")
    assert client.get(link).status_code == 404


def test_a_signed_in_account_joins_with_a_button_and_not_by_looking(client, club, link, outsider):
    client.force_login(outsider)

    client.get(link)
    assert role_in(outsider, club.pk) is None

    client.post(link)
    assert role_in(outsider, club.pk) == Role.SCORER


def test_a_link_is_no_way_into_an_existing_account(client, link, owner):
    page = client.post(link, FORM | {"email": owner.email, "password": "my own password"})

    assert "already an account" in page.text
    assert User.objects.get(pk=owner.pk).check_password(PASSWORD)
    assert client.get(link).status_code == 200


def test_its_maker_is_warned_not_to_use_a_link_up(client, link, owner):
    client.force_login(owner)

    assert "You made this link" in client.get(link).text
