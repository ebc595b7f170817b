from django.db.models import Model

from league.models import AuditEvent, Club, Tournament
from league.queries.access import Actor, account_of


def audit(by: Actor, action: str, subject: Model, **detail: object) -> None:
    """Logs a change. Keep names and addresses out of `detail`: give ids."""
    tournament = (
        subject if isinstance(subject, Tournament) else getattr(subject, "tournament", None)
    )
    club_id = subject.pk if isinstance(subject, Club) else getattr(subject, "club_id", None)
    AuditEvent.objects.create(
        club_id=tournament.club_id if tournament else club_id,
        tournament_id=tournament.pk if tournament else None,
        actor=account_of(by),
        action=action,
        subject_type=subject._meta.model_name or "",
        subject_id=subject.pk,
        detail=detail,
    )
