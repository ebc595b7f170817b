"""Drawing and publishing the next round once the last result is in, at real tables or online."""

import random

from django.utils import timezone

from league.config.workers import Task
from league.engine.formats.manual import Manual
from league.engine.online_settings import OnlineSettings
from league.errors import Conflict, InvalidInput, Refused
from league.models import Autopilot, Mode, Tournament
from league.queries.access import SYSTEM
from league.queries.advancing import in_the_running
from league.queries.draw_input import cut_of, previous_stage
from league.queries.progress import (
    NextAction,
    draws_next_round,
    latest_number,
    matches_still_out,
    next_step,
)
from league.services.announcements import announce
from league.services.draws import draw_round
from league.services.enqueue import MISSED_AFTER, enqueue, enqueue_again
from league.services.events import TournamentChanged
from league.services.stages import settle_cut


def queue_draw_if_due(event: TournamentChanged) -> None:
    """A draw may think for a while, so it is left to a task, outside the transaction."""
    tournament = event.tournament
    mine = Autopilot.objects.filter(tournament=tournament)
    if tournament.status == Tournament.Status.OPEN:
        mine.update(highest_round=0, draw_problem="")
    if tournament.status != Tournament.Status.RUNNING or not draws_next_round(tournament):
        return
    autopilot, _new = Autopilot.objects.get_or_create(tournament=tournament)
    latest = latest_number(tournament)
    if latest > autopilot.highest_round:
        mine.update(highest_round=latest, draw_problem="")
    if latest >= autopilot.highest_round and not matches_still_out(tournament).exists():
        mine.update(draw_due_at=timezone.now())
        enqueue(Task.DRAW_NEXT, tournament.pk)


def queue_missed_draws() -> None:
    missed = Autopilot.objects.filter(draw_due_at__lt=timezone.now() - MISSED_AFTER)
    for tournament_id in missed.values_list("pk", flat=True):
        enqueue_again(Task.DRAW_NEXT, tournament_id)


def draw_next(tournament_id: int) -> None:
    """Does nothing unless a draw is owed. Idempotent."""
    owed = Autopilot.objects.filter(tournament_id=tournament_id).exclude(draw_due_at=None)
    autopilot = owed.select_related("tournament").first()
    if autopilot is None:
        return
    problem = ""
    try:
        if _is_for_the_site_to_draw(autopilot):
            _draw(autopilot.tournament)
    except (Refused, InvalidInput) as refusal:
        code = refusal.code if isinstance(refusal, Refused) else ""
        if code == "stale_version":
            return  # still owed, and the sweeper comes back to it
        # Those two mean that someone else has drawn it meanwhile.
        problem = "" if code in ("round_unfinished", "draft_exists") else str(refusal)
    # A change in the meantime may have made another draw due.
    owed.filter(draw_due_at=autopilot.draw_due_at).update(draw_due_at=None, draw_problem=problem)
    if problem:
        announce("tournament", tournament_id)


def _is_for_the_site_to_draw(autopilot: Autopilot) -> bool:
    """Not a draft that the organiser is working on, nor a stage that is seated by hand."""
    tournament = autopilot.tournament
    step = next_step(tournament)
    return (
        not autopilot.is_paused
        and tournament.status == Tournament.Status.RUNNING
        and draws_next_round(tournament)
        and latest_number(tournament) >= autopilot.highest_round
        and step.action == NextAction.DRAW
        and step.stage is not None
        and not isinstance(step.stage.engine, Manual)
    )


def _draw(tournament: Tournament) -> None:
    while True:
        try:
            draw_round(tournament, by=SYSTEM, publish=True)
        except Conflict as conflict:
            if conflict.code != "tie_at_cut" or not _draw_lots_at_cut(tournament):
                raise
        else:
            return


def _draw_lots_at_cut(tournament: Tournament) -> bool:
    """Says whether that changed anything."""
    by_lot = OnlineSettings.parse(tournament.online).when_level == "lot"
    coming = next_step(tournament).stage
    stage = previous_stage(coming) if coming else None
    if stage is None or tournament.mode != Mode.ONLINE or not by_lot:
        return False
    level = [entry for entry in cut_of(stage).tied if entry not in stage.preferred_at_cut]
    if level:
        random.SystemRandom().shuffle(level)
        running = in_the_running(stage)
        earlier = [entry for entry in stage.preferred_at_cut if entry in running]
        settle_cut(stage, [*earlier, *level], by=SYSTEM)
    return bool(level)
