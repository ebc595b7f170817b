"""Who has been anonymised. Only the audit log says so, and nothing says who they were."""

from django.db.models import QuerySet

from league.models import Club, Player


def anonymised_players(club: Club) -> QuerySet[Player]:
    """Not those who have since come back from retirement."""
    logged = club.audit_events.filter(action="player.anonymised").values("subject_id")
    return club.players.filter(pk__in=logged, is_retired=True)
