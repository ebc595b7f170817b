"""The changes that can be made to a scoresheet. Each gives a new sheet for the one that was."""

from collections.abc import Callable, Mapping, Sequence

from gameplugins.contract import Json
from league.engine.submissions import Submission

SheetEdit = Callable[[Submission], Submission]


def with_hand(written: Submission, position: int, hand: Json) -> Submission:
    """In place of the hand at this position."""
    hands = list(written.hands or ())
    hands[position] = hand
    return _changed(written, hands=hands)


def with_hands(
    written: Submission, hands: Sequence[Json], *, sides: int, stopped: bool, keep_open: bool
) -> Submission:
    """In place of the hands or the totals."""
    forfeit = _forfeit_beside_figures(written, sides)
    return _changed(
        written, hands=hands, totals=None, forfeit=forfeit, stopped=stopped, keep_open=keep_open
    )


def without_surplus(written: Submission, surplus: range) -> Submission:
    """Without the hands that come after the end. The match then ends of itself, and not on time."""
    if not surplus:
        return written
    hands = (written.hands or ())[: surplus.start]
    return written.model_copy(update={"hands": hands, "stopped": False, "keep_open": False})


def without_hand(written: Submission, position: int, *, move_penalties: bool) -> Submission:
    hands = [hand for index, hand in enumerate(written.hands or ()) if index != position]
    penalties = written.as_json()["adjustments"]
    for penalty in penalties:
        if move_penalties and (penalty["after_hand"] or 0) > position:
            penalty["after_hand"] -= 1
    stopped = written.stopped and bool(hands)
    return _changed(written, hands=hands, totals=None, adjustments=penalties, stopped=stopped)


def with_totals(
    written: Submission,
    totals: Sequence[float],
    *,
    stopped: bool,
    tiebreaks: Sequence[float | None] = (),
    counters: Mapping[str, Sequence[int]] | None = None,
) -> Submission:
    """In place of the hands."""
    forfeit = _forfeit_beside_figures(written, len(totals))
    return _changed(
        written,
        hands=None,
        totals=totals,
        tiebreaks=tiebreaks,
        counters=counters or {},
        winners=written.winners,
        stopped=stopped,
        forfeit=forfeit,
        keep_open=False,
    )


def with_places(written: Submission, places: Sequence[int]) -> Submission:
    """In place of the hands or the totals."""
    forfeit = _forfeit_beside_figures(written, len(places))
    return _changed(
        written,
        hands=None,
        totals=None,
        places=places,
        stopped=False,
        forfeit=forfeit,
        keep_open=False,
    )


def with_winners(written: Submission, winners: Sequence[int]) -> Submission:
    """Beside the totals, or in place of the hands or the places."""
    return _changed(written, hands=None, places=None, winners=winners, forfeit=(), keep_open=False)


def with_penalty(
    written: Submission, side: int, points: float, reason: str = "", seat: int | None = None
) -> Submission:
    after_hand = len(written.hands or ())
    given = {
        "side": side,
        "seat": seat,
        "points": points,
        "reason": reason,
        "after_hand": after_hand,
    }
    return _changed(written, adjustments=[*written.as_json()["adjustments"], given])


def without_penalty(written: Submission, position: int) -> Submission:
    penalties = written.as_json()["adjustments"]
    return _changed(written, adjustments=[p for at, p in enumerate(penalties) if at != position])


def with_forfeit(written: Submission, sides: Sequence[int]) -> Submission:
    """In place of the sides that forfeited before."""
    has_result = written.totals or written.places or written.winners is not None
    hands = None if has_result else written.hands or ()
    return _changed(written, forfeit=sides, hands=hands)


def stop(written: Submission) -> Submission:
    """Time ran out, so the match is ranked as it stands."""
    return _changed(written, stopped=True, keep_open=False)


def resume(written: Submission) -> Submission:
    return _changed(written, stopped=False, keep_open=False)


def finish(written: Submission) -> Submission:
    """Where the table decides when to stop: the last hand has been played."""
    return _changed(written, keep_open=False)


def wipe(written: Submission) -> Submission:
    """The referee's points stay."""
    return Submission(hands=(), adjustments=written.adjustments)


def _forfeit_beside_figures(written: Submission, sides: int) -> tuple[int, ...]:
    """A forfeit that settled the match gives way to real figures."""
    return written.forfeit if sides - len(written.forfeit) > 1 else ()


def _changed(written: Submission, **changes: object) -> Submission:
    """An organiser's decision goes. `submit_sheet` keeps it if the same sides are still level."""
    if "totals" in changes:
        changes.setdefault("tiebreaks", ())
        changes.setdefault("places", None)
        changes.setdefault("winners", None)
    if changes.get("hands") is not None:
        changes.setdefault("counters", {})
    return Submission.parse(written.as_json() | {"decision": ()} | changes)
