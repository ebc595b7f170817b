"""Each row of a results file, with what it leaves unsaid filled in from the rows above."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from gameplugins.contract import _
from league.engine.submissions import MAX_COUNT
from league.files.choices import DecimalMark
from league.files.dates import is_date, read_dates
from league.files.errors import UnreadableFile, at_row, quoted
from league.files.headings import ColumnRole, words
from league.files.layout import TableLayout
from league.files.numbers import counting_number, decimal_mark_of, read_number
from league.files.outline import GridRow
from league.files.people import (
    Person,
    as_matched,
    checked_name,
    read_person,
    split_names,
)
from league.files.results.cells import (
    DITTO,
    NOTHING,
    is_forfeit_sign,
    sample,
    title_of,
    two_scores,
    unbracketed,
)
from league.files.results.columns import SideColumns
from league.files.results.notes import OWN_PENALTY, RESIGNED, UnplayedNote, awarded_points, note_in
from league.files.results.records import SideRow
from league.files.results.vocabulary import COUNTER

MAX_ROUND = 100_000
MAX_TABLE = 30_000
_UNPLAYED = (*NOTHING, "*", "?", "v", "vs")
_DATE_OR_TIME = re.compile(r"\d{4}-\d\d-\d\d|\d+:\d\d:00")
_INITIALS = re.compile(r"[a-z], ([A-Z]\.?|([A-Z]\.){2,4})$")  # "Smith, J." is one person
_FINALS = re.compile(r"final|semi|quarter|cuartos|octavos|play.?off|^[qs]?f$")
_MATCH = ("match", "wedstrijd", "partij", "partida")
_SEVERAL = re.compile(
    r"\b(team|side|pair|koppel|duo|players|spelers|winners|losers|winnaars"
    r"|verliezers|others|overige|opponents|tegenstanders"
    r"|pareja|equipo|jugadores|ganadores|perdedores|rivales)"
)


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
    winner: str  # as written
    is_dated: bool  # in this row itself


class LineReader:
    def __init__(self, layout: TableLayout, sides: list[SideColumns], *, as_plays: bool) -> None:
        self.layout = layout
        self.sides = sides
        self.as_plays = as_plays
        if len(sides) > 1:
            layout.drop(layout.having(ColumnRole.SIDE, ColumnRole.ENTRY, ColumnRole.PLACE))
            layout.drop([n for n in layout.having(ColumnRole.TABLE) if self._is_game_number(n)])
        if len(sides) > 1 or as_plays:
            layout.drop(layout.having(ColumnRole.COUNTER))
        self.round, self.date = layout.single(ColumnRole.ROUND), layout.single(ColumnRole.DATE)
        self.table, self.game = layout.single(ColumnRole.TABLE), layout.single(ColumnRole.GAME)
        self.side, self.entry = layout.single(ColumnRole.SIDE), layout.single(ColumnRole.ENTRY)
        self.place, self.winner = layout.single(ColumnRole.PLACE), layout.single(ColumnRole.WINNER)
        self.notes = layout.having(ColumnRole.NOTE)
        self.counters = {
            title_of(layout, n).removeprefix(COUNTER).strip(): n
            for n in layout.having(ColumnRole.COUNTER)
        }
        self.counts_games = self.table is not None and self._is_game_number(self.table)
        self.game_numbers: dict[str, int] = {}
        self.decimal_mark: DecimalMark | None = layout.choices.decimal_mark or decimal_mark_of(
            cell for side in sides if side.score is not None for cell in layout.values(side.score)
        )
        self.lists = {
            n
            for n in layout.having(ColumnRole.PLAYER)
            if len(sides) > 1 and _SEVERAL.search(words(title_of(layout, n)))
        }

    def _is_game_number(self, column: int) -> bool:
        """A game's own number or code, rather than the table at which it was played."""
        if not self.layout.columns[column].exact:
            return True
        cells = sample(self.layout, column)
        is_match = words(title_of(self.layout, column)) in _MATCH
        return is_match and not all(0 < (counting_number(x) or 0) <= MAX_TABLE for x in cells)

    def __iter__(self) -> Iterator[ResultLine]:
        rows, choices = self.layout.body, self.layout.choices
        names = [n for side in self.sides for person in side.people for n in person.values()]
        written: dict[str, int] = {}
        for row in rows:
            has_names = any(row[n] not in NOTHING for n in names)
            if row[self.date] not in DITTO and (has_names or is_date(row[self.date])):
                written.setdefault(row[self.date], row.number)
        dates = read_dates(written, choices.date_order, choices.first_date)
        number: int | None = None
        date, game = None, ""
        finals: dict[tuple[datetime.date | None, str], int] = {}  # each follows the round above it
        for row in rows:
            date = dates.get(row[self.date], date)
            if _FINALS.search(cell := row[self.round].casefold()):
                number = finals.setdefault((date, cell), (number or 0) + 1)
            elif cell not in DITTO:
                number = self._count(row, self.round, MAX_ROUND)
            if row[self.game] not in DITTO:
                game = row[self.game]
            line = self._line(row, number, date, game)
            if line and number is None and date is None and self.round is not None:
                raise UnreadableFile(_("This row has no round or date."), row=row.number)
            if line and dates and date is None:
                raise UnreadableFile(_("This row has no date."), row=row.number)
            if line:
                yield line

    def _line(
        self, row: GridRow, number: int | None, date: datetime.date | None, game: str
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
            if self.sides[0].half is not None and two_scores(both := row[self.sides[0].score]):
                remark = re.sub(r"^[\W\d½]+", "", both)  # "1-0 regl."
                remarks.append("forfeit" if is_forfeit_sign(both) else remark)
        notes = [*map(note_in, remarks), *(note_in(cell, alone=True) for cell in cells)]
        note = next(filter(None, notes), None)
        sides = tuple(filter(None, (self._side(row, each, remarks) for each in self.sides)))
        if not sides:
            return None
        is_bye = note is UnplayedNote.BYE
        award = next(filter(None, map(awarded_points, remarks)), "") if is_bye else ""
        return ResultLine(
            row=row.number,
            round=number,
            date=date,
            table=self._table(row, is_bye),
            side=str(counting_number(row[self.side]) or row[self.side].casefold()),
            sides=sides,
            note=note,
            bye_points=read_number(award, row.number, self.decimal_mark) if award else None,
            game=game,
            winner="" if row[self.winner] in NOTHING else row[self.winner],
            is_dated=row[self.date] not in DITTO,
        )

    def _table(self, row: GridRow, is_bye: bool) -> int | None:
        cell = row[self.table]
        if cell in DITTO or cell in NOTHING or (is_bye and not counting_number(cell)):
            return None
        if self.counts_games:
            return self.game_numbers.setdefault(cell, len(self.game_numbers) + 1)
        return self._count(row, self.table, MAX_TABLE)

    def _side(self, row: GridRow, columns: SideColumns, remarks: list[str]) -> SideRow | None:
        # In a log of doubles, someone who plays alone may be written in both places.
        people = tuple({each.name: each for each in self._people(row, columns)}.values())
        cell = row[columns.score]
        if (
            len(self.sides) > 1
            and people
            and note_in(people[0].name, alone=True) is UnplayedNote.BYE
        ):
            return None
        in_score = note_in(cell, alone=True)
        if not people:
            is_empty_seat = len(self.sides) > 2 and cell == "0"
            if not (cell in _UNPLAYED or in_score or is_empty_seat) and columns.half is None:
                raise UnreadableFile(
                    _("The score %(cell)s has no player.") % {"cell": quoted(cell)}, row=row.number
                )
            return None
        score = None if in_score or cell in _UNPLAYED else self._score(row, columns)
        forfeit = UnplayedNote.FORFEIT in (in_score, *map(note_in, remarks))
        entries = (
            (checked_name(row[self.entry], row),) * len(people) if self.entry is not None else ()
        )
        won = None if columns.place is None else columns.place == 1
        place = columns.place if score is None else None
        place = counting_number(row[self.place]) or place
        counters = tuple(self._counted(row))
        resigned = any(each.startswith(RESIGNED) for each in remarks)
        return SideRow(
            people, score, forfeit, entries, place, won, columns.mark, counters, resigned
        )

    def _counted(self, row: GridRow) -> Iterator[tuple[str, int]]:
        for name, column in self.counters.items():
            cell = row[column]
            figure = 0 if cell in NOTHING else read_number(cell, row.number, self.decimal_mark)
            if figure.denominator != 1 or not 0 <= figure <= MAX_COUNT:
                message = _("%(cell)s is not a count. Use a whole number from 0 to %(most)s.")
                limits = {"cell": quoted(cell), "most": MAX_COUNT}
                raise UnreadableFile(message % limits, row=row.number)
            if figure:
                yield name, int(figure)

    def _people(self, row: GridRow, columns: SideColumns) -> Iterator[Person]:
        for each in columns.people:
            person = read_person(self.layout, row, each)
            if person is None or person.name in NOTHING:
                continue
            text = unbracketed(person.name)
            is_list = each.get(ColumnRole.PLAYER) in self.lists and "," in text
            is_list = (is_list and not _INITIALS.search(text)) or text != person.name
            if not is_list and not (self.as_plays and re.search("[&+/]", person.name)):
                yield person
                continue
            for name in filter(None, split_names(text)):
                listed = Person(row.number, name)
                yield as_matched(self.layout.choices.names, listed)

    def _score(self, row: GridRow, columns: SideColumns) -> Fraction:
        cell = row[columns.score]
        if _DATE_OR_TIME.fullmatch(cell):
            message = _(
                "%(cell)s is no score. The spreadsheet may have taken one for a date or a time."
            )
            raise UnreadableFile(message % {"cell": quoted(cell)}, row=row.number)
        if columns.half is not None:
            if (both := two_scores(cell)) is None:
                raise UnreadableFile(
                    _("%(cell)s is not two scores, such as 100-58.") % {"cell": quoted(cell)},
                    row=row.number,
                )
            cell = both[columns.half]
        return read_number(cell, row.number, self.decimal_mark)

    def _check_decimal_comma(self, row: GridRow) -> None:
        """Between commas, an unquoted 0,5 falls apart into a score of 0 and a note of 5."""
        for column in (side.score for side in self.sides if side.score is not None):
            score, after = row[column], row[column + 1]
            if column + 1 in self.notes and after.isdecimal() and score.lstrip("-").isdecimal():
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
