import re

import pytest

from league.admin import long_lists
from league.services.teams.squads import join_squad
from league.services.teams.teams import create_team
from tests.support.factories import draw, new_players, new_tournament


@pytest.fixture
def admin(client, organiser, monkeypatch):
    monkeypatch.setattr(long_lists, "ROWS_A_PAGE", 2)
    monkeypatch.setattr(long_lists, "MOST_CHOICES", 2)
    client.force_login(organiser)
    return client


def members_on(page):
    return re.findall(r"/admin/league/squadmember/(\d+)/change/", page.text)


@pytest.fixture
def team(club, organiser):
    ours, other = (create_team(club, name=name, by=organiser) for name in ("Otters", "Lions"))
    for squad, player in zip((other, ours, ours, ours), new_players(club, 4), strict=True):
        join_squad(squad, player, by=organiser)
    return ours


def test_an_inline_has_pages_and_leads_to_a_list_that_can_be_searched(admin, team):
    path = f"/admin/league/team/{team.pk}/change/"
    ids = [str(member.pk) for member in team.squad.all()]

    first, second = admin.get(path), admin.get(path, {"page": 2})

    assert (members_on(first), members_on(second)) == (ids[:2], ids[2:])
    search = re.search(r'href="([^"]+)">Search all 3', first.text)[1]
    assert sorted(members_on(admin.get(search))) == sorted(ids)
    assert members_on(admin.get(f"{search}&q=P4")) == ids[2:]


def test_a_form_is_saved_or_refused_from_any_page(admin, team):
    path = f"/admin/league/team/{team.pk}/change/?page=2"

    assert len(members_on(admin.post(path, {"name": ""}))) == 1
    admin.post(path, {"name": "Renamed"})

    team.refresh_from_db()
    assert team.name == "Renamed"


def test_the_matches_of_a_round_have_pages_too(admin, club):
    page = admin.get(f"/admin/league/round/{draw(new_tournament(club, entries=6)).pk}/change/")

    search = re.search(r'href="([^"]+)">Search all 3', page.text)[1]
    assert admin.get(search).context["cl"].result_count == 3


@pytest.mark.parametrize(("model", "field"), [("entry", "players"), ("attendance", "player")])
def test_too_many_choices_become_a_search_within_the_own_clubs(admin, club, outsider, model, field):
    path = f"/admin/league/{model}/add/"
    new_players(club, 2)
    assert ">P2</option>" in admin.get(path).text
    (third,) = new_players(club, 1)
    theirs = new_players(outsider.memberships.get().club, 3)[-1]

    page = admin.get(path).text

    assert ">P2</option>" not in page
    asks = {
        f"{each}_name": re.search(rf'data-{each}-name="(\w+)"', page)[1]
        for each in ("model", "field")
    }
    found = admin.get("/admin/autocomplete/", asks | {"app_label": "league", "term": "P3"})
    assert found.json()["results"] == [{"id": str(third.pk), "text": "P3"}]
    assert ">P3</option>" in admin.post(path, {field: third.pk}).text
    for wrong in (theirs.pk, "x"):
        assert ">P3</option>" not in admin.post(path, {field: wrong}).text
