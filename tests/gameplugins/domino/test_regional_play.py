"""The rules of Spain, Latin America and the Caribbean, online."""

import hashlib
import json
from dataclasses import replace
from itertools import groupby

import numpy as np
import pytest

from gameplugins.contract import IllegalMove
from gameplugins.domino.bots import win_chance
from gameplugins.domino.bots.lines import LinesOfPlay
from gameplugins.domino.bots.lookahead import move_values
from gameplugins.domino.options import DominoOptions
from gameplugins.double_six.bots import tile_masks
from gameplugins.double_six.views import act_event
from gameplugins.playout import play_match, replay
from tests.gameplugins.domino.positions import (
    DOMINICAN,
    JAMAICAN,
    PLAY,
    SPANISH,
    lay,
    move,
    position,
    random_match,
    seating,
    setup,
)

NAMES = ["Ana", "Beto", "Carla", "Dani"]


def told(step):
    return " ".join(PLAY.describe_event(event, NAMES) for event in step.events)


def written(step):
    return PLAY.hands(step.state)[-1].as_json()


def test_the_holder_of_the_double_six_must_open_the_first_hand_with_it():
    for seed in range(5):
        state = setup(4, seed, **SPANISH).state
        [seat] = PLAY.turn(state).seats

        assert PLAY.legal_moves(state, seat) == [move("6-6")]
        with pytest.raises(IllegalMove, match="must open with 6-6"):
            lay(state, "{}-{}".format(*state.deal.held[seat][0]))


@pytest.mark.parametrize(("options", "starter"), [(SPANISH, 3), (DOMINICAN, 0)])
def test_going_out_wins_whatever_the_partner_holds(options, starter):
    state = position("3-6", "0-1", "5-5", "0-2", chain="3-4", starter=2, **options)

    after = lay(state, "3-6", "left").state

    assert (after.totals, after.deal.starter) == ((13, 0), starter)
    assert len(PLAY.legal_moves(after, starter)) == 7


@pytest.mark.parametrize(
    ("hands", "won_by", "totals", "words"),
    [
        (("5-6 0-1", "1-1", "5-5", "0-3"), 0, (3, 0), "goes to Ana & Carla, for 1 point."),
        (("5-6 1-2", "1-1", "0-3", "5-5"), 1, (0, 0), "Beto & Dani, so both sides go back to 0."),
        (("5-6 0-2", "1-1", "5-5", "0-3"), None, (2, 0), "is a tie."),
    ],
)
def test_a_blocked_hand_goes_to_the_side_of_the_lightest_player(hands, won_by, totals, words):
    state = position(*hands, chain="6-4 4-5", totals=(2, 0), **JAMAICAN)

    step = lay(replace(state, sheet="0,9/0/0/ 0,9/0/0/"), "5-6", "right")

    assert (written(step).get("won_by"), step.state.totals) == (won_by, totals)
    assert words in told(step)


@pytest.mark.parametrize(
    ("tile", "chain", "bonus"),
    [("3-4", "3-5 5-4", [25, 0]), ("3-6", "3-5 5-4", None), ("3-3", "3-5 5-4 4-3", None)],
)
def test_a_capicua_is_a_last_tile_that_fits_both_ends_and_is_no_double(tile, chain, bonus):
    step = lay(position(tile, "0-1", "1-1", "0-2", chain=chain, **DOMINICAN), tile, "left")

    assert written(step).get("bonus") == bonus
    assert step.state.totals == (5 + (25 if bonus else 0), 0)
    assert ("Capicúa!" in told(step)) == bool(bonus)


def test_making_all_three_pass_earns_a_bonus_that_is_added_when_the_hand_ends():
    state = position("3-6 2-6", "0-1", "1-1", "0-2", chain="3-4", **DOMINICAN)

    first = lay(state, "3-6", "left")
    last = lay(first.state, "2-6", "left")

    assert told(first).endswith("All the others pass: a bonus of 25 for Ana.")
    assert (PLAY.view(first.state, None)["bonus"], first.state.totals) == ([25, 0], (0, 0))
    assert "for 5 points. Bonus: 25 for Ana & Carla." in told(last)
    assert last.state.totals == (30, 0)


@pytest.mark.parametrize(
    "hands", [("3-6 2-6", "0-1", "1-1", "0-6"), ("3-6 2-2", "0-1", "1-1", "0-2")]
)
def test_there_is_no_bonus_if_another_can_lay_or_the_hand_is_blocked(hands):
    assert "onus" not in told(lay(position(*hands, chain="3-4", **DOMINICAN), "3-6", "left"))


