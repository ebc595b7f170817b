"""Compares a file's tables with what a stage already holds."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from django.utils.translation import gettext as _

from league.engine.formats.base import Table
from league.engine.scoresheets import Outcome
from league.engine.stored_results import stored_score
from league.errors import Conflict
from league.files import TableRow
from league.models import Match, Stage
from league.services.imports.entry_book import EntryBook
from league.services.imports.lineups import TableLineup
from league.services.imports.refusals import conflict_in
from league.services.imports.stored import KnownSeat
from league.services.results.scoresheets import was_played


class StoredTables:
    def __init__(self, book: EntryBook, stage: Stage) -> None:
        self.book = book
        self.names = book.names
        self.stored = book.stored
        seating = book.stored.seating
        numbers = {x.id: x.number for x in seating.rounds if x.stage == stage.pk and not x.is_draft}
        self.seated: dict[int, Table] = {}  # by match
        self.tables: set[tuple[int | None, int | None]] = set()
        # Both by round and entry.
        self.matches: dict[tuple[int | None, int], int] = {}
        self.byes: dict[tuple[int | None, int], Decimal | None] = {
            (numbers[round_], entry): points
            for round_, entry, points in seating.byes
            if round_ in numbers
        }
        for match in seating.matches:
            if (number := numbers.get(match.round)) and not match.is_void:
                self.tables.add((number, match.table))
                self.seated[match.id] = sides = _entries_by_side(seating.seats.get(match.id, []))
                self.matches |= {(number, entry): match.id for side in sides for entry in side}

    def has_bye(self, table: TableRow, entry: int) -> bool:
        place = table.round, entry
        if place in self.byes:
            points = self.byes[place]
            if table.bye_points != (None if points is None else Fraction(points)):
                raise _contradiction(table, _("This bye is already stored with other points."))
        elif place in self.matches:
            raise self._elsewhere(table, entry)
        return place in self.byes

    def match_of(self, lineup: TableLineup) -> Match | None:
        """The match in which these sides meet. None if the round has room for it."""
        table = lineup.table
        for entry in (entry for side in lineup.sides for entry in side):
            found, has_bye = (
                self.matches.get((table.round, entry)),
                (table.round, entry) in self.byes,
            )
            if found and not has_bye and _same(self.seated[found], lineup.sides):
                return self.stored.matches[found]
            if found or has_bye:
                raise self._renamed(lineup) or self._elsewhere(table, entry)
        if table.table and (table.round, table.table) in self.tables:
            message = _("Table %(table)s of round %(round)s already has other players.")
            raise _contradiction(table, message % {"table": table.table, "round": table.round})
        return None

    def in_order_of(self, match: Match, lineup: TableLineup) -> TableRow:
        """The file's table with its sides in the match's order."""
        sides = dict(zip(map(frozenset, lineup.sides), lineup.table.sides, strict=True))
        return replace(
            lineup.table, sides=tuple(sides[frozenset(x)] for x in self.seated[match.pk])
        )

    def has_result(self, match: Match, table: TableRow, outcome: Outcome) -> bool:
        """False while nothing is written down. An import never corrects what is."""
        self.stored.compared.add(match.pk)
        sheet = match.sheet
        if sheet is None or not (sheet.is_confirmed or was_played(match)):
            return False
        totals = [stored_score(total) for total in sheet.totals]
        stayed = [side for side in range(len(totals)) if side not in outcome.forfeited]
        same = sorted(sheet.forfeited) == sorted(outcome.forfeited) and all(
            totals[side] == outcome.totals[side] for side in stayed
        )
        names_places = outcome.submission.decision or outcome.submission.places
        if not same or (names_places and tuple(sheet.places) != outcome.places):
            message = _("%(match)s already has another result. Correct the file or the scoresheet.")
            raise _contradiction(table, message % {"match": match}, match=match.pk)
        return True

    def _renamed(self, lineup: TableLineup) -> Conflict | None:
        """A stored match has a new name's opponents, and one entry that the file doesn't have."""
        table, written = lineup.table, {entry for side in lineup.sides for entry in side}
        for match in {self.matches.get((table.round, entry)) for entry in written} - {None}:
            seated = {entry for side in self.seated[match or 0] for entry in side}
            gone, new = seated - written, written - seated
            if len(gone) == len(new) == 1 and min(new) < 0:
                message = _(
                    "This table is already stored with %(stored)s in place of %(name)s. "
                    "If they were renamed or merged, match the two names."
                )
                players = self._differing_players(min(gone), min(new))
                names = players or {"stored": self.names[min(gone)], "name": self.names[min(new)]}
                return _contradiction(table, message % names, **players)
        return None

    def _differing_players(self, stored: int, new: int) -> dict[str, str]:
        """Their names, if the two entries differ in only one player."""
        before, now = set(self.book.members[stored]), set(self.book.members[new])
        if len(before - now) == len(now - before) == 1:
            players = self.book.roster.names
            return {"stored": players[min(before - now)], "name": players[min(now - before)]}
        return {}

    def _elsewhere(self, table: TableRow, entry: int) -> Conflict:
        message = _("%(name)s already has another match or a bye in round %(round)s.")
        return _contradiction(table, message % {"name": self.names[entry], "round": table.round})


def _entries_by_side(seats: list[KnownSeat]) -> Table:
    sides: list[dict[int, None]] = [{} for _side in range(seats[-1].side + 1 if seats else 0)]
    for seat in seats:
        if seat.entry:
            sides[seat.side][seat.entry] = None
    return tuple(map(tuple, sides))


def _same(one: Table, other: Table) -> bool:
    return set(map(frozenset, one)) == set(map(frozenset, other))


def _contradiction(table: TableRow, message: str, **detail: object) -> Conflict:
    return conflict_in(table.row, "result_differs", message, **detail)
