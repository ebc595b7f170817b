import re

import pytest

from league.admin import long_lists
from tests.support.factories import draw, new_players, new_tournament


@pytest.fixture
def admin(client, organiser, monkeypatch):
    monkeypatch.setattr(long_lists, "ROWS_A_PAGE", 2)
    monkeypatch.setattr(long_lists, "MOST_CHOICES", 2)
    client.force_login(organiser)
    return client


def entries_on(page):
    return re.findall(r"/admin/league/entry/(\d+)/change/", page.text)


def test_an_inline_has_pages_and_leads_to_a_list_that_can_be_searched(admin, club):
    new_tournament(club, entries=2)
    tournament = new_tournament(club, entries=3)
    path = f"/admin/league/tournament/{tournament.pk}/change/"
    ids = [str(entry.pk) for entry in tournament.entries.all()]

    first, second = admin.get(path), admin.get(path, {"page": 2})

    assert (entries_on(first), entries_on(second)) == (ids[:2], ids[2:])
    search = re.search(r'href="([^"]+)">Search all 3', first.text)[1]
    assert sorted(entries_on(admin.get(search))) == sorted(ids)
    assert entries_on(admin.get(f"{search}&q=P5")) == ids[2:]


def test_a_form_is_saved_or_refused_from_any_page(admin, club):
    tournament = new_tournament(club, entries=3)
    path = f"/admin/league/tournament/{tournament.pk}/change/?page=2"
    form = {"game": "points", "options": "{}", "mode": "table", "visibility": "public"}
    form |= {"stages-TOTAL_FORMS": 1, "stages-INITIAL_FORMS": 1, "stages-0-format": "swiss"}
    form |= {"stages-0-id": tournament.stages.get().pk}

    assert len(entries_on(admin.post(path, form | {"name": ""}))) == 1
    admin.post(path, form | {"name": "Renamed"})

    assert club.tournaments.get().name == "Renamed"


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
