"""A file from before someone was anonymised still has their name, which the club no longer knows.

So they can only be recognised by the place that they had: at a table, or in a pair.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Set

from django.utils.translation import gettext as _

from league.engine.stored_results import stored_score
from league.files import EntryRow, TableRow
from league.models import Match, Player
from league.services.imports.refusals import bad_row, conflict_in
from league.services.imports.roster import Roster
from league.services.imports.stored import Stored


def require_no_old_tables(
    roster: Roster, stored: Stored, tables: Iterable[tuple[TableRow, set[int]]]
) -> None:
    """Refuses a stored match in which the file has a stranger in an anonymised player's seat."""
    gone = roster.anonymised
    if not gone:
        return
    theirs = _matches_by_round(stored, gone.keys())
    entered = {player for players in stored.seating.members.values() for player in players}
    for table, written in tables:
        for match, seated in () if table.bye else theirs[table.round]:
            missing, strangers = seated - written, written - seated
            if not missing or len(missing) != len(strangers) or strangers & entered:
                continue
            if missing <= gone.keys() and (written & seated or _has_scores_of(match, table)):
                raise conflict_in(table.row, "result_differs", _reason(gone[min(missing)]))


def require_no_old_pairs(
    roster: Roster, entries: Iterable[frozenset[int]], rows: Mapping[frozenset[int], EntryRow]
) -> None:
    """Refuses a new entry of an anonymised player's partner with someone else."""
    gone = roster.anonymised
    partners = {
        x: gone[min(lost)] for each in entries if (lost := each & gone.keys()) for x in each
    }
    for players, row in rows.items():
        if left := (players & partners.keys()) - gone.keys():
            raise bad_row(row.row, _reason(partners[min(left)]))


def warn_of_old_names(roster: Roster) -> None:
    """In a list that is partly known, nothing tells their old name from a newcomer's."""
    report = roster.report
    if report.new_players and report.unchanged and roster.anonymised:
        message = _(
            "Someone here has been anonymised, and an older file would add their name again. "
            "Check that they are not among the new players."
        )
        report.warnings.append(message)


def _reason(player: Player) -> str:
    message = _(
        "This is already stored with %(player)s, who has been anonymised. "
        "Write that in place of their old name, or leave their rows out."
    )
    return message % {"player": player}


def _matches_by_round(
    stored: Stored, players: Set[int]
) -> dict[int | None, list[tuple[Match, set[int]]]]:
    """The published matches in which any of them sat, each with all its players."""
    seating = stored.seating
    numbers = {each.id: each.number for each in seating.rounds if not each.is_draft}
    found: dict[int | None, list[tuple[Match, set[int]]]] = defaultdict(list)
    for match in seating.matches:
        seated = {seat.player for seat in seating.seats.get(match.id, ()) if seat.player}
        if seated & players and match.round in numbers and not match.is_void:
            found[numbers[match.round]].append((stored.matches[match.id], seated))
    return found


def _has_scores_of(match: Match, table: TableRow) -> bool:
    """For a table at which everyone has been anonymised."""
    totals = map(stored_score, match.sheet.totals if match.sheet else [None] * len(table.sides))
    return Counter(totals) == Counter(side.score for side in table.sides)
