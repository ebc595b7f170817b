"""The audit log: who changed what."""

from django.db.models import Model

from league.models import AuditEvent, Club, ScorerPass, Tournament
from league.queries.access import Actor, account_of
from league.queries.results.writers import Captain, CodeHolder, actor_of
from league.services.events import (
    EveningsImported,
    ResultConfirmed,
    ResultCorrected,
    ResultEvent,
    ResultsImported,
    RoundPublished,
    SheetEvent,
    SheetSaved,
)

SHEET_ACTIONS: dict[type[SheetEvent], str] = {
    SheetSaved: "scoresheet.saved",
    ResultConfirmed: "scoresheet.confirmed",
    ResultCorrected: "scoresheet.corrected",
}


def audit(by: Actor, action: str, subject: Model, **detail: object) -> None:
    """Logs a change. Keep names and addresses out of `detail`: give ids."""
    _line(by, action, subject, **detail).save()


def _line(by: Actor, action: str, subject: Model, **detail: object) -> AuditEvent:
    tournament = (
        subject if isinstance(subject, Tournament) else getattr(subject, "tournament", None)
    )
    club_id = subject.pk if isinstance(subject, Club) else getattr(subject, "club_id", None)
    return AuditEvent(
        club_id=tournament.club_id if tournament else club_id,
        tournament_id=tournament.pk if tournament else None,
        actor=account_of(by),
        action=action,
        subject_type=subject._meta.model_name or "",
        subject_id=subject.pk,
        detail=detail,
    )


def audit_sheet(event: SheetEvent) -> None:
    """An import gets one line for all its sheets."""
    writer, actor = event.by, actor_of(event.by)
    if isinstance(event, ResultsImported):
        _import_line(event).save()
        return
    (match,) = event.matches
    detail: dict[str, object] = {"revision": match.sheet and match.sheet.number}
    if isinstance(event, ResultEvent) and event.later.voided:
        detail["voided"] = list(event.later.voided)
    if isinstance(writer, CodeHolder):
        detail["side"] = writer.code.side_id
    elif isinstance(writer, Captain):
        detail["captain_of"] = writer.team
    elif isinstance(writer, ScorerPass):
        detail["scorer_pass"] = writer.pk
    audit(actor, SHEET_ACTIONS[type(event)], match, **detail)


def audit_evenings(event: EveningsImported) -> None:
    AuditEvent.objects.bulk_create(map(_import_line, event.evenings))


def _import_line(event: ResultsImported) -> AuditEvent:
    detail = {"rounds": event.round_numbers, "matches": [match.pk for match in event.matches]}
    return _line(actor_of(event.by), "results.imported", event.stage, **detail)


def audit_round(event: RoundPublished) -> None:
    audit(event.by, "round.published", event.rounds[0], number=event.rounds[0].number)
