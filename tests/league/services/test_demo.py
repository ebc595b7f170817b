import pytest
from django.utils import timezone

from league.models import Club, Match, Role, Tournament, User
from league.queries.access import role_in
from league.services.demo import create_demo_club, playing
from league.services.site import setup_token


@pytest.mark.slow
def test_the_demo_has_a_tournament_in_each_state_and_no_account(db, client):
    club = create_demo_club()

    swiss, cup, half_way, unstarted = club.tournaments.filter(club_session=None).order_by("id")
    assert [each.status for each in (swiss, cup, half_way, unstarted)] == [
        *("finished", "finished", "running", "open")
    ]
    assert all(len(match.sheet.written["hands"]) > 1 for match in swiss.matches.all())
    assert [stage.format for stage in cup.stages.all()] == ["round_robin", "single_elimination"]
    assert {m.status for m in half_way.rounds.last().matches.all()} == {
        *("finished", "playing", "ready")
    }
    assert not Match.objects.filter(played_at__gt=timezone.now()).exists()
    assert club.seasons.get().sessions.exclude(tournaments=None).count() > 3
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
