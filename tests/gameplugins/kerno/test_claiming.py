import pytest

from gameplugins.contract import IllegalMove
from gameplugins.kerno.cards import claims, shows
from tests.gameplugins.kerno.positions import PLAY, bought, claim, make, offered, with_card

STEAL = {"steal": True}


def rethrow(*dice):
    return {"type": "rethrow", "dice": list(dice)}


def test_a_rethrow_costs_a_chip_and_leaves_the_other_dice():
    state = make(bought("235556"), rethrow(2, 3))

    assert (state.chips, state.bank, len(state.dice)) == ((19, 20), 1, 6)
    assert shows(state.dice, "5556")


def test_there_are_two_rethrows_at_most():
    with pytest.raises(IllegalMove, match="both rethrows"):
        make(bought("235556"), rethrow(5), rethrow(5), rethrow(5))


@pytest.mark.parametrize("dice", [(), (1,), (6, 6), (2.0,), ([2],)])
def test_only_dice_on_the_table_are_rethrown(dice):
    with pytest.raises(IllegalMove, match="dice on the table" if dice else "dice that you want"):
        make(bought("235556"), rethrow(*dice))


def test_several_cards_may_be_claimed_or_none_but_a_die_serves_one():
    state = bought("112355", hand="11 123", middle="55")

    possible = {" ".join(move["cards"]) for move in offered(state, "claim")}

    assert possible == {"", "11", "123", "55", "11 55", "123 55"}
    with pytest.raises(IllegalMove, match="Each die serves only one"):
        make(state, claim("11 123"))


@pytest.mark.parametrize("cards", [["55"], [["11"]], [{}], "11", None])
def test_only_cards_within_reach_are_claimed(cards):
    with pytest.raises(IllegalMove, match="your hand or the middle"):
        make(bought("112355", hand="11"), {"type": "claim", "cards": cards})


def test_after_a_claim_the_cards_are_refilled_and_the_marker_moves_left():
    state = make(bought("112355", hand="11", middle="55", seats=3), claim("11 55"))

    assert (state.laid[0], len(state.hands[0]), len(state.middle)) == (("11", "55"), 5, 8)
    assert (state.start, state.to_move, state.phase) == (1, 2, "bidding")


def test_an_empty_pile_is_made_anew_from_the_discards_and_then_play_goes_on_short():
    state = bought("112355", hand="11", middle="55", pile=(), discards=("22",))

    state = make(state, claim("11 55"))

    assert (state.middle[-1], len(state.hands[0]), state.discards) == ("22", 4, ())


def test_the_fifth_card_ends_the_game_with_a_bonus_and_more_may_come_with_it():
    state = bought("112355", hand="11", middle="55", laid=["22 33 44 666", "1111"])

    hands = PLAY.hands(make(state, claim("11 55")))

    assert hands[0].as_json() == {
        "card_points": [27, 12],
        "chips": [20, 20],
        "highest_card": [7, 12],
        "ended_by": 0,
    }


def test_another_number_of_cards_may_end_the_game():
    state = bought("112355", hand="11", middle="55", options={"cards_to_end": 2})

    assert make(state, claim("11")).phase == "bidding"
    assert make(state, claim("11 55")).phase == "over"


def test_turn_200_is_the_last_and_earns_no_bonus():
    assert make(bought("112355", turns_played=198), claim()).phase == "bidding"
    assert PLAY.hands(make(bought("112355", turns_played=199), claim()))[0].ended_by is None


def test_a_theft_is_the_turns_only_claim():
    state = bought("112355", hand="11", laid=["123", "55 66"], options=STEAL)
    assert offered(state, "steal") == [with_card("steal", "55")]

    state = make(state, with_card("steal", "55"))

    assert (state.laid, state.start) == ((("123", "55"), ("66",)), 1)


def test_stealing_is_a_variant():
    with pytest.raises(IllegalMove, match="without stealing"):
        make(bought("112355", laid=["", "55"]), with_card("steal", "55"))


@pytest.mark.parametrize(
    ("dice", "card", "shown"),
    [("113356", "AABB", True), ("111156", "AABB", False), ("126666", "66AA", False)],
)
def test_different_letters_are_different_faces(dice, card, shown):
    assert shows(tuple(map(int, dice)), card) is shown


def test_a_letter_takes_whichever_face_leaves_room_for_the_other_cards():
    assert ("AA", "BB11") in claims((1, 1, 2, 2, 3, 3), ["AA", "BB11"])
