import pytest

from league.queries.access import SYSTEM
from league.services.players import PlayerDetails, add_players
from tests.support.factories import new_tournament

ROSTER = "/clubs/the-double-six/players/"


@pytest.fixture
def zoe(club):
    return add_players(club, [PlayerDetails("Zoë de Graaf", "zoe@example.org")], by=SYSTEM)[0]


@pytest.fixture
def desk(client, organiser):
    client.force_login(organiser)
    return client


def test_only_organisers_see_addresses_and_only_members_the_roster(desk, zoe, scorer, outsider):
    assert zoe.email in desk.get(ROSTER).text

    desk.force_login(scorer)
    assert zoe.name in desk.get(ROSTER).text
    assert zoe.email not in desk.get(ROSTER).text
    assert desk.get(f"/players/{zoe.pk}/edit/").status_code == 403
    assert desk.post(ROSTER, {"names": "Eve"}).status_code == 403

    desk.force_login(outsider)
    assert desk.get(ROSTER).status_code == 403
    assert desk.get(f"/players/{zoe.pk}/edit/").status_code == 404


def test_typed_names_are_added_as_text_and_repeats_are_named(desk, club, zoe):
    page = desk.post(ROSTER, {"names": "<b>Ada</b>\r\n\r\nzoë de graaf\r\nLuis"}, follow=True)

    assert "Added 2 players." in page.text
    assert "Already in the club: Zoë de Graaf." in page.text
    assert "&lt;b&gt;Ada" in page.text
    assert "<b>Ada" not in page.text


def test_an_address_typed_as_a_name_never_becomes_public(desk, club):
    desk.post(ROSTER, {"names": "1. Luis\n2. Ada, ada@example.org"})

    assert dict(club.players.values_list("name", "email")) == {"Luis": "", "Ada": "ada@example.org"}


@pytest.mark.parametrize(("query", "found"), [("GRAAF zoe", 1), ("Zoë", 1), ("ada", 0)])
def test_search_ignores_case_accents_and_order(desk, zoe, query, found):
    assert len(desk.get(ROSTER, {"q": query}).context["page"]) == found


def test_a_search_for_a_null_character_is_refused(desk):
    assert desk.get(ROSTER, {"q": "\0"}).status_code == 400


def test_a_player_is_renamed_and_retired(desk, zoe):
    desk.post(f"/players/{zoe.pk}/edit/", {"name": "Zoë Smit", "is_retired": "on"})

    zoe.refresh_from_db()
    assert (zoe.name, zoe.email, zoe.is_retired) == ("Zoë Smit", "", True)


def test_only_a_player_without_history_is_deleted(desk, club, zoe):
    new_tournament(club, entries=1)

    pages = [desk.post(f"/players/{each.pk}/delete/", follow=True) for each in club.players.all()]

    assert [player.name for player in club.players.all()] == ["P2"]
    assert any("retire them instead" in page.text for page in pages)


def test_a_players_invitation_has_the_address_for_phones(desk, zoe, settings):
    settings.PHONE_ADDRESSES = ["127.0.0.2"]

    page = desk.post(f"/players/{zoe.pk}/invite/", headers={"host": "localhost:8000"})

    assert page.context["invitation"].player == zoe
    assert 'value="http://127.0.0.2:8000/join/' in page.text
    assert "once phones are allowed" in page.text
