from datetime import date

from tests.support.leagues import FIRST_NIGHT, new_league, new_teams, squad_on


def test_a_refused_list_of_teams_stays_in_its_box(club, client, organiser):
    client.force_login(organiser)
    text = "Crown, Crown, Ann Price\nSwan, Swan, Bo Lee & Cy Tan"

    page = client.post(f"/clubs/{club.slug}/teams/", {"teams": text}).text

    assert "Row 2:" in page
    assert "Crown, Crown, Ann Price" in page


def test_a_late_signing_and_a_transfer_are_made_on_the_teams_pages(club, client, organiser):
    old, new = new_teams(club, 2)
    client.force_login(organiser)

    client.post(f"/teams/{old.pk}/edit/", {"names": "Ann Price (c)", "on": "2026-08-01"})
    spell = old.squad.get()
    moving = {"to": new.pk, "on": FIRST_NIGHT}
    page = client.post(f"/teams/{old.pk}/squad/{spell.player_id}/", moving, follow=True).text

    assert (spell.is_captain, str(spell.joined_on)) == (True, "2026-08-01")
    assert "Ann Price plays for Team 2 from 3 September 2026." in page
    assert "Replace it." in page
    assert [each.name for each in squad_on(new, FIRST_NIGHT)] == ["Ann Price"]


def test_a_full_squad_offers_no_form_to_add_to_it(club, client, organiser):
    new_league(club, 2, squad=2, squad_limit=2)
    client.force_login(organiser)

    page = client.get(f"/teams/{club.teams.first().pk}/edit/").text

    assert "Squad: 2 of at most 2" in page
    assert "Add to the squad" not in page


def test_a_refused_name_leaves_no_new_venue_behind(club, client, organiser):
    team, other = new_teams(club, 2)
    client.force_login(organiser)

    page = client.post(f"/teams/{team.pk}/edit/", {"name": other.name, "venue": "Swan"}).text

    assert "There is already a team called Team 2." in page
    assert club.venues.count() == 2


def test_a_move_to_a_venue_without_room_names_the_dates(club, client, organiser):
    new_league(club, 2, 2, fields={"first_date": date(2100, 1, 7)})
    client.force_login(organiser)

    for team in club.teams.all():
        moving = {"name": team.name, "venue": "Pub 1"}
        page = client.post(f"/teams/{team.pk}/edit/", moving, follow=True).text

    assert "room for on these dates: 7 January 2100, 14 January 2100." in page
