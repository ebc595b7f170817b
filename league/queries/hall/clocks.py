"""A round's clock, read by the server's time alone."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from math import ceil

from django.db.models import F, Q
from django.utils import timezone

from league.models import Match, Round, RoundClock
from league.queries.matches import called_at


class ClockState(StrEnum):
    UNSTARTED = "unstarted"
    RUNNING = "running"
    PAUSED = "paused"
    OVER = "over"


@dataclass(frozen=True)
class Clock:
    round: Round
    state: ClockState
    minutes: int | None  # the round's length; None if it has no clock
    seconds_left: float
    ends_at: datetime | None = None

    @property
    def face(self) -> str:
        """Such as `24:05` or `90:00`."""
        minutes, seconds = divmod(ceil(self.seconds_left), 60)
        return f"{minutes}:{seconds:02}"


def clock_of(round_: Round) -> Clock:
    stored = RoundClock.objects.filter(round=round_).first()
    if stored is None:
        minutes = round_.stage.config.round_minutes
        return Clock(round_, ClockState.UNSTARTED, minutes, 60 * (minutes or 0))
    if stored.left_at_pause is not None:
        return Clock(
            round_, ClockState.PAUSED, stored.minutes, stored.left_at_pause.total_seconds()
        )
    assert stored.ends_at is not None
    left = max(0.0, (stored.ends_at - timezone.now()).total_seconds())
    state = ClockState.RUNNING if left else ClockState.OVER
    return Clock(round_, state, stored.minutes, left, stored.ends_at)


def clock_at(match: Match) -> Clock:
    """Its round's, but a bracket has tables of several rounds in play at once.

    Those share the first clock that is started while they play, unless their own came earlier.
    """
    assert match.round is not None
    if not match.section or (called := called_at(match)) is None:
        return clock_of(match.round)
    clocks = RoundClock.objects.filter(
        Q(round=match.round) | Q(round__stage=match.round.stage_id, started_at__gte=called)
    )
    first = clocks.order_by(F("started_at").asc(nulls_first=True)).select_related("round").first()
    return clock_of(first.round if first else match.round)


def usual_minutes(round_: Round) -> int | None:
    """The stage's setting, or else the length that its latest clock was started with."""
    earlier = RoundClock.objects.filter(round__stage=round_.stage).order_by("round__number").last()
    return round_.stage.config.round_minutes or (earlier.minutes if earlier else None)
