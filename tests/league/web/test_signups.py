import re
from datetime import date

import pytest

from league.queries.access import SYSTEM
from league.queries.sessions.setups import roll_of
from league.services.players import PlayerDetails, add_players, update_player
from league.services.sessions.planning import create_session
from league.services.tournaments import update_tournament
from tests.league.web.tournaments.reading import Page
from tests.support.factories import draw, new_tournament


@pytest.fixture
def cup(club):
    settings = {"open": True, "limit": 1, "questions": ["items"]}
    return new_tournament(club, fields={"options": {"partners": True}, "signup": settings})


def test_a_double_tap_makes_one_signup_whose_link_cancels_it(client, cup):
    page = f"/tournaments/{cup.pk}/sign-up/"
    key = client.get(page).context["form"]["key"].value()
    typed = {"key": key, "name": "Ann", "name_2": "Bob", "email": "ann@example.org"}

    link, again = (client.post(page, typed).url for _tap in range(2))

    status = client.get(link)
    assert (link, cup.signups.count()) == (again, 1)
    assert "You have a place." in status.text
    assert "ann@example.org" not in status.text
    assert status["Referrer-Policy"] == "strict-origin"
    assert "no-store" in status["Cache-Control"]
    assert "is cancelled" in client.post(f"{link}cancel/", follow=True).text
    assert not cup.entries.exists()


def test_an_opens_guests_are_not_on_the_next_evenings_list(client, club, cup):
    client.post(f"/tournaments/{cup.pk}/sign-up/", {"name": "Ann", "name_2": "Bob"})
    update_player(club.players.get(name="Bob"), is_guest=False, by=SYSTEM)

    roll = roll_of(create_session(club, date=date(2026, 3, 13), by=SYSTEM))

    assert [line.player.name for line in roll] == ["Bob"]


def test_a_refused_form_keeps_what_was_typed(client, cup):
    page = f"/tournaments/{cup.pk}/sign-up/"
    alone = client.post(page, {"name": "Ann Lee"}).text
    update_tournament(cup, signup={"open": False}, by=SYSTEM)
    late = client.post(page, {"name": "Ann Lee", "needs_partner": "on"}).text

    assert "Name a partner, or tick" in alone
    assert "Sign-up is not open." in late
    assert all('value="Ann Lee"' in each for each in (alone, late))


def test_a_member_enters_as_their_own_player_with_a_guest(client, cup, member):
    client.force_login(member)

    client.post(f"/tournaments/{cup.pk}/sign-up/", {"name_2": "Bob"})

    me, guest = cup.entries.get().players
    assert (me.user, guest.name, guest.is_guest) == (member, "Bob", True)


def test_an_organiser_is_shown_a_likely_player_and_matches_them(client, club, cup, organiser):
    (known,) = add_players(club, [PlayerDetails("Ann Lee")], by=SYSTEM)
    typed = {"name": "Bob", "name_2": "Lee, Ann", "answer_0": "Soup"}
    client.post(f"/tournaments/{cup.pk}/sign-up/", typed)
    client.force_login(organiser)
    page = f"/tournaments/{cup.pk}/sign-ups/"
    listed = client.get(page).text
    assert "Is this the club's Ann Lee?" in listed
    assert "Soup" in listed

    client.post(f"{page}{cup.signups.get().pk}/", {"player_0": "", "player_1": known.pk})

    assert str(cup.entries.get()) == "Bob & Ann Lee"
    assert "Is this the club" not in client.get(page).text
    assert "Soup" in client.get(f"{page}export/?format=csv").content.decode()


def test_an_organiser_sees_who_signed_up_twice_and_who_was_paired(client, cup, organiser):
    for name in ("Íñigo Núñez", "Eva Gil", "inigo nunez"):
        client.post(f"/tournaments/{cup.pk}/sign-up/", {"name": name, "needs_partner": "on"})
    client.force_login(organiser)
    page, first_two = f"/tournaments/{cup.pk}/sign-ups/", [x.pk for x in cup.signups.all()[:2]]

    listed = client.post(f"{page}pair/", {"signups": first_two}, follow=True).text

    assert re.findall(r"Signed up twice\?</span> (.*)</p>", listed) == ["inigo nunez"]
    assert re.findall(r"Plays with (.*)\.</p>", listed) == ["Eva Gil", "Íñigo Núñez"]


def test_a_full_event_says_when_a_player_alone_still_fits(client, cup):
    client.post(f"/tournaments/{cup.pk}/sign-up/", {"name": "Ann", "needs_partner": "on"})

    assert "There is still room for someone" in client.get(f"/tournaments/{cup.pk}/about/").text


def test_a_private_link_leads_to_ones_table_once_play_has_begun(client, cup):
    update_tournament(cup, signup={"open": True}, by=SYSTEM)
    for one, other in [("Ann", "Bob"), ("Cas", "Dev")]:
        link = client.post(f"/tournaments/{cup.pk}/sign-up/", {"name": one, "name_2": other}).url
    assert "Where do I sit?" not in client.get(link).text

    draw(cup)

    assert "Find your name" in Page(client, client.get(link)).follow("Where do I sit?").text


def test_the_private_link_of_a_single_player_knows_whose_table_to_show(client, club):
    cup = new_tournament(club, "round_robin", 2, fields={"signup": {"open": True}})
    link = client.post(f"/tournaments/{cup.pk}/sign-up/", {"name": "Ann"}).url
    draw(cup)

    Page(client, client.get(link)).press("Where do I sit?")

    assert client.get(f"/tournaments/{cup.pk}/where/").context["player"].name == "Ann"
