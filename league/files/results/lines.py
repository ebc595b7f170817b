"""Each row of a results file, with what it leaves unsaid filled in from the rows above."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import lru_cache

from gameplugins.contract import _
from league.files.dates import read_dates
from league.files.errors import Choices, DecimalMark, UnreadableFile, at_row, quoted
from league.files.grid import GridRow
from league.files.headings import ColumnRole, words
from league.files.layout import TableLayout
from league.files.numbers import counting_number, decimal_mark_of, read_number
from league.files.people import checked_name, read_person
from league.files.results.columns import BOTH_SCORES, SideColumns
from league.files.results.records import SideRow

MAX_ROUND = 10_000
MAX_TABLE = 30_000
OWN_PENALTY = "own penalty"  # how an export notes a referee's points for one player
_SECTION = re.compile(r"(?:round|ronde) (\d{1,4})|(\d{1,4})(?:e|st|nd|rd|th) (?:round|ronde)")
_DITTO = ("", '"', "''", "”", "〃")
_NOTHING = ("", "-", "–")


class UnplayedNote(Enum):
    BYE = r"bye|vrij|vrije ronde|vrijloting|vrijgeloot|oneven|sits? out|sat out|stilzitter"
    FORFEIT = (
        r"forfeit(s|ed)?|forfait|ff|walk ?over|w ?o|no ?show|reglementair\w*|regl"
        r"|niet (opgekomen|verschenen)|opgave|opgegeven|verstek"
    )
    STOPPED = r"stopped|time ran out|time up|gestopt|afgebroken|tijd (is |was )?(om|op)"


@lru_cache(maxsize=256)
def note_in(cell: str, *, alone: bool = False) -> UnplayedNote | None:
    """A note starts with its keyword or, `alone`, is nothing else."""
    text = words(cell[:100])
    for note in UnplayedNote:
        # "Vrij" is also an everyday word, as in "vrij lang gespeeld".
        rest = "" if alone else r"( \d.*| .*\bround\b.*| .*\bronde\b.*)?"
        if not alone and note is not UnplayedNote.BYE:
            rest = "( .*)?"
        if re.fullmatch(f"({note.value}){rest}", text):
            return note
    return None


def awarded_points(cell: str) -> str:
    """The ½ of "bye (½)"."""
    found = re.fullmatch(r"[^\W\d_¼½¾]+[ :(]+(-?[\d.,/¼½¾]+)\)?", cell)
    return found[1] if found else ""


@dataclass(frozen=True, slots=True)
class ResultLine:
    row: int
    round: int | None
    date: datetime.date | None
    table: int | None  # as written in this row
    side: str
    sides: tuple[SideRow, ...]
    note: UnplayedNote | None
    bye_points: Fraction | None
    game: str


class LineReader:
    def __init__(self, layout: TableLayout, sides: list[SideColumns], choices: Choices) -> None:
        self.layout = layout
        self.sides = sides
        self.choices = choices
        self.round, self.date = layout.single(ColumnRole.ROUND), layout.single(ColumnRole.DATE)
        self.table = layout.single(ColumnRole.TABLE)
        self.game = layout.single(ColumnRole.GAME)
        self.notes = layout.having(ColumnRole.NOTE)
        if len(sides) > 1:
            layout.drop(layout.having(ColumnRole.SIDE, ColumnRole.ENTRY, ColumnRole.PLACE))
        self.side, self.entry = layout.single(ColumnRole.SIDE), layout.single(ColumnRole.ENTRY)
        self.place = layout.single(ColumnRole.PLACE)
        self.mark: DecimalMark | None = choices.decimal_mark or decimal_mark_of(
            cell for side in sides for cell in layout.values(side.score)
        )

    def __iter__(self) -> Iterator[ResultLine]:
        rows = [row for row in self.layout.body if not self._is_remark(row)]
        written = {row[self.date]: row.number for row in reversed(rows) if not _section(row)}
        firsts = sorted((n, cell) for cell, n in written.items() if cell not in _DITTO)
        dates = read_dates({cell: n for n, cell in firsts}, self.choices.date_order)
        number, date = self._opening_round(), None
        for row in rows:
            if section := _section(row):
                number = section
                continue
            date = dates.get(row[self.date], date)
            if row[self.round] not in _DITTO:
                number = self._count(row, self.round, MAX_ROUND)
            if number is None and date is None:
                raise UnreadableFile(_("This row has no round or date."), row=row.number)
            if dates and date is None:
                raise UnreadableFile(_("This row has no date."), row=row.number)
            if line := self._line(row, number, date):
                yield line

    def _opening_round(self) -> int | None:
        """That of a title such as "Ronde 3", or 1 in a file that speaks of no rounds or dates."""
        above = [
            row for row in self.layout.grid.rows[:30] if row.number < self.layout.body[0].number
        ]
        titled = next(filter(None, map(_section, reversed(above))), None)
        return titled or (1 if self.round is None and self.date is None else None)

    def _is_remark(self, row: GridRow) -> bool:
        """A line of prose in the first column, such as "Volgende week: de finale"."""
        lone = len(row.filled) == 1 and not any(each.isdigit() for each in row.filled[0])
        if lone and (row[self.round] or row[self.date] or row[self.table]):
            self.layout.skip(row)
            return True
        return False

    def _line(
        self, row: GridRow, number: int | None, date: datetime.date | None
    ) -> ResultLine | None:
        remarks = [row[index] for index in self.notes if row[index]]
        self._check_decimal_comma(row)
        if any(OWN_PENALTY in each for each in remarks):
            message = _("A penalty for one player is not imported. Give it on the scoresheet.")
            self.layout.warnings.append(at_row(row.number, message))
        # "Vrij" is written wherever there is room: as the note, a score, the table or the opponent.
        cells = [row[self.table], *(row[side.score] for side in self.sides)]
        if len(self.sides) > 1:
            cells += [row[side.people[0].get(ColumnRole.PLAYER)] for side in self.sides]
        notes = [*map(note_in, remarks), *(note_in(cell, alone=True) for cell in cells)]
        note = next(filter(None, notes), None)
        sides = tuple(filter(None, (self._side(row, each, remarks) for each in self.sides)))
        if not sides:
            return None
        unnumbered = row[self.table] in (*_DITTO, *_NOTHING) or (
            note is UnplayedNote.BYE and not counting_number(row[self.table])
        )
        table = None if unnumbered else self._count(row, self.table, MAX_TABLE)
        award = (
            next(filter(None, map(awarded_points, remarks)), "") if note is UnplayedNote.BYE else ""
        )
        points = read_number(award, row.number, self.mark) if award else None
        side = str(counting_number(row[self.side]) or row[self.side].casefold())
        return ResultLine(
            row.number, number, date, table, side, sides, note, points, row[self.game]
        )

    def _side(self, row: GridRow, columns: SideColumns, remarks: list[str]) -> SideRow | None:
        found = (read_person(self.layout, row, each) for each in columns.people)
        people = tuple(each for each in found if each and each.name not in _NOTHING)
        cell = row[columns.score]
        if (
            len(self.sides) > 1
            and people
            and note_in(people[0].name, alone=True) is UnplayedNote.BYE
        ):
            return None
        in_score = note_in(cell, alone=True)
        if not people:
            if cell not in _NOTHING and not in_score and columns.half is None:
                raise UnreadableFile(
                    _("The score %(cell)s has no player.") % {"cell": quoted(cell)}, row=row.number
                )
            return None
        score = None if in_score or cell in _NOTHING else self._score(row, columns)
        forfeit = UnplayedNote.FORFEIT in (in_score, *map(note_in, remarks))
        entries = (
            (checked_name(row[self.entry], row),) * len(people) if self.entry is not None else ()
        )
        return SideRow(people, score, forfeit, entries, counting_number(row[self.place]))

    def _score(self, row: GridRow, columns: SideColumns) -> Fraction:
        cell = row[columns.score]
        if columns.half is not None:
            if not (both := BOTH_SCORES.fullmatch(cell)):
                raise UnreadableFile(
                    _("%(cell)s is not two scores, such as 100-58.") % {"cell": quoted(cell)},
                    row=row.number,
                )
            cell = both[columns.half + 1]
        return read_number(cell, row.number, self.mark)

    def _check_decimal_comma(self, row: GridRow) -> None:
        """Between commas, an unquoted 0,5 falls apart into a score of 0 and a note of 5."""
        for side in self.sides:
            score, after = row[side.score], row[side.score + 1]
            if side.score + 1 in self.notes and after.isdecimal() and score.lstrip("-").isdecimal():
                raise self.layout.ask(
                    _("The score may be %(whole)s,%(part)s. Write it with a point instead.")
                    % {"whole": score[:20], "part": after[:20]},
                    row,
                )

    def _count(self, row: GridRow, column: int | None, most: int) -> int:
        cell = row[column]
        number = counting_number(cell)
        if column == self.table and re.fullmatch("[A-Za-z]", cell):
            number = ord(cell.upper()) - ord("A") + 1
        if number is None or number > most:
            message = (
                _("%(cell)s is not a table. Use a whole number from 1 to %(most)s.")
                if column == self.table
                else _("%(cell)s is not a round. Use a whole number from 1 to %(most)s.")
            )
            raise UnreadableFile(message % {"cell": quoted(cell), "most": most}, row=row.number)
        return number


def _section(row: GridRow) -> int | None:
    """The number in a row that says only "Ronde 2"."""
    filled = row.filled
    found = _SECTION.fullmatch(words(filled[0])) if len(filled) == 1 else None
    return int(found[1] or found[2]) or None if found else None
