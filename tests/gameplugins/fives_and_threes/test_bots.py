from itertools import pairwise

import numpy as np
import pytest

from gameplugins.double_six.bots import tile_masks
from gameplugins.fives_and_threes.bots.habits import chance_of_choices
from gameplugins.fives_and_threes.bots.lines import PeggedLines
from gameplugins.fives_and_threes.bots.lookahead import move_values
from gameplugins.fives_and_threes.options import FivesOptions
from gameplugins.playout import bot_move
from gameplugins.simulate import simulate
from tests.gameplugins.domino.positions import move, rng, tiles
from tests.gameplugins.fives_and_threes.positions import GAME, PLAY, lay, position, states_of


def choice(bot, state):
    return bot_move(PLAY, state, state.deal.to_move, PLAY.bots[bot], rng())


def as_dealt(state):
    return np.array([[tile_masks.pack(held)] for held in state.deal.held])


@pytest.mark.parametrize(("total", "tile"), [(0, "6-6"), (58, "3-6")])
def test_greedy_takes_the_most_points_that_count(total, tile):
    assert choice("greedy", position("5-6 3-6 6-6", "1-1", totals=(total, 0))) == move(tile)


def test_hard_gives_up_four_points_to_deny_eight():
    state = position("6-6 0-5", "3-6 1-2")
    moves = [move("6-6"), move("0-5")]

    risky, safe = move_values(
        PLAY.view(state, 0), moves, as_dealt(state), 99, np.random.default_rng(0)
    )

    assert safe > risky


def test_a_player_who_passed_up_points_is_unlikely_to_have_had_them():
    state = lay(position("6-6 0-0", "1-6 0-1"), "6-6").state
    view = PLAY.view(lay(state, "1-6", "left").state, 0)
    guesses = np.array([tile_masks.pack(tiles(each)) for each in ("3-6", "0-1")])

    with_fifteen, without = chance_of_choices(view, 1, guesses)

    assert with_fifteen < 0.1 * without


def test_hard_plays_the_same_whatever_the_hidden_tiles_are():
    for state in states_of(2)[:12]:
        other = PLAY.resample_hidden(state, state.deal.to_move, rng())
        assert choice("hard", state) == choice("hard", other)


@pytest.mark.parametrize(
    ("seats", "options"), [(2, {}), (3, {"last_tile_point": False}), (4, {"partners": True})]
)
def test_hard_looks_ahead_by_the_rules_and_foresees_what_greedy_does(seats, options):
    states = states_of(seats, bot="greedy", **options)
    lines = None
    for before, after in pairwise(states):
        finished = after.last_deal if len(after.sheet) > len(before.sheet) else None
        seat, ends, tile, end = (finished or after.deal).acts[len(before.deal.acts)]
        if end is None:
            opening = [{"tile": list(tile), "end": None}]
            lines = PeggedLines.after(PLAY.view(before, seat), opening, as_dealt(before))
        else:
            at = end == "right"
            slot = sum(tile) - ends[at] + 7 * at
            if len(before.deal.held[seat]) > 1 and lines.ends_differ():
                assert lines.most_points(seat, lines.moves(seat))[0] >> slot & 1
            lines.play(seat, np.array([slot]))

        assert tuple((61 - lines.needed).flat) == after.totals
        assert any(lines.moves(each).any() for each in range(seats)) == (finished is None)


@pytest.mark.slow
def test_hard_beats_greedy():
    result = simulate(GAME, FivesOptions(), ["hard", "greedy"], matches=20, seed=1)

    assert result.bots[0].wins >= 12


def values(state):
    moves = PLAY.legal_moves(state, 0)
    found = PLAY.evaluate(PLAY.view(state, 0), moves)
    return {(*each["tile"], each["end"]): value for each, value in zip(moves, found, strict=True)}


def test_a_move_is_worth_the_points_that_it_gains():
    last_tile = position("3-6", "0-0 1-1", chain="3-4 4-6")

    # 6 and 6 make twelve, and 3 and 3 make six. Going out is a point more.
    assert values(last_tile) == {(3, 6, "left"): 4 + 1, (3, 6, "right"): 2 + 1}


def test_ends_that_are_alike_are_worth_the_same():
    found = values(position("2-5 3-5 1-1", "0-0 0-1 4-6", chain="5-5"))

    assert found[2, 5, "left"] == found[2, 5, "right"] != found[3, 5, "left"]


def test_the_point_that_wins_the_match_is_worth_more_than_a_point():
    found = values(position("0-3 4-4", "1-1 1-2", totals=(60, 60)))

    assert found[0, 3, None] - found[4, 4, None] > 5
