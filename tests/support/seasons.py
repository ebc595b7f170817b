"""Seasons written down as a club would, and played through the services."""

import datetime

from league.files import read_results
from league.models import Attendance, Match
from league.queries.access import SYSTEM
from league.queries.seasons.table import season_table
from league.services.imports import import_season_results
from league.services.players import PlayerDetails, add_players
from league.services.seasons.seasons import create_season
from league.services.sessions.attendance import set_attendance
from league.services.sessions.loose_matches import log_match
from league.services.sessions.planning import create_session
from tests.support.factories import report

EXAMPLE = """date,round,table,player,score,note
2025-09-04,1,1,Ada,10,
2025-09-04,1,1,Bram,6,
2025-09-04,1,2,Cleo,8,
2025-09-04,1,2,Dev,8,
2025-09-04,2,1,Ada,9,
2025-09-04,2,1,Cleo,7,
2025-09-04,2,2,Bram,12,
2025-09-04,2,2,Dev,4,
2025-09-11,1,1,Gus,11,
2025-09-11,1,1,Bram,5,
2025-09-11,1,2,Cleo,,bye
2025-09-11,2,1,Cleo,10,
2025-09-11,2,1,Gus,4,
2025-09-11,2,2,Bram,,bye
2025-09-18,1,1,Bram,9,
2025-09-18,1,1,Cleo,3,
"""


def new_season(club, **settings):
    return create_season(club, name="Winter League", settings=settings, by=SYSTEM)


def new_session(season, week=0):
    date = datetime.date(2025, 9, 4) + datetime.timedelta(weeks=week)
    return create_session(season.club, season=season, date=date, by=SYSTEM)


def named(club, name):
    found = club.players.filter(name=name).first()
    return found or add_players(club, [PlayerDetails(name)], by=SYSTEM)[0]


def ids(club, names):
    return [named(club, name).pk for name in names.split()]


def loose(session, game="points", options=None, **totals):
    """A finished loose match, as in `loose(session, Ada=10, Bram=6)`."""
    sides = [ids(session.club, name) for name in totals]
    match = log_match(session, game, sides, options=options, by=SYSTEM)
    return report(match, totals=list(totals.values()))


def load(season, text, **how):
    return import_season_results(season, read_results(text), by=SYSTEM, **{"game": "points", **how})


def example_season(club):
    """The one in docs/reference/seasons.md."""
    season = new_season(club)
    add_players(club, [PlayerDetails("Gus", is_guest=True)], by=SYSTEM)
    load(season, EXAMPLE)
    _first, second, third = season.sessions.all()
    for session in (second, third):
        set_attendance(session, named(club, "Ada"), Attendance.Status.EXCUSED, by=SYSTEM)
    loose(third, Dev=7, Bram=5, Cleo=2)
    return season


def first_match(season):
    return Match.objects.filter(tournament__club_session__season=season).first()


def in_words(season, **when):
    """Such as "1 Bram 3.5, 2 Cleo 2.5"."""
    season.refresh_from_db()
    return ", ".join(
        f"{line.rank or '–'} {line.name} {float(round(line.row.points, 2)):g}"
        for line in season_table(season, **when).lines
    )
