"""Confirmed scoresheets, loaded as the plain data that the engine ranks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import Any

from django.db.models import QuerySet

from gameplugins.contract import Direction, Score
from league.engine.formats.round_robin import RoundRobinSettings
from league.engine.records import ByeResult, Record, Result, SideResult
from league.engine.settings import StageSettings
from league.engine.standings import StandingsRow, standings
from league.engine.stored_results import stored_score
from league.engine.submissions import Submission
from league.models import Bye, Deduction, Entry, Match, Round, Stage, StageEntry
from league.queries.counters import counted
from league.queries.matches import seated_entries
from league.queries.round_games import stage_counters, turned_matches

SHEET_FIGURES = (
    "sheet__totals",
    "sheet__places",
    "sheet__forfeited",
    "sheet__resigned",
    "sheet__reached",
)


def voids_on_withdrawal(stage: Stage, entry: Entry | None = None) -> bool:
    """What was chosen when that entry left comes before the stage's setting."""
    return _voids(stage.config, entry.voids_results if entry else None)


def _voids(config: StageSettings, chosen: bool | None) -> bool:
    if not isinstance(config, RoundRobinSettings):
        return False
    return config.on_withdrawal == "void" if chosen is None else chosen


def stage_records(stage: Stage) -> dict[int, Record]:
    """One record for each group; a stage without groups has the one group 0."""
    return records_of([stage])[stage.pk]


def records_of(stages: Sequence[Stage], *, counters: bool = True) -> dict[int, dict[int, Record]]:
    """By stage, and then by group. Hundreds of stages take as many queries as one."""
    rounds = Round.objects.filter(stage__in=stages).exclude(published_at=None)
    published = _by_first(rounds.values_list("stage", "number"))
    still_out = set(
        rounds.filter(matches__status__in=Match.STILL_OUT).values_list("stage", "number")
    )
    # Who is in which group is part of the draw, and so is not shown while that is a draft.
    drawn = StageEntry.objects.filter(stage__in=list(published))
    entrants = _by_first(drawn.values_list("stage", "entry", "group"))
    entries = Entry.objects.filter(tournament__in={stage.tournament_id for stage in stages})
    out = _by_first(
        entries.filter(status=Entry.Status.DISQUALIFIED).values_list("tournament", "id")
    )
    taken_off = _by_first(
        Deduction.objects.filter(stage__in=stages).values_list("stage", "entry", "points")
    )
    configs = {stage.pk: stage.config for stage in stages}
    results, byes = _results(stages, configs), _byes(configs)

    found = {}
    for stage in stages:
        groups = dict(entrants[stage.pk])
        if not groups and stage.number == 1:
            groups = dict.fromkeys(stage.tournament.entries.values_list("id", flat=True), 0)
        numbers = [number for (number,) in published[stage.pk]]
        unfinished = [number for number in numbers if (stage.pk, number) in still_out]
        # A bye in a round that was drawn ahead counts once play gets there.
        reached = min(unfinished, default=max(numbers, default=0))
        whole = Record(
            entries=tuple(groups),
            results=tuple(results[stage.pk]),
            byes=tuple(bye for bye in byes[stage.pk] if bye.round <= reached),
            rounds=tuple(number for number in numbers if number not in unfinished),
            direction=Direction(stage.direction),
            seed=f"{stage.tournament.draw_seed}:{stage.number}",
            disqualified=frozenset(entry for (entry,) in out[stage.tournament_id]),
            counters=_counters(stage) if counters else {},
            deductions=tuple((entry, Fraction(points)) for entry, points in taken_off[stage.pk]),
        )
        found[stage.pk] = _in_groups(whole, groups)
    return found


def _by_first(rows: Iterable[tuple[Any, ...]]) -> dict[int, list[Any]]:
    found = defaultdict(list)
    for first, *rest in rows:
        found[first].append(rest)
    return found


def _in_groups(whole: Record, groups: Mapping[int, int]) -> dict[int, Record]:
    entries, results, byes = defaultdict(list), defaultdict(list), defaultdict(list)
    for entry, group in groups.items():
        entries[group].append(entry)
    for result in whole.results:
        results[groups[result.sides[0].entries[0]]].append(result)
    for bye in whole.byes:
        byes[groups[bye.entry]].append(bye)
    return {
        group: replace(
            whole,
            entries=tuple(members),
            results=tuple(results[group]),
            byes=tuple(byes[group]),
            deductions=tuple(each for each in whole.deductions if groups.get(each[0]) == group),
        )
        for group, members in sorted(entries.items())
    }


def stage_rows(stage: Stage) -> dict[int, Sequence[StandingsRow]]:
    """Each group's standings, straight from the scoresheets. The disqualified come last."""
    config = stage.config
    return {group: group_rows(record, config) for group, record in stage_records(stage).items()}


def group_rows(record: Record, config: StageSettings) -> Sequence[StandingsRow]:
    return _without(record.disqualified, standings(record, config))


