"""Scorers' passes. A pass's secret is derived, so its QR code can be shown again."""

import re

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from league.models import Match, ScorerPass


def valid_passes() -> QuerySet[ScorerPass]:
    return ScorerPass.objects.filter(revoked_at=None, expires_at__gt=timezone.now())


def secret_of(scorer_pass: ScorerPass) -> str:
    """Its id and 128 bits."""
    which = f"{scorer_pass.pk} {scorer_pass.created_at.timestamp():.6f}"
    signature = salted_hmac("league.scorer-pass", which, algorithm="sha256").hexdigest()
    return f"{scorer_pass.pk}-{signature[:32]}"


def pass_with(secret: str) -> ScorerPass | None:
    """None if it is wrong, expired or revoked."""
    shape = re.fullmatch(r"([0-9]{1,18})-[0-9a-f]{32}", secret)
    found = shape and valid_passes().select_related("tournament__club").filter(pk=shape[1]).first()
    return found if found and constant_time_compare(secret_of(found), secret) else None


def matches_under(scorer_pass: ScorerPass) -> QuerySet[Match]:
    published = scorer_pass.tournament.matches.filter(round__published_at__isnull=False)
    return published.select_related("club", "tournament", "round__stage")
