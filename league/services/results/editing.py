"""Changing a scoresheet a hand, or a button, at a time.

An edit is worked out on `match` as the caller read it, and `version` is the one that the writer
saw. The whole new sheet then goes to `submit_sheet`, which checks the writer and refuses it if
the match has changed since it was read.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from gameplugins.contract import Json, Length
from league.engine.scoresheet_edits import SheetEdit, with_hand, without_hand
from league.engine.scoresheets import Submission
from league.errors import Conflict, InvalidInput
from league.models import Match
from league.queries.games import match_ruleset, plugin_guard
from league.queries.matches import outcome_of
from league.queries.results.scoresheets import doubts_about, lineup_of, written_on
from league.queries.results.writers import Writer, is_official
from league.services.results.recording import (
    SheetPreview,
    preview_sheet,
    stale_result,
    submit_sheet,
)


@dataclass(frozen=True)
class TypedHand:
    figures: Json
    position: int  # its row on the sheet, from 0
    lineup: str = ""  # `lineup_of` the match that a new hand was typed for
    is_last: bool = False  # of a new hand, where the table decides when to stop
    sure_of: Collection[str] = ()  # the doubts that the writer has seen, and stands by


@dataclass(frozen=True)
class Edited:
    """The sheet with the edit. It is saved, unless it has doubts or corrects a finished result."""

    sheet: Submission
    doubts: Sequence[str] = ()
    preview: SheetPreview | None = None

    @property
    def is_saved(self) -> bool:
        return not self.doubts and self.preview is None


def add_hand(match: Match, typed: TypedHand, *, version: int, by: Writer) -> Edited:
    """A new hand fits whatever else has changed, if its row is free and the same sides play on.

    A hand is known by its place on the sheet, so sending it twice adds it once.
    """
    written, hand = written_on(match), _understood(match, typed)
    hands = written.hands or ()
    if typed.lineup != lineup_of(match):
        raise stale_result(match)
    if hands[typed.position : typed.position + 1] == (hand,):
        return Edited(written)
    if typed.position != len(hands):
        raise stale_result(match)
    if match.sheet and match.sheet.is_complete and version != match.version:
        raise Conflict("match_over", _("The match was already over before this hand."))
    rules = match_ruleset(match)
    with plugin_guard(match.game, secret=False):
        goes_on = rules.game.length(rules.options) is Length.OPEN and not typed.is_last
    sheet = with_hand(written, typed.position, hand, keep_open=goes_on)
    return _doubted(match, sheet, hand, typed.sure_of) or _save(match, sheet, by=by)


def change_hand(match: Match, typed: TypedHand, *, version: int, by: Writer) -> Edited:
    written, hand = written_on(match), _understood(match, typed)
    if typed.position >= len(written.hands or ()) or version != match.version:
        raise stale_result(match)
    sheet = with_hand(written, typed.position, hand, keep_open=written.keep_open)
    return _doubted(match, sheet, hand, typed.sure_of) or _save(match, sheet, by=by)


def remove_hand(match: Match, position: int, *, version: int, by: Writer) -> Edited:
    def edit(written: Submission) -> Submission:
        # Only an official may touch the referee's points, even to move them up a row.
        return without_hand(written, position, move_penalties=is_official(by, match))

    return edit_sheet(match, edit, version=version, by=by)


def edit_sheet(match: Match, edit: SheetEdit, *, version: int, by: Writer) -> Edited:
    """The change is made to the sheet that the writer saw, or not at all."""
    if version != match.version:
        raise stale_result(match)
    return _save(match, edit(written_on(match)), by=by)


def _understood(match: Match, typed: TypedHand) -> Json:
    try:
        with plugin_guard(match.game, secret=False):
            hand: Json = match_ruleset(match).game.hand_type.parse(typed.figures).as_json()
    except InvalidInput as invalid:
        raise invalid.inside("hands", typed.position) from None
    return hand


def _doubted(
    match: Match, sheet: Submission, hand: Json, sure_of: Collection[str]
) -> Edited | None:
    outcome_of(match, sheet)  # what can't be right is refused, not queried
    doubts = doubts_about(match, hand)
    return None if set(doubts) <= set(sure_of) else Edited(sheet, doubts)


def _save(match: Match, sheet: Submission, *, by: Writer) -> Edited:
    if match.status == Match.Status.FINISHED:
        return Edited(sheet, preview=preview_sheet(match, sheet, version=match.version, by=by))
    submit_sheet(match, sheet, version=match.version, by=by)
    return Edited(sheet)
