"""A link that no longer works says so when it is opened."""

import pytest
from django.urls import reverse

from league.models import Membership, Role
from league.queries.access import SYSTEM
from league.queries.results.writers import secret_of
from league.services.clubs import change_role, remove_member
from league.services.invitations import invite, open_invitations
from league.services.results.reporting import issue_pass, revoke_pass
from tests.support.sheets import first_match, words


@pytest.mark.parametrize("is_removed", [True, False])
def test_an_invitation_ends_with_its_makers_role(club, owner, organiser, client, is_removed):
    link = reverse("invitation", args=[invite(club, Role.MEMBER, by=organiser)[1]])
    kept, _secret = invite(club, Role.ORGANISER, by=owner)
    assert 'name="password"' in client.get(link).text
    membership = Membership.objects.get(user=organiser)

    if is_removed:
        remove_member(membership, by=owner)
    else:
        change_role(membership, Role.SCORER, by=owner)

    page = client.get(link)
    assert "This invitation doesn't work" in words(page)
    assert 'name="password"' not in page.text
    assert list(open_invitations()) == [kept]


@pytest.mark.parametrize("visibility", ["public", "members"])
def test_a_revoked_pass_says_so_on_every_page_that_it_opened(club, client, visibility):
    match = first_match(club, fields={"visibility": visibility})
    scorer_pass = issue_pass(match.tournament, by=SYSTEM)
    link = reverse("use-pass", args=[secret_of(scorer_pass)])
    desk = client.get(link).url

    revoke_pass(scorer_pass, by=SYSTEM)

    sheet = client.post(match.get_absolute_url(), {"do": "totals"})
    for page in (client.get(link), client.get(desk), client.post(desk, {"table": 1}), sheet):
        assert "This pass has expired or was revoked" in words(page)
