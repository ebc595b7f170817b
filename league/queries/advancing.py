"""Who goes through from a stage, who is level at the cut, and who is out."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from enum import StrEnum

from league.engine.formats.base import RoundFormat
from league.engine.standings import Cut
from league.errors import Conflict
from league.models import Entry, Match, Seat, Stage, Tournament
from league.queries.draw_input import cut_of, draw_input_of, taken_cuts
from league.queries.entries import entry_names
from league.queries.matches import matches_of
from league.queries.progress import latest_stage
from league.queries.standings import StandingsLine, cached


@dataclass(frozen=True)
class TieAtCut:
    places: int
    names: dict[int, str]


class Prospect(StrEnum):
    """What a tournament still holds for an entry."""

    MATCH = "match"  # one that is already drawn
    NEXT_DRAW = "next_draw"
    CUT = "cut"  # the standings decide whether it goes on to the next stage
    NOTHING = "nothing"


def prospect_of(entry: Entry) -> Prospect:
    """For one that has left: if it came back, and nothing were undone."""
    published = matches_of(entry).exclude(round__published_at=None)
    at_a_table = entry.seats.filter(side__is_absent=False).values("side__match")
    if published.filter(status__in=Match.STILL_OUT, pk__in=at_a_table).exists():
        return Prospect.MATCH
    if has_rounds_to_come(entry):
        return Prospect.NEXT_DRAW
    stage = latest_stage(entry.tournament)
    has_next = entry.tournament.stages.filter(status=Stage.Status.WAITING).exists()
    return Prospect.CUT if has_next and entry.stages.filter(stage=stage) else Prospect.NOTHING


def has_rounds_to_come(entry: Entry) -> bool:
    """In the stage that has begun, or else in the first."""
    stage = latest_stage(entry.tournament)
    if stage is None:
        return True
    format_ = stage.engine
    if stage.is_closed or not isinstance(format_, RoundFormat):
        return False
    if not entry.stages.filter(stage=stage).exists():
        return stage.number == 1 and stage.status == Stage.Status.RUNNING
    try:
        field = draw_input_of(stage)
    except Conflict:  # its game is no longer installed
        return False
    with_it = [replace(x, active=True) if x.id == entry.pk else x for x in field.entrants]
    total = format_.round_count(stage.config, replace(field, entrants=tuple(with_it)))
    return total is None or len(field.history) < total


def can_be_kept_apart(entry: Entry) -> bool:
    """Whether any draw that is still to come has a choice of whom it meets."""
    unfinished = entry.tournament.stages.exclude(status=Stage.Status.FINISHED)
    return any(
        isinstance(stage.engine, RoundFormat)
        and stage.engine.keeps_apart
        and (stage.status == Stage.Status.WAITING or has_rounds_to_come(entry))
        for stage in unfinished
    )


def going_through(
    tournament: Tournament, stage: Stage, following: Stage, lines: Sequence[StandingsLine]
) -> Cut:
    """Who went on or, until the next stage begins, who would as these standings are."""
    if not stage.config.advance or not any(line.row.played for line in lines):
        return Cut(())
    if following.status != Stage.Status.WAITING:
        return Cut(tuple(following.entrants.values_list("entry_id", flat=True)))
    return cached(tournament, f"cut:{stage.number}", lambda: cut_of(stage))


def in_the_running(stage: Stage) -> set[int]:
    """Who goes on, or could by the organiser's choice. Once the next stage has begun, who did."""
    if taken := taken_cuts(stage):
        return set(taken[0].through)
    undecided = copy(stage)
    undecided.preferred_at_cut = []
    cut = cut_of(undecided)
    return {*cut.entries, *cut.tied}


def ties_at_cut(stage: Stage) -> list[TieAtCut]:
    """What an organiser has to settle before the next stage is drawn."""
    names = entry_names(stage.tournament)
    return [
        TieAtCut(tie.places, {entry: names[entry] for entry in tie.entries})
        for tie in cut_of(stage).ties
    ]


def entries_out_of(tournament: Tournament) -> set[int]:
    """Who has no further part in a tournament that goes on without them."""
    stage = tournament.stages.filter(status=Stage.Status.RUNNING).first()
    if stage is None:
        return set()
    if stage.is_bracket:
        seats = Seat.objects.filter(side__match__round__stage=stage)
        still_in = seats.filter(side__match__status__in=Match.STILL_OUT).values("entry")
        return set(tournament.entries.exclude(pk__in=still_in).values_list("id", flat=True))
    return set(tournament.entries.exclude(stages__stage=stage).values_list("id", flat=True))
