import numpy as np
import pytest

from gameplugins.domino.bots import HardBot, SteadyBot
from gameplugins.domino.bots.features import features
from gameplugins.domino.bots.hidden_tiles import likely_deals
from gameplugins.domino.bots.instinct import Choices
from gameplugins.domino.bots.lines import LinesOfPlay
from gameplugins.domino.bots.lookahead import move_values
from gameplugins.domino.bots.styles import style_of
from gameplugins.domino.bots.win_chance import chance_of_match, lead_gained
from gameplugins.domino.options import DominoOptions
from gameplugins.double_six.bots import tile_masks
from gameplugins.double_six.tiles import TILES
from gameplugins.playout import bot_move
from gameplugins.simulate import simulate
from tests.gameplugins.domino.positions import (
    DOMINICAN,
    GAME,
    JAMAICAN,
    PLAY,
    SPANISH,
    lay,
    move,
    position,
    random_match,
    rng,
)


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

    values = move_values(view, moves, deals, chance_of_match, np.random.default_rng(0))

    assert moves[values.argmax()]["end"] == end


def test_a_good_player_who_opens_with_a_low_double_is_unlikely_to_hold_a_high_one():
    hands = "2-2 0-1 0-3 0-4 0-5 0-6 3-3", "1-1 1-2 1-3 1-4 3-4 4-4 5-6"
    view = PLAY.view(lay(position(*hands), "2-2").state, 1)
    not_greedy = [{"choices": 100, "heaviest": 45}] * 2

    deals = guesses(view | {"habits": not_greedy}, count=300)

    # They hold six of the twenty hidden tiles, so chance would give 0.3.
    assert np.mean([(6, 6) in deal[0] for deal in deals]) < 0.2


@pytest.mark.parametrize("bot", ["steady", "hard"])
@pytest.mark.parametrize(("seats", "options"), [(2, {}), (3, {}), (4, SPANISH)])
def test_a_bot_plays_the_same_whatever_the_hidden_tiles_are(bot, seats, options):
    for step in random_match(seats, max_hands=1, **options)[:-1]:
        other = PLAY.resample_hidden(step.state, step.state.deal.to_move, rng())
        assert choice(bot, step.state) == choice(bot, other)


@pytest.mark.parametrize(("seats", "options"), [(2, {}), (4, SPANISH)])
def test_within_a_guess_a_player_chooses_without_the_tiles_of_the_others(seats, options):
    states = (step.state for step in random_match(seats, max_hands=1, **options)[2:])
    state = next(each for each in states if len(PLAY.legal_moves(each, each.deal.to_move)) > 2)
    seat, view = state.deal.to_move, PLAY.view(state, state.deal.to_move)
    lines = LinesOfPlay.now(view, likely_deals(view, 200, 20, np.random.default_rng(0)))

    choices = Choices.among(lines, lines.moves(seat))
    chances = style_of(view, seat).chances(lines, seat, choices).reshape(20, -1)

    assert len(set(lines.held[seat - 1])) > 10
    assert chances == pytest.approx(np.tile(chances[0], (20, 1)), abs=1e-3)
    assert chances[0].min() < chances[0].max()


def test_hard_leaves_open_the_number_that_its_partner_needs_to_go_out():
    state = position("3-5 3-6 0-0", "0-1 1-1", "2-5", "0-2 2-2", chain="3-4", **SPANISH)
    view, moves = PLAY.view(state, 0), [move("3-6", "left"), move("3-5", "left")]
    deals = np.array([[tile_masks.pack(held)] for held in state.deal.held])

    leads = move_values(view, moves, deals, lead_gained, np.random.default_rng(0))

    assert leads[1] == 9 + 3 + 6  # all that the others still hold
    assert leads[0] < 0


@pytest.mark.parametrize(("totals", "lead"), [((0, 0), -4 - 6), ((90, 97), -4 + 14.8)])
def test_a_review_counts_the_next_start_and_winning_the_match_as_points(totals, lead):
    state = position("4-4", "0-4 0-0", totals=totals)
    held = np.array([[tile_masks.pack(tiles)] for tiles in state.deal.held])

    assert lead_gained(PLAY.view(state, 0), held) == pytest.approx([lead])


