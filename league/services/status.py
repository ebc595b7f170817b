"""Whether a tournament and its stages are waiting, running or finished."""

import math
from contextlib import suppress
from typing import Any

from league.engine.formats.base import DrawInput, RoundFormat
from league.engine.formats.manual import Manual
from league.errors import Conflict
from league.models import Entry, Match, Stage, Tournament
from league.queries.draw_input import draw_input_of
from league.queries.games import fixture_ruleset, plays_fixtures
from league.queries.progress import latest_stage
from league.queries.round_games import stage_table_rules
from league.queries.standings import rebuild_standings
from league.services.events import (
    EntriesArrived,
    TournamentChanged,
    TournamentFinished,
    TournamentReopened,
    emit,
)


def update_status(event: TournamentChanged) -> None:
    tournament = event.tournament
    was_finished = tournament.status == Tournament.Status.FINISHED
    stages = list(tournament.stages.all())
    for stage in stages:
        before = stage.status, stage.round_count
        status = _stage_status(stage)
        if (status, stage.round_count) != before:
            if stage.status == Stage.Status.WAITING:  # it keeps the rules that it begins under
                stage.settings = stage.config.as_json()
                if plays_fixtures(stage):  # whether teams enter is known only now
                    stage.direction = fixture_ruleset(stage).direction
            stage.status = status
            stage.save(update_fields=["status", "round_count", "settings", "direction"])
    statuses = {stage.status for stage in stages}
    if statuses == {Stage.Status.WAITING}:
        tournament.status = Tournament.Status.OPEN
    elif statuses == {Stage.Status.FINISHED}:
        tournament.status = Tournament.Status.FINISHED
        tournament.has_winner = any(line.leads for line in rebuild_standings(tournament))
    else:
        tournament.status = Tournament.Status.RUNNING
    tournament.save(update_fields=["status", "has_winner"])
    if was_finished != (tournament.status == Tournament.Status.FINISHED):
        emit(TournamentReopened(tournament) if was_finished else TournamentFinished(tournament))


def count_rounds_again(event: EntriesArrived) -> None:
    """A larger field may need more rounds, and one that had become too small had cut them short."""
    stage = latest_stage(event.tournament)
    if stage and isinstance(format_ := stage.engine, RoundFormat) and stage.format != Manual.key:
        with suppress(Conflict):  # its game is no longer installed
            stage.round_count = _rounds_in_all(format_, stage, draw_input_of(stage))
            stage.save(update_fields=["round_count"])


def _rounds_in_all(format_: RoundFormat[Any], stage: Stage, field: DrawInput) -> int | None:
    planned = format_.round_count(stage.config, field)
    return None if planned is None else max(planned, len(field.history))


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
        if isinstance(format_, Manual):  # it has no last round, so spare it the standings
            active = stage.entrants.filter(entry__status=Entry.Status.ACTIVE).count()
            too_few = active < stage_table_rules(stage).sides[0]
            return Stage.Status.FINISHED if too_few else Stage.Status.RUNNING
        field = draw_input_of(stage)
    except Conflict:  # its game is no longer installed, so go by what was last known
        all_played = published.count() >= (stage.round_count or math.inf)
        return Stage.Status.FINISHED if all_played else Stage.Status.RUNNING
    stage.round_count = _rounds_in_all(format_, stage, field)
    per_side = stage.config.entries_per_side(field.rules.seats_per_side)
    too_few = sum(each.active for each in field.entrants) < field.rules.sides[0] * per_side
    all_played = stage.round_count is not None and len(field.history) >= stage.round_count
    return Stage.Status.FINISHED if too_few or all_played else Stage.Status.RUNNING
