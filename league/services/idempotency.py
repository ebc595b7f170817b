"""Remembering a request's first answer for a day."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from league.errors import Conflict
from league.models import IdempotencyKey, User
from league.services.secrets import digest_of

KEPT_FOR = timedelta(days=1)
ABANDONED_AFTER = timedelta(minutes=2)


@contextmanager
def claiming_key(user: User, scope: str, body: str, *, is_slow: bool) -> Iterator[IdempotencyKey]:
    """Gives a new claim, which has no `status`, or the one that holds the first answer.

    The claim, the work in the block and its answer are one transaction, unless the work
    `is_slow`. A refused request changed nothing, so either way its key may be tried again.
    """
    with nullcontext() if is_slow else transaction.atomic():
        claim = _claim(user, scope, body)
        try:
            yield claim
        except Exception:
            if is_slow and claim.status is None:
                claim.delete()
            raise


def keep_answer(claim: IdempotencyKey, status: int, reply: bytes) -> None:
    claim.status, claim.reply = status, reply
    claim.save(update_fields=["status", "reply"])


def _claim(user: User, scope: str, body: str) -> IdempotencyKey:
    now = timezone.now()
    lapsed = Q(created_at__lt=now - KEPT_FOR) | Q(status=None, created_at__lt=now - ABANDONED_AFTER)
    IdempotencyKey.objects.filter(lapsed, user=user).delete()
    claim, is_new = IdempotencyKey.objects.get_or_create(
        user=user, scope=digest_of(scope), defaults={"body_digest": digest_of(body)}
    )
    if claim.body_digest != digest_of(body):
        raise Conflict("idempotency_key_reused", _("This key was used with another request."))
    if not is_new and claim.status is None:
        raise Conflict("request_in_progress", _("The first request with this key is under way."))
    return claim