def disqualified_entries(stage: Stage) -> set[int]:
    entries = stage.tournament.entries.filter(status=Entry.Status.DISQUALIFIED)
    return set(entries.values_list("id", flat=True))


def _without(disqualified: frozenset[int], rows: Sequence[StandingsRow]) -> Sequence[StandingsRow]:
    below = [row for row in rows if row.entry in disqualified]
    if not below:
        return rows
    above = [
        replace(row, rank=row.rank - sum(other.rank < row.rank for other in below))
        for row in rows
        if row.entry not in disqualified
    ]
    return [*above, *(replace(row, rank=len(above) + 1, decided_by=None) for row in below)]


def with_places_only(finished: QuerySet[Match]) -> set[int]:
    return set(finished.filter(sheet__written__has_key="places").values_list("id", flat=True))


def seat_penalties(finished: QuerySet[Match]) -> dict[int, dict[tuple[int, int], Score]]:
    """The referee's points for single players: by match, and then by side and seat."""
    found: dict[int, dict[tuple[int, int], Score]] = {}
    likely = finished.filter(sheet__written__icontains='"seat"')
    for match, written in likely.values_list("id", "sheet__written"):
        for given in Submission.parse(written).adjustments:
            if given.seat is not None:
                seats, seat = found.setdefault(match, {}), (given.side, given.seat)
                seats[seat] = seats.get(seat, 0) + given.points
    return found


def _results(
    stages: Sequence[Stage], configs: Mapping[int, StageSettings]
) -> dict[int, list[Result]]:
    finished = Match.objects.filter(
        round__stage__in=stages, part_of=None, status=Match.Status.FINISHED
    )
    tables = seated_entries(finished)
    sheets = finished.values_list("round__stage", "id", "round__number", *SHEET_FIGURES)
    # A fixed pair is ranked as one, so there a player's own penalty counts only in the season.
    drawing = [stage for stage, config in configs.items() if config.draws_partners]
    penalties = seat_penalties(finished.filter(round__stage__in=drawing)) if drawing else {}
    unscored = cache(partial(with_places_only, finished))  # most stages never need to ask
    mixed = [stage for stage in stages if configs[stage.pk].games]
    turned = {
        pk for each in mixed for pk in turned_matches(each, finished.filter(round__stage=each))
    }
    results = defaultdict(list)
    for stage, match, number, totals, *figures in sheets:
        seated = {index: each for index, each in enumerate(tables.get(match, ())) if each}
        sides = sides_on_sheet(seated, totals, *figures)
        # A walkover against nobody is no result, but a score with no opponents is.
        if len(sides) > 1 or (sides and len(totals) == 1 and totals[0] is not None):
            places_only = _lacks_figures(sides) and match in unscored()
            given = penalties.get(match, {}).items()
            own = tuple((tables[match][side][seat], points) for (side, seat), points in given)
            results[stage].append(Result(match, number, sides, places_only, own, match in turned))
    return results


def sides_on_sheet(
    seated: Mapping[int, tuple[int, ...]],
    totals: list[Any],
    places: list[int],
    forfeited: list[int],
    resigned: list[int],
    reached: list[Any],
) -> tuple[SideResult, ...]:
    """`seated` is by the side's index, and the rest are the `SHEET_FIGURES`."""
    totals = [*reached, *totals[len(reached) :]] if reached else totals
    return tuple(
        SideResult(entries, stored_score(totals[n]), places[n], n in forfeited, n in resigned)
        for n, entries in seated.items()
    )


def _counters(stage: Stage) -> dict[str, dict[tuple[int, int], int]]:
    """What a fixture's games counted goes to the fixture."""
    found: dict[str, dict[tuple[int, int], int]] = {name: {} for name in stage_counters(stage)}
    if not found:
        return found
    matches = Match.objects.filter(round__stage=stage)
    tables = seated_entries(matches)
    fixtures = dict(matches.exclude(part_of=None).values_list("pk", "part_of"))
    for match, noted in counted(matches).items():
        for name in noted.keys() & found.keys():
            for entries, figure in zip(tables.get(match, ()), noted[name], strict=False):
                for key in ((entry, fixtures.get(match, match)) for entry in entries):
                    found[name][key] = found[name].get(key, 0) + figure
    return found


def _lacks_figures(sides: Sequence[SideResult]) -> bool:
    return sum(side.total is None and not side.forfeited for side in sides) > 1


def _byes(configs: Mapping[int, StageSettings]) -> dict[int, list[ByeResult]]:
    """By stage. In a round robin, they go with the other results of whoever left."""
    byes = Bye.objects.filter(round__stage__in=list(configs))
    found = defaultdict(list)
    for stage, entry, number, points, status, voids in byes.values_list(
        "round__stage", "entry", "round__number", "points", "entry__status", "entry__voids_results"
    ):
        if status == Entry.Status.ACTIVE or not _voids(configs[stage], voids):
            found[stage].append(
                ByeResult(entry, number, None if points is None else Fraction(points))
            )
    return found
