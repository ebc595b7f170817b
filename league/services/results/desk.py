"""The results desk: slips typed in by their table's number."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from league.engine.scoresheets import Submission
from league.errors import InvalidInput
from league.models import Match, Round
from league.queries.progress import tables_of
from league.queries.results.writers import Writer
from league.services.results.recording import submit_sheet


def enter_slip(
    round_: Round, table: int, totals: Sequence[float], *, stopped: bool = False, by: Writer
) -> Match:
    """Never a correction: a mistyped table number must not overwrite a result."""
    there = list(tables_of(round_).filter(table=table))
    match = next((each for each in there if each.status in Match.AT_A_TABLE), None)
    if match is None:
        message = (
            _("The result of table %(table)s is already in. Open it below to correct it.")
            if there
            else _("Nobody is playing at table %(table)s.")
        )
        raise InvalidInput(message % {"table": table}, "table")
    if match.sheet and (match.sheet.submission.adjustments or match.sheet.submission.forfeit):
        message = _("Table %(table)s has a penalty or a forfeit. Use its own scoresheet.")
        raise InvalidInput(message % {"table": table}, "table")
    submission = Submission.parse({"totals": totals, "stopped": stopped})
    return submit_sheet(match, submission, version=match.version, by=by)
