"""New hands, which may arrive late, twice, or from two phones. `hand_merging` has the rules."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.utils.translation import gettext as _

from gameplugins.contract import Length
from league.engine.hand_merging import (
    Fit,
    Placement,
    Receipts,
    Row,
    TypedHand,
    fingerprint,
    is_abandoned,
    merged,
    place,
)
from league.engine.scoresheet_edits import finish, with_hands, without_hand
from league.engine.submissions import Submission
from league.errors import Conflict
from league.models import Match
from league.queries.matches import history_of
from league.queries.results.scoresheets import (
    length_of,
    lineup_of,
    open_rows,
    receipts_of,
    surplus_of,
    written_on,
)
from league.queries.results.writers import Writer, is_official, own_side
from league.services.changes import changing_sheet
from league.services.results.editing import (
    Clash,
    ClashKind,
    Edited,
    parsed_hand,
    query_doubts,
    save_or_preview,
)
from league.services.results.recording import not_a_reporter, preview_sheet, submit_sheet


def add_hand(match: Match, typed: TypedHand, *, version: int, by: Writer) -> Edited:
    """Counts the hand once, or says what it clashes with. `version` is the one last seen.

    An answer to a clash holds only for the version that it was asked about.
    """
    with _receiving(match, by) as current:
        receipts = receipts_of(current)
        if typed.identity in receipts:
            return Edited(written_on(current))
        is_seen = version == current.version
        hand = replace(
            typed,
            figures=parsed_hand(current, typed),
            identity=typed.identity or secrets.token_hex(8),
            choice=typed.choice if is_seen else None,
        )
        edited = _merge(current, hand, receipts, is_seen=is_seen, by=by)
    # Without an identity there is nothing to leave out, so it is a plain refusal.
    if not typed.identity and edited.clash and edited.clash.kind is ClashKind.OVER:
        raise Conflict("match_over", _("The match was already over before this hand."))
    return edited


def leave_out_hand(match: Match, identity: str, *, by: Writer) -> None:
    """For a hand that clashed. A copy of it that is still on its way won't count either."""
    with _receiving(match, by) as current:
        current.hand_receipts.get_or_create(identity=identity, defaults={"is_taken_back": True})


def take_back_hand(match: Match, identity: str, *, by: Writer) -> Edited:
    """Whether or not it has arrived. If it can't leave the sheet, the clash says why."""
    with _receiving(match, by) as current:
        receipt, _is_new = current.hand_receipts.update_or_create(
            identity=identity, defaults={"is_taken_back": True}
        )
        written, rows = written_on(current), current.sheet.rows if current.sheet else []
        position = next((at for at, row in enumerate(rows) if row.id == receipt.row), None)
        if position is None or current.status == Match.Status.VOID:
            return Edited(written)
        row = rows.pop(position)
        sheet = without_hand(written, position, move_penalties=is_official(by, current))
        if position == len(rows) and length_of(current) is Length.OPEN:
            sheet = sheet.model_copy(update={"keep_open": True})
        if not is_abandoned(row, receipts_of(current)) or surplus_of(current, sheet):
            kind = ClashKind.STAYS
        elif current.status == Match.Status.FINISHED and not _may_undo(current, row, sheet, by):
            kind = ClashKind.COUNTED
        else:
            submit_sheet(current, sheet, version=current.version, by=by, hand_ids=_ids(rows))
            return Edited(sheet)
        return Edited(written, clash=Clash(kind, identity, row.figures, position))


@contextmanager
def _receiving(match: Match, by: Writer) -> Iterator[Match]:
    """A side may still ask after its hands once the result is in, though it can't write."""
    if not is_official(by, match) and own_side(by, match) is None:
        raise not_a_reporter()
    with changing_sheet(match) as current:
        yield current


def _merge(
    match: Match, hand: TypedHand, receipts: Receipts, *, is_seen: bool, by: Writer
) -> Edited:
    written, rows = written_on(match), open_rows(match, receipts)
    placement = place(hand, rows, receipts)
    at = placement.position

    def clash(kind: ClashKind, position: int = at, theirs: Row | None = None) -> Edited:
        after = rows[position - 1].id if position else ""
        return Edited(
            written, clash=Clash(kind, hand.identity, hand.figures, position, after, theirs)
        )

    is_reseated = hand.lineup != lineup_of(match)
    overrules = not is_seen and match.sheet is not None and match.sheet.is_complete
    if placement.fit is Fit.SAME and not is_reseated:
        return _recognise(match, hand, rows[at], by=by)
    if match.status not in Match.AT_A_TABLE and not (is_seen and is_official(by, match)):
        is_finished = match.status == Match.Status.FINISHED
        return clash(ClashKind.CONFIRMED if is_finished else ClashKind.NOT_PLAYED)
    if is_reseated:
        return clash(ClashKind.RESEATED, len(rows))
    if overrules and written.hands is None:
        return clash(ClashKind.REPORTED)
    if placement.fit is Fit.ADRIFT:
        return clash(ClashKind.ADRIFT)
    if placement.fit is Fit.DIFFERS:
        return clash(ClashKind.DIFFERS, theirs=rows[at])

    rows = merged(rows, Row(hand.identity, hand.figures), placement)
    sheet = _sheet_with(match, rows, hand, placement)
    surplus = surplus_of(match, sheet)
    if at in surplus:
        return clash(ClashKind.OVER)
    if overrules:
        return clash(ClashKind.REPORTED)
    edited = query_doubts(match, sheet, hand.figures, hand.sure_of, surplus=surplus)
    edited = edited or save_or_preview(match, sheet, hand_ids=_ids(rows), dropping=surplus, by=by)
    if edited.is_saved:
        _give_receipt(match, hand, rows[at])
    return edited


def _sheet_with(
    match: Match, rows: Sequence[Row], hand: TypedHand, placement: Placement
) -> Submission:
    written = written_on(match)
    is_next = placement.fit is Fit.NEXT
    goes_on = length_of(match) is Length.OPEN and not hand.is_last
    return with_hands(
        written,
        [row.figures for row in rows],
        sides=len(match.playing_sides),
        stopped=written.stopped and not is_next,
        keep_open=goes_on if is_next else written.keep_open,
    )


def _recognise(match: Match, hand: TypedHand, row: Row, *, by: Writer) -> Edited:
    """The row has the figures already, but perhaps not that the match ends with them."""
    _give_receipt(match, hand, row)
    written = written_on(match)
    if hand.is_last and written.keep_open and match.sheet and match.sheet.rows[-1:] == [row]:
        return save_or_preview(match, finish(written), by=by)
    return Edited(written)


def _give_receipt(match: Match, hand: TypedHand, row: Row) -> None:
    match.hand_receipts.create(
        identity=hand.identity, row=row.id, fingerprint=fingerprint(hand.figures)
    )


def _may_undo(match: Match, row: Row, sheet: Submission, by: Writer) -> bool:
    """A scorer may undo the hand with which they ended the match, until play builds on it."""
    came_earlier = any(row in earlier.rows for earlier in history_of(match)[1:2])
    if came_earlier or not is_official(by, match):
        return False
    return not preview_sheet(match, sheet, version=match.version, by=by).voided


def _ids(rows: Sequence[Row]) -> list[str]:
    return [row.id for row in rows]
