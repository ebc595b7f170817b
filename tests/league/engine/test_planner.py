import json
from collections import Counter
from dataclasses import replace
from itertools import chain

import pytest

from gameplugins.contract import InvalidInput
from league.engine.formats import FORMATS
from league.engine.formats.base import (
    BracketFormat,
    DrawInput,
    Entrant,
    Link,
    PastRound,
    TableRules,
)
from league.engine.planner import CHANGEOVER_MINUTES, suggest

DUEL = TableRules(range(2, 3))
PAIRS = TableRules(range(2, 3), seats_per_side=2)
TWO_TO_SIX = TableRules(range(2, 7))
THREE_TO_FIVE = TableRules(range(3, 6))
FOURS = TableRules(range(4, 5))
ALL_RULES = [DUEL, PAIRS, TWO_TO_SIX, THREE_TO_FIVE, FOURS]


def ten_minutes_a_side(sides):
    return 10 * sides


def formats_of(suggestion):
    return tuple(stage["format"] for stage in suggestion.stages)


def play_stage(stage, entries, rules):
    """Each round's tables, as lists of sides. In a bracket, the better seed always wins."""
    format = FORMATS[stage["format"]]
    settings = format.settings_type.parse(stage["settings"])
    entrants = [Entrant(seed, seed) for seed in range(1, entries + 1)]
    groups = format.groups(settings, entrants)
    field = DrawInput(
        tuple(replace(each, group=groups[each.id]) for each in entrants), rules, "test"
    )
    if isinstance(format, BracketFormat):
        return play_bracket(format.build(settings, field))
    while len(field.history) < format.round_count(settings, field):
        draw = format.draw(settings, field)
        field = replace(field, history=(*field.history, PastRound(draw.tables, draw.byes)))
    return [past.tables for past in field.history]


def play_bracket(matches):
    placed, rounds = [], {}
    for match in matches:
        sides = [
            placed[side.match][side.place - 1] if isinstance(side, Link) else side
            for side in match.sides
        ]
        placed.append(sorted(sides))
        rounds.setdefault(match.round, []).append([(side,) for side in sides])
    return list(rounds.values())


@pytest.mark.parametrize("rules", ALL_RULES)
def test_every_suggestion_passes_its_formats_check(rules):
    for people in [*range(rules.sides[0] * rules.seats_per_side, 41), 100, 257]:
        suggestions = suggest(people, rules, ten_minutes_a_side, 200)
        assert suggestions
        for suggestion in suggestions:
            entries = suggestion.entries
            for stage in json.loads(json.dumps(suggestion.stages)):
                format = FORMATS[stage["format"]]
                settings = format.settings_type.parse(stage["settings"])
                format.check(settings, rules, entries)
                entries = settings.advance
            assert entries is None


@pytest.mark.parametrize("rules", ALL_RULES)
@pytest.mark.parametrize(
    ("people", "minutes"), [(4, 300), (5, 60), (7, 240), (13, 180), (18, 240), (23, 150)]
)
def test_the_figures_are_those_of_real_draws(rules, people, minutes):
    for suggestion in suggest(people, rules, ten_minutes_a_side, minutes):
        if formats_of(suggestion) == ("manual",):
            continue
        stages, entries = [], suggestion.entries
        for stage in suggestion.stages:
            stages.append(play_stage(stage, entries, rules))
            entries = stage["settings"].get("advance")
        rounds = list(chain(*stages))
        may_be_replayed = formats_of(suggestion) == ("double_elimination",)
        played = Counter(chain(*chain(*chain(*(rounds[:-1] if may_be_replayed else stages[0])))))
        playing_time = sum(ten_minutes_a_side(max(map(len, tables))) for tables in rounds)

        assert suggestion.rounds == len(rounds)
        assert suggestion.tables == max(map(len, rounds))
        assert suggestion.sit_outs == suggestion.entries - len([*chain(*chain(*rounds[0]))])
        assert suggestion.minutes == playing_time + CHANGEOVER_MINUTES * (len(rounds) - 1)
        assert suggestion.fits == (suggestion.minutes <= minutes)
        assert suggestion.matches_each == min(played[n + 1] for n in range(suggestion.entries))


def test_every_format_is_offered_and_so_are_both_ways_into_a_knockout():
    offered = set(map(formats_of, suggest(32, PAIRS, ten_minutes_a_side, 180)))

    # A ladder needs a season's table, so it is no format for one evening alone.
    assert offered == {(key,) for key in FORMATS if key != "ladder"} | {
        ("round_robin", "single_elimination"),
        ("swiss", "single_elimination"),
    }


def test_what_fits_comes_first_and_then_what_overruns_least():
    suggestions = suggest(20, DUEL, ten_minutes_a_side, 100)

    overruns = [max(0, each.minutes - 100) for each in suggestions]
    assert overruns == sorted(overruns)
    assert overruns[0] == 0 < overruns[-1]


def test_a_few_players_with_time_get_a_round_robin():
    assert formats_of(suggest(6, DUEL, ten_minutes_a_side, 180)[0]) == ("round_robin",)


def test_an_odd_number_at_a_game_of_pairs_rotates_partners_so_that_all_play():
    best, *others = suggest(23, PAIRS, ten_minutes_a_side, 100)

    assert best.stages == [{"format": "rotating_partners", "settings": {"rounds": 4}}]
    assert (best.tables, best.sit_outs, best.matches_each, best.minutes) == (5, 3, 3, 95)
    assert {(each.entries, each.left_out) for each in others} == {(11, 1)}


def test_with_too_little_time_nothing_fits():
    assert {each.fits for each in suggest(8, DUEL, ten_minutes_a_side, 15)} == {False}


@pytest.mark.parametrize("people", [-1, 0, 3])
def test_too_few_for_a_table_get_no_suggestion(people):
    assert suggest(people, PAIRS, ten_minutes_a_side, 180) == []


def test_more_than_the_limit_is_refused():
    with pytest.raises(InvalidInput, match="at most 4096"):
        suggest(4097, DUEL, ten_minutes_a_side, 180)
