"""Readers and writers of users' files. Nothing here knows Django or the database.

try:
    parsed = read_players(upload, Choices(columns={2: Role.PLAYER}))
except UnreadableFile as error:
    ...  # str(error) names the row and the cause; see its `question` and `outline`
"""

from league.files.entries import EntriesFile, EntryRow, read_entries
from league.files.errors import MAX_BYTES, Choices, Column, FileTooLarge, Outline, UnreadableFile
from league.files.grid import Source
from league.files.headings import Role
from league.files.people import Person, name_key, split_partners
from league.files.players import PlayersFile, read_players
from league.files.results import ResultsFile, SideRow, TableRow, in_rounds, read_results
from league.files.writers import CONTENT_TYPES, Format, Table, write_table

__all__ = [
    "CONTENT_TYPES",
    "MAX_BYTES",
    "Choices",
    "Column",
    "EntriesFile",
    "EntryRow",
    "FileTooLarge",
    "Format",
    "Outline",
    "Person",
    "PlayersFile",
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
    "read_players",
    "read_results",
    "split_partners",
    "write_table",
]
