"""Standings, their working, team tables and the cut. docs/standings.md gives the rules."""

from league.engine.standings.cut import Cut, Tie, qualifiers
from league.engine.standings.entry_rounds import Basis, Kind
from league.engine.standings.table import Row, standings
from league.engine.standings.teams import TeamRow, team_standings
from league.engine.standings.working import (
    Comparison,
    RoundWorking,
    Term,
    TiebreakWorking,
    Working,
    explain,
)
from league.engine.tiebreak_names import TIEBREAKS, TiebreakName

__all__ = [
    "TIEBREAKS",
    "Basis",
    "Comparison",
    "Cut",
    "Kind",
    "RoundWorking",
    "Row",
    "TeamRow",
    "Term",
    "Tie",
    "TiebreakName",
    "TiebreakWorking",
    "Working",
    "explain",
    "qualifiers",
    "standings",
    "team_standings",
]
