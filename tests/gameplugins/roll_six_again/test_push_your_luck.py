from tests.gameplugins.roll_six_again.positions import ONE, digits, make, position


def test_a_final_throw_without_a_six_ends_the_turn():
    state = make(ONE, position(ONE, "12345"), "66666", "12345", "stop")

    assert (state.seat, state.pile, state.scores) == (1, digits("12345"), (0, 0))


def test_five_sixes_bank_five_cards_without_a_test():
    state = make(ONE, position(ONE, "55544 11111"), "66666", "stop")

    assert (state.seat, state.scores, state.pile) == (1, (23, 0), digits("11111"))


def test_each_six_turns_up_a_card_and_one_more_must_follow():
    state = make(ONE, position(ONE, "552 11111"), "66123", "stop")

    assert state.turned == (5, 5, 2)
    assert ONE.play.legal_moves(state, 0) == [{"type": "draw"}, {"type": "bank"}]


def test_a_miss_puts_the_cards_under_the_pile_in_order_since_sixes_are_not_wild():
    state = make(ONE, position(ONE, "5434 111"), "66663", "stop")

    assert (state.seat, state.scores, state.pile) == (1, (0, 0), digits("11 54341"))
    assert ONE.play.view(state, None)["memory"] == {
        "unseen": [2, 0, 0, 0, 0],
        "under": [5, 4, 3, 4, 1],
    }


def test_one_die_matches_any_number_of_cards():
    state = make(ONE, position(ONE, "5222 11111"), "62333", "stop", "draw", "draw", "bank")

    assert state.banked == ((5, 2, 2, 2), ())


def test_daring_too_much_loses_all_of_the_turns_cards():
    state = make(ONE, position(ONE, "524 11111"), "62333", "stop", "draw")

    assert (state.scores, state.pile) == ((0, 0), digits("11111 524"))


def test_with_the_pile_empty_you_bank():
    state = make(ONE, position(ONE, "55521"), "66612", "stop", "draw")

    assert (state.scores, state.phase) == ((18, 0), "over")


def test_the_game_ends_below_five_cards_and_not_at_five():
    assert make(ONE, position(ONE, "51 11111"), "61111", "stop", "bank").phase == "ready"
    assert make(ONE, position(ONE, "51 1111"), "61111", "stop", "bank").phase == "over"


def test_reshuffle_leaves_nothing_to_remember():
    before = position(ONE, "12345" * 4, options={"reshuffle": True})

    state = make(ONE, before, "65555", "stop")

    assert state.pile != before.pile[2:] + before.pile[:2]
    assert ONE.play.view(state, 0)["memory"] == {"unseen": [4] * 5, "under": []}


def test_running_out_of_time_banks_instead_of_daring():
    state = make(ONE, position(ONE, "51 11111"), "61111", "stop")

    assert ONE.play.timeout_move(state, 0) == {"type": "bank"}
