"""Clocks, bots and draws. A task may run twice, late or never: the sweeper sends what is owed."""

from celery.signals import beat_init
from django.db import connections

from league.config.celery import app
from league.services.online import auto_draw, downtime, no_shows, reminders, sweeper, timeouts

sweep = app.task(sweeper.sweep, name=f"{__name__}.sweep")
expire = app.task(timeouts.expire, name=f"{__name__}.expire")
move_bots = app.task(timeouts.move_bots, name=f"{__name__}.move_bots")
call_time = app.task(no_shows.call_time, name=f"{__name__}.call_time")
draw_next = app.task(auto_draw.draw_next, name=f"{__name__}.draw_next")
remind_of_turn = app.task(reminders.remind_of_turn, name=f"{__name__}.remind_of_turn")
remind_of_match = app.task(reminders.remind_of_match, name=f"{__name__}.remind_of_match")
report_unplayed = app.task(reminders.report_unplayed, name=f"{__name__}.report_unplayed")


@beat_init.connect
def _give_back_lost_time(**signal: object) -> None:
    """A site has one beat, so when that starts nobody has been watching the clocks."""
    downtime.make_up_for_downtime(is_restart=True)
    connections.close_all()
