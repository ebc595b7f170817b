"""Compares a file's tables with what a stage already holds."""

from dataclasses import replace
from fractions import Fraction

from django.utils.translation import gettext as _

from league.engine.formats.base import Table
from league.engine.scoresheets import Outcome, stored_score
from league.errors import Conflict
from league.files import TableRow
from league.files.errors import at_row
from league.models import Bye, Match, Stage
from league.queries.entries import entry_names
from league.queries.matches import seated_entries
from league.services.imports.lineups import TableLineup
from league.services.results.scoresheets import was_played


class StoredTables:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        published = stage.rounds.exclude(published_at=None)
        matches = Match.objects.filter(round__in=published).exclude(status=Match.Status.VOID)
        self.seated = seated_entries(matches)
        self.places: dict[tuple[int | None, int], Match | Bye] = {}  # by round and entry
        self.tables: set[tuple[int | None, int | None]] = set()
        for match in matches.select_related("sheet", "round"):
            number = match.round.number if match.round else None
            self.tables.add((number, match.table))
            for side in self.seated[match.pk]:
                self.places |= {(number, entry): match for entry in side}
        for bye in Bye.objects.filter(round__in=published).select_related("round"):
            self.places[bye.round.number if bye.round else None, bye.entry_id] = bye

    def has_bye(self, table: TableRow, entry: int) -> bool:
        found = self.places.get((table.round, entry))
        if isinstance(found, Match):
            raise self._elsewhere(table, entry)
        if found and table.bye_points != (None if found.points is None else Fraction(found.points)):
            raise _contradiction(table, _("This bye is already stored with other points."))
        return found is not None

    def match_of(self, lineup: TableLineup) -> Match | None:
        """The match in which these sides meet. None if the round has room for it."""
        table = lineup.table
        for entry in (entry for side in lineup.sides for entry in side):
            found = self.places.get((table.round, entry))
            if isinstance(found, Match) and _same(self.seated[found.pk], lineup.sides):
                return found
            if found:
                raise self._elsewhere(table, entry)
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

    def _elsewhere(self, table: TableRow, entry: int) -> Conflict:
        name = entry_names(self.stage.tournament)[entry]
        message = _("%(name)s already has another match or a bye in round %(round)s.")
        return _contradiction(table, message % {"name": name, "round": table.round})


def has_result(match: Match, table: TableRow, outcome: Outcome) -> bool:
    """False while nothing is written down. An import never corrects what is."""
    sheet = match.sheet
    if sheet is None or not (was_played(match) or sheet.is_confirmed):
        return False
    totals = [stored_score(total) for total in sheet.totals]
    stayed = [side for side in range(len(totals)) if side not in outcome.forfeited]
    same = sorted(sheet.forfeited) == sorted(outcome.forfeited) and all(
        totals[side] == outcome.totals[side] for side in stayed
    )
    names_places = outcome.submission.decision or outcome.submission.places
    if not same or (names_places and tuple(sheet.places) != outcome.places):
        message = _("%(match)s already has another result. Correct the file or the scoresheet.")
        raise _contradiction(table, message % {"match": match})
    return True


def _same(one: Table, other: Table) -> bool:
    return set(map(frozenset, one)) == set(map(frozenset, other))


def _contradiction(table: TableRow, message: str) -> Conflict:
    return Conflict("result_differs", at_row(table.row, message), row=table.row)
