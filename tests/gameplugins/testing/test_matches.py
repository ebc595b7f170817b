import itertools
from dataclasses import replace

import pytest

from gameplugins.contract import IllegalMove, Seating, Step, Turn, Window
from gameplugins.testing import ConformanceError, check_game
from tests.gameplugins.testing.broken import SOUND, game_with, play_with

ticks = itertools.count()


def refusing(refuse):
    """An `apply` in which `refuse(state, seat, move)` deals with the moves that aren't listed."""

    def apply(_, state, seat, move, rng):
        if move not in SOUND.legal_moves(state, seat):
            return refuse(state, seat, move) or SOUND.apply(state, seat, move, rng)
        return SOUND.apply(state, seat, move, rng)

    return play_with(apply=apply)


def stepping(change):
    return play_with(apply=lambda _, *arguments: change(SOUND.apply(*arguments), *arguments))


def with_event(event):
    return stepping(lambda step, *_: Step(step.state, (*step.events, event)))


def with_bot(choose):
    return play_with(bots={"odd": type("Bot", (), {"choose": staticmethod(choose)})()})


def fail(error):
    raise error


def spoil(state, seat, move):
    object.__setattr__(state, "stock", tuple(sorted(state.stock)))


def echoing(step, state, seat, move, rng):
    return Step(step.state, (step.events[0] | {"card": move["card"]},))


def peeking(play, state, seat):
    play.next_card = state.stock[0]
    return SOUND.view(state, seat)


class ReadSeating(Seating):
    pass


def late_luck(step, state, seat, move, rng):
    """Only at a move too ordinary to be examined closely."""
    late = len(state.laid) == 1 and len(state.finished) == 1
    return Step(step.state, (step.events[0] | {"n": next(ticks) if late else 0},))


FAULTS = {
    "has not ended in 300 moves": stepping(lambda step, state, *_: Step(state)),
    "is to move, but has no legal move": play_with(
        turn=lambda _, state: Turn((state.to_move,) if not state.laid else (0,))
    ),
    "must name at least one seat": play_with(
        turn=lambda _, s: Turn(()) if s.laid else SOUND.turn(s)
    ),
    "is not to move, but has legal moves": play_with(
        legal_moves=lambda _, state, seat: SOUND.legal_moves(state, state.to_move)
    ),
    "can't be timed": play_with(turn=lambda _, state: Turn((state.to_move,), Window("w", 0))),
    "The legal move .* is refused": play_with(
        legal_moves=lambda _, state, seat: [
            {"type": "lay", "card": card} for card in state.held[seat] if seat == state.to_move
        ],
        apply=SOUND.apply,
    ),
    "changes in JSON": play_with(
        legal_moves=lambda _, *at: [move | {"at": (0, 1)} for move in SOUND.legal_moves(*at)],
        apply=lambda _, state, seat, move, rng: SOUND.apply(
            state, seat, {"type": "lay", "card": move["card"]}, rng
        ),
    ),
    "gives no label": play_with(describe_move=lambda _, move: ""),
    "The timeout move .* is not legal": play_with(timeout_move=lambda *_: {"type": "pass"}),
    "The move null .* raised TypeError.*not IllegalMove": refusing(
        lambda _, __, move: move["type"]
    ),
    "raised TypeError..unhashable": refusing(
        lambda _, __, move: isinstance(move, dict) and move.get("card") in {-5}
    ),
    "may make the move .*unheard_of": refusing(
        lambda state, _, move: isinstance(move, dict) and len(move) == 3 and Step(state)
    ),
    "Seat 1 may make the move": refusing(
        lambda state, seat, move: seat != state.to_move and Step(state)
    ),
    "(?s)may make the move.*the end, after": refusing(
        lambda state, seat, move: state.to_move is None and Step(state)
    ),
    "refused without a reason": refusing(lambda *_: fail(IllegalMove())),
    "passes for .*, but gives another result": stepping(echoing),
    "changed in place": refusing(spoil),
    "(?s)give another result.*the set-up": play_with(
        setup=lambda _, *given: Step(SOUND.setup(*given).state, ({"n": next(ticks)},))
    ),
    "(?s)give another result.*the replay of move": stepping(late_luck),
    "The state doesn't survive JSON. Compare at .'stock'.": play_with(
        load=lambda _, stored: replace(SOUND.load(stored), stock=())
    ),
    "comes back with other types": play_with(
        load=lambda _, stored: replace(SOUND.load(stored), seating=ReadSeating(**stored["seating"]))
    ),
    "The view of a spectator is not JSON": play_with(view=lambda *_: {"cards": {1}}),
    "must be a dict": play_with(view=lambda *_: []),
    "The open view is not JSON": play_with(open_view=lambda _, state: {"state": state}),
    "An event is not JSON": with_event({"type": "odds", "odds": float("inf")}),
    'needs a "type"': with_event({"seat": 0}),
    "The game raised KeyError..undescribed": with_event({"type": "undescribed"}),
    "`describe_event` gives no text": play_with(describe_event=lambda *_: None),
    "The bot `odd` chose .* not legal": with_bot(lambda *_: {"type": "lay", "card": 0}),
    "The bot `odd` chooses differently": with_bot(
        lambda _, legal, rng: legal[next(ticks) % len(legal)]
    ),
    "The bot `odd` raised KeyError": with_bot(lambda view, *_: view["stock"]),
    "`evaluate` gives other values the second time": play_with(
        judges_moves=True, evaluate=lambda _, view, moves: [next(ticks) for _move in moves]
    ),
    "`evaluate` changes with `resample_hidden`": play_with(
        view=peeking,
        judges_moves=True,
        evaluate=lambda play, view, moves: [play.next_card] * len(moves),
    ),
    "The match has ended, but": play_with(hands=lambda _, state: state.finished[:1]),
    "Play goes on, but": game_with(target=lambda *_: 1),
    "A finished hand has changed": play_with(hands=lambda _, state: state.finished[-1:]),
    "refused when they are typed in": play_with(
        hands=lambda _, state: [h.model_copy(update={"points": (99, 0)}) for h in state.finished]
    ),
}


