"""Two writers who take the same locks in another order can deadlock on PostgreSQL."""

import re
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.files import read_entries, read_results
from league.models import Tournament
from league.queries.access import SYSTEM
from league.services.entries import EntryDetails, add_entries
from league.services.imports import import_entries, import_results
from league.services.sessions.running import leave
from league.services.signups.members import enter_myself
from league.services.tournaments import create_tournament, plans_of, update_tournament
from tests.support.factories import draw, new_tournament
from tests.support.online import online_cup
from tests.support.seasons import ids, load, named, new_season, new_session

ORDER = ["club", "tournament", "ratings"]
RESULTS = "date,round,table,player,score\n" + "".join(
    f"2025-09-{day},{{round}},1,{line}\n" for day in ("04", "11") for line in ("Ada,2", "Bram,1")
)


def locks_in(sql):
    if sql.startswith('SELECT "league_club"."id" AS "pk"'):
        return [("club", 0)]
    if re.match(r'INSERT .*INTO "league_ratinglist"', sql):
        return [("ratings", 0)]
    if one := re.match(r'UPDATE "league_tournament" SET "version".* = (\d+)$', sql):
        return [("tournament", int(one[1]))]
    if sql.startswith('SELECT "league_tournament"."id" AS "pk"'):
        with connection.cursor() as cursor:
            cursor.execute(sql)
            return [("tournament", pk) for (pk,) in cursor.fetchall()]
    return []


@contextmanager
def locking(*expected):
    """Checks which kinds of row are locked, and that none is newly locked after a later kind."""
    known = set(Tournament.objects.values_list("pk", flat=True))
    with CaptureQueriesContext(connection) as queries:
        yield
    taken = dict.fromkeys(lock for query in list(queries) for lock in locks_in(query["sql"]))
    kinds = [kind for kind, pk in taken if kind != "tournament" or pk in known]
    assert kinds == sorted(kinds, key=ORDER.index)
    assert set(kinds) == set(expected)


@pytest.fixture
def session(club):
    return new_session(new_season(club))


def test_imports_lock_the_club_before_the_tournament(club):
    cup = new_tournament(club, "manual")

    with locking("club", "tournament"):
        import_entries(cup, read_entries("Ada\nBram\n"), by=SYSTEM)
    with locking(*ORDER):
        import_results(
            cup, read_results("round,table,player,score\n1,1,Ada,2\n1,1,Bram,1"), by=SYSTEM
        )


def test_entering_oneself_locks_the_club_before_the_tournament(club, member):
    cup = online_cup(club)

    with locking("club", "tournament"):
        enter_myself(cup, by=member)


def test_a_tournament_joins_a_session_under_the_lock_that_closes_seasons(club, session):
    cup = new_tournament(club)

    with locking("club", "tournament"):
        update_tournament(cup, club_session=session, by=SYSTEM)
    with locking("club"):
        create_tournament(
            club, name="Cup", game="points", stages=plans_of(cup), club_session=session, by=SYSTEM
        )


def test_leaving_two_tournaments_locks_both_before_the_ratings(club, session):
    for _number in range(2):
        cup = new_tournament(club, "round_robin", fields={"club_session": session})
        add_entries(cup, [EntryDetails([each]) for each in ids(club, "Ada Bram")], by=SYSTEM)
        draw(cup)

    with locking(*ORDER):
        leave(session, named(club, "Ada"), by=SYSTEM)


def test_a_season_import_locks_every_dates_tournament_before_the_ratings(club):
    season = new_season(club)
    load(season, RESULTS.format(round=1))

    with locking(*ORDER):
        load(season, RESULTS.format(round=2))
