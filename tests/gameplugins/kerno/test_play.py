from itertools import chain

import pytest

from gameplugins.contract import Rng, Seating
from gameplugins.kerno.turns import choose_start_player
from gameplugins.playout import play_match, replay
from gameplugins.testing import check_game
from tests.gameplugins.kerno.positions import GAME, LETTER_DECK, PLAY, RNG, make, position

VARIANTS = {"overbid": "cards", "steal": True, "secret_chips": True}


@pytest.mark.slow
def test_it_keeps_the_contract():
    check_game(GAME, options=[VARIANTS | {"deck": LETTER_DECK, "cards_to_end": 2}])


def test_whoever_shows_the_named_number_most_often_starts_and_ties_throw_again():
    class Loaded(Rng):
        throws = iter(["441111", "411111", "664466", "123556", "455555"])

        def choice(self, items):
            return 4

        def dice(self, count):
            return tuple(map(int, next(self.throws)))

    start, events = choose_start_player(3, Loaded(b"", ""))

    assert start == 2
    assert [e["seat"] for e in events if e["type"] == "threw_for_start"] == [0, 1, 2, 0, 2]


@pytest.mark.parametrize("options", [{}, VARIANTS])
@pytest.mark.parametrize("seats", [2, 3, 6])
def test_all_64_cards_and_every_chip_are_always_somewhere(seats, options):
    match = PLAY, GAME.options_type(**options), Seating(seats, seats), b"laws"
    bots = [*PLAY.bots.values()] * 2

    for step in replay(*match, play_match(*match, bots).moves):
        for s in (step.state, PLAY.resample_hidden(step.state, 0, RNG)):
            cards = chain(s.pile, s.middle, s.discards, s.offered, *s.hands, *s.laid)
            assert sorted(cards) == sorted(s.options.points)
            assert sum(s.chips) + s.bank == 20 * seats
            assert min(s.chips) >= 0
        assert all(PLAY.describe_event(e, "ABCDEF").endswith(".") for e in step.events)


def test_a_view_shows_only_your_own_hand_and_lights_what_the_throw_shows():
    state = position("112355", hand="11", middle="55 66")
    mine, spectators = PLAY.view(state, 0), PLAY.view(state, None)

    assert [card["id"] for card in mine["hand"] + mine["middle"] if card["shown"]] == ["11", "55"]
    assert spectators["hand"] == []
    assert [len(each["hand"]) for each in PLAY.open_view(state)["players"]] == [5, 5]


def test_a_sale_is_told_in_words():
    events = PLAY.apply(make(position(), 6), 0, {"type": "pass"}, RNG).events

    assert [PLAY.describe_event(event, ["Ada", "100%"]) for event in events] == [
        "Ada passes.",
        "100% buys the throw for 6, paid to Ada.",
    ]
    assert PLAY.describe_move({"type": "claim", "cards": ["11/2", "456"]}) == "Claim 1-1 and 4-5-6"
