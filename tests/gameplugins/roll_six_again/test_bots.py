from itertools import permutations

import pytest

from gameplugins.roll_six_again.match_bots import next_two
from gameplugins.roll_six_again.odds import match_chance
from gameplugins.roll_six_again.push_bots import KnownPosition
from gameplugins.simulate import simulate
from tests.gameplugins.roll_six_again.positions import ONE, RNG, TWO, digits, make, position


def choice(game, bot, state):
    play, seat = game.play, state.seat
    return play.bots[bot].choose(play.view(state, seat), play.legal_moves(state, seat), RNG)


@pytest.mark.parametrize(
    ("cards", "percent"),
    {
        "12345": 19.88,
        "11234": 10.82,
        "22335": 5.86,
        "44412": 4.32,
        "55511": 2.33,
        "33331": 1.43,
        "22222": 0.41,
    }.items(),
)
def test_the_chance_that_one_throw_matches_five_cards(cards, percent):
    assert round(100 * float(match_chance(digits(cards))), 2) == percent


@pytest.mark.parametrize("free", [1, 2, 4])
def test_the_odds_of_each_plan_agree_with_trying_every_order_of_the_pile(free):
    faces = frozenset({1, 2, 5})
    piles = [(*top, 5, 2, 3) for top in permutations((1, 2, 2, 4, 5))]

    plans = list(KnownPosition((1, 2, 0, 1, 1), (5, 2, 3), lead=0, stake=0).plans(free, faces))

    assert [cards for _, _, cards in plans] == list(range(free, 8))
    for chance, points, cards in plans:
        won = [sum(pile[:cards]) for pile in piles if set(pile[free:cards]) <= faces]
        assert (chance, points) == pytest.approx((len(won) / len(piles), sum(won) / len(won)))


def test_the_odds_of_a_swap_follow_the_counted_cards():
    assert dict(next_two([2, 0, 0, 0, 1], [])) == pytest.approx({(1, 1): 1 / 3, (1, 5): 2 / 3})
    assert dict(next_two([0, 0, 1, 0, 0], [4, 5])) == {(3, 4): 1}


@pytest.mark.parametrize(("stake", "move"), [("553", "draw"), ("555", "bank")])
def test_steady_dares_while_the_gain_outweighs_the_risk(stake, move):
    # With 2 to 5 showing, it gains 14/5 on average and loses its stake one time in five.
    state = position(ONE, phase="daring", dice=digits("62345"), turned=digits(stake))

    assert choice(ONE, "steady", state) == {"type": move}


def test_steady_keeps_a_poor_throw_only_when_few_are_left():
    early = position(ONE, phase="throwing", dice=digits("63455"), throws=1)
    late = position(ONE, phase="throwing", dice=digits("63455"), throws=14)

    assert [choice(ONE, "steady", state)["type"] for state in (early, late)] == ["throw", "stop"]


@pytest.mark.parametrize(("pile", "move"), [("21111 111", "draw"), ("12222 222", "bank")])
def test_hard_remembers_the_cards_that_went_under(pile, move):
    state = position(ONE, pile, unseen=0, phase="daring", dice=digits("62222"), turned=(1, 2))

    assert choice(ONE, "hard", state) == {"type": move}


def test_hard_dares_when_banking_would_end_the_game_in_defeat():
    losing = {"phase": "daring", "dice": digits("63333"), "turned": (5, 3)}

    assert (
        choice(ONE, "hard", position(ONE, "3124", banked=((), (5, 4)), **losing))["type"] == "draw"
    )
    assert (
        choice(ONE, "hard", position(ONE, "3124", banked=((), (5, 2)), **losing))["type"] == "bank"
    )


def test_hard_swaps_five_of_a_kind_and_steady_never_swaps():
    state = position(TWO, "23" + "12345" * 8, face_up=(digits("11111"), digits("12345")))

    assert choice(TWO, "steady", state) == {"type": "throw"}
    assert choice(TWO, "hard", state) == {"type": "swap"}
    assert choice(TWO, "hard", make(TWO, state, "swap"))["cards"] == [1, 1]
    assert choice(TWO, "hard", make(TWO, state, "22222", "stop")) == {"type": "throw"}


@pytest.mark.parametrize(
    ("game", "bots"),
    [(ONE, ["hard", "steady"]), (ONE, ["steady", "random"]), (TWO, ["steady", "random"])],
)
@pytest.mark.slow
def test_the_better_bot_wins(game, bots):
    assert simulate(game, game.options_type(), bots, 20, seed=1).bots[0].wins >= 15
