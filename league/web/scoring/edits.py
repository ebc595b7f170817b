"""What each button does to a sheet, as plain functions on what was written."""

from gameplugins.contract import Json
from league.engine.scoresheets import Submission


def changed(written: Submission, **changes: object) -> Submission:
    """An organiser's decision was about the old figures, so it goes."""
    return Submission.parse(written.as_json() | {"decision": ()} | changes)


def with_hand(written: Submission, position: int, hand: Json, *, keep_open: bool) -> Submission:
    """In place of the hand at this position, or after the last."""
    hands = list(written.hands or ())
    stopped = written.stopped and position < len(hands)
    hands[position : position + 1] = [hand]
    return changed(written, hands=hands, totals=None, stopped=stopped, keep_open=keep_open)


def without_hand(written: Submission, position: int, *, move_penalties: bool) -> Submission:
    hands = [hand for index, hand in enumerate(written.hands or ()) if index != position]
    penalties = written.as_json()["adjustments"]
    for penalty in penalties:
        if move_penalties and (penalty["after_hand"] or 0) > position:
            penalty["after_hand"] -= 1
    stopped = written.stopped and bool(hands)
    return changed(written, hands=hands, totals=None, adjustments=penalties, stopped=stopped)


def without_penalty(written: Submission, position: int) -> Submission:
    penalties = written.as_json()["adjustments"]
    return changed(written, adjustments=[p for at, p in enumerate(penalties) if at != position])


def wiped(written: Submission) -> Submission:
    """The referee's points stay."""
    return Submission(hands=(), adjustments=written.adjustments)
