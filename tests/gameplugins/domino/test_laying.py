import pytest

from gameplugins.contract import IllegalMove
from tests.gameplugins.domino.positions import PLAY, lay, move, position, rng, tiles


def kinds(step):
    return [event["type"] for event in step.events]


def test_the_starter_lays_any_tile():
    assert PLAY.legal_moves(position("0-1 6-6", "2-3"), 0) == [move("0-1"), move("6-6")]


def test_a_tile_must_match_an_open_end():
    state = position("0-1 2-6 3-4 4-6", "5-5", chain="6-5 5-4")

    assert PLAY.legal_moves(state, 0) == [
        move("2-6", "left"),
        move("3-4", "right"),
        move("4-6", "left"),
        move("4-6", "right"),
    ]
    assert PLAY.legal_moves(state, 1) == []


def test_a_tile_is_turned_to_fit():
    state = position("0-0 3-6", "1-1 2-4", chain="3-4")

    state = lay(lay(state, "3-6", "left").state, "2-4", "right").state

    assert state.last_deal.chain == tiles("6-3 3-4 4-2")


def test_a_player_who_matches_neither_end_passes_without_being_asked():
    step = lay(position("0-0 3-6", "1-1 2-2", "4-4 5-5", chain="3-4"), "3-6", "left")

    assert step.events[1:] == ({"type": "pass", "seat": 1, "ends": [6, 4]},)
    assert PLAY.turn(step.state).seats == (2,)
    assert PLAY.view(step.state, None)["lacks"] == [[], [4, 6], []]


def test_a_hand_ends_when_nobody_can_lay():
    step = lay(position("0-1 3-6", "1-1 2-2", chain="3-4"), "3-6", "left")

    assert kinds(step) == ["lay", "hand_end", "deal"]
    assert PLAY.hands(step.state)[0].as_json() == {"pips": [1, 6], "went_out": None}


def test_a_hand_ends_when_a_player_lays_their_last_tile():
    step = lay(position("3-6", "4-4 2-2", chain="3-4"), "3-6", "left")

    assert PLAY.hands(step.state)[0].as_json() == {"pips": [0, 12], "went_out": 0}


def test_played_until_blocked_the_others_go_on_and_the_first_out_wins():
    state = position("3-6", "4-4 4-5", chain="3-4", hand_ends="blocked")

    step = lay(lay(state, "3-6", "left").state, "4-4", "right")
    assert kinds(step) == ["lay"]
    state = lay(step.state, "4-5", "right").state

    assert PLAY.hands(state)[0].as_json() == {"pips": [0, 0], "went_out": 0}
    assert state.deal.starter == 0


def test_the_timeout_move_is_the_heaviest_tile_that_fits():
    assert PLAY.timeout_move(position("0-3 4-5 6-6", "1-1", chain="3-4"), 0) == move("4-5", "right")


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (move("5-5", "left"), "You don't have 5-5"),
        (move("1-3", "right"), "1-3 doesn't fit against a 4"),
        (move("1-3"), "Choose the left or the right end"),
        (move("1-3", ["left"]), "Choose the left or the right end"),
        (move("3-1", "left"), "the lower one first"),
        ({"type": "pass"}, "you must lay"),
        ({**move("1-3", "left"), "type": "draw"}, "The only move"),
        ({**move("1-3", "left"), "tile": [True, 3]}, "two numbers"),
        ({**move("1-3", "left"), "tile": [1.0, 3]}, "two numbers"),
        ({**move("1-3", "left"), "tile": "13"}, "two numbers"),
        ({**move("1-3", "left"), "hard": True}, "nothing else"),
        (None, "A move has"),
    ],
)
def test_a_refusal_gives_its_reason(attempt, reason):
    with pytest.raises(IllegalMove, match=reason):
        PLAY.apply(position("1-3 6-6", "5-5", chain="3-4"), 0, attempt, rng())


def test_a_move_out_of_turn_is_refused():
    with pytest.raises(IllegalMove, match="Wait your turn"):
        PLAY.apply(position("1-3", "4-4", chain="3-4"), 1, move("4-4", "right"), rng())
