"""Standings of a stage, and a tournament's order across its stages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar
from uuid import uuid4

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import get_language

from gameplugins.contract import Direction
from gameplugins.contract.values import json_number
from league.engine.bracket_results import Appearance, has_champion, last_appearances, reach
from league.engine.formats.base import Section
from league.engine.standings import StandingsRow, TeamRow, Working, explain, team_standings
from league.models import Entry, Match, Mode, Seat, Stage, Tournament
from league.queries.entries import entry_names
from league.queries.stage_records import disqualified_entries, stage_records, stage_rows

CACHE_SECONDS = 3600
T = TypeVar("T")


@dataclass(frozen=True)
class StandingsLine:
    """One entry in a table. `row` has its figures from the stage with this number."""

    rank: int
    entry: int
    name: str
    team: str
    status: str
    stage: int
    group: int
    row: StandingsRow
    may_win: bool = True  # False where first place would be no title
    stayed_away: bool = False  # it left a bracket by forfeit
    categories: tuple[str, ...] = ()

    @property
    def leads(self) -> bool:
        return self.rank == 1 and self.may_win


def line_as_json(line: StandingsLine) -> dict[str, Any]:
    """As the API and the JSON export both give it."""
    row = line.row
    return {
        "rank": line.rank,
        "entry": line.entry,
        "name": line.name,
        "played": row.played,
        "points": json_number(row.points),
        "score": json_number(row.score),
        "tiebreaks": {key: json_number(value) for key, value in row.tiebreaks.items()},
        "counters": row.counters,
        "wins": row.wins,
        "draws": row.draws,
        "losses": row.losses,
        "byes": row.byes,
        "deducted": json_number(row.deducted),
        "stage": line.stage,
        "group": line.group or None,
        "team": line.team,
        "status": line.status,
        "categories": list(line.categories),
    }


def state_tag(tournament: Tournament) -> str:
    """Names one state of one tournament's standings, also across databases that share a cache."""
    created = tournament.created_at.timestamp()
    return f"{tournament.pk}-{created:.6f}-{tournament.standings_version}"


def cached(tournament: Tournament, slot: str, build: Callable[[], T]) -> T:
    """What `build` gives for this state of the standings. A newer state takes the same slot.

    Callers share the value, so they must not change it.
    """
    # Only a bot's name is translated, and bots play online.
    language = get_language() if tournament.mode == Mode.ONLINE else ""
    key, tag = f"tournament:{tournament.pk}:{slot}:{language}", state_tag(tournament)
    at_hand = _at_hand(key, cache.get_or_set("since-cleared", uuid4, None))
    kept: tuple[str, T] | None = at_hand.get("kept")
    if settings.REDIS_URL and (kept is None or kept[0] != tag):
        kept = cache.get(key)
    if kept is None or kept[0] != tag:
        kept = (tag, build())
        if settings.REDIS_URL:
            cache.set(key, kept, CACHE_SECONDS)
    at_hand["kept"] = kept
    return kept[1]


@lru_cache(maxsize=128)
def _at_hand(key: str, since_cleared: object) -> dict[str, Any]:
    """In this process, since a large table takes longer to get from a cache than to show."""
    return {}


def standings_of(tournament: Tournament, stage: Stage | None = None) -> list[StandingsLine]:
    """A stage's table, group by group; without a stage, the tournament's order so far."""
    slot = f"standings:{stage.number if stage else 0}"
    return [*cached(tournament, slot, lambda: rebuild_standings(tournament, stage))]


def rebuild_standings(tournament: Tournament, stage: Stage | None = None) -> list[StandingsLine]:
    """Past the cache, which is how a service must read them halfway through a change."""
    # A reader holds no lock, so a sign-up may come or go between these queries. That raises the
    # version, and the next table has it.
    stored = list(tournament.entries.values_list("id", "team", "status", "categories"))
    names = entry_names(tournament)
    facts = {x: (names[x], team, status) for x, team, status, _tags in stored if x in names}
    tags = {entry: tuple(categories) for entry, *_facts, categories in stored}

    def lines_of(stage: Stage) -> list[StandingsLine]:
        lines = [
            StandingsLine(
                row.rank,
                row.entry,
                *facts[row.entry],
                stage.number,
                group,
                row,
                categories=tags[row.entry],
            )
            for group, rows in stage_rows(stage).items()
            for row in rows
            if row.entry in facts
        ]
        return _by_reach(stage, lines) if stage.is_bracket else _with_titles(stage, lines)

    if stage:
        return lines_of(stage)
    furthest: dict[int, StandingsLine] = {}
    for each in tournament.stages.all():
        if each.number == 1 or each.status != Stage.Status.WAITING:
            furthest |= {line.entry: line for line in lines_of(each)}
    lines = sorted(furthest.values(), key=lambda line: line.row.rank)
    overall = _ranked(lines, _overall_merit)
    # A first place that a bracket left empty stays empty.
    return [
        replace(line, rank=2) if line.rank == 1 < furthest[line.entry].rank else line
        for line in overall
    ]


