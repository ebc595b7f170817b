"""Tells an export from a table by its content, and reads either as plays."""

import json
import re

from gameplugins.contract import _
from league.files.choices import Choices
from league.files.errors import UnreadableFile
from league.files.grid import Source, content_of
from league.files.plays.bg_stats import read_export
from league.files.plays.records import PlayRow, PlaysFile, PlaySide
from league.files.results import TableRow, read_results

_JSON = re.compile(r'\ufeff?\s*[\[{]\s*[\[{"\]}]')


def read_plays(source: Source, choices: Choices | None = None) -> PlaysFile:
    """Raises `UnreadableFile`."""
    content = content_of(source)
    text = (
        content
        if isinstance(content, str)
        else content.decode(json.detect_encoding(content), "replace")
    )
    if _JSON.match(text):
        return read_export(text.lstrip("\ufeff"), choices.names if choices else {})
    parsed = read_results(content, choices, as_plays=True)
    if unnamed := [table for table in parsed.tables if not table.game]:
        if len(unnamed) < len(parsed.tables):
            error = UnreadableFile(_("This play has no game."), row=unnamed[0].row)
        else:
            message = _("No column says which game was played. Choose the columns.")
            error = UnreadableFile(message, question="columns")
        error.outline = parsed.outline
        raise error
    return PlaysFile(tuple(map(_play, parsed.tables)), parsed.warnings, parsed.outline)


def _play(table: TableRow) -> PlayRow:
    sides = tuple(PlaySide(x.players, x.score, x.won, x.place) for x in table.sides)
    return PlayRow(table.row, table.game, table.date, sides)
