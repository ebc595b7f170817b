import pytest

from league.errors import Forbidden, InvalidInput
from league.models import Club, Role, SiteSettings, User
from league.queries.access import SYSTEM, role_in
from league.services.site import allow_phones, found_club, set_up, setup_token
from tests.support.factories import PASSWORD

DETAILS = {"club": "Café Dubbel Zes", "email": "Ada@Example.org", "password": PASSWORD}


def test_set_up_makes_the_club_and_its_owners_account_and_player(db):
    owner, club = set_up(setup_token(), name="Ada", **DETAILS)

    assert (club.slug, owner.email) == ("cafe-dubbel-zes", "ada@example.org")
    assert role_in(owner, club.pk) == Role.OWNER
    assert [(player.name, player.user) for player in club.players.all()] == [("Ada", owner)]
    assert not owner.is_superuser


def test_the_set_up_link_works_once(db):
    token = setup_token()
    set_up(token, **DETAILS)

    assert setup_token() is None
    with pytest.raises(Forbidden):
        set_up(token, club="Mine", email="eve@example.org", password=PASSWORD)


def test_a_wrong_token_sets_nothing_up(db):
    with pytest.raises(Forbidden):
        set_up("0" * 32, **DETAILS)


def test_a_refused_club_leaves_no_account_behind(db):
    with pytest.raises(InvalidInput):
        set_up(setup_token(), time_zone="Mars/Olympus", **DETAILS)

    assert not User.objects.exists()
    assert setup_token()


def test_a_demo_club_goes_to_whoever_sets_the_site_up_and_to_nobody_later(db):
    demo = Club.objects.create(name="Demo", slug="demo", is_demo=True)
    owner, _club = set_up(setup_token(), **DETAILS)
    later = User.objects.create_user("later@example.org")
    found_club("Later", owner=later, by=SYSTEM)

    assert [(each.user, each.role) for each in demo.memberships.all()] == [(owner, Role.OWNER)]


def test_only_an_owner_allows_phones(owner, organiser):
    with pytest.raises(Forbidden):
        allow_phones(True, by=organiser)
    assert not SiteSettings.load().allow_phones

    allow_phones(True, by=owner)
    assert SiteSettings.load().allow_phones
