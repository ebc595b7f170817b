"""The results desk: a slip's totals, entered once it is clear where they belong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from league.engine.scoresheets import Outcome, unsettled_sides
from league.engine.stored_results import stored_score
from league.engine.submissions import Submission
from league.errors import InvalidInput
from league.models import Match, Scoresheet
from league.queries.counters import counted_in
from league.queries.matches import outcome_of
from league.queries.results.desk import (
    DeskPage,
    called_match,
    matches_for_slip,
    seating_key,
    was_shown,
)
from league.queries.results.reporting import reports_of
from league.queries.results.scoresheets import tiebreak_name
from league.queries.results.writers import Writer
from league.services.results.recording import confirm_result, submit_sheet
from league.services.results.scoresheets import was_played


@dataclass(frozen=True)
class TypedSlip:
    totals: Sequence[float]
    stopped: bool = False
    table: int | None = None
    match: int | None = None  # the number on the printed slip, in place of the table's
    is_places: bool = False  # what was typed for `totals` are the sides' places
    counters: Mapping[str, Sequence[float]] = field(default_factory=dict)
    # The answers to the questions below.
    seating: str = ""
    overrules: int | None = None  # the match's version
    tiebreaks: Sequence[float | None] = ()


@dataclass(frozen=True)
class WhichMatch:
    matches: list[Match]


@dataclass(frozen=True)
class WouldOverrule:
    match: Match


@dataclass(frozen=True)
class TiebreakNeeded:
    match: Match
    name: str
    sides: list[int]


SlipQuestion = WhichMatch | WouldOverrule | TiebreakNeeded


def enter_slip(page: DeskPage, slip: TypedSlip, *, by: Writer) -> Match | SlipQuestion:
    """The match as it then is, or what has to be asked first. Never a correction."""
    match = _match_for(page, slip)
    if isinstance(match, WhichMatch):
        return match
    if match.sheet and (match.sheet.submission.adjustments or match.sheet.submission.forfeit):
        message = _("Table %(table)s has a penalty or a forfeit. Use its own scoresheet.")
        raise InvalidInput(message % {"table": match.table}, "table")
    typed = {"totals": slip.totals, "stopped": slip.stopped, "tiebreaks": slip.tiebreaks}
    figures = {"places": slip.totals} if slip.is_places else typed
    outcome = outcome_of(match, Submission.parse(figures | {"counters": slip.counters}))
    if was_played(match) and slip.overrules != match.version and not _fills_in(match, outcome):
        if not _all_agree_with(match, outcome):
            return WouldOverrule(match)
        if match.needs_decision:
            return match
        if _is_ranked(match):  # the table's own sheet says more than its totals do
            return confirm_result(match, version=match.version, by=by)
    if (level := unsettled_sides(outcome)) and (name := tiebreak_name(match)):
        return TiebreakNeeded(match, name, level)
    return submit_sheet(match, outcome.submission, version=match.version, by=by)


def _match_for(page: DeskPage, slip: TypedSlip) -> Match | WhichMatch:
    if slip.match is not None:
        match = called_match(page.round.tournament, slip.match)
        if match is None:
            message = _("No match of this tournament is being played under #%(number)s.")
            raise InvalidInput(message % {"number": slip.match}, "table")
        is_plain = slip.seating == seating_key(match) or not (slip.seating or _was_reseated(match))
        return match if is_plain and match.status in Match.AT_A_TABLE else WhichMatch([match])
    assert slip.table is not None
    matches = matches_for_slip(page, slip.table, slip.totals)
    if not matches:
        message = _("Nobody is playing at table %(table)s.")
        raise InvalidInput(message % {"table": slip.table}, "table")
    is_plain = len(matches) == 1 and was_shown(page, matches[0])
    return matches[0] if is_plain else WhichMatch(matches)


def _was_reseated(match: Match) -> bool:
    """A slip with this number may then have been printed for other players."""
    if any(sheet.lineup != match.entry_ids for sheet in match.scoresheets.all()):
        return True
    return Scoresheet.objects.filter(
        match__feeds__match=match, is_complete=True, is_confirmed=False
    ).exists()


def _all_agree_with(match: Match, outcome: Outcome) -> bool:
    assert match.sheet is not None
    sheets = [match.sheet, *(report.sheet for report in reports_of(match))]
    typed = outcome.submission
    return all(
        sheet.is_complete
        and (
            tuple(sheet.places) == outcome.places
            if outcome.submission.places
            else tuple(map(stored_score, sheet.totals)) == outcome.totals
        )
        and sheet.places == match.sheet.places
        and (not typed.counters or counted_in(match, sheet.submission) == counted_in(match, typed))
        for sheet in sheets
    )


def _fills_in(match: Match, outcome: Outcome) -> bool:
    """Whether the table gave only the places, and the slip has figures that bear them out."""
    assert match.sheet is not None
    sheets = [match.sheet, *(report.sheet for report in reports_of(match))]
    return outcome.submission.places is None and all(
        sheet.submission.places and tuple(sheet.places) == outcome.places for sheet in sheets
    )


def _is_ranked(match: Match) -> bool:
    """Whether the table's sheet leaves no tie that the game would have settled."""
    assert match.sheet is not None
    return not (unsettled_sides(outcome_of(match, match.sheet.submission)) and tiebreak_name(match))
