"""How results come in: the organiser's rules, what each side says, and whether that is enough."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from league.engine import cards
from league.models import HallRules, Match, Mode, Reporting, Scoresheet, Side, Signature, Tournament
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


@dataclass(frozen=True)
class ReportedResult:
    """One version of a result, with the sides that stand by it."""

    sheet: Scoresheet
    sides: list[Side]


def reports_at(matches: Iterable[Match]) -> dict[int, list[ReportedResult]]:
    """By match id, oldest first. Two or more for one match are a dispute.

    If a match was reopened under a side's report, its unfinished sheet is the last version.
    """
    waiting = {m.pk: m for m in matches if m.status in Match.AT_A_TABLE and m.sheet_id}
    signatures = Signature.objects.filter(is_report=True, sheet__match__in=list(waiting))
    found: dict[int, dict[object, ReportedResult]] = defaultdict(dict)
    for signature in signatures.select_related("sheet").order_by("sheet__number", "id"):
        sheet = signature.sheet
        match = waiting[sheet.match_id]
        if sheet.lineup == match.entry_ids:
            said = _result(sheet), _games(sheet) if match.is_fixture else None
            alike = found[sheet.match_id].get(said)
            signed = [side for side in match.sides.all() if side.pk == signature.side_id]
            found[sheet.match_id][said] = ReportedResult(
                sheet, alike.sides + signed if alike else signed
            )
    return {
        pk: [*_joined_to_fuller(waiting[pk], list(versions.values())), *_unfinished(waiting[pk])]
        for pk, versions in found.items()
    }


def reports_of(match: Match) -> list[ReportedResult]:
    return reports_at([match]).get(match.pk, [])


def is_settled(match: Match, reports: Sequence[ReportedResult]) -> bool:
    """Whether the tables' word is enough, under the organiser's rules."""
    if not reports or match.needs_decision:
        return False
    reporting = reporting_for(match)
    if reporting == Reporting.AGREED:
        return len(reports) == 1 and len(reports[0].sides) > 1
    return reporting == Reporting.AT_ONCE


def _joined_to_fuller(match: Match, versions: list[ReportedResult]) -> list[ReportedResult]:
    """Whoever said less stands by a report that bears them out, unless several do."""
    for bare in list(versions):
        others = [each for each in versions if each is not bare]
        fuller = [each for each in others if _bears_out(match, each.sheet, bare.sheet)]
        if len(fuller) == 1:
            fuller[0].sides[:0] = bare.sides
            versions = others
    return versions


def _bears_out(match: Match, fuller: Scoresheet, bare: Scoresheet) -> bool:
    """Figures bear out places, and a card bears out its score or a card with fewer details."""
    if bare.submission.places:
        return _order(fuller) == _order(bare)
    return match.is_fixture and cards.bears_out(fuller.submission, bare.submission)


def _games(sheet: Scoresheet) -> object:
    """Two cards with one score still differ if they give a game to different players."""
    return tuple(cards.lines_on(sheet.submission))


def _unfinished(match: Match) -> list[ReportedResult]:
    if match.sheet is None or match.sheet.is_complete:
        return []
    signed = set(match.sheet.signatures.values_list("side", flat=True))
    return [ReportedResult(match.sheet, [side for side in match.sides.all() if side.pk in signed])]


def _result(sheet: Scoresheet) -> object:
    """One side may type every hand and the other only the totals."""
    return tuple(sheet.totals), _order(sheet)


def _order(sheet: Scoresheet) -> object:
    return tuple(sheet.places), tuple(sheet.forfeited)
