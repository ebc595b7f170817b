"""Reading a club's feed so that whoever asks for what came after an id misses nothing.

SQLite has one writer, so its ids commit in order. On PostgreSQL, event 8 may commit while 7 is
still in its transaction, and a reader who saw 8 would never ask for 7. So a writer first leaves a
mark at the latest id, and readers stop at the lowest mark. The mark is a shared advisory lock,
which ends with the transaction and makes nobody wait, so it has no place in the order of locks.
"""

from django.db import connection
from django.db.models import Max, QuerySet, TextChoices

from league.models import Club, FeedEvent
from league.queries.access import Actor, sees_everything, tournaments_visible_to

LARGEST_KEY = 2**31 - 1  # of a lock. A mark that is too low only holds back more

_MARKS = """
    FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND classid = %(club)s
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""


class FeedType(TextChoices):
    ROUND_PUBLISHED = "round.published"
    ROUND_TAKEN_BACK = "round.taken_back"
    RESULT_CONFIRMED = "result.confirmed"
    RESULT_CORRECTED = "result.corrected"
    RESULT_REMOVED = "result.removed"
    RESULTS_IMPORTED = "results.imported"
    TOURNAMENT_FINISHED = "tournament.finished"
    TOURNAMENT_REOPENED = "tournament.reopened"


def feed_of(club: Club, reader: Actor, *, after: int = 0) -> QuerySet[FeedEvent]:
    """Oldest first. An event is for whoever may see its tournament now, or else for members."""
    events = club.feed.filter(pk__gt=after)
    if not sees_everything(reader, club.pk):
        events = events.filter(tournament__in=tournaments_visible_to(reader))
    if connection.vendor == "postgresql":
        events = events.filter(pk__lte=_settled_up_to(club.pk))
    return events


def hold_readers_back(club_id: int) -> None:
    """Before storing events, in their transaction. Its first mark is the only one that it needs."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_advisory_xact_lock_shared(%(club)s::int, %(mark)s::int) "
                f"WHERE NOT EXISTS (SELECT {_MARKS} AND pid = pg_backend_pid())",
                {"club": club_id, "mark": min(_latest_id(), LARGEST_KEY)},
            )


def _settled_up_to(club_id: int) -> int:
    latest = _latest_id()  # first, since a writer who has no mark yet will get a higher id
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT objid::bigint {_MARKS} AND pid <> pg_backend_pid()", {"club": club_id}
        )
        return min([latest, *(int(mark) for (mark,) in cursor.fetchall())])


def _latest_id() -> int:
    return FeedEvent.objects.aggregate(latest=Max("pk"))["latest"] or 0
