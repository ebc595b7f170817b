import itertools
from pathlib import Path
from typing import Literal

import pytest
from pydantic import Field, field_serializer, model_validator

from gameplugins.contract import Board, Doubt, Exact, Hand, InvalidInput, Options, RuleBook
from gameplugins.testing import ConformanceError, check_game
from gameplugins.testing.variants import option_variants
from tests.gameplugins.testing.broken import ShortMatch, game_with, play_with

ticks = itertools.count()


def score_only(**members):
    return game_with(play=None, **members)


def scoring(score):
    return score_only(score_hand=lambda _, options, hand: score(hand.points))


def refuse(*_, **__):
    raise InvalidInput("No.")


class NoDefault(Options):
    target: int


class Forgetful(ShortMatch):
    note: str = "kept"

    @field_serializer("note")
    def _lose(self, note):
        return ""


class Rounded(Hand):
    points: tuple[int, ...]

    @field_serializer("points")
    def _round(self, points):
        return [each + each % 2 for each in points]


FAULTS = {
    "instance of a subclass of Game": type(score_only()),
    "needs a value for `rules`": score_only(rules=""),
    "The key goes in URLs": score_only(key="My Game"),
    "The version must be": score_only(version="1.0"),
    "`players` must be a range": score_only(players=[2, 3]),
    "must subclass Options": score_only(options_type=dict),
    "must subclass Hand": score_only(hand_type=dict),
    "The option `target` needs a default": score_only(options_type=NoDefault),
    "The options don't survive JSON": score_only(options_type=Forgetful),
    "No number of sides": score_only(sides=lambda *_: range(0)),
    "2 to 8 sides, not 9": score_only(players=range(2, 10)),
    "4 sides seat 8 people": score_only(seats_per_side=lambda *_: 2),
    "`minutes` must be": score_only(minutes=lambda *_: 0),
    "must be a Direction": score_only(direction=lambda *_: "lowest"),
    "must be a Length": score_only(length=lambda *_: 3),
    "`summary` must be text": score_only(summary=lambda *_: None),
    "`rules_in_words` must map": score_only(rules_in_words=lambda *_, online: ["To 20."]),
    "must hold RuleBook objects": score_only(rule_books=[{"key": "long"}]),
    "Two rule books have the key": score_only(rule_books=[RuleBook("long", "Long")] * 2),
    "`long` needs a name": score_only(rule_books=[RuleBook("long", "")]),
    "`long` are refused": score_only(rule_books=[RuleBook("long", "Long", {"target": 0})]),
    "has a `format`": score_only(rule_books=[RuleBook("long", "Long", stages=[{"rounds": 3}])]),
    "needs a `state_type`": play_with(state_type=None),
    "needs at least one bot": play_with(bots={}),
    "board.html is missing": play_with(board=Board(Path("board.html"), Path("board.css"))),
    "raised ZeroDivisionError.*not InvalidInput": scoring(lambda ps: [60 // p for p in ps]),
    "one score for each side": scoring(lambda points: points[:2]),
    "never floats": scoring(lambda points: [each / 2 for each in points]),
    "scores differently": scoring(lambda points: [next(ticks) for _ in points]),
    "a side that isn't there": score_only(doubts=lambda *_: [Doubt(2, "Really?")]),
    "not over after 5000 hands": scoring(lambda points: [0 for _ in points]),
    "A hand doesn't survive JSON": score_only(
        hand_type=Rounded, score_hand=lambda *_: (7, 0), players=range(2, 3)
    ),
    "`check_totals` refuses a real result": score_only(check_totals=refuse),
}


@pytest.mark.parametrize("complaint", FAULTS)
def test_broken_scoring_is_caught(complaint):
    with pytest.raises(ConformanceError, match=complaint):
        check_game(FAULTS[complaint])


def test_a_sound_score_only_game_passes():
    check_game(score_only())


def test_hands_that_cannot_be_guessed_are_given_by_the_caller():
    def score_hand(_, options, hand):
        return hand.points if hand.points == (11, 12) else refuse()

    picky = score_only(score_hand=score_hand, players=range(2, 3))

    with pytest.raises(ConformanceError, match="Pass some as `hands`"):
        check_game(picky)
    check_game(picky, hands=[{"points": [11, 12]}])


class Many(Options):
    opening: Literal["die", "draw", "lay"] = "die"
    partners: bool = False
    swap: bool = False
    limit: int | None = Field(default=None, ge=5)
    stake: Exact = Field(default=9, gt=0, le=2000)

    @model_validator(mode="after")
    def _swap_needs_partners(self):
        return refuse() if self.swap and not self.partners else self


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"opening": "draw"},
        {"opening": "lay"},
        {"partners": True},
        {"partners": True, "swap": True},
        {"limit": 5},
        {"limit": 7},
        {"stake": 1},
    ],
)
def test_each_choice_flag_and_small_number_is_a_variant_once(changes):
    assert option_variants(Many, []).count(Many.parse(changes)) == 1


def test_the_callers_options_are_tried_too():
    game = score_only(
        options_type=Many, target=lambda *_: 5, minutes=lambda _, options, sides: 99 - options.stake
    )

    check_game(game)
    with pytest.raises(ConformanceError, match=r"(?s)`minutes`.*'stake': 99"):
        check_game(game, options=[{"stake": 99}])