@pytest.mark.parametrize("complaint", FAULTS)
def test_a_broken_plugin_is_caught(complaint):
    with pytest.raises(ConformanceError, match=complaint):
        check_game(FAULTS[complaint], move_limit=300)


def test_the_plugin_that_those_are_made_from_passes():
    check_game(play_with(), move_limit=300)


@pytest.mark.parametrize(
    "values", [lambda n: [0], lambda n: 0, lambda n: [float("inf")] * n, lambda n: ["1"] * n]
)
def test_values_that_a_review_could_not_use_are_caught(values):
    with pytest.raises(ConformanceError, match="one finite number for each move"):
        check_game(play_with(judges_moves=True, evaluate=lambda _, view, moves: values(len(moves))))


def test_a_plugin_that_judges_moves_passes():
    check_game(
        play_with(
            judges_moves=True, evaluate=lambda _, view, moves: [move["card"] for move in moves]
        )
    )


@pytest.mark.parametrize("own", [3, lambda _, state: 0, lambda _, view, moves: "its own"])
def test_a_plugin_may_have_something_else_that_is_called_evaluate(own):
    game = play_with(evaluate=own)

    check_game(game)

    assert not game.play.judges_moves


def test_a_failure_names_the_options_the_table_the_seed_and_the_move():
    def breaks_at_a_full_table(step, state, *_):
        return 1 / 0 if len(state.laid) == 2 and state.seating.seats == 6 else step

    with pytest.raises(ConformanceError) as caught:
        check_game(stepping(breaks_at_a_full_table), seed=4)

    what, where = str(caught.value).splitlines()
    assert what == "The game raised ZeroDivisionError('division by zero')."
    assert where.startswith("At: cucumber, options {}, 6 sides, seed 4, move 2: seat 2 plays {")
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_match_that_needs_a_winner_must_play_on_when_level():
    def setup(_, options, seats, rng):
        return SOUND.setup(options, replace(seats, needs_winner=False), rng)

    with pytest.raises(ConformanceError, match=r"(?s)The match has ended, but.*one winner needed"):
        check_game(play_with(setup=setup))


def test_checking_nothing_is_refused():
    with pytest.raises(ValueError, match="playouts must be 1 or more"):
        check_game(play_with(), playouts=0)
