"""Whether people are playing a round right now, as opposed to one that was left unfinished."""

from datetime import timedelta

from django.utils import timezone

from league.models import AuditEvent, Match, PlayState, RoundClock, Tournament

ABANDONED_AFTER = timedelta(hours=2)


def is_any_round_running() -> bool:
    """A table is still out, in a tournament whose clock runs or in which something happened."""
    now = timezone.now()
    lately = now - ABANDONED_AFTER
    unfinished = Match.objects.filter(
        tournament__in=Tournament.objects.filter(status=Tournament.Status.RUNNING),
        status__in=Match.AT_A_TABLE,
        round__published_at__isnull=False,
    )
    signs_of_life = (
        RoundClock.objects.filter(round__in=unfinished.values("round"), ends_at__gt=now),
        PlayState.objects.filter(match__in=unfinished, clock_set_at__gt=lately),
        AuditEvent.objects.filter(tournament_id__in=unfinished.values("tournament"), at__gt=lately),
    )
    return any(sign.exists() for sign in signs_of_life)
