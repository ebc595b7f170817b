"""Results in long form (a row for each player) or wide form (a row for each table)."""

from league.files.results.reader import read_results
from league.files.results.records import ResultsFile, SideRow, TableRow, in_rounds

__all__ = ["ResultsFile", "SideRow", "TableRow", "in_rounds", "read_results"]
