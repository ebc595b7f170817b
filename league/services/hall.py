"""A round's clock. It tells the tables when to stop, and never ends a match itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from league.errors import Conflict, InvalidInput
from league.models import Match, Role, Round, RoundClock
from league.queries.access import Actor
from league.queries.hall.clocks import Clock, ClockState, clock_of, usual_minutes
from league.services.audit import audit
from league.services.changes import changing

MOST_MINUTES = 1440


def start_clock(round_: Round, *, by: Actor, minutes: int | None = None) -> None:
    """Without `minutes`, the round is as long as `usual_minutes` says."""
    with _working(round_, by=by) as clock:
        if clock.state != ClockState.UNSTARTED:
            raise Conflict("clock_started", _("The clock has already been started."))
        if not round_.matches.filter(status__in=Match.AT_A_TABLE).exists():
            raise Conflict("round_not_in_play", _("No table is playing in this round."))
        minutes = _checked(usual_minutes(round_) if minutes is None else minutes)
        now = timezone.now()
        ends_at = now + timedelta(minutes=minutes)
        RoundClock.objects.create(round=round_, minutes=minutes, started_at=now, ends_at=ends_at)
        audit(by, "clock.started", round_, minutes=minutes)


def pause_clock(round_: Round, *, by: Actor) -> None:
    with _working(round_, by=by) as clock:
        if clock.state != ClockState.RUNNING:
            raise Conflict("clock_not_running", _("The clock is not running."))
        _set(round_, clock.seconds_left, paused=True)
        audit(by, "clock.paused", round_)


def resume_clock(round_: Round, *, by: Actor) -> None:
    with _working(round_, by=by) as clock:
        if clock.state != ClockState.PAUSED:
            raise Conflict("clock_not_paused", _("The clock is not paused."))
        _set(round_, clock.seconds_left, paused=False)
        audit(by, "clock.resumed", round_)


def extend_clock(round_: Round, minutes: int, *, by: Actor) -> None:
    """A paused clock stays paused. One that has run out gets the minutes from now."""
    with _working(round_, by=by) as clock:
        _require_started(clock)
        seconds = clock.seconds_left + 60 * _checked(minutes)
        if seconds > 60 * MOST_MINUTES:
            raise InvalidInput(_("A clock can't show more than 24 hours."), "minutes")
        _set(round_, seconds, paused=clock.state == ClockState.PAUSED)
        audit(by, "clock.extended", round_, minutes=minutes)


def reset_clock(round_: Round, *, by: Actor) -> None:
    """Back to before its start."""
    with _working(round_, by=by) as clock:
        _require_started(clock)
        RoundClock.objects.filter(round=round_).delete()
        audit(by, "clock.reset", round_)


@contextmanager
def _working(round_: Round, *, by: Actor) -> Iterator[Clock]:
    with changing(round_.tournament, by=by, role=Role.SCORER):
        if not Round.objects.filter(pk=round_.pk).exists():
            raise Conflict("stale_version", _("This round has already been taken back."))
        yield clock_of(round_)


def _set(round_: Round, seconds: float, *, paused: bool) -> None:
    left = timedelta(seconds=seconds)
    RoundClock.objects.filter(round=round_).update(
        ends_at=None if paused else timezone.now() + left, left_at_pause=left if paused else None
    )


def _checked(minutes: int | None) -> int:
    if minutes is None or not 1 <= minutes <= MOST_MINUTES:
        raise InvalidInput(_("Enter from 1 to %(n)s minutes.") % {"n": MOST_MINUTES}, "minutes")
    return minutes


def _require_started(clock: Clock) -> None:
    if clock.state == ClockState.UNSTARTED:
        raise Conflict("clock_not_started", _("The clock has not been started."))
