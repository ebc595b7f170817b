import random
from collections import Counter

import pytest

from league.engine.formats.base import Link, Section
from tests.league.engine.formats.stage import assert_sound, build, field_of, play_bracket
from tests.support.sweeps import sweep


def double(entries, **settings):
    return build("double_elimination", field_of(entries), **settings)


def first_possible_rematch(bracket):
    """The first losers' round in which both sides can have come through one earlier match."""
    routes = []
    for match in bracket:
        links = [side for side in match.sides if isinstance(side, Link)]
        by_side = [routes[link.match] | {link} for link in links]
        if match.section is Section.LOSERS and any(
            Link(link.match, 3 - link.place) in by_side[1] for link in by_side[0]
        ):
            return match.round - 1
        routes.append(set().union(*by_side))
    return None


def test_seven_entries_play_twelve_matches_or_thirteen_with_the_reset():
    assert len(double(7)) == 13
    assert len(double(7, grand_final_reset=False)) == 12


@pytest.mark.parametrize(
    "entries", sweep([*range(2, 41), 129, 4096], quick=lambda entries: entries < 18)
)
def test_everyone_but_the_finalists_is_out_after_exactly_two_losses(entries):
    chance = random.Random(entries)
    bracket = double(entries)

    *before, final, _reset = play_bracket(bracket, lambda sides: chance.sample(sides, 2))

    assert_sound(bracket, entries)
    losses = Counter(loser for _winner, loser in before)
    assert sorted(losses[entry] for entry in final) == [0, 1]
    assert {losses[entry] for entry in range(1, entries + 1) if entry not in final} <= {2}


@pytest.mark.parametrize("entries", [2, 3, 8, 11])
def test_the_winners_champion_sits_first_in_a_grand_final_that_the_reset_replays(entries):
    bracket = double(entries)
    *_, final, reset = bracket

    champion = final.sides[0]
    assert (bracket[champion.match].section, champion.place) == (Section.MAIN, 1)
    assert (final.section, reset.section) == (Section.GRAND_FINAL, Section.RESET)
    assert reset.sides == (Link(len(bracket) - 2, 1), Link(len(bracket) - 2, 2))


@pytest.mark.parametrize(("entries", "round"), [(8, 3), (16, 4), (32, 5), (64, 7), (128, 8)])
def test_the_losers_bracket_puts_off_rematches(entries, round):
    assert first_possible_rematch(double(entries)) == round


@pytest.mark.parametrize(("sizes", "round"), [((5, 16), 3), ((17, 32), 5), ((33, 64), 7)])
def test_byes_bring_no_rematch_forward(sizes, round):
    smallest, largest = sizes

    assert min(first_possible_rematch(double(n)) for n in range(smallest, largest + 1)) == round
