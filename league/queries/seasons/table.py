"""A season's table with its names, as pages, the API and exports all show it."""

from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from django.utils.translation import gettext as _

from gameplugins.contract import Json
from league.engine.counters import counter_of
from league.engine.seasons.table import SeasonRow
from league.models import ClubSession, ExtraTable, Season, SeasonClass
from league.queries.seasons.counters import headings_in, tiebreak_name
from league.queries.seasons.records import SeasonRecord

RACERS = 6


@dataclass(frozen=True)
class SeasonLine:
    rank: int | None  # None until they have attended enough
    player: int
    name: str
    row: SeasonRow
    partner: int | None = None  # in a table of couples
    season_class: SeasonClass | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return (self.player, self.partner) if self.partner else (self.player,)


@dataclass(frozen=True)
class ClassLines:
    title: str  # empty in a table without classes
    lines: list[SeasonLine]


@dataclass(frozen=True)
class SeasonTable:
    record: SeasonRecord
    sessions: list[ClubSession]  # those that count, one for each of a line's cells
    games: list[str]
    low_wins: bool
    lines: list[SeasonLine]
    counters: dict[str, str]  # the heading of each that it uses
    after: ClubSession | None = None
    totals_only: bool = False  # its reader may not see the sessions that they add up

    def line_of(self, player: int, partner: int | None = None) -> SeasonLine | None:
        """Without a `partner`, their highest line."""
        wanted = {player, partner or player}
        return next((line for line in self.lines if wanted.issubset(line.players)), None)

    @property
    def name(self) -> str:
        """Empty for a season's only table."""
        record = self.record
        return str(record.table or record.season.first_table_name) if record.extra_tables else ""

    @property
    def title(self) -> str:
        return " · ".join(filter(None, [self.record.season.name, self.name]))

    @cached_property
    def classes(self) -> list[ClassLines]:
        if not any(line.season_class for line in self.lines):
            return [ClassLines("", self.lines)] if self.lines else []
        return [
            ClassLines(str(own or _("No class")), list(lines))
            for own, lines in groupby(self.lines, lambda line: line.season_class)
        ]

    def figures_of(self, line: SeasonLine) -> list[tuple[str, Fraction | None]]:
        """The columns between the points and the sessions, each with its heading."""
        row = line.row
        is_averaged = self.record.settings.points_by == "own_average" and not self.totals_only
        return [
            *([(_("Average per turn"), row.average)] if is_averaged else []),
            *((self.counters[name], figure) for name, figure in row.counters.items()),
            *(
                (tiebreak_name(key, self.counters), figure)
                for key, figure in row.tiebreaks.items()
                if counter_of(key) not in row.counters
            ),
        ]


def season_table(
    season: Season,
    table: ExtraTable | None = None,
    *,
    after: ClubSession | None = None,
    before: ClubSession | None = None,
) -> SeasonTable:
    """The first or a further one: as it stands, or as it stood at one of its sessions.

    Raises a `Conflict` with the code `mixed_scores` rather than add up different games' scores.
    """
    record = SeasonRecord(season, table, after=after, before=before)

    def work_out() -> tuple[set[int], list[str], bool, list[tuple[tuple[int, ...], SeasonRow]]]:
        tally = record.tally
        rows = [(record.players_of(row.player), row) for row in tally.rows()]
        return set(record.meetings), tally.games, tally.sign < 0, rows

    held, games, low_wins, rows = record.remembered("lines", work_out)
    # Names stay out of the cache, so that a new or an erased one shows at once.
    names = dict(season.club.players.values_list("id", "name"))
    alphabet = {player: position for position, player in enumerate(names)}

    def line(players: tuple[int, ...], row: SeasonRow) -> SeasonLine:
        first, *others = in_order = sorted(players, key=alphabet.__getitem__)
        own = None if row.class_index is None else record.classes[row.class_index]
        name = " & ".join(names[each] for each in in_order)
        return SeasonLine(row.rank, first, name, row, next(iter(others), None), own)

    known = (line(players, row) for players, row in rows if names.keys() >= set(players))
    lines = [
        each
        for (_class, rank), level in groupby(known, lambda x: (x.row.class_index, x.rank))
        for each in (sorted(level, key=lambda x: alphabet[x.player]) if rank else level)
    ]
    sessions = [session for session in record.sessions if session.pk in held]
    counters = headings_in(record.settings, season)
    return SeasonTable(record, sessions, games, low_wins, lines, counters, after)


def players_in_order(season: Season, *, before: ClubSession | None = None) -> list[int]:
    """As the first table has them, for seeding."""
    lines = season_table(season, before=before).lines
    return list(dict.fromkeys(player for line in lines for player in line.players))


def leaders_of(season: Season, most: int) -> list[tuple[int | None, str, Fraction]]:
    """Rank, name and points, without loading a whole table for every visit to a club's page."""

    def work_out() -> list[tuple[int | None, tuple[int, ...], Fraction]]:
        highest = season_table(season).classes[:1]
        return [(x.rank, x.players, x.row.points) for each in highest for x in each.lines[:most]]

    leaders = SeasonRecord(season).remembered(f"leading-{most}", work_out)
    known = season.club.players.in_bulk(
        [pk for _rank, players, _points in leaders for pk in players]
    )
    return [
        (rank, " & ".join(known[pk].name for pk in players), points)
        for rank, players, points in leaders
        if known.keys() >= set(players)
    ]


def table_with(season: Season, settings: Json) -> SeasonTable:
    """What other settings would make of the season's results. Nothing is saved."""
    trial = copy(season)
    trial.closed_at = None
    return season_table(trial, ExtraTable(pk=0, season=season, settings=settings))


def race_of(table: SeasonTable) -> dict[int, list[Fraction]]:
    """The leaders' points after each session, by their row's `player`."""
    leaders = [line.row.player for line in table.lines[:RACERS]]
    if table.totals_only:
        return {player: [] for player in leaders}
    record = table.record
    return record.remembered(
        f"race-{'-'.join(map(str, leaders))}",
        lambda: {x: record.tally.race(x) for x in leaders},
    )
