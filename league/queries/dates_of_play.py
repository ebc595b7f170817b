"""Ordering by the dates of play. Ids won't do, since an old season may be imported last."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from django.db.models import Case, F, Max, Min, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce, Least, TruncDate

from league.models import Club, Match, Mode, Season, Seat, Tournament
from league.queries.sessions.planning import day_at

EVENING = datetime.time(20)


@dataclass(frozen=True)
class DatedSeason:
    """From its first session to its last, planned or played. With none, the day it was made."""

    season: Season
    first: datetime.date
    last: datetime.date
    has_sessions: bool


def dated_seasons(club: Club, seasons: QuerySet[Season]) -> list[DatedSeason]:
    """The club's own among these, the latest first."""
    going_ahead = club.sessions.filter(is_cancelled=False).order_by().values_list("season")
    spans = {pk: span for pk, *span in going_ahead.annotate(Min("date"), Max("date"))}
    dated = []
    for season in seasons.filter(club=club):
        made = day_at(club, season.created_at)
        first, last = spans.get(season.pk, (made, made))
        dated.append(DatedSeason(season, first, last, has_sessions=season.pk in spans))
    return sorted(dated, key=lambda each: (each.last, each.first, each.season.pk), reverse=True)


def latest_tournaments(
    tournaments: QuerySet[Tournament], club: Club | None = None
) -> QuerySet[Tournament]:
    """The latest first, with `played_on`: its session's date, or else that of its last result.

    Until it has a result, it goes by its announced start, or by the day that it was made.
    An online tournament may outlast its session, so it always goes by its results. Without a
    `club`, the tournaments may be of several.
    """
    results = Match.objects.filter(tournament=OuterRef("pk")).order_by().values("tournament")
    last_result = Subquery(results.annotate(last=Max("played_at")).values("last"))
    at_a_session = Q(club_session__isnull=False, mode=Mode.TABLE)
    moment = Case(
        When(at_a_session, then="created_at"),
        default=Coalesce(last_result, "starts_at", "created_at"),
    )
    zones: Iterable[str] = (
        [club.time_zone] if club else set(Club.objects.values_list("time_zone", flat=True))
    )
    day = Case(
        When(at_a_session, then="club_session__date"),
        *(When(club__time_zone=x, then=TruncDate(moment, tzinfo=ZoneInfo(x))) for x in zones),
    )
    return tournaments.annotate(played_on=day).order_by("-played_on", moment.desc(), "-id")


def ended_at(tournament: Tournament) -> datetime.datetime | None:
    """The time of its last result. If that was typed in days later, its session's evening."""
    last: datetime.datetime | None = tournament.matches.aggregate(last=Max("played_at"))["last"]
    session = tournament.club_session if tournament.mode == Mode.TABLE else None
    if last is None or session is None or day_at(tournament.club, last) <= session.date:
        return last
    return session.starts_at or evening_of(tournament.club, session.date)


def evening_of(club: Club, date: datetime.date) -> datetime.datetime:
    """A time for play of which only the date is known."""
    return datetime.datetime.combine(date, EVENING, ZoneInfo(club.time_zone))


def latest_loose_matches(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.exclude(club_session=None).order_by("-club_session__date", "-id")


def latest_seats(seats: QuerySet[Seat], club: Club) -> QuerySet[Seat]:
    """Of finished matches, in the order in which they count for ratings, but backwards."""
    confirmed = F("side__match__played_at")
    confirmed_on = TruncDate(confirmed, tzinfo=ZoneInfo(club.time_zone))
    session_date = Case(
        When(
            side__match__tournament__mode=Mode.TABLE,
            then="side__match__tournament__club_session__date",
        ),
        default="side__match__club_session__date",
    )
    return seats.order_by(
        Least(confirmed_on, Coalesce(session_date, confirmed_on)).desc(),
        Coalesce("side__match__round__published_at", confirmed).desc(),
        Coalesce("side__match__round__number", 0).desc(),
        confirmed.desc(),
        "-side__match_id",
    )
