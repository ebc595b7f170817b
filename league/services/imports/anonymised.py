"""A file from before someone was anonymised still has their name, which the club no longer knows.

So they can only be recognised by the place that they had: at a table, or in a pair.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from django.utils.translation import gettext as _

from league.errors import Conflict
from league.files import EntryRow, TableRow
from league.files.errors import at_row
from league.models import Club, EntryPlayer, Match, Player, Tournament
from league.queries.matches import with_sides
from league.queries.people.anonymised import anonymised_players
from league.services.imports.report import ImportReport, bad_row


def require_no_old_tables(
    tournament: Tournament, tables: Iterable[tuple[TableRow, set[int]]]
) -> None:
    """Refuses a stored match in which the file has a stranger in an anonymised player's seat."""
    gone = anonymised_players(tournament.club).in_bulk()
    if not gone:
        return
    stored = _matches_by_round(tournament, gone)
    entered = set(
        EntryPlayer.objects.filter(tournament=tournament).values_list("player", flat=True)
    )
    for table, written in tables:
        for match in () if table.bye else stored[table.round]:
            seated = {player for side in match.sides.all() for player in side.player_ids}
            missing, strangers = seated - written, written - seated
            if not missing or len(missing) != len(strangers) or strangers & entered:
                continue
            if missing <= gone.keys() and (written & seated or _has_scores_of(match, table)):
                message = at_row(table.row, _reason(gone[min(missing)]))
                raise Conflict("result_differs", message, row=table.row)


def require_no_old_pairs(
    club: Club, entries: Iterable[frozenset[int]], rows: Mapping[frozenset[int], EntryRow]
) -> None:
    """Refuses a new entry of an anonymised player's partner with someone else."""
    gone = anonymised_players(club).in_bulk()
    partners = {
        x: gone[min(lost)] for each in entries if (lost := each & gone.keys()) for x in each
    }
    for players, row in rows.items():
        if left := (players & partners.keys()) - gone.keys():
            raise bad_row(row.row, _reason(partners[min(left)]))


def warn_of_old_names(report: ImportReport, club: Club) -> None:
    """In a list that is partly known, nothing tells their old name from a newcomer's."""
    if report.new_players and report.unchanged and anonymised_players(club).exists():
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
    tournament: Tournament, players: Collection[int]
) -> dict[int | None, list[Match]]:
    theirs = tournament.matches.filter(
        sides__seats__player__in=players, round__published_at__isnull=False
    ).exclude(status=Match.Status.VOID)
    found = defaultdict(list)
    for match in with_sides(theirs.distinct().select_related("round", "sheet")):
        found[match.round.number if match.round else None].append(match)
    return found


def _has_scores_of(match: Match, table: TableRow) -> bool:
    """For a table at which everyone has been anonymised."""
    return Counter(x.total for x in match.sides.all()) == Counter(x.score for x in table.sides)
