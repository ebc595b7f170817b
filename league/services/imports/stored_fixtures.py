"""Which rows of a fixture list are fixtures that the stage already has."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from league.files import FixtureRow
from league.models import Match
from league.services.imports.refusals import conflict_in
from league.services.imports.teams import TeamBook


def paired_with_stored(
    rows: Sequence[FixtureRow], stored: Sequence[Match], teams: TeamBook
) -> dict[int, Match]:
    """By row. One that has been moved is still the same, so dates only tell repeats apart."""
    free = defaultdict(list)
    for match in sorted(stored, key=lambda each: each.status == Match.Status.FINISHED):
        free[entries_in(match)].append(match)
    paired: dict[int, Match] = {}
    for row in rows:
        options = free[teams.entries_of(row)]
        if same := [each for each in options if _is_then(each, row)]:
            paired[row.row] = same[0]
            options.remove(same[0])
    for row in rows:
        if row.row not in paired and (options := free[teams.entries_of(row)]):
            paired[row.row] = options.pop(0)
    for row in rows:
        swapped = [] if row.row in paired else free[teams.entries_of(row)[::-1]]
        if any(_is_then(each, row) for each in swapped):
            message = _("This fixture is already there, with the other team at home.")
            raise conflict_in(row.row, "result_differs", message)
    return paired


def entries_in(match: Match) -> tuple[int, ...]:
    return tuple(entry for side in match.entry_ids for entry in side)


def _is_then(match: Match, row: FixtureRow) -> bool:
    if row.date:
        return match.fixture.date == row.date
    return match.round is not None and match.round.number == row.round
