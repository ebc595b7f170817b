import random
from fractions import Fraction

import pytest

from league.engine.seasons.example import example_rows
from league.engine.seasons.presets import PRESETS
from league.engine.seasons.records import Bonus, Participation, PlayedRound, Turnout
from league.engine.seasons.settings import SeasonSettings
from league.engine.seasons.table import SeasonTally
from league.engine.standings.entry_rounds import AHEAD, BEHIND, LEVEL, RoundKind
from league.errors import InvalidInput


def random_season(seed):
    """Returns the meetings, and for each its (player, opponent, share of a win) and excuses."""
    luck, meetings, facts = random.Random(seed), [], []
    for number in range(8):
        people = luck.sample(range(1, 10), 7)
        meeting, results = {people.pop(): Turnout(excused=True)}, []
        for match, pair in enumerate(zip(people[::2], people[1::2], strict=True), 10 * number + 1):
            outcome = luck.choice([AHEAD, LEVEL, BEHIND])
            for side, own in enumerate([outcome, AHEAD - outcome]):
                share = Fraction(own, 2)
                play = PlayedRound(
                    RoundKind.PLAYED, share, share, own, match, side, 1 if own else 2
                )
                meeting[pair[side]] = Turnout(
                    (Participation(1, "game", False, (play,), pair[side]),)
                )
                results.append((pair[side], pair[1 - side], share))
        meetings.append(meeting)
        facts.append((results, [player for player in meeting if meeting[player].excused]))
    return meetings, facts


@pytest.mark.parametrize("seed", range(10))
def test_the_ladder_equals_adding_everything_up_again_after_each_session(seed):
    meetings, facts = random_season(seed)
    values, seen = {}, set()
    for held in range(1, 9):
        bottom = 30 - len(values)
        seen |= set(meetings[held - 1])
        totals = {player: Fraction(values.get(player, bottom)) for player in seen}
        for results, excused in facts[:held]:
            for player, opponent, share in results:
                totals[player] += share * values.get(opponent, bottom)
            for player in excused:
                totals[player] += Fraction(values.get(player, bottom), 4)
        totals = {p: t for p, t in totals.items() if p in _played(facts[:held])}
        values = {p: 30 - sum(other > t for other in totals.values()) for p, t in totals.items()}

    settings = SeasonSettings(points_by="ladder", ladder_top=30, absence_percent=25)
    assert {row.player: row.points for row in SeasonTally(meetings, (), settings).rows()} == totals


def _played(facts):
    return {player for results, _excused in facts for player, _opponent, _share in results}


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.key)
def test_the_table_after_a_session_is_what_it_was_on_that_night(preset):
    meetings, _facts = random_season(1)
    settings, bonuses = SeasonSettings.parse(preset.settings), [Bonus(3, Fraction(2), after=4)]
    whole = SeasonTally(meetings, bonuses, settings)
    for held in range(1, 9):
        for row in SeasonTally(meetings[:held], bonuses, settings).rows():
            assert whole.account(row.player, held).points == row.points


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.key)
def test_each_preset_has_a_preview(preset):
    assert [row.played for row in example_rows(SeasonSettings.parse(preset.settings))] != [0] * 4


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"absence_points": 1, "absence_percent": 50}, "absence_percent"),
        ({"best_per_game": True}, "best_sessions"),
        ({"points_by": "ladder", "best_sessions": 3}, "best_sessions"),
        ({"place_points": [1, 2]}, "place_points"),
        ({"best_of": 3}, "best_of"),
    ],
)
def test_settings_that_contradict_each_other_name_the_field(settings, field):
    with pytest.raises(InvalidInput) as refusal:
        SeasonSettings.parse(settings)
    assert refusal.value.problems[0].path == (field,)
