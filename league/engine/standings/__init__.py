"""Standings, their working, team tables and the cut. docs/reference/standings.md has the rules."""

from league.engine.standings.cut import Cut, Tie, qualifiers
from league.engine.standings.entry_rounds import RoundKind, ScoreBasis
from league.engine.standings.table import StandingsRow, standings
from league.engine.standings.teams import TeamRow, team_standings
from league.engine.standings.working import (
    Comparison,
    RoundWorking,
    TiebreakTerm,
    TiebreakWorking,
    Working,
    explain,
)
from league.engine.tiebreak_names import TIEBREAKS, TiebreakName, tiebreak_named

# Their names in 0.1.0.
Basis = ScoreBasis
Kind = RoundKind
Row = StandingsRow
Term = TiebreakTerm

__all__ = [
    "TIEBREAKS",
    "Basis",
    "Comparison",
    "Cut",
    "Kind",
    "RoundKind",
    "RoundWorking",
    "Row",
    "ScoreBasis",
    "StandingsRow",
    "TeamRow",
    "Term",
    "Tie",
    "TiebreakName",
    "TiebreakTerm",
    "TiebreakWorking",
    "Working",
    "explain",
    "qualifiers",
    "standings",
    "team_standings",
    "tiebreak_named",
]
