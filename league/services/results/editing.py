"""Changing a scoresheet a hand, or a button, at a time. New hands come through `sent_hands`.

An edit is worked out on `match` as the caller read it, and `version` is the one that the writer
saw. The whole new sheet then goes to `submit_sheet`, which checks the writer and refuses it if
the match has changed since it was read.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

from gameplugins.contract import Json
from league.engine.hand_merging import Row, TypedHand
from league.engine.scoresheet_edits import SheetEdit, with_hand, without_hand, without_surplus
from league.engine.submissions import Submission
from league.errors import InvalidInput
from league.models import Match, Scoresheet
from league.queries.games import match_ruleset, plugin_guard
from league.queries.matches import outcome_of
from league.queries.results.scoresheets import doubts_about, surplus_of, written_on
from league.queries.results.writers import Writer, is_official
from league.services.results.recording import (
    SheetPreview,
    preview_sheet,
    require_version,
    stale_result,
    submit_sheet,
)


class ClashKind(StrEnum):
    DIFFERS = "differs"  # its row holds other figures
    ADRIFT = "adrift"  # the hand that it follows is gone
    RESEATED = "reseated"  # it was typed for other players
    REPORTED = "reported"  # it would reopen a result that the writer has not seen
    OVER = "over"  # the hands before it end the match
    CONFIRMED = "confirmed"
    NOT_PLAYED = "not_played"
    STAYS = "stays"  # taken back, but someone else stands by it
    COUNTED = "counted"  # taken back, but the result is in


@dataclass(frozen=True)
class Clash:
    """Why a hand could not be added or taken back. The sheet is as it was."""

    kind: ClashKind
    identity: str
    mine: Json
    position: int
    after: str = ""  # the id of the row before that position
    theirs: Row | None = None


@dataclass(frozen=True)
class Edited:
    """The sheet with the edit. It is saved, unless the writer has something to answer first."""

    sheet: Submission
    doubts: Sequence[str] = ()
    preview: SheetPreview | None = None
    clash: Clash | None = None

    @property
    def is_saved(self) -> bool:
        return not self.doubts and self.preview is None and self.clash is None


def change_hand(match: Match, typed: TypedHand, *, version: int, by: Writer) -> Edited:
    written, hand = written_on(match), parsed_hand(match, typed)
    if typed.position >= len(written.hands or ()) or version != match.version:
        raise stale_result(match)
    sheet = with_hand(written, typed.position, hand)
    counted = without_surplus(sheet, surplus_of(match, sheet))
    return query_doubts(match, counted, hand, typed.sure_of) or save_or_preview(match, sheet, by=by)


def remove_hand(match: Match, position: int, *, version: int, by: Writer) -> Edited:
    require_version(match, version)
    # Only an official may touch the referee's points, even to move them up a row.
    sheet = without_hand(written_on(match), position, move_penalties=is_official(by, match))
    rows = match.sheet.rows if match.sheet else []
    kept = [row.id for at, row in enumerate(rows) if at != position]
    return save_or_preview(match, sheet, hand_ids=kept, by=by)


def accept_report(match: Match, report: Scoresheet, *, version: int, by: Writer) -> Edited:
    require_version(match, version)
    return save_or_preview(
        match, report.submission, hand_ids=[row.id for row in report.rows], by=by
    )


def edit_sheet(match: Match, edit: SheetEdit, *, version: int, by: Writer) -> Edited:
    require_version(match, version)
    return save_or_preview(match, edit(written_on(match)), by=by)


def parsed_hand(match: Match, typed: TypedHand) -> Json:
    try:
        with plugin_guard(match.game, secret=False):
            hand: Json = match_ruleset(match).game.hand_type.parse(typed.figures).as_json()
    except InvalidInput as invalid:
        raise invalid.inside("hands", typed.position) from None
    return hand


def query_doubts(
    match: Match,
    sheet: Submission,
    hand: Json,
    sure_of: Collection[str],
    *,
    surplus: range = range(0),
) -> Edited | None:
    """None if the writer has already stood by whatever is unlikely in this hand."""
    outcome_of(match, without_surplus(sheet, surplus))  # what can't be right is refused
    doubts = doubts_about(match, hand)
    if surplus:
        message = _("The match then ends with hand %(number)s, and the hands after it are removed.")
        doubts.append(message % {"number": surplus.start})
    return None if set(doubts) <= set(sure_of) else Edited(sheet, doubts)


def save_or_preview(
    match: Match,
    sheet: Submission,
    *,
    by: Writer,
    hand_ids: Sequence[str] | None = None,
    dropping: range = range(0),
) -> Edited:
    """A preview comes first if it corrects a result, or drops hands that the writer must see."""
    sheet = without_surplus(sheet, dropping)
    if match.status == Match.Status.FINISHED or surplus_of(match, sheet):
        return Edited(sheet, preview=preview_sheet(match, sheet, version=match.version, by=by))
    submit_sheet(match, sheet, version=match.version, by=by, hand_ids=hand_ids)
    return Edited(sheet)
