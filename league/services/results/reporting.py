"""How a tournament's results come in: the rules for reporting, and scorers' passes."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from league.models import HallRules, Role, ScorerPass, Tournament
from league.queries.access import Actor
from league.queries.results.reporting import hall_rules_of
from league.services.audit import audit
from league.services.changes import changing
from league.services.input_checks import assign
from league.services.permissions import require_role

ONE_EVENING = timedelta(hours=12)


def set_hall_rules(
    tournament: Tournament, changes: Mapping[str, object], *, by: Actor
) -> HallRules:
    """Reports that are already waiting keep waiting."""
    with changing(tournament, by=by):
        rules = hall_rules_of(tournament)
        changed = assign(rules, changes, {"reporting", "auto_draw"})
        rules.save()
        if changed:
            audit(by, "hall_rules.changed", tournament, **{name: changes[name] for name in changed})
    return rules


@transaction.atomic
def issue_pass(tournament: Tournament, name: str = "", *, by: Actor) -> ScorerPass:
    require_role(by, tournament.club_id, Role.ORGANISER)
    scorer_pass = ScorerPass(tournament=tournament, expires_at=timezone.now() + ONE_EVENING)
    assign(scorer_pass, {"name": name}, {"name"})
    scorer_pass.save()
    audit(by, "pass.issued", scorer_pass)
    return scorer_pass


@transaction.atomic
def revoke_pass(scorer_pass: ScorerPass, *, by: Actor) -> None:
    require_role(by, scorer_pass.tournament.club_id, Role.ORGANISER)
    if ScorerPass.objects.filter(pk=scorer_pass.pk, revoked_at=None).update(
        revoked_at=timezone.now()
    ):
        audit(by, "pass.revoked", scorer_pass)
