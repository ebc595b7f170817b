import pytest

from league.errors import Forbidden, InvalidInput
from league.services.accounts import (
    create_account,
    create_token,
    rename_account,
    revoke_token,
    token_with,
)
from league.services.clubs import ensure_own_player
from tests.support.factories import PASSWORD


@pytest.mark.parametrize(
    ("details", "field"),
    [
        ({"email": "ADA@example.org "}, "email"),
        ({"email": "no address"}, "email"),
        ({"password": "short"}, "password"),
        ({"password": "password1"}, "password"),
        ({"password": "", "allow_weak": True}, "password"),
        ({"name": "x" * 121}, "name"),
    ],
)
def test_a_refused_account_names_the_field(db, details, field):
    create_account(email="ada@example.org", password=PASSWORD)

    with pytest.raises(InvalidInput) as refused:
        create_account(**{"email": "new@example.org", "password": PASSWORD, **details})

    assert refused.value.problems[0].path == (field,)


def test_a_token_works_until_it_is_revoked_and_is_stored_hashed(member):
    token, secret = create_token(member, by=member)
    assert token_with(secret).user == member
    assert token_with(token.digest) is None

    revoke_token(token, by=member)
    assert token_with(secret) is None


def test_revoking_one_token_leaves_the_others_and_they_dont_revive_it(member):
    (first, revoked), (_second, kept) = (create_token(member, by=member) for _ in range(2))
    revoke_token(first, by=member)

    assert (token_with(revoked), token_with(kept).user) == (None, member)


def test_the_token_of_an_account_that_is_switched_off_is_dead(member):
    _token, secret = create_token(member, by=member)
    member.is_active = False
    member.save()

    assert token_with(secret) is None


def test_not_even_an_owner_acts_on_someone_elses_account(member, owner):
    token, _secret = create_token(member, by=member)

    with pytest.raises(Forbidden):
        create_token(member, by=owner)
    with pytest.raises(Forbidden):
        revoke_token(token, by=owner)
    with pytest.raises(Forbidden):
        rename_account(member, "Other", by=owner)


def test_a_new_name_reaches_the_roster_only_for_those_who_may_edit_it(club, organiser, member):
    for user in (organiser, member):
        ensure_own_player(user, club)
        rename_account(user, "New Name", by=user)

    assert (organiser.players.get().name, member.players.get().name) == ("New Name", "Member")
