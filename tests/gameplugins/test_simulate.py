import itertools
import time
from types import SimpleNamespace

import pytest

from gameplugins.contract import Game, Hand, InvalidInput, Options, Play, Step, Turn
from gameplugins.simulate import margin, simulate


class Calls(Hand):
    points: tuple[int, ...]


def calling(number):
    return SimpleNamespace(choose=lambda view, legal, rng: {"type": "call", "number": number(rng)})


class CallPlay(Play):
    """Each seat calls a number, and seat 0 has a head start of 1. The highest sum wins."""

    bots = {
        "low": calling(lambda rng: 0),
        "one": calling(lambda rng: 1),
        "high": calling(lambda rng: 9),
        "random": calling(lambda rng: rng.below(9)),
    }

    def setup(self, options, seats, rng):
        return Step((seats, ()))

    def turn(self, state):
        seating, calls = state
        return Turn((len(calls),)) if len(calls) < seating.seats else None

    def apply(self, state, seat, move, rng):
        return Step((state[0], (*state[1], move["number"] + (seat == 0))))

    def hands(self, state):
        seating, calls = state
        return [Calls(points=[sum(calls[side :: seating.sides]) for side in range(seating.sides)])]

    legal_moves = timeout_move = view = resample_hidden = lambda *_: None


class Call(Game):
    key = "call"
    players = range(2, 4)
    play = CallPlay()

    def score_hand(self, options, hand):
        return hand.points


class CallInPairs(Call):
    def sides(self, options):
        return range(2, 3)

    def seats_per_side(self, options):
        return 2


def wins(bots, matches, game=Call, seed=0):
    return [bot.wins for bot in simulate(game(), Options(), bots.split(), matches, seed).bots]


def test_wins_come_in_the_order_given():
    assert wins("low high one", 6) == [0, 6, 0]


def test_every_bot_gets_the_best_seat_equally_often():
    assert wins("low low low", 6) == [2, 2, 2]


def test_a_shared_win_is_split():
    assert wins("low one", 2) == [0.5, 1.5]


def test_with_partners_a_bot_takes_both_seats_of_its_side():
    assert wins("low one", 2, CallInPairs) == [0, 2]


def test_partners_that_are_named_apart_split_their_win():
    assert wins("high low one low", 4, CallInPairs) == [2, 0, 2, 0]


def test_the_seed_decides_the_matches():
    first, again, other = (wins("random random random", 50, seed=seed) for seed in (1, 1, 2))

    assert first == again != other


def test_progress_is_reported_after_each_match():
    done = []

    simulate(Call(), Options(), ["low", "low"], 5, 0, on_match=lambda: done.append(1))

    assert len(done) == 5


def test_each_bot_pays_for_its_own_moves(monkeypatch):
    clock = SimpleNamespace(now=0)
    costs = itertools.chain([0.5, 0.1], itertools.repeat(0.001))

    def think(rng):
        clock.now += next(costs)
        return 0

    monkeypatch.setattr(time, "process_time", lambda: clock.now)
    monkeypatch.setitem(CallPlay.bots, "slow", calling(think))

    slow, low = simulate(Call(), Options(), ["slow", "low"], 100, 0).bots

    assert (slow.mean_move_ms, slow.p99_move_ms) == pytest.approx((6.98, 100))
    assert (low.mean_move_ms, low.p99_move_ms) == (0, 0)


@pytest.mark.parametrize(
    ("won", "matches", "expected"), [(50, 100, 0.0962), (0, 10, 0.2775), (10, 10, 0.2775)]
)
def test_the_margin_covers_the_wilson_interval(won, matches, expected):
    assert margin(won, matches) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("bots", "matches", "game", "complaint"),
    [
        ("low wise", 1, Call, 'no bot called "wise". Choose from: low, one, high, random'),
        ("low", 1, Call, "can't be 1 with these options. It can be: 2, 3"),
        ("low low low", 1, CallInPairs, "It can be: 2, 4"),
        ("low low", 0, Call, "at least one match"),
        ("low low", 1, type("Scores", (Call,), {"play": None}), "call has no bots"),
    ],
)
def test_what_cannot_be_played_is_refused(bots, matches, game, complaint):
    with pytest.raises(InvalidInput, match=complaint):
        wins(bots, matches, game)
