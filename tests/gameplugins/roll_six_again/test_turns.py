from collections import Counter
from itertools import chain

import pytest

from gameplugins.contract import IllegalMove, Seating, Window
from gameplugins.playout import play_match, replay
from gameplugins.testing import check_game
from tests.gameplugins.roll_six_again.positions import ONE, RNG, TWO, make, position

both = pytest.mark.parametrize("game", [ONE, TWO], ids=lambda game: game.key)


@both
@pytest.mark.slow
def test_it_keeps_the_contract(game):
    check_game(game, options=[{"deck": "1 2 3 4 6"}])


@both
def test_the_sand_timer_starts_with_the_first_throw_and_runs_on(game):
    ready = position(game)
    thrown = make(game, ready, "11111")

    assert game.play.turn(ready).window is None
    assert game.play.turn(thrown).window == Window("timer:1", 30, 2, frozenset({"throw"}))
    assert game.play.turn(make(game, thrown, "11111")) == game.play.turn(thrown)
    assert game.play.turn(make(game, thrown, "stop", "11111")).window.key == "timer:2"
    assert game.play.timeout_move(thrown, 0) == {"type": "stop"}


@both
@pytest.mark.parametrize(
    ("timer", "gap", "throws"), [(30, 2, 15), (5, 2, 3), (21, 0.7, 30), (1, 9, 1)]
)
def test_nobody_gets_more_throws_than_fit_in_the_timer(game, timer, gap, throws):
    state = position(game, options={"timer": timer, "throw_gap": gap})

    state = make(game, state, *["11111"] * (throws - 1))

    assert (state.seat, make(game, state, "11111").seat) == (0, 1)


@both
def test_turn_200_is_the_last(game):
    assert make(game, position(game, turns_played=198), "11111", "stop").phase == "ready"
    assert make(game, position(game, turns_played=199), "11111", "stop").phase == "over"


def test_duplicate_tables_get_the_same_dice_however_often_others_threw():
    hasty = make(ONE, position(ONE), "11111", "stop", "throw")
    patient = make(ONE, position(ONE), "throw", "throw", "11111", "stop", "throw")

    assert hasty.dice == patient.dice


@both
@pytest.mark.parametrize("seats", [2, 3, 6])
def test_all_55_cards_are_always_somewhere_and_every_event_has_words(game, seats):
    match = game.play, game.options_type(), Seating(seats, seats), b"cards"
    bots = [*game.play.bots.values()][::-1] * 2

    for step in replay(*match, play_match(*match, bots).moves):
        state = step.state
        in_play = [state.turned] if game is ONE else state.face_up
        assert Counter(chain(state.pile, *state.banked, *in_play)) == dict.fromkeys(range(1, 6), 11)
        assert all(game.play.describe_event(e, "ABCDEF").endswith(".") for e in step.events)


@both
@pytest.mark.parametrize(
    "move",
    [None, 6, "throw", [], {}, {"type": ["throw"]}, {"type": "bank"}, {"type": "throw", 1: 2}],
)
def test_a_malformed_move_is_refused_with_a_reason(game, move):
    with pytest.raises(IllegalMove, match=r"\w+"):
        game.play.apply(position(game), 0, move, RNG)


def test_a_turn_is_told_in_words():
    state = make(ONE, position(ONE, "543 11111"), "66125")

    events = ONE.play.apply(state, 0, {"type": "stop"}, RNG).events

    assert [ONE.play.describe_event(event, ["100%", "Bo"]) for event in events] == [
        "100% turns up a card for each six: 5 and 4.",
        "100% turns up a 3, which no die shows.",
        "100% loses 5, 4 and 3, which go back to the pile.",
    ]
