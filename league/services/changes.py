"""The frame around every change to a tournament or one of its matches."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from league.engine.formats.base import RoundFormat
from league.errors import Conflict
from league.models import Match, Role, Stage, Tournament
from league.queries.access import Actor
from league.queries.draw_input import field_of
from league.queries.matches import fresh_match
from league.services.events import TournamentChanged, emit
from league.services.locks import lock_club, lock_match, lock_tournament
from league.services.permissions import require_role


@contextmanager
def changing(
    tournament: Tournament, *, by: Actor, role: Role = Role.ORGANISER, with_club: bool = False
) -> Iterator[None]:
    """One transaction, alone with the tournament, which ends with `TournamentChanged`.

    `with_club` locks the club first, for a change that also touches its players or seasons.
    """
    require_role(by, tournament.club_id, role)
    with transaction.atomic():
        if with_club:
            lock_club(tournament.club_id)
        lock_tournament(tournament)
        yield
        emit(TournamentChanged(tournament))


@contextmanager
def changing_match(match: Match) -> Iterator[Match]:
    """The same for a match, which it yields as it is now. The caller checks permission."""
    with transaction.atomic():
        tournament = match.tournament
        if tournament:
            lock_tournament(tournament)
        lock_match(match)
        yield fresh_match(match.pk)
        if tournament:
            emit(TournamentChanged(tournament))


def update_status(event: TournamentChanged) -> None:
    tournament = event.tournament
    stages = list(tournament.stages.all())
    for stage in stages:
        before = stage.status, stage.round_count
        stage.status = _stage_status(stage)
        if (stage.status, stage.round_count) != before:
            stage.save(update_fields=["status", "round_count"])
    statuses = {stage.status for stage in stages}
    if statuses == {Stage.Status.WAITING}:
        tournament.status = Tournament.Status.OPEN
    elif statuses == {Stage.Status.FINISHED}:
        tournament.status = Tournament.Status.FINISHED
    else:
        tournament.status = Tournament.Status.RUNNING
    tournament.save(update_fields=["status"])


def _stage_status(stage: Stage) -> Stage.Status:
    published = stage.rounds.exclude(published_at=None)
    if not published.exists():
        return Stage.Status.FINISHED if stage.is_closed else Stage.Status.WAITING
    still_out = stage.tournament.matches.filter(status__in=Match.STILL_OUT, round__in=published)
    if still_out.exists():
        return Stage.Status.RUNNING
    format_ = stage.engine
    superseded = stage.tournament.rounds.filter(stage__number__gt=stage.number).exclude(
        published_at=None
    )
    if stage.is_closed or not isinstance(format_, RoundFormat) or superseded.exists():
        return Stage.Status.FINISHED

    try:
        field = field_of(stage)
    except Conflict:  # its game is no longer installed, so go by what was last known
        all_played = published.count() >= (stage.round_count or math.inf)
        return Stage.Status.FINISHED if all_played else Stage.Status.RUNNING
    stage.round_count = format_.round_count(stage.config, field)
    per_side = field.rules.seats_per_side if format_.draws_partners else 1
    too_few = sum(each.active for each in field.entrants) < field.rules.sides[0] * per_side
    all_played = stage.round_count is not None and len(field.history) >= stage.round_count
    return Stage.Status.FINISHED if too_few or all_played else Stage.Status.RUNNING
