"""Who a stage's next draw is among, as the plain data that a format takes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from league.engine.formats.base import DrawInput, Entrant, PastRound, RoundFormat
from league.engine.standings import Cut, qualifiers
from league.models import Bye, Entry, Match, Mode, Round, Stage, Tournament
from league.queries.entries import coming_byes, entrants_of, inactive_entries, separations_of
from league.queries.matches import seated_entries
from league.queries.progress import current_stage
from league.queries.round_games import stage_table_rules
from league.queries.stage_records import stage_rows
from league.queries.standings import rebuild_standings


def draw_input_of(stage: Stage) -> DrawInput:
    """The field after the stage's published rounds. A draft plays no part in it."""
    tournament = stage.tournament
    history = _history(stage)
    entrants = _ranked_entrants(stage) if history else _starters(stage)
    awarded = coming_byes().filter(entry__tournament=tournament, is_awarded=True)
    return DrawInput(
        entrants=entrants,
        rules=stage_table_rules(stage),
        seed=f"{tournament.draw_seed}:{stage.number}",
        history=history,
        excused=frozenset(awarded.values_list("entry_id", flat=True))
        & {each.id for each in entrants if each.active},
        apart=frozenset(separations_of(tournament).values_list("first_id", "second_id")),
    )


def cut_of(stage: Stage, *, already_through: Sequence[int] = ()) -> Cut:
    """Who goes on from this stage. Without `advance`, everyone who is still there."""
    groups = defaultdict(list)
    for line in rebuild_standings(stage.tournament, stage):
        groups[line.group].append(replace(line.row, rank=line.rank))
    out = inactive_entries(stage.tournament) - set(already_through)
    remaining = sum(row.entry not in out for rows in groups.values() for row in rows)
    count = min(stage.config.advance or remaining, remaining)
    preferred = list(dict.fromkeys([*already_through, *stage.preferred_at_cut]))
    return qualifiers(groups, count, out=out, preferred=preferred)


@dataclass(frozen=True)
class TakenCut:
    """A cut from which the next stage has already taken its entries."""

    stage: Stage
    next_stage: Stage
    through: list[int]  # the entries of the next stage
    qualified: tuple[int, ...]  # by the standings


def taken_cuts(stage: Stage | None) -> list[TakenCut]:
    """After this stage and each later one. Read them before a result changes."""
    if stage is None:
        return []
    begun = stage.tournament.stages.exclude(status=Stage.Status.WAITING)
    later = begun.filter(number=stage.number + 1).first()
    if later is None:
        return []
    through = list(later.entrants.values_list("entry_id", flat=True))
    qualified = cut_of(stage, already_through=through).entries
    return [TakenCut(stage, later, through, qualified), *taken_cuts(later)]


def previous_stage(stage: Stage) -> Stage | None:
    return stage.tournament.stages.filter(number__lt=stage.number).exclude(entrants=None).last()


def _starters(stage: Stage) -> tuple[Entrant, ...]:
    active = stage.tournament.entries.filter(status=Entry.Status.ACTIVE)
    teams = dict(active.values_list("id", "team"))
    order: Sequence[int] = list(teams)
    former: dict[int, int] = {}
    if previous := previous_stage(stage):
        order = cut_of(previous).entries
        former = dict(previous.entrants.values_list("entry_id", "group"))
    entrants = [
        Entrant(entry, seed, team=teams[entry], former_group=former.get(entry) or None)
        for seed, entry in enumerate(order, start=1)
    ]
    groups = stage.engine.groups(stage.config, entrants)
    return tuple(replace(entrant, group=groups[entrant.id]) for entrant in entrants)


def _ranked_entrants(stage: Stage) -> tuple[Entrant, ...]:
    rows = [row for group in stage_rows(stage).values() for row in group]
    merit = {row.entry: row.merit for row in rows}
    position = {row.entry: index for index, row in enumerate(rows)}
    entrants = [
        Entrant(
            id=each.entry_id,
            seed=each.seed,
            points=merit[each.entry_id],
            active=each.entry.is_active,
            group=each.group,
            team=each.entry.team,
            former_group=each.former_group,
        )
        for each in entrants_of(stage)
    ]
    return tuple(sorted(entrants, key=lambda entrant: position[entrant.id]))


def _history(stage: Stage) -> tuple[PastRound, ...]:
    rounds = Round.objects.filter(stage=stage).exclude(published_at=None)
    matches = Match.objects.filter(round__in=rounds, part_of=None)
    round_of = dict(matches.values_list("id", "round_id"))
    tables, byes, awarded = defaultdict(list), defaultdict(list), defaultdict(set)
    for match, table in seated_entries(matches).items():
        tables[round_of[match]].append(table)
    for bye in Bye.objects.filter(round__in=rounds):
        byes[bye.round_id].append(bye.entry_id)
        if bye.is_awarded:
            awarded[bye.round_id].add(bye.entry_id)
    return tuple(
        PastRound(tuple(tables[round_id]), tuple(byes[round_id]), frozenset(awarded[round_id]))
        for round_id in rounds.values_list("id", flat=True)
    )


def can_draw_ahead(tournament: Tournament) -> bool:
    """Whether the running stage has rounds to go that don't depend on any result."""
    stage = current_stage(tournament)
    if stage is None or stage.is_closed or tournament.mode != Mode.TABLE:
        return False
    format_ = stage.engine
    if not isinstance(format_, RoundFormat) or format_.needs_results:
        return False
    published = stage.rounds.exclude(published_at=None).count()
    if published:
        return published < (stage.round_count or 0)
    field = draw_input_of(stage)
    return len(field.entrants) > 1 and bool(format_.round_count(stage.config, field))
