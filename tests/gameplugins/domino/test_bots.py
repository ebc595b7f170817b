import numpy as np
import pytest

from gameplugins.domino.bots.hidden_tiles import likely_deals
from gameplugins.domino.bots.lookahead import move_values
from gameplugins.domino.bots.win_chance import outlook
from gameplugins.domino.options import DominoOptions
from gameplugins.double_six.bots import tile_masks
from gameplugins.double_six.tiles import TILES
from gameplugins.playout import bot_move
from gameplugins.simulate import simulate
from tests.gameplugins.domino.positions import GAME, PLAY, lay, move, position, random_match, rng


def choice(bot, state):
    return bot_move(PLAY, state, state.deal.to_move, PLAY.bots[bot], rng())


def guesses(view, count=50):
    deals = likely_deals(view, 2000, count, np.random.default_rng(0))
    return [
        [[tile for tile in TILES if held & tile_masks.mask([tile])] for held in deal]
        for deal in deals.T.tolist()
    ]


def test_greedy_lays_its_heaviest_tile():
    assert choice("greedy", position("0-3 4-5 6-6", "1-1", chain="3-4")) == move("4-5", "right")


@pytest.mark.parametrize("options", [{}, {"hand_size": 7, "opening": "draw_and_lay"}])
def test_every_guess_fits_all_that_the_seat_has_seen(options):
    for step in random_match(4, max_hands=2, **options)[:-1]:
        view = PLAY.view(step.state, step.state.deal.to_move)
        for guess in guesses(view, count=10):
            everything = [tuple(sorted(tile)) for pile in (*guess, view["chain"]) for tile in pile]
            assert len(everything) == len(set(everything))
            assert [len(held) for held in guess] == view["counts"]
            assert guess[view["seat"]] == list(map(tuple, view["tiles"]))
            for held, lacks, shown in zip(guess, view["lacks"], view["shown"], strict=True):
                assert not any(set(tile) & set(lacks) for tile in held)
                assert all(tuple(tile) in held for tile in shown)


def test_a_light_tile_from_a_greedy_player_says_that_they_have_no_heavier_one():
    state = lay(position("0-0 0-6 1-1", "0-1 2-2 3-3 2-3"), "0-0").state
    view = PLAY.view(lay(state, "0-1", "left").state, 0)

    def share_with_a_blank(heaviest):
        habits = [{"choices": 100, "heaviest": heaviest}] * 2
        deals = guesses(view | {"habits": habits}, count=300)
        return np.mean([any(0 in tile for tile in deal[1]) for deal in deals])

    assert share_with_a_blank(heaviest=100) < 0.03
    assert share_with_a_blank(heaviest=38) > 0.15


@pytest.mark.parametrize(("totals", "end"), [((0, 0), "left"), ((90, 97), "right")])
def test_the_score_decides_between_winning_the_hand_and_ending_the_match(totals, end):
    # On the right, 3-4 blocks the hand at 8 pips to 4. On the left, it ends at 0 to 0.
    state = position("3-4 4-4", "0-4 0-0", chain="3-5 5-4", totals=totals)
    view, moves = PLAY.view(state, 0), [move("3-4", "left"), move("3-4", "right")]
    deals = np.array([[tile_masks.pack(held)] for held in state.deal.held])

    values = move_values(view, moves, deals, 1000, np.random.default_rng(0))

    assert moves[values.argmax()]["end"] == end


def test_hard_plays_the_same_whatever_the_hidden_tiles_are():
    for step in random_match(2, max_hands=2)[:-1]:
        other = PLAY.resample_hidden(step.state, step.state.deal.to_move, rng())
        assert choice("hard", step.state) == choice("hard", other)


@pytest.mark.parametrize("partners", [False, True])
@pytest.mark.parametrize("scoring", ["penalty", "collect"])
def test_hard_judges_a_finished_match_as_the_rules_do(scoring, partners):
    for seed in range(20):
        *_, before, after = random_match(4, seed, scoring=scoring, partners=partners, target=30)
        held = np.array([[tile_masks.pack(tiles)] for tiles in after.state.deal.held])
        winners = PLAY.view(after.state, None)["winners"]
        for side in range(after.state.seating.sides):
            chance = outlook(PLAY.view(before.state, side), held)[0] - 1
            if winners == [side] or side not in winners:
                assert chance == pytest.approx(1 if side in winners else 0, abs=0.05)


@pytest.mark.slow
def test_hard_beats_greedy():
    result = simulate(GAME, DominoOptions(), ["hard", "greedy"], matches=10, seed=1)

    assert result.bots[0].wins >= 8
