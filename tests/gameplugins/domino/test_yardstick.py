"""The benchmark's opponent must be what it claims, or the bots' figures mean nothing."""

from collections import Counter

import numpy as np
import pytest

from benchmarks.yardstick import bits, guesses, total_lead
from gameplugins.double_six.laying import as_move, choices, lay
from gameplugins.double_six.tiles import pips
from tests.gameplugins.domino.positions import PLAY, SPANISH, random_match
from tests.support.machine import program


def lead_by_the_rules(deal):
    """The odd seats' pips less the even seats', when everyone sees all and plays their best."""
    if (seat := deal.to_move) is None:
        return sum(map(pips, deal.held[1::2])) - sum(map(pips, deal.held[::2]))
    after = (lay(deal, seat, *each, ends_when_out=True) for each in choices(deal, seat))
    return (min if seat % 2 else max)(map(lead_by_the_rules, after))


@pytest.mark.parametrize(("seats", "options"), [(2, {}), (4, SPANISH)])
def test_it_solves_open_hands_as_trying_every_line_does(seats, options):
    program("cc")
    states = [step.state for step in random_match(seats, **options, max_hands=6)[:-1]]
    late = [state for state in states if sum(map(len, state.deal.held)) <= 11]

    for state in late:
        deal, seat = state.deal, state.deal.to_move
        held = np.array([[bits(tiles) for tiles in deal.held]])
        for each in choices(deal, seat):
            lead = lead_by_the_rules(lay(deal, seat, *each, ends_when_out=True))
            found = total_lead(PLAY.view(state, seat), as_move(*each), held, exact_from=16)
            assert found == (-lead if seat % 2 else lead)
    assert len(late) > 15


def test_it_guesses_each_deal_that_fits_the_passes_equally_often():
    steps = random_match(4, **SPANISH, max_hands=1)[:-1]
    state = next(step.state for step in steps if len(step.state.deal.chain) == 18)
    view = PLAY.view(state, state.deal.to_move)

    found = Counter(map(tuple, guesses(view, 6000, np.random.default_rng(0)).tolist()))

    assert any(view["lacks"])
    assert tuple(bits(tiles) for tiles in state.deal.held) in found
    times = list(found.values())
    assert np.var(times) < 1.3 * np.mean(times)  # chance alone makes the two equal
    for deal in found:
        assert [held.bit_count() for held in deal] == view["counts"]
        for held, lacks in zip(deal, view["lacks"], strict=True):
            assert not any(held & bits([(a, b)]) for a in lacks for b in range(7))
