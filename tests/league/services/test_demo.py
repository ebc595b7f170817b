from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from django.utils import timezone

from league.models import Club, Fixture, Match, Player, Role, Tournament, User
from league.queries.access import SYSTEM, role_in
from league.queries.signups import places_of
from league.services import demo
from league.services.clubs import create_club
from league.services.demo import create_demo_club, playing
from league.services.players import PlayerDetails, add_players
from league.services.site import setup_token


@pytest.mark.slow
def test_the_demo_has_a_tournament_in_each_state_and_no_account(db, client):
    club = create_demo_club()

    own = club.tournaments.filter(club_session=None, division=None)
    swiss, cup, half_way, unstarted, open_ = own.order_by("id")
    assert [each.status for each in (swiss, cup, half_way, unstarted)] == [
        *("finished", "finished", "running", "open")
    ]
    assert (places_of(open_).is_open, places_of(open_).left) == (True, 5)
    assert all(len(match.sheet.written["hands"]) > 1 for match in swiss.matches.all())
    assert [stage.format for stage in cup.stages.all()] == ["round_robin", "single_elimination"]
    assert {m.status for m in half_way.rounds.last().matches.all()} == {
        *("finished", "playing", "ready")
    }
    assert not Match.objects.filter(played_at__gt=timezone.now()).exists()
    assert club.seasons.get().sessions.exclude(tournaments=None).count() > 3
    assert Fixture.objects.filter(match__status="finished").count() == 11
    assert not User.objects.exists()
    assert setup_token()
    assert "invented" in client.get(club.get_absolute_url()).text
    assert create_demo_club() == club
    assert Club.objects.count() == 1


def test_without_a_game_that_has_bots_the_demo_is_a_roster(owner, monkeypatch):
    monkeypatch.setattr(playing, "installed_games", list)

    club = create_demo_club()

    assert club.players.count() == 24
    assert not Tournament.objects.exists()
    assert role_in(owner, club.pk) == Role.OWNER


@pytest.fixture
def _only_a_roster(monkeypatch):
    monkeypatch.setattr(playing, "installed_games", list)


def while_it_is_made(monkeypatch, write):
    """On another connection, as a request would. It would time out behind a write lock."""

    def apart():
        try:
            write()
        finally:
            connections.close_all()

    def add_season(club, after_each_night):
        monkeypatch.setattr(demo, "add_season", lambda *given: None)
        with ThreadPoolExecutor() as pool:
            pool.submit(apart).result()

    monkeypatch.setattr(demo, "add_season", add_season)


@pytest.mark.usefixtures("_only_a_roster", "transactional_db")
def test_others_write_while_the_demo_is_made_and_see_none_of_it(monkeypatch):
    def found_a_club():
        assert not Club.objects.exists()
        add_players(create_club("Lantern demo", by=SYSTEM), [PlayerDetails("Real")], by=SYSTEM)

    while_it_is_made(monkeypatch, found_a_club)

    club = create_demo_club()

    assert (club.slug, club.players.count()) == ("lantern-demo-2", 24)
    assert Club.objects.get(slug="lantern-demo").players.get().name == "Real"
    assert add_players(club, [PlayerDetails("Next")], by=SYSTEM)


@pytest.mark.usefixtures("_only_a_roster", "transactional_db")
def test_two_that_make_the_demo_at_once_end_with_one(monkeypatch):
    while_it_is_made(monkeypatch, create_demo_club)

    assert create_demo_club() == Club.objects.get()
    assert Player.objects.count() == 24


@pytest.mark.usefixtures("_only_a_roster", "db")
def test_a_demo_that_fails_at_the_last_moment_leaves_nothing():
    with pytest.raises(ZeroDivisionError):
        create_demo_club(on_applied=lambda club: 1 / 0)

    assert not Club.objects.exists()


@pytest.mark.usefixtures("_only_a_roster", "db")
def test_on_a_quiet_site_the_ids_carry_on_after_the_demos():
    assert create_demo_club().pk + 1 == create_club("Next", by=SYSTEM).pk
