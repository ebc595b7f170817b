"""The job that judges the choices of an online match."""

import time
from dataclasses import asdict

from django.db import transaction

from gameplugins.reviews import choices_in
from league.models import Job, Match, Move, PlayState, Review
from league.queries.games import match_ruleset, plugin_guard
from league.queries.matches import with_sides
from league.queries.online import occupants_of
from league.queries.online.game_rules import rules_of
from league.queries.online.reviews import play_to_review
from league.services.jobs.endings import end_step
from league.services.progress import Progress

MOST_MOVES = 1000  # several times an ordinary match
# Python runs one thread at a time, so a review rests for this share of the time that it thinks.
REST = 0.5


def run_review(job: Job, progress: Progress) -> None:
    match = with_sides(Match.objects.filter(play=job.subject_id)).first()
    if match is None:  # it has been deleted, or is being played again
        end_step(job, Job.Status.DONE, {})
        return
    play = play_to_review(match)
    log = list(play.moves.all()[:MOST_MOVES])
    people = {sitter.seat for sitter in occupants_of(match) if sitter.player}
    found = choices_in(
        rules_of(match.game),
        match_ruleset(match).options,
        play.seating,
        bytes.fromhex(play.secret),
        [(row.seat, row.move) for row in log],
        not_chosen={row.seq for row in log if not _is_own(row, people)},
    )
    choices, began = [], time.thread_time()
    with plugin_guard(match.game, secret=True):
        for choice in found:
            choices.append(asdict(choice))
            progress(choice.seq + 1, len(log))
            time.sleep(REST * (time.thread_time() - began))
            began = time.thread_time()
    with transaction.atomic():
        end_step(job, Job.Status.DONE, {})
        if PlayState.objects.select_for_update().filter(pk=play.pk).exists():
            Review.objects.get_or_create(
                play=play, defaults={"moves": len(log), "choices": choices}
            )


def _is_own(row: Move, people: set[int]) -> bool:
    """Neither a timeout nor a bot that stood in says anything about the person."""
    if row.origin == Move.Origin.BOT:
        return row.seat not in people
    return row.origin == Move.Origin.PLAYER
