"""Races are settled in the database: writers to one club, tournament or match queue on its row.

Locks are taken in one order, or two writers could wait for each other: the site, a club, its
tournaments, a match, its play, the ratings. Locking several tournaments takes the club's lock.

SQLite has no row locks and needs none, since each transaction takes the one write lock.
"""

from django.db.models import F, QuerySet

from league.models import Club, Match, SiteSettings, Tournament


def lock_site() -> SiteSettings:
    return SiteSettings.objects.select_for_update().get_or_create(pk=1)[0]


def lock_club(club_id: int) -> None:
    Club.objects.select_for_update(no_key=True).filter(pk=club_id).values("pk").first()


def lock_tournament(tournament: Tournament) -> None:
    """Also makes it a new version, and reloads it."""
    Tournament.objects.filter(pk=tournament.pk).update(version=F("version") + 1)
    tournament.refresh_from_db()


def lock_tournaments(tournaments: QuerySet[Tournament]) -> None:
    """Before changing them one by one, since a result in the first also locks the ratings."""
    list(tournaments.select_for_update(no_key=True, of=["self"]).values("pk"))


def lock_match(match: Match) -> None:
    """In a tournament, lock that first: one result may move other matches."""
    Match.objects.select_for_update(no_key=True).filter(pk=match.pk).values("pk").first()
