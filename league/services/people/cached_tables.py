"""Cached tables hold people's names, so merging or forgetting someone outdates them."""

from django.db.models import F

from league.models import Club


def outdate_cached_tables(club: Club) -> None:
    """Tables are cached by these versions. This also locks the club's tournaments."""
    club.tournaments.update(version=F("version") + 1)
    club.sessions.update(version=F("version") + 1)
