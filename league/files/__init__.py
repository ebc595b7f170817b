"""Readers and writers of users' files. Nothing here knows Django or the database.

try:
    parsed = read_players(upload, Choices(columns={2: ColumnRole.PLAYER}))
except UnreadableFile as error:
    ...  # str(error) names the row and the cause; see its `question` and `outline`
"""

from league.files.choices import Choices, ticked_rows
from league.files.entries import EntriesFile, EntryRow, read_entries
from league.files.errors import FileTooLarge, UnreadableFile
from league.files.fixtures import FixtureRow, FixturesFile, GameRow, read_fixtures
from league.files.grid import Source
from league.files.headings import ColumnRole
from league.files.limits import MAX_BYTES
from league.files.outline import FileColumn, FileOutline
from league.files.people import Person, name_key, split_partners
from league.files.players import PlayersFile, read_players
from league.files.plays import PlayRow, PlaysFile, read_plays
from league.files.results import ResultsFile, SideRow, TableRow, in_rounds, read_results
from league.files.writers import CONTENT_TYPES, ExportTable, Format, write_table

# Their names in 0.1.0.
Column = FileColumn
Outline = FileOutline
Role = ColumnRole
Table = ExportTable

__all__ = [
    "CONTENT_TYPES",
    "MAX_BYTES",
    "Choices",
    "Column",
    "ColumnRole",
    "EntriesFile",
    "EntryRow",
    "ExportTable",
    "FileColumn",
    "FileOutline",
    "FileTooLarge",
    "FixtureRow",
    "FixturesFile",
    "Format",
    "GameRow",
    "Outline",
    "Person",
    "PlayRow",
    "PlayersFile",
    "PlaysFile",
    "ResultsFile",
    "Role",
    "SideRow",
    "Source",
    "Table",
    "TableRow",
    "UnreadableFile",
    "in_rounds",
    "name_key",
    "read_entries",
    "read_fixtures",
    "read_players",
    "read_plays",
    "read_results",
    "split_partners",
    "ticked_rows",
    "write_table",
]
