"""A division's table: its standings, with each team's form and who would go up or down."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count

from league.models import Division, Entry, League
from league.queries.access import Actor, tournaments_visible_to
from league.queries.leagues.fixtures import FixtureLine, Outcome, fixture_lines, fixtures_in
from league.queries.sessions.planning import today_at
from league.queries.standings import StandingsLine, standings_of

FORM_LENGTH = 5


@dataclass(frozen=True, slots=True)
class TeamLine:
    line: StandingsLine
    team: int | None
    form: list[Outcome]  # the latest last
    goes_up: bool
    goes_down: bool
    is_above_a_line: bool


@dataclass(frozen=True)
class DivisionTable:
    division: Division
    lines: list[TeamLine]

    @property
    def has_begun(self) -> bool:
        return any(each.line.row.played for each in self.lines)

    @property
    def has_a_line(self) -> bool:
        return any(each.is_above_a_line for each in self.lines)

    @property
    def has_deductions(self) -> bool:
        return any(each.line.row.deducted for each in self.lines)


def divisions_of(league: League, actor: Actor) -> list[Division]:
    shown = league.divisions.filter(tournament__in=tournaments_visible_to(actor))
    return list(shown.select_related("tournament__club"))


def division_table(division: Division) -> DivisionTable:
    tournament = division.tournament
    standings = standings_of(tournament, tournament.stages.get(number=1))
    teams = dict(tournament.entries.values_list("id", "club_team"))
    fixtures = fixture_lines(fixtures_in([tournament.pk]))
    form = form_of(fixtures, today_at(tournament.club))
    rising, falling = _moving(division) if any(x.is_played for x in fixtures) else (0, 0)
    playing = [at for at, x in enumerate(standings, start=1) if x.status == Entry.Status.ACTIVE]
    safe = len(standings) - falling
    promoted = [place for place in playing[:rising] if place <= safe]
    up = max(promoted, default=0)
    return DivisionTable(
        division,
        [
            TeamLine(
                line,
                teams.get(line.entry),
                form.get(line.entry, []),
                goes_up=place in promoted,
                goes_down=place > safe,
                is_above_a_line=place in (up, safe) and place < len(standings),
            )
            for place, line in enumerate(standings, start=1)
        ],
    )


def _moving(division: Division) -> tuple[int, int]:
    """How many go up, and how many down: as many as come the other way."""
    divisions = division.league.divisions.annotate(size=Count("tournament__entries"))
    sizes = dict(divisions.order_by("level").values_list("level", "size"))
    at, in_order = list(sizes).index(division.level), [0, *sizes.values(), 0]
    above, own, below = (size // 2 for size in in_order[at : at + 3])
    most = min(division.league.promoted, own)
    return min(most, above), min(most, below)


def form_of(lines: Sequence[FixtureLine], today: datetime.date) -> dict[int, list[Outcome]]:
    """Each entry's latest results. A forfeit that was given ahead waits for its date."""
    found = defaultdict(list)
    for line in lines:
        if (line.home.forfeited or line.away.forfeited) and (line.date or today) > today:
            continue
        for side in (line.home, line.away):
            if side.entry and side.outcome:
                found[side.entry].append(side.outcome)
    return {entry: outcomes[-FORM_LENGTH:] for entry, outcomes in found.items()}
