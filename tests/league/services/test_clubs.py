import pytest

from league.errors import Conflict, Forbidden, InvalidInput
from league.models import Role
from league.queries.access import SYSTEM, role_in
from league.services.clubs import (
    change_role,
    create_club,
    ensure_own_player,
    remove_member,
    update_club,
)


def test_an_owner_founds_another_club_and_an_organiser_cant(owner, organiser):
    assert role_in(owner, create_club("Second", by=owner).pk) == Role.OWNER
    with pytest.raises(Forbidden):
        create_club("Third", by=organiser)


def test_two_clubs_cant_share_a_short_name(club):
    with pytest.raises(InvalidInput, match="the-double-six"):
        create_club("THE DOUBLE SIX!", by=SYSTEM)


def test_names_in_another_alphabet_get_short_names_of_their_own(db):
    assert [create_club(name, by=SYSTEM).slug for name in ("囲碁", "Шахматы")] == ["club", "club-2"]


def test_renaming_a_club_keeps_its_links(club, owner):
    update_club(club, name="Six-Six", time_zone="Europe/Amsterdam", by=owner)
    club.refresh_from_db()

    assert (club.name, club.slug) == ("Six-Six", "the-double-six")


def test_a_club_always_has_an_owner(club, owner, member):
    own = owner.memberships.get()
    with pytest.raises(Conflict):
        change_role(own, Role.MEMBER, by=owner)
    with pytest.raises(Conflict):
        remove_member(own, by=owner)

    change_role(member.memberships.get(), Role.OWNER, by=owner)
    remove_member(own, by=owner)
    assert role_in(owner, club.pk) is None


def test_only_its_own_owners_change_roles(member, organiser, outsider):
    for actor in (member, organiser, outsider):
        with pytest.raises(Forbidden):
            change_role(member.memberships.get(), Role.SCORER, by=actor)


def test_a_member_who_leaves_stays_on_the_roster(club, member):
    player = ensure_own_player(member, club)
    assert ensure_own_player(member, club) == player

    remove_member(member.memberships.get(), by=member)

    player.refresh_from_db()
    assert player.user is None