UNUSUAL_TABLES = [
    (2, {"hand_size": 14, "opening": "double_six", "hand_ends": "blocked"}),
    (2, {"hand_size": 1, "scoring": "hands", "opening": "draw_and_lay"}),
    (3, {"hand_size": 9, "scoring": "collect", "pass_bonus": 200, "opening": "draw_and_lay"}),
    (4, {"hand_size": 2, "scoring": "hands", "hand_ends": "blocked", "hand_winner": "out"}),
    (4, DOMINICAN | {"hand_ends": "blocked"}),
    (4, JAMAICAN),
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("seats", "options"), UNUSUAL_TABLES)
def test_the_bots_and_the_review_cope_with_options_that_the_instinct_never_met(seats, options):
    for step in random_match(seats, max_hands=2, **options)[:-1:3]:
        seat = step.state.deal.to_move
        view, moves = PLAY.view(step.state, seat), PLAY.legal_moves(step.state, seat)
        view["habits"] = [{"choices": 20_000, "heaviest": 20_000 * (n % 2)} for n in range(seats)]
        deals = likely_deals(view, 200, 5, np.random.default_rng(0))

        assert SteadyBot().choose(view, moves, rng()) in moves
        assert HardBot(tries=200, deals=5).choose(view, moves, rng()) in moves
        leads = move_values(view, moves, deals, lead_gained, np.random.default_rng(0))
        assert np.isfinite(leads).all()


def test_the_heaviest_possible_hand_fits_in_the_features():
    by_weight = [f"{low}-{high}" for low, high in sorted(TILES, key=sum)]
    state = position(" ".join(by_weight[14:]), " ".join(by_weight[:14]), hand_size=14)
    held = np.array([[tile_masks.pack(tiles)] for tiles in state.deal.held])
    lines = LinesOfPlay.now(PLAY.view(state, 0), held)

    described = features(lines, 0, Choices.of_openings(lines, 0).moves)

    assert described.max() == 118 - 6  # its pips, less its lightest tile


def test_a_tile_is_worth_the_same_at_either_of_two_like_ends():
    view = PLAY.view(lay(position("3-3 0-0 2-6", "3-4 1-3 4-4"), "3-3").state, 1)
    moves = [move(tile, end) for tile in ("3-4", "1-3") for end in ("left", "right")]

    values = PLAY.evaluate(view, moves)

    assert values[0] == values[1] != values[2] == values[3]


@pytest.mark.parametrize("partners", [False, True])
@pytest.mark.parametrize("scoring", ["penalty", "collect"])
def test_hard_judges_a_finished_match_as_the_rules_do(scoring, partners):
    for seed in range(20):
        *_, before, after = random_match(4, seed, scoring=scoring, partners=partners, target=30)
        held = np.array([[tile_masks.pack(tiles)] for tiles in after.state.deal.held])
        winners = PLAY.view(after.state, None)["winners"]
        for side in range(after.state.seating.sides):
            chance = chance_of_match(PLAY.view(before.state, side), held)[0]
            if winners == [side] or side not in winners:
                assert chance == pytest.approx(1 if side in winners else 0, abs=0.05)


@pytest.mark.slow
def test_hard_beats_greedy():
    result = simulate(GAME, DominoOptions(), ["hard", "greedy"], matches=10, seed=1)

    assert result.bots[0].wins >= 8


@pytest.mark.parametrize(("options", "rivals"), [({}, 1), ({}, 2), (SPANISH, 1)])
def test_each_trained_network_beats_greedy(options, rivals, monkeypatch):
    monkeypatch.setitem(PLAY.bots, "instinct", SteadyBot(sharpness=10))
    one_hand = DominoOptions(**options, max_hands=1)

    result = simulate(GAME, one_hand, ["instinct", *["greedy"] * rivals], matches=400, seed=1)

    assert result.bots[0].win_rate > 1 / (1 + rivals) + 0.04
