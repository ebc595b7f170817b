"""Each second: queues what is about to be due, and again whatever was missed."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from league.config.workers import Task
from league.models import PlayState
from league.services.enqueue import MISSED_AFTER, enqueue, enqueue_again
from league.services.online import reminders
from league.services.online.clocks import SOON
from league.services.online.downtime import make_up_for_downtime, take_pulse
from league.services.online.no_shows import appointments_due

AHEAD = SOON - timedelta(seconds=1)


def sweep() -> None:
    make_up_for_downtime()
    now = timezone.now()
    last = take_pulse(now)
    _sweep_clocks(now, queued_until=last + AHEAD if last else now - MISSED_AFTER)
    _chase(Task.CALL_TIME, appointments_due().values_list("pk", flat=True))
    _chase(Task.REMIND_OF_TURN, reminders.turns_owed().values_list("match_id", flat=True))
    _chase(Task.REMIND_OF_MATCH, reminders.matches_owed().values_list("pk", flat=True))
    _chase(Task.REPORT_UNPLAYED, reminders.rounds_owed().values_list("pk", flat=True))


def _sweep_clocks(now: datetime, *, queued_until: datetime) -> None:
    until = now + AHEAD
    plays = PlayState.objects.filter(
        Q(deadline__lte=until) | Q(bot_due_at__lte=until), status=PlayState.Status.RUNNING
    )
    for match, seq, set_at, deadline, bot_due_at in plays.values_list(
        "match_id", "seq", "clock_set_at", "deadline", "bot_due_at"
    ):
        for task, due in ((Task.EXPIRE, deadline), (Task.MOVE_BOTS, bot_due_at)):
            if due is None or due > until:
                continue
            if due < now - MISSED_AFTER:
                enqueue_again(task, match, seq)
            elif due > queued_until and due - set_at > SOON:
                enqueue(task, match, seq, at=due)


def _chase(task: Task, subjects: Iterable[int]) -> None:
    for subject in subjects:
        enqueue_again(task, subject)
