import pytest
from django.apps import apps

from league.errors import Conflict, Forbidden
from league.models import Club, Membership, Role
from league.services.demo import remove_demo_club
from league.services.site import setup_token
from tests.league.web.tournaments.reading import visit
from tests.support.whole_club import WholeClub


def as_demo(club):
    Club.objects.filter(pk=club.pk).update(is_demo=True)
    club.refresh_from_db()
    return club


def row_counts():
    return {
        each.__name__: each.objects.count() for each in apps.get_app_config("league").get_models()
    }


def test_its_owner_removes_the_demo_with_all_that_it_holds_and_nothing_else(owner):
    before = row_counts()
    whole = WholeClub().club
    Club.objects.filter(is_demo=True).delete()  # the builder's own, empty one
    demo = as_demo(whole)
    Membership.objects.create(club=demo, user=owner, role=Role.OWNER)

    home = visit(owner, "club-settings", demo.slug).press("Delete the demo club")

    assert "The demo club has been deleted." in home.text
    left = {name for name, count in row_counts().items() if count != before[name]}
    assert left == {"User", "ApiToken", "AuditEvent", "SiteSettings"}


def test_a_real_club_is_never_removed(club, owner, outsider):
    with pytest.raises(Conflict, match="Only the demo club"):
        remove_demo_club(club, by=owner)


def test_the_api_removes_it_too(club, owner, outsider, client):
    client.force_login(owner)

    assert client.delete(f"/api/v1/clubs/{as_demo(club).slug}/").status_code == 204
    assert not Club.objects.filter(pk=club.pk).exists()


def test_an_organiser_may_not_remove_it(club, organiser, outsider):
    with pytest.raises(Forbidden):
        remove_demo_club(as_demo(club), by=organiser)


def test_the_site_keeps_an_owner_so_that_its_set_up_link_stays_spent(club, owner):
    settings = visit(owner, "club-settings", as_demo(club).slug).press("Delete the demo club")

    assert "Found a club of your own first" in settings.text
    assert setup_token() is None