def winners_of(tournament: Tournament) -> list[StandingsLine]:
    """Empty until the tournament is finished, or if nobody won it; several if they stayed level."""
    if tournament.status != Tournament.Status.FINISHED:
        return []
    return [line for line in standings_of(tournament) if line.leads]


def team_table(tournament: Tournament, stage: Stage) -> Sequence[TeamRow]:
    lines = [line for line in standings_of(tournament, stage) if line.team]
    teams = {line.entry: line.team for line in lines}
    rows = [line.row for line in lines]
    direction = Direction(stage.direction)
    return team_standings(rows, teams, tournament.team_best, stage.config, direction)


def working_of(stage: Stage, entry: int) -> Working | None:
    """The sums behind one line, or None if the entry has no part in this stage."""
    for record in stage_records(stage).values():
        if entry in record.entries:
            return explain(record, stage.config, entry)
    return None


def _overall_merit(line: StandingsLine) -> tuple[Any, ...]:
    row = line.row
    # Groups differ in size, so equal places compare by the match.
    per_match = row.merit_per_match
    if per_match is None:
        per_match = Fraction(row.merit) / max(1, row.played + row.byes)
    in_the_running = line.status != Entry.Status.DISQUALIFIED
    return (in_the_running, line.stage, -line.rank, per_match if line.group else 0)


def _with_titles(stage: Stage, lines: list[StandingsLine]) -> list[StandingsLine]:
    if stage.config.keeps_old_rules:
        return lines
    least = stage.engine.rounds_for_a_title
    too_short = least > 1 and stage.rounds.exclude(published_at=None).count() < least
    return [
        replace(line, may_win=False) if too_short or not line.row.turned_up else line
        for line in lines
    ]


def _by_reach(stage: Stage, lines: list[StandingsLine]) -> list[StandingsLine]:
    seats = Seat.objects.filter(side__match__round__stage=stage, side__match__part_of=None).exclude(
        side__match__round__published_at=None
    )
    rows = seats.values_list(
        "entry_id",
        "side__match__round__number",
        "side__match__section",
        "side__match__status",
        "side__match__sheet__places",
        "side__match__sheet__forfeited",
        "side__match__sheet__resigned",
        "side__index",
    )
    old_rules = stage.config.keeps_old_rules
    appearances = []
    for entry, number, section, status, places, forfeited, resigned, index in rows:
        is_finished = status == Match.Status.FINISHED
        # Whoever resigned did play that round, and so did those who beat them.
        away = {*forfeited} - {*resigned} if is_finished else set()
        appearances.append(
            Appearance(
                entry,
                number,
                Section(section),
                places[index] if is_finished else None,
                not old_rules and index in away,
                is_finished and away == {*range(len(places))} - {index},
            )
        )
    last_round = max(stage.rounds.values_list("number", flat=True), default=0)
    keys = reach(appearances, last_round)
    disqualified = disqualified_entries(stage)
    lines = _ranked(lines, lambda line: (line.entry not in disqualified, keys.get(line.entry, ())))
    stayed_away = {entry for entry, last in last_appearances(appearances).items() if last.forfeited}
    may_win = old_rules or has_champion(appearances)
    return [
        replace(line, rank=max(line.rank, 2), may_win=False, stayed_away=True)
        if line.entry in stayed_away
        else replace(line, may_win=may_win)
        for line in lines
    ]


def _ranked(
    lines: list[StandingsLine], merit: Callable[[StandingsLine], tuple[Any, ...]]
) -> list[StandingsLine]:
    ranked: list[StandingsLine] = []
    above = None
    for line in sorted(lines, key=merit, reverse=True):
        level = merit(line) == above
        ranked.append(replace(line, rank=ranked[-1].rank if level else len(ranked) + 1))
        above = merit(line)
    return ranked
