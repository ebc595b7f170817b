"""What the games of a best-of make of their meeting."""

from collections.abc import Sequence

from gameplugins.contract import InvalidInput, Score, _
from league.engine.cards import games_won, lines_on
from league.engine.fixtures import CardLine
from league.engine.submissions import Submission


def line_of(
    totals: Sequence[Score | None], places: Sequence[int], forfeited: Sequence[int]
) -> CardLine:
    """A level game counts for neither side, and a forfeit loses only that game."""
    home, away = totals
    return CardLine(
        winner=places.index(1) if places.count(1) == 1 else None,
        score=None if home is None or away is None else (home, away),
        forfeit=bool(forfeited),
    )


def is_decided(lines: Sequence[CardLine], best_of: int) -> bool:
    return max(games_won(lines)) > best_of // 2 or _is_abandoned(lines)


def sheet_of(lines: Sequence[CardLine], before: Submission, *, has_gap: bool) -> Submission:
    """With a gap, an earlier game is open again, and the meeting waits for it.

    A meeting that a scorer ended early stays ended. One in which both sides forfeit a game counts
    as it stands or, if that is level, as a forfeit by both.
    """
    hands = tuple(line.as_json() for line in lines)
    if has_gap:
        return Submission(hands=hands, keep_open=bool(hands))
    home, away = games_won(lines)
    if _is_abandoned(lines):
        return Submission(hands=hands, stopped=home != away, forfeit=() if home != away else (0, 1))
    if hands and before.stopped and not _was_abandoned(before):
        return Submission(hands=hands, stopped=True, decision=before.decision * (home == away))
    return Submission(hands=hands)


def is_forfeited(written: Submission) -> bool:
    """As a whole, whatever its games say."""
    return bool(written.forfeit) and not _was_abandoned(written)


def is_score_alone(written: Submission) -> bool:
    return written.totals is not None or written.places is not None


def check_agrees(written: Submission, lines: Sequence[CardLine], best_of: int) -> None:
    """The games so far must be able to lead to a score that was given without them."""
    wins, is_over = games_won(lines), is_decided(lines, best_of)
    if totals := written.totals:
        fits = all(won <= total for won, total in zip(wins, totals, strict=True))
        agrees = fits and (not is_over or sum(wins) == sum(totals))
    else:
        places = written.places or ()
        agrees = not is_over or places[wins.index(max(wins))] < places[wins.index(min(wins))]
    if not agrees:
        message = _(
            "The games make it %(home)s–%(away)s, which doesn't agree with the result of the "
            "meeting. Correct the one that is wrong."
        )
        raise InvalidInput(message % {"home": wins[0], "away": wins[1]})


def _is_abandoned(lines: Sequence[CardLine]) -> bool:
    return bool(lines) and lines[-1].forfeit and lines[-1].winner is None


def _was_abandoned(written: Submission) -> bool:
    return _is_abandoned(lines_on(written))
