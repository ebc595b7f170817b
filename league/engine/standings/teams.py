"""A table of teams, from each team's best entries."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from gameplugins.contract import Direction
from league.engine.standings.table import StandingsRow, shared_ranks
from league.engine.standings_settings import StandingsSettings


@dataclass(frozen=True, slots=True)
class TeamRow:
    rank: int
    team: str
    entries: tuple[int, ...]  # those that count, best first
    points: Fraction
    score: Fraction
    short: int  # empty places, each counted as the worst entry and never better than 0
    has_no_score: bool = False  # none of those that count has one

    @property
    def known_score(self) -> Fraction | None:
        return None if self.has_no_score else self.score


def team_standings(
    rows: Iterable[StandingsRow],
    teams: Mapping[int, str],
    best: int,
    settings: StandingsSettings,
    direction: Direction,
) -> tuple[TeamRow, ...]:
    """Ranked as the entries are, then by the other of points and score, then the fuller team.

    As among entries, a team that has not played stands below a level one that has.
    `rows` may come from several groups. Entries without a team are left out.
    """
    ranked = sorted(rows, key=lambda row: (-row.merit, row.rank))
    members = defaultdict(list)
    for row in ranked:
        if team := teams.get(row.entry):
            members[team].append(row)
    zero, sign = Fraction(0), direction.sign
    worst_points = min([zero, *(row.points for row in ranked)])
    worst_score = sign * min([zero, *(sign * row.score for row in ranked)])

    def add_up(team: str) -> TeamRow:
        counted = members[team][:best]
        short = best - len(counted)
        points = sum((row.points for row in counted), short * worst_points)
        score = sum((row.score for row in counted), short * worst_score)
        entries = tuple(row.entry for row in counted)
        has_no_score = not score and all(row.has_no_score for row in counted)
        return TeamRow(0, team, entries, points, score, short, has_no_score)

    def merit(team: TeamRow) -> tuple[Fraction, bool, Fraction, int]:
        has_played = settings.keeps_old_rules or any(row.contested for row in members[team.team])
        if settings.rank_by == "score":
            return sign * team.score, has_played, team.points, -team.short
        return team.points, has_played, sign * team.score, -team.short

    table = sorted(map(add_up, members), key=merit, reverse=True)
    ranks = shared_ranks([merit(team) for team in table])
    return tuple(replace(team, rank=rank) for team, rank in zip(table, ranks, strict=True))
