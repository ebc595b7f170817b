"""Clocks, bots and draws. A task may run twice, late or never: the sweeper sends what is owed."""

from collections.abc import Callable

from celery.signals import beat_init
from django.db import connections

from league.config.celery import app
from league.services.online import auto_draw, downtime, no_shows, reminders, sweeper, timeouts

# Services send these by name, through `league.services.online.later`.
SERVICES: tuple[Callable[..., None], ...] = (
    sweeper.sweep,
    timeouts.expire,
    timeouts.move_bots,
    no_shows.call_time,
    auto_draw.draw_next,
    reminders.remind_of_turn,
    reminders.remind_of_match,
    reminders.report_unplayed,
)
for service in SERVICES:
    app.task(name=f"{__name__}.{service.__name__}")(service)


@beat_init.connect
def _give_back_lost_time(**signal: object) -> None:
    """A site has one beat, so when that starts nobody has been watching the clocks."""
    downtime.make_up_for_downtime(is_restart=True)
    connections.close_all()
