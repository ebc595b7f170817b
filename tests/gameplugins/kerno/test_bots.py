import pytest

from gameplugins.kerno.cards import claims
from gameplugins.kerno.odds import COLUMN, claim_points
from gameplugins.simulate import simulate
from tests.gameplugins.kerno.positions import (
    GAME,
    LETTER_DECK,
    PLAY,
    RNG,
    bought,
    claim,
    make,
    position,
    with_card,
)

thinkers = pytest.mark.parametrize("bot", ["steady", "hard"])


def choice(bot, state):
    seat = state.to_move
    return PLAY.bots[bot].choose(PLAY.view(state, seat), PLAY.legal_moves(state, seat), RNG)


def test_the_bots_table_of_best_claims_agrees_with_the_rules_for_every_throw():
    points = GAME.options_type(deck=LETTER_DECK).points
    cards = ["11", "11/2", "22", "123", "456", "1122", "AABB", "AAA", "66AA", "ABCDE", "111666"]

    table = claim_points(tuple((card, points[card]) for card in cards)).max(axis=0)

    for dice in (dice for dice in COLUMN if len(dice) == 6):
        best = max((sum(map(points.get, each)) for each in claims(dice, cards)), default=0)
        assert table[COLUMN[dice]] == best


@pytest.mark.parametrize(("bid", "answer"), [(10, "kerno"), (11, "pass")])
def test_steady_bids_up_to_half_of_what_it_expects(bid, answer):
    assert choice("steady", make(position("111666", hand="111666"), bid)) == {"type": answer}


@thinkers
def test_a_bot_rethrows_the_one_die_that_spoils_a_big_card(bot):
    assert choice(bot, bought("111366", hand="111666")) == {"type": "rethrow", "dice": [3]}


@thinkers
def test_a_bot_steals_when_that_is_best(bot):
    state = bought("111666", hand="11", laid=["", "111666"], options={"steal": True})

    assert choice(bot, state) == with_card("steal", "111666")


@thinkers
def test_a_bot_can_take_over_the_seat_of_a_debtor(bot):
    state = position(laid=["", "1111 111"], chips=(20, 0), options={"overbid": "cards"})

    assert choice(bot, make(state, 5, "pass")) == with_card("pay", "111")


def test_hard_ends_the_game_only_to_win_it():
    cards = {"hand": "55", "laid": ["11 22 33 44", "1111 2222"]}

    assert choice("hard", bought("123455", chips=(0, 0), **cards)) == claim("55")
    assert choice("hard", bought("123455", chips=(0, 2), **cards)) == claim()
    assert choice("steady", bought("123455", chips=(0, 2), **cards)) == claim("55")


@pytest.mark.parametrize(("bots", "least"), [(["steady", "random"], 27), (["hard", "steady"], 16)])
@pytest.mark.slow
def test_the_better_bot_wins(bots, least):
    assert simulate(GAME, GAME.options_type(), bots, 30, seed=1).bots[0].wins >= least
