import pytest
from django.utils import timezone

from league.errors import Conflict, Forbidden, InvalidInput
from league.models import Invitation, Role, User
from league.queries.access import role_in
from league.services.clubs import ensure_own_player, remove_member
from league.services.invitations import (
    accept_invitation,
    invitation_for,
    invite,
    revoke_invitation,
    roles_to_give,
    sign_up,
)
from league.services.players import update_player
from tests.support.factories import PASSWORD, new_players


def join(invitation, email="new@example.org"):
    return sign_up(invitation, email=email, password=PASSWORD)


def test_a_link_gives_its_role_and_player_once(club, organiser):
    [player] = new_players(club, 1)
    invitation, secret = invite(club, Role.SCORER, player=player, by=organiser)

    user = join(invitation_for(secret))

    assert (role_in(user, club.pk), user.players.get(), user.name) == (Role.SCORER, player, "P1")
    assert invitation_for(secret) is None
    with pytest.raises(Conflict):
        join(invitation, "second@example.org")
    assert not User.objects.filter(email="second@example.org").exists()


def test_a_link_ends_when_it_expires_or_is_revoked(club, owner):
    (old, expired), (unwanted, revoked) = (invite(club, Role.MEMBER, by=owner) for _ in range(2))
    Invitation.objects.filter(pk=old.pk).update(expires_at=timezone.now())
    revoke_invitation(unwanted, by=owner)

    assert (invitation_for(expired), invitation_for(revoked)) == (None, None)


def test_a_link_ends_with_its_makers_role(club, owner, organiser):
    invitation, _secret = invite(club, Role.SCORER, by=organiser)
    remove_member(organiser.memberships.get(), by=owner)

    with pytest.raises(Conflict):
        join(invitation)


def test_organisers_give_only_the_roles_below_their_own(club, owner, organiser, scorer):
    assert roles_to_give(owner, club) == list(Role)
    assert roles_to_give(organiser, club) == [Role.MEMBER, Role.SCORER]
    assert roles_to_give(scorer, club) == []
    with pytest.raises(Forbidden):
        invite(club, Role.ORGANISER, by=organiser)


def test_a_link_never_lowers_a_role(club, owner, organiser):
    accept_invitation(invite(club, Role.MEMBER, by=owner)[0], organiser)

    assert role_in(organiser, club.pk) == Role.ORGANISER


def test_an_email_address_never_claims_a_player(club, owner):
    [player] = new_players(club, 1)
    update_player(player, email="new@example.org", by=owner)

    assert not join(invite(club, Role.MEMBER, by=owner)[0]).players.exists()


def test_a_player_has_one_account_and_an_account_one_player(club, owner, member):
    [player] = new_players(club, 1)
    first, second = (invite(club, Role.MEMBER, player=player, by=owner)[0] for _ in range(2))
    ensure_own_player(member, club)

    with pytest.raises(Conflict, match="already has a player"):
        accept_invitation(first, member)
    join(first)
    with pytest.raises(Conflict, match="already has an account"):
        join(second, "second@example.org")


def test_another_clubs_player_cant_be_given_away(club, outsider):
    [player] = new_players(club, 1)

    with pytest.raises(InvalidInput):
        invite(outsider.memberships.get().club, Role.MEMBER, player=player, by=outsider)
