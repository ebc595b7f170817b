from itertools import pairwise

import pytest

from gameplugins.contract import IllegalMove
from gameplugins.domino.dealing import draw_rank
from gameplugins.double_six.tiles import TILES
from gameplugins.testing import check_game
from tests.gameplugins.domino.positions import (
    DOMINICAN,
    GAME,
    JAMAICAN,
    PLAY,
    SPANISH,
    lay,
    position,
    random_match,
    rng,
    setup,
    tiles,
)


def after_last_tile(*hands, **more):
    """Seat 0 lays 5-6, which leaves a 6 at each end."""
    return lay(position(*hands, chain="6-4 4-5", **more), "5-6", "right").state


@pytest.mark.slow
def test_it_keeps_to_the_contract():
    usual = [{"hand_size": 14}, {"partners": True, "hand_size": 7}]

    check_game(GAME, options=[*usual, SPANISH, DOMINICAN, JAMAICAN | {"target": 3}])


@pytest.mark.parametrize(("seats", "each"), [(2, 7), (3, 5), (4, 5)])
def test_two_players_take_seven_tiles_and_more_take_five(seats, each):
    assert PLAY.view(setup(seats).state, None)["counts"] == [each] * seats


def test_the_highest_die_starts_and_those_who_tie_throw_again():
    openings = [setup(4, seed).events for seed in range(30)]

    for *throws, deal in openings:
        still_in = [0, 1, 2, 3]
        for throw in throws:
            assert throw["seats"] == still_in
            thrown = zip(still_in, throw["dice"], strict=True)
            still_in = [seat for seat, die in thrown if die == max(throw["dice"])]
        assert still_in == [deal["starter"]]
    assert any(len(events) > 2 for events in openings)


def test_a_drawn_double_beats_more_pips_and_then_the_higher_half_decides():
    best_first = tiles("1-1 0-0 5-6 1-6 2-5 3-4 0-6")

    assert all(draw_rank(better) > draw_rank(worse) for better, worse in pairwise(best_first))


def test_the_best_draw_starts_and_the_tiles_go_back():
    kept = []
    for seed in range(20):
        step = setup(3, seed, opening="draw")
        drawn = [tuple(tile) for tile in step.events[0]["tiles"]]
        starter = step.state.deal.starter
        assert drawn[starter] == max(drawn, key=draw_rank)
        assert len(PLAY.legal_moves(step.state, starter)) == 5
        kept.append(drawn[starter] in step.state.deal.held[starter])
    assert not all(kept)


def test_with_draw_and_lay_all_keep_their_tile_and_the_starter_opens_with_it():
    step = setup(3, opening="draw_and_lay")
    drawn, deal = step.events[0]["tiles"], step.state.deal
    other = next(tile for tile in deal.held[deal.starter] if list(tile) not in drawn)

    assert PLAY.view(step.state, None)["shown"] == [[tile] for tile in drawn]
    assert [move["tile"] for move in PLAY.legal_moves(step.state, deal.starter)] == [
        drawn[deal.starter]
    ]
    with pytest.raises(IllegalMove, match="the tile that you drew"):
        lay(step.state, "{}-{}".format(*other))


def test_the_fewest_pips_start_the_next_hand():
    assert after_last_tile("5-6 4-4", "3-3", "0-1").deal.starter == 2


def test_going_out_beats_holding_the_double_blank():
    assert after_last_tile("5-6", "0-0").deal.starter == 0


@pytest.mark.parametrize(("last_starter", "starter"), [(0, 2), (1, 2), (2, 0)])
def test_after_a_tie_the_first_tied_seat_after_the_last_starter_starts(last_starter, starter):
    assert after_last_tile("5-6 1-1", "3-3", "0-2", starter=last_starter).deal.starter == starter


def test_partners_add_their_pips_and_the_lighter_of_the_winning_pair_starts():
    state = after_last_tile("5-6", "1-2", "5-5", "0-1", partners=True, scoring="collect")

    assert (state.totals, state.deal.starter) == ((0, 14), 3)


@pytest.mark.parametrize(("needs_winner", "goes_on"), [(False, False), (True, True)])
def test_a_level_match_goes_on_only_where_one_winner_is_needed(needs_winner, goes_on):
    state = after_last_tile("5-6 1-1", "0-2", totals=(99, 99), needs_winner=needs_winner)

    assert (PLAY.turn(state) is not None) == goes_on


def test_tables_with_one_secret_get_the_same_deals_however_they_play():
    def third_deal(pick):
        state = setup().state
        while state.deal.number < 3:
            seat = state.deal.to_move
            state = PLAY.apply(state, seat, PLAY.legal_moves(state, seat)[pick], rng()).state
        return state

    one, other = third_deal(0), third_deal(-1)

    assert one.sheet != other.sheet
    assert one.deal.held == other.deal.held


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize(
    "options", [{}, {"opening": "draw_and_lay", "hand_ends": "blocked", "hand_size": 7}]
)
def test_all_28_tiles_are_always_somewhere_and_the_chain_always_joins(seats, options):
    for step in random_match(seats, **options):
        for state in (step.state, PLAY.resample_hidden(step.state, 0, rng())):
            deal = state.deal
            everything = [tile for pile in (*deal.held, deal.stock, deal.chain) for tile in pile]
            assert sorted(tuple(sorted(tile)) for tile in everything) == list(TILES)
            assert all(one[1] == other[0] for one, other in pairwise(deal.chain))
