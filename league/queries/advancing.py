"""Who goes through from a stage, who is level at the cut, and who is out."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.cache import cache

from league.engine.standings import Cut
from league.models import Match, Seat, Stage, Tournament
from league.queries.draw_input import cut_of
from league.queries.entries import entry_names
from league.queries.standings import CACHE_SECONDS, StandingsLine, state_tag


@dataclass(frozen=True)
class TieAtCut:
    places: int
    names: dict[int, str]


def going_through(
    tournament: Tournament, stage: Stage, following: Stage, lines: Sequence[StandingsLine]
) -> Cut:
    """Who went on or, until the next stage begins, who would as these standings are."""
    if not stage.config.advance or not any(line.row.played for line in lines):
        return Cut(())
    if following.status != Stage.Status.WAITING:
        return Cut(tuple(following.entrants.values_list("entry_id", flat=True)))
    key = f"cut:{state_tag(tournament)}:{stage.number}"
    cut: Cut | None = cache.get(key)
    if cut is None:
        cut = cut_of(stage)
        cache.set(key, cut, CACHE_SECONDS)
    return cut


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
