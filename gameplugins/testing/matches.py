"""One match of random moves, examined closely at a sample of its positions, then replayed."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from gameplugins.contract import Hand, IllegalMove, Length, Move, Play, Rng, Step
from gameplugins.playout import SeatMove, replay, setup_rng
from gameplugins.testing.faults import (
    Case,
    Fault,
    located,
    quote,
    require,
    require_same,
    through_json,
)
from gameplugins.testing.moves import check_moves, check_out_of_turn
from gameplugins.testing.positions import (
    Position,
    check_bots,
    check_event,
    check_position,
    check_values,
)
from gameplugins.testing.scoring import check_result, typed_in
from gameplugins.testing.secrecy import check_deal, check_move_events, check_resampling


class Sampler:
    """Picks the positions to examine, so that rare moves get as much care as common ones."""

    def __init__(self) -> None:
        self._counts: Counter[Hashable] = Counter()

    def wants(self, case: Case, kind: Hashable, *, thinning: int) -> bool:
        """Whether this kind is new for these options, or due again for this number of sides.

        It is due the 1st time, and then each time that the count has grown `thinning`-fold.
        """
        keys = (kind, repr(case.options)), (kind, case.sides)
        self._counts.update(keys)
        with_options, with_sides = (self._counts[key] for key in keys)
        while with_sides % thinning == 0:
            with_sides //= thinning
        return 1 in (with_options, with_sides)


def check_match(case: Case, play: Play[Any, Any], sampler: Sampler, move_limit: int) -> None:
    match = _Match(case, play, sampler)
    with located(match.place):
        match.set_up()
        while play.turn(match.steps[-1].state) is not None:
            require(
                len(match.moves) < move_limit, f"The match has not ended in {move_limit} moves."
            )
            match.move()
        match.finish()
        match.replay()


class _Match:
    def __init__(self, case: Case, play: Play[Any, Any], sampler: Sampler) -> None:
        self.case = case
        self.play = play
        self.sampler = sampler
        self.rng = Rng(case.secret, "kit:player")
        self.steps: list[Step[Any]] = []
        self.moves: list[SeatMove] = []
        self.hands: list[Hand] = []
        self.stage = "the set-up"
        self.pending: SeatMove | None = None

    def place(self) -> str:
        move = (
            f": seat {self.pending.seat} plays {quote(self.pending.move)}" if self.pending else ""
        )
        return f"{self.case}, {self.stage}{move}"

    @property
    def position(self) -> Position:
        return Position(self.case, self.play, self.steps[-1].state, len(self.moves))

    @property
    def seen(self) -> list[Move]:
        return [each.move for each in self.moves]

    def set_up(self) -> None:
        case = self.case
        step = self.play.setup(case.options, case.seating, setup_rng(case.secret))
        again = self.play.setup(case.options, case.seating, setup_rng(case.secret))
        self._require_repeated(step, again)
        self.steps.append(step)
        with _unchanged(self.position) as at:
            for event in step.events:
                check_event(at, event)
            check_position(at)
            check_resampling(at, ())
            check_deal(at)

    def move(self) -> None:
        at = self.position
        self.stage, self.pending = f"move {at.seq}", None
        seat, legal = self._to_move(at)
        types = sorted({each["type"] for each in legal})
        # The type first, or forty bids would crowd out the one pass.
        chosen_type = self.rng.choice(types)
        move = self.rng.choice([each for each in legal if each["type"] == chosen_type])
        self.pending = SeatMove(seat, move)
        try:
            step = at.apply(at.state, seat, move)
        except IllegalMove as illegal:
            raise Fault(f"The legal move {quote(move)} is refused: {illegal}") from illegal
        if at.seq == 0 or self.sampler.wants(self.case, _kind(move, step), thinning=8):
            self._examine(at, seat, move, step)
        if len(legal) > 1 and self.sampler.wants(self.case, tuple(types), thinning=1000):
            with _unchanged(at):
                check_bots(at, seat)
        is_judged = len(legal) > 1 and self.play.judges_moves
        if is_judged and self.sampler.wants(self.case, "values", thinning=8):
            with _unchanged(at):
                check_values(at, seat)
        self.moves.append(self.pending)
        self.steps.append(step)
        self._check_hands()

    def finish(self) -> None:
        self.stage, self.pending = f"the end, after {len(self.moves)} moves", None
        with _unchanged(self.position) as at:
            check_position(at)
            for last in self.moves[-1:]:
                check_out_of_turn(at, last.move)
            check_result(self.case, self.play.hands(at.state))

    def replay(self) -> None:
        case = self.case
        self.stage = "the replay"
        moves = through_json(self.moves, "A legal move")
        replayed = replay(self.play, case.options, case.seating, case.secret, moves)
        for count, step in enumerate(self.steps):
            self.stage = f"the replay of move {count - 1}" if count else "the replay of the set-up"
            self._require_repeated(step, next(replayed))

    def _to_move(self, at: Position) -> tuple[int, Sequence[Move]]:
        turn = self.play.turn(at.state)
        if not turn or not turn.seats or not set(turn.seats) <= set(at.seats):
            raise Fault(f"{turn} must name at least one seat, and only seats at this table.")
        seat = self.rng.choice(turn.seats)
        legal = self.play.legal_moves(at.state, seat)
        require(legal, f"Seat {seat} is to move, but has no legal move.")
        require(all("type" in each for each in legal), 'Every move needs a "type".')
        return seat, legal

    def _examine(self, at: Position, seat: int, move: Move, step: Step[Any]) -> None:
        seen = [*self.seen, move]
        with _unchanged(at):
            for event in step.events:
                check_event(at, event)
            self._require_repeated(step, at.apply(at.state, seat, move))
            check_position(at)
            check_moves(at, seat, move, seen)
            check_resampling(at, seen)
            check_move_events(at, seat, move)

    def _check_hands(self) -> None:
        state = self.steps[-1].state
        hands = list(self.play.hands(state))
        if hands == self.hands:
            return
        require(hands[: len(self.hands)] == self.hands, "A finished hand has changed or gone.")
        self.hands = hands
        if self.play.turn(state) and self.case.game.length(self.case.options) is not Length.OPEN:
            over = typed_in(self.case, hands).over
            require(not over, "Play goes on, but the hands so far say that the match is over.")

    def _require_repeated(self, step: Step[Any], again: Step[Any]) -> None:
        if step != again:
            first, second = (
                {"state": self.play.dump(each.state), "events": list(each.events)}
                for each in (step, again)
            )
            require_same(
                first,
                second,
                "The same secret and moves give another result. Draw only from `rng`, and never"
                " change a state in place.",
            )


@contextmanager
def _unchanged(at: Position) -> Iterator[Position]:
    before = at.play.dump(at.state)
    yield at
    require_same(before, at.play.dump(at.state), "The state was changed in place.")


def _kind(move: Move, step: Step[Any]) -> Hashable:
    return move["type"], frozenset(str(event.get("type")) for event in step.events)
