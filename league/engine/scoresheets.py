"""From what a scorer wrote down to totals and places: the one path that every result takes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from gameplugins.contract import (
    Adjustment,
    Game,
    Hand,
    InvalidInput,
    Options,
    Score,
    Tally,
    _,
    places_by,
)
from league.engine.counters import check_counters
from league.engine.submissions import Submission


@dataclass(frozen=True)
class Outcome:
    submission: Submission  # with its hands as the game understood them
    totals: tuple[Score | None, ...]
    places: tuple[int, ...]
    forfeited: tuple[int, ...]
    complete: bool
    undecided: tuple[int, ...] = ()  # level sides of which not all can go on
    running: tuple[tuple[Score, ...], ...] = ()


def by_forfeit(sides: int, forfeit: Sequence[int]) -> Outcome:
    """The result of a match that was not played: those who stayed share first place."""
    forfeited = tuple(sorted(set(forfeit)))
    places = _none_first(places_by([side not in forfeited for side in range(sides)]), forfeited)
    return Outcome(Submission(forfeit=forfeited), (None,) * sides, places, forfeited, True)


def evaluate(
    game: Game[Any, Any],
    options: Options,
    submission: Submission,
    sides: int,
    *,
    absent: int = 0,
    advancing: int = 0,
) -> Outcome:
    """Scores a sheet for `sides` playing sides, after which come `absent` ones."""
    _check_indexes(submission, sides)
    _check_seats(game, options, submission)
    if submission.counters:
        check_counters(game.counters(options), submission.counters, sides)
    forfeited = (*sorted(set(submission.forfeit)), *range(sides, sides + absent))
    stayed = sides + absent - len(forfeited)
    totals: tuple[Score | None, ...] = (None,) * sides
    running: tuple[tuple[Score, ...], ...] = ()
    places, complete = (1,) * sides, True

    if submission.totals is not None:
        totals = adjusted = _adjusted_totals(game, options, submission, sides)
        places = places_by([game.direction(options).sign * total for total in adjusted])
        places = _untied(game, options, submission, places)
    elif submission.places is not None:
        places = _checked_places(submission, sides)
    elif submission.hands is not None:
        hands = parse_hands(game, submission.hands)
        submission = submission.model_copy(update={"hands": tuple(h.as_json() for h in hands)})
        tally = _tally(game, options, submission, hands, sides, needs_winner=advancing == 1)
        totals, places, running = tally.totals, tally.places, tally.running
        has_ended = not submission.keep_open and (tally.over or submission.stopped)
        complete = has_ended or (bool(forfeited) and stayed < 2)
    if forfeited and stayed < 2:
        totals = (None,) * sides

    merits = [
        (False, 0, 0) if side in forfeited else (True, -places[side], _favour(submission, side))
        for side in range(sides + absent)
    ]
    places = _none_first(places_by(merits), forfeited)
    if submission.winners is not None:
        places = _winners_first(places, submission.winners)
    undecided = _level_across(places, advancing, forfeited) if complete else ()
    totals = (*totals, *(None,) * absent)
    return Outcome(submission, totals, places, forfeited, complete, undecided, running)


def unsettled_sides(outcome: Outcome) -> list[int]:
    """Those that are level on typed totals, where the game's tie-break wasn't given for all."""
    written, places = outcome.submission, outcome.places
    if written.totals is None or written.decision:
        return []
    figures = written.tiebreaks or (None,) * len(written.totals)
    stayed = [side for side in range(len(figures)) if side not in outcome.forfeited]
    open_ties = {places[side] for side in stayed if figures[side] is None}
    return [side for side in stayed if places[side] in open_ties and places.count(places[side]) > 1]


def surplus_hands(submission: Submission, score: Callable[[Submission], Outcome]) -> range:
    """The positions of the hands that come after the end of the match. `score` is `evaluate`."""
    hands = submission.hands or ()
    try:
        score(submission)
    except InvalidInput as invalid:
        match invalid.problems[0].path:
            case ("hands", int(end)) if end > 0:
                # Either that hand is impossible, or the match was over without it.
                given = [a for a in submission.adjustments if a.after_hand in range(end + 1)]
                if score(Submission(hands=hands[:end], adjustments=tuple(given))).complete:
                    return range(end, len(hands))
    return range(0)


def parse_hands(game: Game[Any, Any], written: Sequence[object]) -> list[Hand]:
    hands = []
    for index, hand in enumerate(written):
        try:
            hands.append(game.hand_type.parse(hand))
        except InvalidInput as invalid:
            raise invalid.inside("hands", index) from None
    return hands


def _check_indexes(submission: Submission, sides: int) -> None:
    named = {
        "forfeit": submission.forfeit,
        "decision": submission.decision,
        "winners": submission.winners or (),
        "adjustments": [each.side for each in submission.adjustments],
    }
    for field, indexes in named.items():
        for position, side in enumerate(indexes):
            if side >= sides:
                raise InvalidInput(_("There is no such side at this table."), field, position)


def _check_seats(game: Game[Any, Any], options: Options, submission: Submission) -> None:
    for position, given in enumerate(submission.adjustments):
        if given.seat is None:
            continue
        where, seats = ("adjustments", position, "seat"), game.seats_per_side(options)
        if seats == 1:
            raise InvalidInput(_("Nobody has a partner here. Give the points to the side."), *where)
        if given.seat >= seats:
            raise InvalidInput(_("There is no such seat on this side."), *where)


def _checked_places(submission: Submission, sides: int) -> tuple[int, ...]:
    places = submission.places or ()
    if len(places) != sides:
        raise InvalidInput(_("Give a place for each of %(n)s sides.") % {"n": sides}, "places")
    if min(places) > 1 or max(places) > sides:
        message = _("Places run from 1 to %(n)s, and someone has to be first.")
        raise InvalidInput(message % {"n": sides}, "places")
    if submission.side_adjustments:
        message = _("A referee's points for a side need figures to be added to, not only places.")
        raise InvalidInput(message, "adjustments")
    return places


def _tally(
    game: Game[Any, Any],
    options: Options,
    submission: Submission,
    hands: Sequence[Hand],
    sides: int,
    *,
    needs_winner: bool,
) -> Tally:
    if submission.stopped and not hands:
        raise InvalidInput(_("Enter at least one hand before you stop the match."), "hands")
    adjustments = [Adjustment(a.side, a.points, a.after_hand) for a in submission.side_adjustments]
    try:
        return game.score(options, sides, hands, adjustments=adjustments, needs_winner=needs_winner)
    except InvalidInput as invalid:
        raise invalid.inside("hands") from None


def _adjusted_totals(
    game: Game[Any, Any], options: Options, submission: Submission, sides: int
) -> tuple[Score, ...]:
    written = submission.totals or ()
    if len(written) != sides:
        raise InvalidInput(_("Give one figure for each of %(n)s sides.") % {"n": sides}, "totals")
    adjusted = tuple(
        total + sum(each.points for each in submission.side_adjustments if each.side == side)
        for side, total in enumerate(written)
    )
    stopped = submission.stopped or bool(submission.forfeit) or submission.winners is not None
    # A referee's points may be what took a side to the target.
    with suppress(InvalidInput):
        game.check_totals(options, adjusted, stopped=stopped)
        return adjusted
    try:
        game.check_totals(options, written, stopped=stopped)
    except InvalidInput as invalid:
        raise invalid.inside("totals") from None
    return adjusted


def _untied(
    game: Game[Any, Any], options: Options, submission: Submission, places: tuple[int, ...]
) -> tuple[int, ...]:
    """A tie is broken only if each side in it has a figure."""
    figures = submission.tiebreaks
    if not figures:
        return places
    if not game.tiebreak_name(options):
        raise InvalidInput(_("This game has no tie-break to type in."), "tiebreaks")
    for side, (total, figure) in enumerate(zip(submission.totals or (), figures, strict=True)):
        try:
            if figure is not None:
                game.check_tiebreak(options, total, figure)
        except InvalidInput as invalid:
            raise invalid.inside("tiebreaks", side) from None
    sides = list(enumerate(zip(places, figures, strict=True)))
    shared = {
        at for side, (at, figure) in sides if figure is None and side not in submission.forfeit
    }
    return places_by([(-at, 0 if at in shared else figure or 0) for _side, (at, figure) in sides])


def _none_first(places: tuple[int, ...], forfeited: Sequence[int]) -> tuple[int, ...]:
    """When every side forfeits they all come last, rather than sharing a win."""
    return (len(places),) * len(places) if len(forfeited) == len(places) else places


def _winners_first(places: Sequence[int], winners: Sequence[int]) -> tuple[int, ...]:
    """The others keep their order. With no winner, first place stays empty."""
    merits = [(1, 0) if side in winners else (0, -place) for side, place in enumerate(places)]
    return tuple(place + (not winners) for place in places_by(merits))


def _favour(submission: Submission, side: int) -> int:
    decision = submission.decision
    return len(decision) - decision.index(side) if side in decision else 0


def _level_across(places: Sequence[int], cut: int, forfeited: Sequence[int]) -> tuple[int, ...]:
    return tuple(
        side
        for side, place in enumerate(places)
        if side not in forfeited and place <= cut < place + places.count(place) - 1
    )
