"""Which season a day belongs to. A season has no dates but those of its sessions."""

import datetime
from collections.abc import Sequence

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.models import Club, ClubSession, Season
from league.queries.dates_of_play import DatedSeason, dated_seasons
from league.queries.sessions.planning import today_at, tonights_sessions

WEEK = datetime.timedelta(weeks=1)
LONGEST_BREAK = 6 * WEEK  # a monthly club's sessions can be five weeks apart


def current_seasons(club: Club) -> list[Season]:
    """Those that tonight could count for, the likeliest first. Usually there is one."""
    return fitting_seasons(dated_seasons(club, club.seasons.all()), today_at(club))


def seasons_for_tonight(club: Club) -> list[Season]:
    """What there is to choose from: those of today's sessions if it has any, else the current."""
    planned = tonights_sessions(club).select_related("season")
    if not planned:
        return current_seasons(club)
    seasons = (each.season for each in planned if each.season and not each.season.is_closed)
    return list(dict.fromkeys(seasons))


def old_season_warnings(session: ClubSession) -> list[str]:
    """If it would wake a season that may be over, such as last year's that nobody closed.

    A break within one planned series was meant.
    """
    season = session.season
    if season is None or season.is_closed or session.date < today_at(session.club):
        return []
    others = season.sessions.filter(is_cancelled=False, date__lte=session.date)
    last = others.exclude(pk=session.pk).order_by("date").last()
    if last is None or session.date - last.date <= LONGEST_BREAK:
        return []
    if session.series and session.series == last.series:
        return []
    message = _(
        "This session counts for %(season)s, and will change its table. "
        "That season's last session was on %(date)s."
    )
    return [message % {"season": season, "date": date_format(last.date, "BRIEF_DATE")}]


def fitting_seasons(seasons: Sequence[DatedSeason], day: datetime.date) -> list[Season]:
    """The open ones that are under way or due to begin, or else the nearest."""

    def distance(each: DatedSeason) -> datetime.timedelta:
        away = max(each.first - day, day - each.last, datetime.timedelta())
        return away if each.has_sessions else datetime.timedelta()

    begun = [each for each in seasons if each.has_sessions and each.first <= day]
    possible = [x for x in seasons if not x.season.is_closed and not _has_given_way(x, begun, day)]
    possible.sort(key=lambda each: (distance(each), not each.has_sessions))
    near = [each for each in possible if distance(each) <= LONGEST_BREAK]
    under_way = [each for each in near if each in begun]

    def is_due(new: DatedSeason) -> bool:
        if new.has_sessions:
            return all(distance(new) <= distance(each) for each in under_way)
        # It waits its turn if the club has played on, or planned to, since it was made.
        return all(each.last <= new.first and each.last < day for each in under_way)

    fitting = [each for each in near if each in under_way or is_due(each)]
    return [each.season for each in fitting or possible[:1]]


def _has_given_way(old: DatedSeason, begun: Sequence[DatedSeason], day: datetime.date) -> bool:
    """Nobody closed it, but another has begun since. One that met this week may run alongside."""
    if old.has_sessions and day - old.last <= WEEK:
        return False
    later = [each for each in begun if each.first > old.last]
    return any(not each.season.is_closed for each in later) or (
        bool(later) and old.has_sessions and day - old.last > LONGEST_BREAK
    )
