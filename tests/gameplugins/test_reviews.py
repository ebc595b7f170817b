import pytest

from gameplugins.contract import Rng, Seating
from gameplugins.playout import play_match, replay
from gameplugins.registry import registry
from gameplugins.reviews import Choice, accuracy, choices_in, judge, mistakes
from tests.gameplugins.testing.broken import SOUND, ShortMatch, play_with

TWO = Seating(2, 2)


def lowest_is_best(_, view, moves):
    return [-move["card"] for move in moves]


def played(play, options, seating=TWO):
    """All that a review takes."""
    table = (play, options, seating, b"secret")
    return *table, play_match(*table, [play.bots["random"]] * seating.seats).moves


def choices(*figures, seat=0, value=0, scale=1):
    """Each from a cost and a stake."""
    return [
        Choice(seq, seat, {}, {}, value * scale, cost * scale, stake * scale)
        for seq, (cost, stake) in enumerate(figures)
    ]


def test_each_choice_has_the_best_move_and_what_the_move_made_cost():
    match = played(play_with(evaluate=lowest_is_best).play, ShortMatch())
    expected = []
    for seq, ((seat, move), step) in enumerate(zip(match[-1], replay(*match), strict=False)):
        cards = [each["card"] for each in SOUND.legal_moves(step.state, seat)]
        if len(cards) > 1:
            expected.append((seq, seat, min(cards), move["card"] - min(cards)))

    found = [(each.seq, each.seat, each.best["card"], each.cost) for each in choices_in(*match)]

    assert found == expected
    assert 0 < len(found) < len(match[-1])


def test_a_move_that_is_as_good_as_any_is_the_best_move():
    play = play_with(evaluate=lambda _, view, moves: [3] * len(moves)).play

    found = list(choices_in(*played(play, ShortMatch())))

    assert {(each.best == each.move, each.cost) for each in found} == {(True, 0)}
    assert (accuracy(found, 0), mistakes(found)) == (None, [])


def test_a_move_that_was_made_for_a_player_is_no_choice():
    match = played(play_with(evaluate=lowest_is_best).play, ShortMatch())
    first, *others = choices_in(*match)

    assert list(choices_in(*match, not_chosen={first.seq})) == others


@pytest.mark.parametrize("scale", [0.01, 1, 1000])
def test_accuracy_and_mistakes_are_the_same_at_any_scale(scale):
    made = choices((0, 8), (3, 4), (0.2, 0.2), (6.8, 7.8), scale=scale)

    assert accuracy(made, 0) == pytest.approx(50)
    assert [each.seq for each in mistakes(made)] == [3, 1]
    assert accuracy(made, 1) is None


def test_a_lone_choice_between_nearly_equal_moves_is_no_mistake():
    assert mistakes(choices((0.3, 0.3), value=-12)) == []


def test_what_one_seat_had_at_stake_does_not_change_the_marks_of_another():
    own = choices((2, 2), (0, 2))

    assert mistakes([*own, *choices((0, 90), seat=1)]) == own[:1]


@pytest.mark.parametrize(
    ("key", "options", "seating"),
    [
        ("domino", {"target": 1}, TWO),
        ("domino", {"target": 1, "partners": True}, Seating(4, 2)),
        ("fives-and-threes", {"target": 12}, TWO),
        ("fives-and-threes", {"target": 6}, Seating(3, 3)),
    ],
)
def test_marks_stay_when_the_hidden_tiles_are_dealt_again(key, options, seating):
    game = registry().get(key)
    play, match = game.play, played(game.play, game.options_type(**options), seating)
    states, real, changed = [step.state for step in replay(*match)], list(choices_in(*match)), 0

    for choice in real:
        other = play.resample_hidden(states[choice.seq], choice.seat, Rng(b"other", "deal"))
        changed += other != states[choice.seq]
        assert judge(play, other, choice.seq, choice.seat, choice.move) == choice

    assert changed > 1
    assert any(choice.cost for choice in real)


def test_only_the_domino_games_judge_moves():
    games = [game for game in registry().games.values() if game.play and game.play.judges_moves]

    assert [game.key for game in games] == ["domino", "fives-and-threes"]
