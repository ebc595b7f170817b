import pytest

from gameplugins.contract import IllegalMove
from tests.gameplugins.kerno.positions import PLAY, claim, make, offered, position, with_card

CARDS = {"overbid": "cards"}


def test_the_bidding_in_the_rules():
    state = position("555236", seats=4)
    bidding = [(2, 3), (3, 4), (4, "pass"), (1, "kerno"), (2, 5), (3, "pass"), (1, "kerno")]

    for player, move in [*bidding, (2, 6), (1, "pass")]:
        assert (state.phase, state.to_move) == ("bidding", player - 1)
        state = make(state, move)

    assert (state.phase, state.to_move, state.chips) == ("playing", 1, (26, 14, 20, 20))


def test_the_start_player_pays_the_bank():
    state = make(position(), 4, "kerno", "pass")

    assert (state.to_move, state.chips, state.bank) == (0, (16, 20), 4)


def test_if_nobody_bids_the_start_player_takes_the_throw_for_nothing():
    state = make(position(seats=3), "pass", "pass")

    assert (state.phase, state.to_move, state.chips) == ("playing", 0, (20, 20, 20))


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([0], "at least 1"),
        ([3, 3], "at least 4"),
        ([21], "more than 20"),
        ([True], "whole number"),
        ([1.0], "whole number"),
        ([3, "kerno"], "Only the start player"),
        ([6, "pass", "kerno"], "can't afford"),
        ([claim()], "bid or pass"),
    ],
)
def test_a_wrong_bid_is_refused_with_its_reason(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        make(position(seats=3, chips=(5, 20, 20), laid=["", "111"]), *moves)


def test_with_cards_a_bid_may_reach_chips_plus_laid_cards():
    state = position(laid=["", "111 22"], chips=(20, 3), options=CARDS)

    assert offered(state, "bid")[-1]["amount"] == 3 + 7 + 4


def test_chips_go_first_then_cards_without_change_and_the_start_player_chooses():
    state = make(position(laid=["", "111 22 33"], chips=(20, 3), options=CARDS), 9, "pass")
    assert (state.phase, state.chips, state.debt) == ("paying", (23, 0), 6)

    state = make(state, with_card("pay", "22"), with_card("pay", "111"))
    assert (state.phase, state.to_move) == ("receiving", 0)

    state = make(state, with_card("discard", "22"), with_card("keep", "111"))
    assert (state.laid, state.discards, state.chips) == ((("111",), ("33",)), ("22",), (23, 0))
    assert (state.phase, state.to_move, offered(state, "rethrow")) == ("playing", 1, [])


def test_cards_that_the_start_player_pays_with_are_discarded():
    state = position(laid=["111"], chips=(3, 20), options=CARDS)

    state = make(state, 5, "kerno", "pass", with_card("pay", "111"))

    assert (state.phase, state.discards, state.bank) == ("playing", ("111",), 3)


def test_a_received_card_counts_toward_the_five_but_only_a_claim_ends_the_game():
    state = position(laid=["11 22 33 44", "111"], chips=(20, 0), options=CARDS)
    state = make(state, 1, "pass", with_card("pay", "111"), with_card("keep", "111"), claim())
    assert (len(state.laid[0]), state.phase) == (5, "bidding")

    five = {"hand": "55", "laid": ["11 22 33 44 111"]}
    assert make(position(**five), "pass", claim()).phase == "bidding"
    assert make(position(**five), "pass", claim("55")).ended_by == 0


def test_a_debtor_out_of_time_pays_the_lowest_card_that_is_enough():
    state = make(position(laid=["", "1111 111 22"], chips=(20, 0), options=CARDS), 5, "pass")

    assert PLAY.timeout_move(state, 1) == with_card("pay", "111")


def test_secret_chips_are_hidden_except_that_an_overbidder_shows_none():
    state = position(laid=["", "111"], chips=(20, 3), options=CARDS | {"secret_chips": True})

    def seen(state, seat):
        return [(each["chips"], each["score"]) for each in PLAY.view(state, seat)["players"]]

    assert seen(state, 0) == [(20, 20), (None, None)]
    assert seen(make(state, 3, "pass"), None) == [(None, None), (None, None)]
    assert seen(make(state, 4, "pass"), None) == [(None, None), (0, 7)]
