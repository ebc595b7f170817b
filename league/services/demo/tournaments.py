"""A tournament in each state that an organiser meets."""

from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import cycle, islice
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from gameplugins.contract import Game, Rng
from league.models import Club, Tournament
from league.queries.access import SYSTEM
from league.services.demo import playing
from league.services.demo.roster import VISITORS
from league.services.entries import EntryDetails, add_entries
from league.services.prizes import set_prizes
from league.services.signups.signing_up import SignupDetails, sign_up
from league.services.stages import StagePlan
from league.services.tournaments import create_tournament

TOURNAMENTS = 4


def add_tournaments(club: Club, after_each: Callable[[], None]) -> None:
    """None where no installed game has bots to play them."""
    if games := playing.demo_games():
        main, second, third = islice(cycle(games), 3)
        _finished_swiss(club, main)
        after_each()
        _groups_into_a_knockout(club, second)
        after_each()
        _half_way(club, main)
        after_each()
        _tournament(club, _("Newcomers' Evening"), third, 7, StagePlan("swiss", {"rounds": 3}))
        after_each()


def add_open(club: Club) -> None:
    """It is taking sign-ups. Its guests join the club's players, so it comes after all play."""
    if not (games := playing.demo_games()):
        return
    start = _evening(club, days_ago=-24)
    tournament = create_tournament(
        club,
        name=_("Lantern Open"),
        game=games[0].key,
        stages=[StagePlan("swiss", {"rounds": 4, "table_size": 2})],
        starts_at=start,
        place=_("The Lantern, 12 Harbour Street"),
        fee=_("€5, paid at the door"),
        description=_("Everyone is welcome. Doors open half an hour early, and there is soup."),
        signup={"open": True, "limit": 12, "closes_at": (start - timedelta(days=1)).isoformat()},
        by=SYSTEM,
    )
    shares = [{"place": place, "share": share} for place, share in enumerate((50, 30, 20), 1)]
    prizes = {"currency": "€", "pot_per_entry": 5, "prizes": shares}
    set_prizes(tournament, prizes, consolation=None, by=SYSTEM)
    for name in VISITORS:
        sign_up(tournament, SignupDetails([name]))


def _finished_swiss(club: Club, game: Game[Any, Any]) -> None:
    swiss = StagePlan("swiss", {"rounds": 4, "table_size": 2})
    tournament = _tournament(club, _("Club Championship"), game, 13, swiss)
    playing.play_out(tournament)
    playing.move_to(tournament, _evening(club, days_ago=28))


def _groups_into_a_knockout(club: Club, game: Game[Any, Any]) -> None:
    groups = StagePlan("round_robin", {"groups": 2, "advance": 4})
    knockout = StagePlan("single_elimination", {"third_place": True, "table_size": 2})
    tournament = _tournament(club, _("Founders' Trophy"), game, 8, groups, knockout)
    playing.play_out(tournament)
    playing.move_to(tournament, _evening(club, days_ago=14))


def _half_way(club: Club, game: Game[Any, Any]) -> None:
    """In its third round, some tables have finished, some are playing and one has yet to begin."""
    swiss = StagePlan("swiss", {"rounds": 4, "table_size": 2})
    tournament = _tournament(club, _("Lantern Cup"), game, 16, swiss)
    playing.play_round(tournament)
    playing.play_round(tournament)
    for number, match in enumerate(playing.draw(tournament)[:-1]):
        playing.play(match, half_way=number % 2 == 1)
    playing.move_to(tournament, timezone.now() - 3 * playing.ROUND_LENGTH)


def _tournament(
    club: Club, name: str, game: Game[Any, Any], entries: int, *stages: StagePlan
) -> Tournament:
    tournament = create_tournament(
        club, name=name, game=game.key, stages=stages, draw_seed=entries, by=SYSTEM
    )
    present = Rng(playing.SEED, f"field of {entries}").shuffled(club.players.all())[:entries]
    add_entries(tournament, [EntryDetails([player.pk]) for player in present], by=SYSTEM)
    return tournament


def _evening(club: Club, *, days_ago: int) -> datetime:
    then = timezone.localtime(timezone=ZoneInfo(club.time_zone)) - timedelta(days=days_ago)
    return then.replace(hour=19, minute=30, second=0, microsecond=0)
