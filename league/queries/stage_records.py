"""Confirmed scoresheets, loaded as the plain data that the engine ranks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial

from django.db.models import Q, QuerySet

from gameplugins.contract import Direction, Score
from league.engine.formats.round_robin import RoundRobinSettings
from league.engine.records import ByeResult, Record, Result, SideResult
from league.engine.scoresheets import Submission, stored_score
from league.engine.standings import StandingsRow, standings
from league.models import Bye, Entry, Match, Stage
from league.queries.counters import counted
from league.queries.matches import seated_entries
from league.queries.round_games import stage_counters, turned_matches


def voids_on_withdrawal(stage: Stage, entry: Entry | None = None) -> bool:
    """What was chosen when that entry left comes before the stage's setting."""
    config, chosen = stage.config, entry.voids_results if entry else None
    if not isinstance(config, RoundRobinSettings):
        return False
    return config.on_withdrawal == "void" if chosen is None else chosen


def stage_records(stage: Stage) -> dict[int, Record]:
    """One record for each group; a stage without groups has the one group 0."""
    published = stage.rounds.exclude(published_at=None)
    numbers = list(published.values_list("number", flat=True))
    # Who is in which group is part of the draw, and so is not shown while that is a draft.
    groups = dict(stage.entrants.values_list("entry_id", "group")) if numbers else {}
    if not groups and stage.number == 1:
        groups = dict.fromkeys(stage.tournament.entries.values_list("id", flat=True), 0)

    still_out = set(published.filter(matches__status__in=Match.STILL_OUT).values_list("number"))
    whole = Record(
        entries=(),
        results=(),
        byes=(),
        rounds=tuple(number for number in numbers if (number,) not in still_out),
        direction=Direction(stage.direction),
        seed=f"{stage.tournament.draw_seed}:{stage.number}",
        disqualified=frozenset(disqualified_entries(stage)),
        counters=_counters(stage),
    )
    # A bye in a round that was drawn ahead counts once play gets there.
    (reached,) = min(still_out, default=(max(numbers, default=0),))

    entries, results, byes = defaultdict(list), defaultdict(list), defaultdict(list)
    for entry, group in groups.items():
        entries[group].append(entry)
    for result in _results(stage):
        results[groups[result.sides[0].entries[0]]].append(result)
    for bye in _byes(stage, reached):
        byes[groups[bye.entry]].append(bye)
    taken_off = list(stage.deductions.values_list("entry", "points"))
    return {
        group: replace(
            whole,
            entries=tuple(members),
            results=tuple(results[group]),
            byes=tuple(byes[group]),
            deductions=tuple((e, Fraction(x)) for e, x in taken_off if groups.get(e) == group),
        )
        for group, members in sorted(entries.items())
    }


def stage_rows(stage: Stage) -> dict[int, Sequence[StandingsRow]]:
    """Each group's standings, straight from the scoresheets. The disqualified come last."""
    config = stage.config
    return {
        group: _without(record.disqualified, standings(record, config))
        for group, record in stage_records(stage).items()
    }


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


def _results(stage: Stage) -> list[Result]:
    finished = Match.objects.filter(round__stage=stage, part_of=None, status=Match.Status.FINISHED)
    tables = seated_entries(finished)
    sheets = finished.values_list(
        "id", "round__number", "sheet__totals", "sheet__places", "sheet__forfeited"
    )
    # A fixed pair is ranked as one, so there a player's own penalty counts only in the season.
    penalties = seat_penalties(finished) if stage.config.draws_partners else {}
    unscored = cache(partial(with_places_only, finished))  # most stages never need to ask
    turned = turned_matches(stage, finished)
    results = []
    for match, number, totals, places, forfeited in sheets:
        sides = tuple(
            SideResult(entries, stored_score(totals[index]), places[index], index in forfeited)
            for index, entries in enumerate(tables.get(match, ()))
            if entries
        )
        if len(sides) > 1:  # a walkover against nobody is no result
            places_only = _lacks_figures(sides) and match in unscored()
            given = penalties.get(match, {}).items()
            own = tuple((tables[match][side][seat], points) for (side, seat), points in given)
            results.append(Result(match, number, sides, places_only, own, match in turned))
    return results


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


def _byes(stage: Stage, up_to_round: int) -> list[ByeResult]:
    byes = Bye.objects.filter(round__stage=stage, round__number__lte=up_to_round)
    if voids_on_withdrawal(stage):
        byes = byes.filter(Q(entry__status=Entry.Status.ACTIVE) | Q(entry__voids_results=False))
    elif isinstance(stage.config, RoundRobinSettings):
        byes = byes.exclude(entry__voids_results=True)
    return [
        ByeResult(entry, number, None if points is None else Fraction(points))
        for entry, number, points in byes.values_list("entry_id", "round__number", "points")
    ]
