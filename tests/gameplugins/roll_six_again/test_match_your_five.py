import pytest

from gameplugins.contract import IllegalMove
from tests.gameplugins.roll_six_again.positions import RNG, TWO, digits, make, position

CARDS = (digits("11235"), digits("44444"))


def test_everyone_gets_five_cards_face_up():
    view = TWO.play.view(position(TWO, seats=6), None)

    assert [len(cards) for cards in view["face_up"]] == [5] * 6
    assert view["pile_size"] == 25


@pytest.mark.parametrize("dice", ["53211", "16235", "66666"])
def test_a_match_banks_by_itself_and_turns_up_five_new_cards(dice):
    state = make(TWO, position(TWO, "54321 22222", face_up=CARDS), dice)

    assert (state.seat, state.scores, state.face_up[0]) == (1, (12, 0), digits("12345"))


def test_a_die_serves_one_card():
    assert make(TWO, position(TWO, face_up=CARDS), "12235").phase == "throwing"


def test_whoever_has_thrown_can_no_longer_swap():
    with pytest.raises(IllegalMove, match="Throw the dice; Stop throwing"):
        make(TWO, position(TWO, face_up=CARDS), "44444", "swap")


def test_a_swap_puts_any_two_of_the_seven_under_the_pile():
    put_back = {"type": "put_back", "cards": [1, 2]}

    state = make(TWO, position(TWO, "42 55555", face_up=CARDS), "swap", put_back)

    assert (state.seat, state.face_up[0], state.pile) == (1, digits("12345"), digits("55555 12"))


@pytest.mark.parametrize("cards", [[3, 3], [1], [1, 1, 2], [True, 2], [1.0, 2], "12", None])
def test_only_two_of_your_own_cards_go_back(cards):
    state = make(TWO, position(TWO, "42 55555", face_up=CARDS), "swap")

    with pytest.raises(IllegalMove, match="two of your seven"):
        TWO.play.apply(state, 0, {"type": "put_back", "cards": cards}, RNG)


@pytest.mark.parametrize("pile", ["55555", "55555 1234"])
def test_the_game_ends_when_the_pile_cannot_supply_five_and_open_cards_do_not_count(pile):
    state = make(TWO, position(TWO, pile, face_up=CARDS), "66666")

    assert TWO.play.hands(state)[0].points == (12, 0)


def test_finish_round_gives_later_seats_their_turn():
    before = position(TWO, "55555", face_up=CARDS, options={"finish_round": True})

    last_turn = make(TWO, before, "66666")

    assert TWO.play.legal_moves(last_turn, 1) == [{"type": "throw"}]
    assert TWO.play.hands(make(TWO, last_turn, "44664"))[0].points == (12, 20)


def test_finish_round_keeps_turns_equal_at_the_turn_limit():
    state = position(TWO, seats=3, options={"finish_round": True}, turns_played=197)

    assert make(TWO, state, "11111", "stop").phase == "over"
