"""Each second: queues what is about to be due, and again whatever was missed."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.core.cache import cache
from django.db.models import Q
from django.utils import timezone

from league.models import Autopilot, PlayState
from league.services.online import reminders
from league.services.online.downtime import make_up_for_downtime, take_pulse
from league.services.online.later import SOON, queue
from league.services.online.no_shows import appointments_due

AHEAD = SOON - timedelta(seconds=1)
MISSED_AFTER = timedelta(seconds=1)
SECONDS_BETWEEN_TRIES = 5


def sweep() -> None:
    make_up_for_downtime()
    now = timezone.now()
    last = take_pulse(now)
    _sweep_clocks(now, queued_until=last + AHEAD if last else now - MISSED_AFTER)
    _chase("call_time", appointments_due().values_list("pk", flat=True))
    draws = Autopilot.objects.filter(draw_due_at__lt=now - MISSED_AFTER)
    _chase("draw_next", draws.values_list("pk", flat=True))
    _chase("remind_of_turn", reminders.turns_owed().values_list("match_id", flat=True))
    _chase("remind_of_match", reminders.matches_owed().values_list("pk", flat=True))
    _chase("report_unplayed", reminders.rounds_owed().values_list("pk", flat=True))


def _sweep_clocks(now: datetime, *, queued_until: datetime) -> None:
    until = now + AHEAD
    plays = PlayState.objects.filter(
        Q(deadline__lte=until) | Q(bot_due_at__lte=until), status=PlayState.Status.RUNNING
    )
    for match, seq, set_at, deadline, bot_due_at in plays.values_list(
        "match_id", "seq", "clock_set_at", "deadline", "bot_due_at"
    ):
        for task, due in (("expire", deadline), ("move_bots", bot_due_at)):
            if due is None or due > until:
                continue
            if due < now - MISSED_AFTER:
                _send_again(task, match, seq)
            elif due > queued_until and due - set_at > SOON:
                queue(task, match, seq, at=due)


def _chase(task: str, subjects: Iterable[int]) -> None:
    for subject in subjects:
        _send_again(task, subject)


def _send_again(task: str, *arguments: int) -> None:
    """Not every second, or a queue that is behind would fall further behind."""
    if cache.add(f"sent:{task}:{':'.join(map(str, arguments))}", True, SECONDS_BETWEEN_TRIES):
        queue(task, *arguments)
