"""A season under way: past club nights with their comings and goings, and more to come."""

import datetime
from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _

from gameplugins.contract import Rng
from league.engine.seasons.recurrence import Repeat
from league.models import Attendance, Club, ClubSession, Player, Tournament
from league.queries.access import SYSTEM
from league.queries.sessions.planning import today_at
from league.queries.sessions.setups import dated_name
from league.services.demo import playing
from league.services.seasons.seasons import create_season
from league.services.sessions.attendance import mark
from league.services.sessions.planning import changing_session, plan_sessions
from league.services.sessions.running import start_session
from league.services.stages import StagePlan
from league.services.tournaments import create_tournament

NIGHTS_PLAYED = 5
NIGHTS_TO_COME = 8
REGULARS = 10
GUEST = "Sam Lindqvist"
SETTINGS = {
    "points_by": "place",
    "place_points": [10, 8, 6, 5, 4, 3, 2, 1],
    "best_sessions": NIGHTS_PLAYED - 1,
    "absence_percent": 50,
    "absence_limit": 2,
    "count_guests": False,
}


def add_season(club: Club, after_each_night: Callable[[], None]) -> None:
    """Tonight's session is planned and not yet started, for the visitor to try."""
    games = playing.demo_games()
    if not games:
        return
    season = create_season(club, name=_("Lantern League"), settings=SETTINGS, by=SYSTEM)
    today = today_at(club)
    sessions = plan_sessions(
        club,
        season=season,
        date=today - datetime.timedelta(weeks=NIGHTS_PLAYED),
        until=today + datetime.timedelta(weeks=NIGHTS_TO_COME),
        repeat=Repeat.WEEKLY,
        time=datetime.time(19, 30),
        place=_("The back room of The Lantern"),
        by=SYSTEM,
    ).added
    create_tournament(
        club,
        name=dated_name(_("Club night"), sessions[0]),
        game=games[0].key,
        stages=[StagePlan("social", {"rounds": 2})],
        club_session=sessions[0],
        by=SYSTEM,
    )
    luck = Rng(playing.SEED, "season")
    regulars = luck.shuffled(club.players.all())[:REGULARS]
    for number, session in enumerate(sessions[:NIGHTS_PLAYED]):
        guests = [GUEST] if number == 2 else []
        coming = _answers(session, luck.shuffled(regulars), 8 - len(guests))
        _play(session, coming, guests, seed=number)
        after_each_night()
    _answers(sessions[NIGHTS_PLAYED], luck.shuffled(regulars), 7)


def _answers(session: ClubSession, regulars: Sequence[Player], n: int) -> list[int]:
    """The first `n` are coming, and one of the others says that they can't."""
    coming = [player.pk for player in regulars[:n]]
    with changing_session(session, by=SYSTEM):
        mark(session, coming, Attendance.Status.COMING)
        mark(session, [player.pk for player in regulars[n : n + 1]], Attendance.Status.EXCUSED)
    return coming


def _play(session: ClubSession, players: list[int], guests: list[str], *, seed: int) -> None:
    night = start_session(session, players, guests=guests, draw=False, by=SYSTEM)
    (tournament,) = night.tournaments
    Tournament.objects.filter(pk=tournament.pk).update(draw_seed=seed)  # the same on every site
    playing.play_out(tournament)
    assert session.starts_at is not None
    playing.move_to(tournament, session.starts_at)
