"""What the organiser chose for the hall, and the codes that go on the tables' slips."""

from collections.abc import Iterable

from league.models import HallRules, Match, Mode, Reporting, Tournament
from league.queries.results.table_codes import TableCode, code_of


def hall_rules_of(tournament: Tournament) -> HallRules:
    """Unsaved, with the defaults, until the organiser changes something."""
    stored = HallRules.objects.filter(tournament=tournament).first()
    return stored or HallRules(tournament_id=tournament.pk)


def reporting_for(match: Match) -> Reporting:
    """A player's word settles nothing online, or outside a tournament."""
    if match.tournament is None or match.mode != Mode.TABLE:
        return Reporting.CONFIRMED
    return Reporting(hall_rules_of(match.tournament).reporting)


def table_codes(matches: Iterable[Match]) -> dict[int, TableCode]:
    """Each side's code, by the side's id. Show them only to scorers and organisers.

    Makes no query for matches that came through `queries.matches.with_sides`. A side has no code
    while nobody sits there, online, or outside a tournament. Codes can be printed ahead: they
    start to work when the match is ready.
    """
    codes = {side.pk: code_of(side) for match in matches for side in match.sides.all()}
    return {side_id: code for side_id, code in codes.items() if code}
