"""The rules agree with OpenSpiel's block dominoes, which was written apart from them."""

import importlib
import os
import random

import pytest

from tests.gameplugins.domino.positions import PLAY, rng, setup

load = importlib.import_module if os.environ.get("CI") else pytest.importorskip
pyspiel = load("pyspiel")
block_dominoes = load("open_spiel.python.games.block_dominoes")


def their_deal(held):
    theirs = pyspiel.load_game("python_block_dominoes").new_initial_state()
    for tile in (*held[0], *held[1]):
        theirs.apply_action(block_dominoes._DECK.index(tile))
    return theirs


def their_moves(theirs):
    """By the tile and the number that it is laid against."""
    actions = {index: block_dominoes._ACTIONS[index] for index in theirs.legal_actions()}
    return {(action.tile, action.edge): index for index, action in actions.items()}


def in_their_terms(move, ends):
    return tuple(move["tile"]), ends and ends[move["end"] == "right"]


@pytest.mark.parametrize("hands", [100, pytest.param(2000, marks=pytest.mark.slow)])
def test_legal_moves_turns_and_pips_agree_in_seeded_hands(hands):
    blocked = 0
    for seed in range(hands):
        ours, chooser = setup(seed=seed, max_hands=1).state, random.Random(seed)
        seats = (ours.deal.starter, 1 - ours.deal.starter)  # their player 0 always starts
        theirs = their_deal([ours.deal.held[seat] for seat in seats])
        while not theirs.is_terminal():
            seat = seats[theirs.current_player()]
            moves, actions = PLAY.legal_moves(ours, seat), their_moves(theirs)
            assert {in_their_terms(move, ours.deal.ends) for move in moves} == actions.keys(), seed
            move = chooser.choice(moves)
            theirs.apply_action(actions[in_their_terms(move, ours.deal.ends)])
            ours = PLAY.apply(ours, seat, move, rng(seed)).state
        [hand] = PLAY.hands(ours)
        assert [hand.pips[seat] for seat in seats] == [sum(map(sum, h)) for h in theirs.hands], seed
        blocked += hand.went_out is None
    assert 0 < blocked < hands
