"""Nobody loses time while the site is down. The sweeper's pulse shows how long that was."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Greatest
from django.utils import timezone

from league.engine.online_settings import MINUTE
from league.models import Appointment, HostEvent, PlayState, Pulse
from league.services.online.clocks import restart_clocks
from league.services.online.host_events import Cause, Kind, new_event
from league.services.online.saving import locked_plays, save_play

DOWN_AFTER = timedelta(seconds=10)


def make_up_for_downtime(*, is_restart: bool = False) -> bool:
    """Says whether it moved the clocks on. A restart counts, however quick it was."""
    silent = Pulse.objects.exclude(at=None)
    if not is_restart:
        silent = silent.filter(at__lt=timezone.now() - DOWN_AFTER)
        if not silent.exists():
            return False
    with transaction.atomic():
        pulse = silent.select_for_update().first()
        if pulse is None and not is_restart:
            return True  # someone else just has
        now = timezone.now()
        _give_back(pulse.at if pulse else None, now)
        silent.update(at=now)
    return True


def take_pulse(now: datetime) -> datetime | None:
    """Notes that clocks are being looked after, and returns when they last were."""
    pulse, _new = Pulse.objects.get_or_create()
    running = PlayState.objects.filter(status=PlayState.Status.RUNNING)
    has_clocks = running.exists() or Appointment.objects.filter(no_show_at__isnull=False).exists()
    # An idle site writes nothing.
    if has_clocks or pulse.at:
        Pulse.objects.update(at=now if has_clocks else None)
    return pulse.at


def _give_back(since: datetime | None, now: datetime) -> None:
    news = []
    for play in locked_plays(PlayState.objects.filter(status=PlayState.Status.RUNNING)):
        before = play.deadline
        restart_clocks(play, since or play.clock_set_at, now)
        save_play(play)
        if play.people_to_move and before and play.deadline:
            news += _time_restored(play.match_id, play.deadline - before, seq=play.seq)
    waiting = Appointment.objects.filter(no_show_at__isnull=False)
    lost = now - (since or now)
    for match in waiting.values_list("pk", flat=True):
        news += _time_restored(match, lost, cause=Cause.CHECK_IN)
    waiting.update(no_show_at=Greatest(F("no_show_at") + lost, now + DOWN_AFTER))
    HostEvent.objects.bulk_create(news)


def _time_restored(
    match_id: int, gained: timedelta, *, cause: str = "", seq: int | None = None
) -> list[HostEvent]:
    seconds = round(gained.total_seconds())
    if seconds > 2 * MINUTE:
        seconds = round(seconds / MINUTE) * MINUTE
    if seconds <= 0:
        return []
    return [new_event(match_id, Kind.TIME_RESTORED, cause, seq=seq, seconds=seconds)]
