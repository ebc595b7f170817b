import pytest

from examples.cucumber.clubnight_cucumber import Cucumber
from gameplugins.contract import IllegalMove, Rng, Seating
from gameplugins.playout import EndlessMatch, bot_rng, move_rng, play_match, replay, setup_rng

PLAY = Cucumber.play
TABLE = (PLAY, Cucumber.options_type(), Seating(3, 3))
BOTS = [PLAY.bots["random"]] * 3


def test_the_streams_keep_the_names_that_stored_matches_rely_on():
    streams = {"setup": setup_rng(b"s"), "move:7": move_rng(b"s", 7)}

    for name, rng in streams.items():
        assert rng.dice(20) == Rng(b"s", name).dice(20)


def test_a_bot_cannot_reach_the_games_streams():
    deal = move_rng(b"s", 7).stream("deal:1").dice(20)

    assert bot_rng(b"s", 7).stream("deal:1").dice(20) != deal


def test_the_secret_and_the_moves_replay_a_match():
    match = play_match(*TABLE, b"secret", BOTS)

    steps = list(replay(*TABLE, b"secret", match.moves))

    assert PLAY.turn(match.state) is None
    assert len(steps) == 1 + len(match.moves)
    assert steps[-1].state == match.state


def test_the_moves_do_not_replay_with_another_secret():
    match = play_match(*TABLE, b"secret", BOTS)

    with pytest.raises(IllegalMove):
        list(replay(*TABLE, b"another", match.moves))


def test_a_match_may_use_its_limit_of_moves_but_no_more():
    length = len(play_match(*TABLE, b"secret", BOTS).moves)

    assert len(play_match(*TABLE, b"secret", BOTS, move_limit=length).moves) == length
    with pytest.raises(EndlessMatch, match=f"after {length - 1} moves"):
        play_match(*TABLE, b"secret", BOTS, move_limit=length - 1)
