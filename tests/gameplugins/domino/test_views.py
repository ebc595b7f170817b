import json

from tests.gameplugins.domino.positions import PLAY, lay, move, position, random_match, rng, setup

NAMES = ["Ans", "Bert", "Cor", "Dini"]


def told(step, seats=2):
    return [PLAY.describe_event(event, NAMES[:seats]) for event in step.events]


def test_a_seat_sees_its_own_tiles_a_spectator_none_and_a_replay_all():
    state = position("0-1 6-6", "2-3")

    assert PLAY.view(state, 1)["tiles"] == [[2, 3]]
    assert PLAY.view(state, None)["tiles"] is None
    assert PLAY.open_view(state)["all_tiles"] == [[[0, 1], [6, 6]], [[2, 3]]]


def test_the_view_marks_the_first_and_the_newest_tile_of_the_chain():
    state = lay(position("3-4 4-4 0-0", "3-6 1-1"), "3-4").state

    view = PLAY.view(lay(state, "3-6", "left").state, None)

    assert (view["chain"], view["first"], view["newest"]) == ([[6, 3], [3, 4]], 1, 0)


def test_the_last_hand_stays_in_view_after_the_next_is_dealt():
    view = PLAY.view(lay(position("3-6", "1-2 2-2", chain="3-4"), "3-6", "left").state, None)

    assert (view["hand"], view["chain"]) == (2, [])
    assert view["last_hand"]["tiles"] == [[], [[1, 2], [2, 2]]]
    assert view["last_hand"]["chain"] == [[6, 3], [3, 4]]
    assert view["scores"] == [{"hand": 1, "points": [0, 7]}]


def test_habits_count_only_real_choices_and_only_once_the_tiles_are_turned_up():
    state = lay(position("0-3 3-6", "0-1 1-4 2-2", chain="3-4"), "0-3", "left").state
    assert PLAY.view(state, None)["habits"][0] == {"choices": 0, "heaviest": 0}

    state = lay(lay(state, "1-4", "right").state, "0-1", "left").state

    assert PLAY.view(state, None)["habits"] == [
        {"choices": 1, "heaviest": 0},
        {"choices": 1, "heaviest": 1},
    ]


def test_a_long_match_shows_its_latest_scores_and_stays_small():
    states = [step.state for step in random_match(2, target=1000)]
    hands = PLAY.hands(states[-1])
    early = max(len(json.dumps(PLAY.dump(state))) for state in states[:50])

    scores = PLAY.view(states[-1], None)["scores"]

    assert len(scores) == 20
    assert scores[-1] == {"hand": len(hands), "points": list(hands[-1].pips)}
    assert len(json.dumps(PLAY.dump(states[-1]))) < early + 10 * len(hands)


def test_dealing_again_changes_the_hidden_tiles_but_fits_the_passes():
    changed = 0
    states = [step.state for step in random_match(3)][:-1]
    for state in states:
        deal = PLAY.resample_hidden(state, 0, rng()).deal
        changed += deal.held != state.deal.held
        assert deal.held[0] == state.deal.held[0]
        for seat, held in enumerate(deal.held):
            assert all(deal.lacks(seat).isdisjoint(tile) for tile in held)
    assert changed > 0.9 * len(states)


def test_a_move_and_a_pass_in_words():
    step = lay(position("3-6 4-4", "1-1", chain="3-4"), "3-6", "left")

    assert PLAY.describe_move(move("3-6", "left")) == "Lay 3-6 on the left"
    assert told(step) == ["Ans lays 3-6 on the left.", "Bert has no 4 or 6, and passes."]


def test_the_end_of_a_match_of_pairs_in_words():
    hands = ("3-6", "1-2", "0-1", "2-2")
    state = position(*hands, chain="3-4", partners=True, scoring="collect", target=8)

    assert told(lay(state, "3-6", "left"), seats=4)[1:] == [
        "Ans went out. Pips left: 1 for Ans & Cor, 7 for Bert & Dini. "
        "Hand 1 goes to Ans & Cor, for 8 points.",
        "The match goes to Ans & Cor. Totals: 8 for Ans & Cor, 0 for Bert & Dini.",
    ]


def test_the_opening_in_words():
    draw, deal = told(setup(opening="draw"))

    assert draw.startswith("Ans draws ")
    assert draw.endswith("The tiles go back.")
    assert deal.endswith(" starts hand 1.")