def best_move(state):
    """What `hard` would do if its guess at the tiles were right."""
    moves = PLAY.legal_moves(state, 0)
    deals = np.array([[tile_masks.pack(held)] for held in state.deal.held])
    view, random = PLAY.view(state, 0), np.random.default_rng(0)
    return moves[move_values(view, moves, deals, win_chance.chance_of_match, random).argmax()]


PAIRS = {"scoring": "collect", "partners": True}


@pytest.mark.parametrize(
    ("hands", "change", "usually", "then"),
    [
        (
            ("0-3 3-5", "3-3 5-5", "1-6", "0-2"),
            {"hand_winner": "out"},
            ("0-3", "left"),
            ("3-5", "left"),
        ),
        (
            ("3-5 1-3", "0-6 1-1", "2-5", "5-5"),
            {"blocked_winner": "player"},
            ("1-3", "left"),
            ("3-5", "left"),
        ),
        (
            ("1-4 4-4", "1-1 2-4", "5-6", "2-3"),
            {"capicua_bonus": 25},
            ("4-4", "right"),
            ("1-4", "right"),
        ),
        (
            ("0-4 4-5", "3-3 0-3", "1-2", "0-0"),
            {"pass_bonus": 25},
            ("4-5", "right"),
            ("0-4", "right"),
        ),
    ],
)
def test_hard_chooses_another_move_where_an_option_makes_it_better(hands, change, usually, then):
    assert best_move(position(*hands, chain="3-4", **PAIRS)) == move(*usually)
    assert best_move(position(*hands, chain="3-4", **PAIRS | change)) == move(*then)


@pytest.mark.parametrize(
    "options", [SPANISH, DOMINICAN, DOMINICAN | {"hand_ends": "blocked"}, JAMAICAN | {"target": 2}]
)
def test_hard_scores_a_line_of_play_as_the_rules_do(options):
    """It follows real hands, move by move, in the form in which it looks ahead."""
    rules, checked = DominoOptions(**options), 0
    for seed in range(6):
        steps = random_match(4, seed, **options | {"max_hands": 3})
        for _number, same in groupby(steps[:-1], key=lambda step: step.state.deal.number):
            opened = list(same)[1].state
            ended = next(s.state for s in steps if s.state.sheet > opened.sheet)
            lines = followed(opened, ended.last_deal)
            pips = (lines.held >> tile_masks.PIPS_SHIFT).reshape(2, 2, 1).sum(axis=0)
            wins = win_chance._hand_winners(rules, pips, lines.held, lines.notes)
            totals = win_chance._totals(rules, np.array([opened.totals]).T, pips, wins)

            assert tuple((totals + lines.notes.bonus).flat) == ended.totals
            checked += 1
    assert checked > 12


def followed(opened, finished):
    held = np.array([[tile_masks.pack(tiles)] for tiles in opened.deal.held])
    lines = LinesOfPlay.now(PLAY.view(opened, None), held)
    for act in finished.acts[len(opened.deal.acts) :]:
        lines.follow(act_event(act))
    return lines


class AsRecorded:
    """Each digit is the place of a move among the legal ones."""

    def __init__(self, digits):
        self.places = map(int, digits)

    def choose(self, view, legal_moves, rng):
        return legal_moves[next(self.places)]


@pytest.mark.parametrize(
    ("seats", "options", "moves", "digest"),
    [
        (2, {"target": 40}, "51010111106123", "88eb8c42605851ea"),
        (
            3,
            {"scoring": "collect", "target": 60, "opening": "draw_and_lay", "hand_ends": "blocked"},
            "020110000000004110100000000313101001000100300100102700000010000003511011010100"
            "1023010042001",
            "560fa18aac851348",
        ),
        (
            4,
            PAIRS | {"target": 60, "collect_from": "opponents"},
            "310211200010000010241100000110212021110103110010031302110150221100110000010000"
            "1111100020021",
            "6da6878745f0fbf8",
        ),
    ],
)
def test_without_them_a_match_is_stored_and_shown_as_in_the_first_release(
    seats, options, moves, digest
):
    """The moves and digests were made by 0.1.0. Verifying a stored match compares all of this."""
    table = (PLAY, DominoOptions(**options), seating(seats, options), b"0")
    bots = [AsRecorded(moves)] * seats

    steps = [
        [
            PLAY.dump(step.state),
            step.events,
            PLAY.view(step.state, 0),
            [hand.as_json() for hand in PLAY.hands(step.state)],
        ]
        for step in replay(*table, play_match(*table, bots).moves)
    ]

    assert hashlib.sha256(json.dumps(steps, sort_keys=True).encode()).hexdigest()[:16] == digest
