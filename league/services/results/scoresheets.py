"""The only writes to scoresheets, and to a match's status. Callers hold the lock."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplugins.contract.values import json_number
from league.engine.hand_merging import carried_ids
from league.engine.scoresheets import Outcome
from league.models import Match, Mode, ScorerPass, Scoresheet, Side, Signature, User
from league.queries.results.scoresheets import resigned_sides
from league.services.events import MatchChanged, emit


def sheet_fields(outcome: Outcome) -> dict[str, object]:
    """What a `Scoresheet` stores of it."""
    return {
        "written": outcome.submission.as_json(),
        "totals": [None if total is None else json_number(total) for total in outcome.totals],
        "places": list(outcome.places),
        "forfeited": list(outcome.forfeited),
        "undecided": list(outcome.undecided),
        "is_complete": outcome.complete,
    }


def totals_reached(outcome: Outcome) -> list[int | float]:
    """Those of the finished hands, which a sheet stores when a side has resigned."""
    return [json_number(total) for total in outcome.running[-1]] if outcome.running else []


def add_revision(
    match: Match,
    outcome: Outcome,
    *,
    confirmed: bool,
    author: User | None = None,
    reason: str = "",
    automatic: bool = False,
    hand_ids: Sequence[str] | None = None,
) -> None:
    """The caller emits the event, since it knows what the revision means."""
    _unconfirm(match)
    number = _next_number(match)
    hands = outcome.submission.hands or ()
    if hand_ids is None:
        hand_ids = carried_ids(match.sheet.rows if match.sheet else (), hands, number)
    match.sheet = Scoresheet(
        match=match,
        **sheet_fields(outcome),
        **_resignations(match, outcome),
        number=number,
        hand_ids=list(hand_ids[: len(hands)]),
        is_confirmed=confirmed,
        is_automatic=automatic,
        lineup=match.entry_ids,
        author=author,
        reason=reason,
    )
    match.sheet.save()
    _save_status(match, status_by_sheet(match))


def confirm_sheet(match: Match, sheet: Scoresheet) -> None:
    """The caller emits the event."""
    sheet.is_confirmed = True
    sheet.save(update_fields=["is_confirmed"])
    _save_status(match, Match.Status.FINISHED)


def carry_sheet_over(match: Match, before: list[list[int]], *, author: User | None) -> None:
    """Gives what was written down to those who sit at the match now. The caller emits the event.

    A confirmed result has counted for other entries, so it gets a new revision. Unconfirmed sheets
    were written by those who really sat there, and only take the new line-up, with their reports.
    """
    if match.status == Match.Status.FINISHED:
        sheet = Scoresheet.objects.get(match=match, is_confirmed=True)
        _unconfirm(match)
        sheet.pk, sheet.number = None, _next_number(match)
        sheet.lineup, sheet.author = match.entry_ids, author
        sheet.reason = _("The line-up was corrected.")
        sheet.save(force_insert=True)
        match.sheet = sheet
    else:
        theirs = [sheet.pk for sheet in match.scoresheets.all() if sheet.lineup == before]
        match.scoresheets.filter(pk__in=theirs).update(lineup=match.entry_ids)
    _save_status(match, Match.Status(match.status))


def set_aside_sheet(match: Match) -> None:
    """The match starts afresh. Its sheets stay in the history, and none of them counts."""
    _unconfirm(match)
    match.sheet = match.played_at = None
    set_status(match, Match.Status.WAITING)


def status_by_sheet(match: Match) -> Match.Status:
    sheet = match.sheet
    if sheet is None or sheet.submission.is_blank:
        return Match.Status.READY
    if sheet.is_confirmed:
        return Match.Status.FINISHED
    return Match.Status.REPORTED if sheet.is_complete else Match.Status.PLAYING


def was_played(match: Match) -> bool:
    """Whether people have written anything down that setting the sheet aside would lose."""
    sheet = match.sheet
    return sheet is not None and not sheet.is_automatic and not sheet.submission.is_blank


def has_begun(match: Match) -> bool:
    """An online game may be under way with nothing written down yet."""
    return match.status == Match.Status.PLAYING or was_played(match)


def set_status(match: Match, status: Match.Status) -> None:
    had_result = match.status == Match.Status.FINISHED
    _save_status(match, status)
    emit(MatchChanged(matches=[match], had_result=had_result))


def _save_status(match: Match, status: Match.Status) -> None:
    match.status = status
    match.version += 1
    if status == Match.Status.FINISHED:
        match.played_at = match.played_at or timezone.now()
    match.save(update_fields=["status", "version", "sheet", "table", "played_at"])


def _resignations(match: Match, outcome: Outcome) -> dict[str, object]:
    """Nobody types it, so a correction keeps it for as long as it keeps that side's forfeit."""
    if match.mode != Mode.ONLINE or not outcome.forfeited:
        return {}
    resigned = sorted(resigned_sides(match).intersection(outcome.forfeited))
    return {"resigned": resigned, "reached": totals_reached(outcome) if resigned else []}


def _next_number(match: Match) -> int:
    return int(match.scoresheets.aggregate(latest=Max("number"))["latest"] or 0) + 1


def _unconfirm(match: Match) -> None:
    match.scoresheets.filter(is_confirmed=True).update(is_confirmed=False)


def sign_for_side(sheet: Scoresheet, side: Side) -> None:
    """A complete sheet becomes the side's report, in place of any earlier one."""
    side.signatures.filter(is_report=True).update(is_report=False)
    Signature.objects.update_or_create(
        sheet=sheet, side=side, defaults={"is_report": sheet.is_complete}
    )


def sign_for_pass(sheet: Scoresheet, scorer_pass: ScorerPass) -> None:
    Signature.objects.get_or_create(sheet=sheet, scorer_pass=scorer_pass)


def lapse_reports(match: Match) -> None:
    Signature.objects.filter(side__in=match.sides.all(), is_report=True).update(is_report=False)
