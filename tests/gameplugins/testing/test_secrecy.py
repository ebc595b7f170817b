from dataclasses import replace

import pytest

from gameplugins.contract import IllegalMove, Step
from gameplugins.testing import ConformanceError, check_game
from tests.gameplugins.testing.broken import SOUND, SoundPlay, play_with

EVENT_LEAK = "An event gives away"


def view_with(leak):
    return play_with(view=lambda _, state, seat: SOUND.view(state, seat) | {"x": leak(state, seat)})


def telling(secret, base=SOUND):
    """An `apply` that adds `secret(before, after, seat)` to its first event."""

    def apply(_, state, seat, move, rng):
        step = base.apply(state, seat, move, rng)
        first, *rest = step.events
        return Step(step.state, (first | {"x": secret(state, step.state, seat)}, *rest))

    return apply


@pytest.mark.parametrize(
    ("leak", "observer"),
    [
        (lambda state, seat: state.stock[0], "a spectator"),
        (lambda state, seat: seat is None and state.held[0], "a spectator"),
        (lambda state, seat: seat == 1 and sum(state.held[0]), "seat 1"),
        (lambda state, seat: seat == 5 and state.held[0], "seat 5"),
    ],
)
def test_a_view_may_not_depend_on_hidden_cards(leak, observer):
    with pytest.raises(ConformanceError, match=rf"For {observer}, the view changes.*\['x'\]"):
        check_game(view_with(leak))


def test_the_order_of_legal_moves_may_not_depend_on_hidden_cards():
    def legal_moves(_, state, seat):
        return SOUND.legal_moves(state, seat)[:: 1 if state.stock[0] % 2 else -1]

    with pytest.raises(ConformanceError, match="the list of legal moves changes"):
        check_game(play_with(legal_moves=legal_moves))


def test_the_timeout_move_may_not_depend_on_hidden_cards():
    def timeout_move(_, state, seat):
        return SOUND.legal_moves(state, seat)[-(state.stock[0] % 2)]

    with pytest.raises(ConformanceError, match="the timeout move changes"):
        check_game(play_with(timeout_move=timeout_move))


def test_a_refusal_may_not_say_where_a_card_is():
    def apply(_, state, seat, move, rng):
        if move not in SOUND.legal_moves(state, seat):
            raise IllegalMove(f"Not with {state.stock[0]} on the stock.")
        return SOUND.apply(state, seat, move, rng)

    with pytest.raises(ConformanceError, match="the reason for a refusal changes"):
        check_game(play_with(apply=apply))


@pytest.mark.parametrize(
    "secret",
    [
        pytest.param(lambda old, new, seat: new.held[seat], id="the mover's hand"),
        pytest.param(lambda old, new, seat: new.held[seat - 1], id="another hand"),
        pytest.param(lambda old, new, seat: sum(new.held[0]), id="a sum of a hand"),
        pytest.param(lambda old, new, seat: new.stock[:5], id="the stock"),
        pytest.param(lambda old, new, seat: not new.laid and new.held, id="a later deal"),
    ],
)
def test_an_event_may_not_tell(secret):
    with pytest.raises(ConformanceError, match=EVENT_LEAK):
        check_game(play_with(apply=telling(secret)))


class OpenCards(SoundPlay):
    """Eight cards of the stock lie open, so no two deals look alike, and each move turns one up."""

    def view(self, state, seat):
        return super().view(state, seat) | {"open": state.stock[:8]}

    def apply(self, state, seat, move, rng):
        step = super().apply(state, seat, move, rng)
        stock = (*step.state.stock[-1:], *step.state.stock[:-1])
        first, *rest = step.events
        return Step(replace(step.state, stock=stock), (first | {"turned": stock[0]}, *rest))

    def resample_hidden(self, state, seat, rng):
        closed = super().resample_hidden(replace(state, stock=state.stock[8:]), seat, rng)
        return replace(closed, stock=state.stock[:8] + closed.stock)


def with_open_cards(**members):
    return play_with(
        **{
            "view": OpenCards().view,
            "apply": OpenCards().apply,
            "resample_hidden": OpenCards().resample_hidden,
            **members,
        }
    )


def test_an_event_may_tell_what_a_move_turns_up():
    check_game(with_open_cards(), playouts=3)


def test_an_event_that_turns_up_a_card_may_not_tell_the_next_ones():
    apply = telling(lambda old, new, seat: new.stock[-3:], base=OpenCards())

    with pytest.raises(ConformanceError, match=EVENT_LEAK):
        check_game(with_open_cards(apply=apply))


@pytest.mark.parametrize("seed", range(5))
def test_the_first_deal_may_not_be_told_even_among_open_cards(seed):
    def setup(_, options, seats, rng):
        state = SOUND.setup(options, seats, rng).state
        return Step(state, ({"type": "laid", "seat": 0, "card": 0, "held": state.held},))

    with pytest.raises(ConformanceError, match=rf"(?s){EVENT_LEAK}.*the set-up"):
        check_game(with_open_cards(setup=setup), seed=seed)


def test_an_event_may_tell_dice_that_leave_no_trace():
    def setup(_, options, seats, rng):
        throws = [rng.below(6)]
        while throws[-1] == 0:
            throws.append(rng.below(6))
        thrown = {"type": "laid", "seat": 0, "card": throws}
        return Step(SOUND.setup(options, seats, rng).state, (thrown,))

    check_game(play_with(setup=setup), playouts=3)


def test_an_event_may_not_tell_a_card_laid_face_down():
    def view(_, state, seat):
        return {"your_cards": SOUND.view(state, seat)["your_cards"]}

    with pytest.raises(ConformanceError, match=EVENT_LEAK):
        check_game(play_with(view=view))


@pytest.mark.parametrize(
    ("resample", "untouched"),
    [
        (lambda _, state, seat, rng: state, "the state's"),
        (
            lambda _, state, seat, rng: replace(state, stock=tuple(rng.shuffled(state.stock))),
            "the state's `held`",
        ),
        (
            lambda _, state, seat, rng: SOUND.resample_hidden(state, seat or 0, rng),
            "the view of seat 0",
        ),
    ],
)
def test_resampling_must_reach_all_that_is_hidden(resample, untouched):
    with pytest.raises(ConformanceError, match=f"never changes {untouched}"):
        check_game(play_with(resample_hidden=resample))


def test_resampling_must_leave_a_seat_its_own_cards():
    def resample_hidden(_, state, seat, rng):
        return SOUND.resample_hidden(state, None, rng)

    with pytest.raises(ConformanceError, match=r"For seat 0, .*not hidden.*your_cards"):
        check_game(play_with(resample_hidden=resample_hidden))


def test_a_game_with_nothing_hidden_need_not_resample():
    check_game(
        play_with(view=lambda _, state, seat: SOUND.dump(state), resample_hidden=lambda *a: a[1])
    )
