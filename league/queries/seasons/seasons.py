"""A club's current season and its champions, and what its home page says of them."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import Prefetch, QuerySet

from league.errors import Conflict
from league.models import Champion, Club, ClubSession, Player, Season, Tournament
from league.queries.access import Actor, own_player, seasons_visible_to
from league.queries.seasons.table import leaders_of
from league.queries.sessions.planning import coming_sessions, today_at, with_answers, with_counts

LEADERS_SHOWN = 3


def with_champions(seasons: QuerySet[Season]) -> QuerySet[Season]:
    champions = Champion.objects.select_related("player")
    return seasons.prefetch_related(Prefetch("champions", champions))


def current_season(club: Club) -> Season | None:
    return club.seasons.filter(closed_at=None).first()


@dataclass(frozen=True)
class NextSession:
    session: ClubSession  # with its counts, and the `answer` of `me`
    me: Player | None
    has_begun: bool
    is_due: bool  # tonight's, and still to begin


@dataclass(frozen=True)
class SeasonSoFar:
    season: Season
    leaders: list[tuple[int | None, str, Fraction]]


def next_session(club: Club, member: Actor) -> NextSession | None:
    """Sessions are for members: the caller checks."""
    me = own_player(member, club)
    coming = coming_sessions(club).filter(is_cancelled=False)
    session = with_answers(with_counts(coming), me).first()
    if session is None:
        return None
    is_tonight = session.date == today_at(club)
    has_begun = is_tonight and session.tournaments.exclude(status=Tournament.Status.OPEN).exists()
    return NextSession(session, me, has_begun, is_due=is_tonight and not has_begun)


def season_so_far(club: Club, viewer: Actor) -> SeasonSoFar | None:
    season = seasons_visible_to(viewer).filter(club=club).first()
    if season is None:
        return None
    leaders = []
    with suppress(Conflict):
        leaders = leaders_of(season, LEADERS_SHOWN)
    return SeasonSoFar(season, leaders)
