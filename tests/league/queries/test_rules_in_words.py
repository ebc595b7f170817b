"""What is displayed is what is computed: no setting or option goes without a sentence."""

from contextlib import suppress
from typing import Literal

import pytest
from django.utils import translation
from pydantic import Field

from gameplugins.contract import InvalidInput, Options
from gameplugins.points.game import Points
from league.engine.formats import FORMATS
from league.engine.online_settings import OnlineSettings
from league.engine.result_points import ResultPoints
from league.engine.tiebreak_names import TIEBREAKS
from league.models import Stage, Tournament
from league.queries.games import Ruleset, installed_games
from league.queries.rules_in_words.games import worded
from league.queries.rules_in_words.online import online_rules
from league.queries.rules_in_words.tournaments import stage_rules, tournament_rules
from league.queries.schemas import field_schemas
from league.queries.standings import standings_of
from tests.support.factories import draw, new_tournament, ready_matches, report
from tests.support.seasons import new_season, new_session
from tests.support.sweeps import sweep

POINTS = {"win": 3, "draw": 1, "loss": 0, "per_score": 2, "near_loss": 1, "near_margin": 5}
CARD_PARTS = [
    {},
    {"players": 2},
    {"count": 6},
    {"game": "fives-and-threes"},
    {"options": {"target": 61}},
    {"best_of": 3},
    {"most_per_player": 1},
]
# For the fields whose schema suggests no values.
SAMPLES = {
    "placing_points": [None, [5, 2], [5, 3]],
    "placing_points_by_size": [None, {"2": [5, 2]}, {"2": [5, 3]}, {"3": [5, 3, 1]}],
    "games": [[], ["points"], [None, "points"], ["kerno"]],
    "card": [
        None,
        *([{"name": "Singles"} | each] for each in CARD_PARTS),
    ],
    "counters": [[], ["Mars"], ["Mars", "Slam"]],
    "result_points": [
        None,
        POINTS,
        *(POINTS | {k: POINTS[k] + 1} for k in ResultPoints.model_fields),
    ],
    "forfeit_score": [None, [40, 20], [40, 0], [30, 20]],
    "tiebreaks": [[], ["wins", "lot"], ["lot", "wins"], *([key] for key in TIEBREAKS)],
    "options": [{}, {"target": 200}, {"max_hands": 4}],
    "final_options": [{}, {"target": 200}, {"max_hands": 4}],
    "third_place_options": [{}, {"target": 200}, {"max_hands": 4}],
    "deck": ["", "dice,points\n" + "11,2\n" * 40, "11, 11, 11, 11, 11", "9, 11, 11, 11, 13"],
    "target": [4, 5],
}
# A setting that counts only beside another is tried there.
BESIDE = {
    "result_points": {"table_size": 2},
    "longer_rounds": {"longer_best_of": 3},
    "advance_per_table": {"table_size": 8},
    "third_place_options": {"third_place": True},
    "grace_seconds": {"turn_seconds": 1},
    "collect_from": {"scoring": "collect"},
    "capicua_bonus": {"scoring": "collect"},
    "pass_bonus": {"scoring": "collect"},
    "in_a_row": {"scoring": "hands"},
    "opening": {"hand_size": 7},
    "hand_winner": {"partners": True},
    "blocked_winner": {"partners": True},
}
# A bracket's byes are not rounds, so these are not computed either.
NOT_IN_A_BRACKET = {"bye_points", "bye_score"}


def values_of(name, schema):
    if name in SAMPLES or "enum" in schema:
        return SAMPLES.get(name) or schema["enum"]
    if schema["type"] == "boolean":
        return [False, True]
    assert schema["type"] in ("integer", "number"), f"Give {name} some values in SAMPLES."
    return [3, 5]


def unspoken(model, words, leave_out=()):
    """The fields of which two different values read the same."""
    names = []
    for name, schema in field_schemas(model).items():
        beside = {k: v for k, v in BESIDE.get(name, {}).items() if k in model.model_fields}
        read = {}
        for value in values_of(name, schema):
            with suppress(InvalidInput):
                parsed = model.parse(beside | {name: value})
                read[repr(parsed)] = repr(words(parsed))
        if name not in leave_out and not 2 <= len(read) == len(set(read.values())):
            names.append(name)
    return names


def rules_of_stage(format, settings, options=()):
    tournament = Tournament(game="domino", options=dict(options))
    stage = Stage(
        tournament=tournament,
        number=1,
        format=format,
        settings=settings,
        direction="highest",
        status="running",
    )
    sections = stage_rules(stage, is_last=False, is_only=False)
    return [sentence for section in sections for sentence in section.sentences]


@pytest.mark.parametrize("format", FORMATS)
def test_every_setting_of_a_stage_changes_a_sentence(format):
    leave_out = NOT_IN_A_BRACKET if Stage(format=format).is_bracket else ()

    def words(settings):
        return rules_of_stage(format, settings.as_json())

    assert unspoken(FORMATS[format].settings_type, words, leave_out) == []


@pytest.mark.parametrize("game", installed_games(), ids=lambda game: game.key)
def test_every_option_of_a_game_changes_a_sentence(game):
    def words(options):
        return game.rules_in_words(options, online=True)

    if not type(game).__module__.startswith("gameplugins."):
        pytest.skip("Not a built-in game.")
    assert unspoken(game.options_type, words) == []


def test_every_setting_of_online_play_changes_a_sentence():
    assert unspoken(OnlineSettings, lambda settings: list(online_rules(settings))) == []


def test_the_check_finds_a_setting_without_a_sentence():
    assert "cycles" in unspoken(FORMATS["round_robin"].settings_type, lambda each: each.groups)


def test_a_final_says_only_what_differs_also_when_a_rule_lapses():
    final = {"final_options": {"target": 200, "max_hands": None}}

    assert rules_of_stage("single_elimination", final, {"max_hands": 9})[2] == (
        "In the final: The match ends when a side reaches 200, and the lowest total wins. "
        "This lapses: “A match has at most 9 hands, after which the totals decide.”"
    )


def all_rules(tournament):
    return " ".join(each for part in tournament_rules(tournament) for each in part.sentences)


@pytest.mark.parametrize(
    ("scoring", "score", "forfeit", "missed"),
    sweep(
        [
            ("collect", 0, "it gets a game score of 0", "miss counts as a game score of 0"),
            ("penalty", 130, "it gets the worst game score", "miss counts as the worst game score"),
        ]
    ),
)
def test_a_no_show_is_told_the_score_that_it_gets(club, scoring, score, forfeit, missed):
    fields = {"options": {"scoring": scoring}}
    tournament = new_tournament(club, "swiss", 4, game="domino", fields=fields, rank_by="score")
    draw(tournament)
    played, forfeited = ready_matches(tournament)
    report(played, totals=[130, 90])
    report(forfeited, forfeit=[1])

    tournament.refresh_from_db()
    scores = {line.entry: line.row.score for line in standings_of(tournament)}
    assert scores[forfeited.entry_ids[1][0]] == score
    assert forfeit in all_rules(tournament)
    assert missed in all_rules(tournament)


def test_a_seasons_byes_count_and_no_clock_stops_an_online_match(club):
    def rules(**fields):
        return all_rules(new_tournament(club, game="domino", fields=fields, round_minutes=30))

    assert "fewest byes this season" in rules(club_session=new_session(new_season(club)))
    online = rules(mode="online")
    assert "30 minutes, but it doesn't stop a match" in online
    assert not any(each in online for each in ("this season", "When time is up"))


class Whist(Options):
    trumps: Literal["cut", "turn"] = Field(
        "cut", title="Trumps", json_schema_extra={"x-labels": {"cut": "Cut for"}}
    )
    honours: bool = Field(False, title="Honours count")
    target: int | None = Field(None, title="Play to")
    undo: bool = Field(True, title="Undo", json_schema_extra={"x-online": True})


def fail(*_args, **_kwargs):
    raise KeyError("oops")


@pytest.mark.parametrize("words", [lambda *_a, **_k: {}, lambda *_a, **_k: ["Hm."], fail])
def test_a_game_without_working_words_gets_its_description_and_its_options(words):
    members = {
        "options_type": Whist,
        "rules": "Follow suit.\n\nWin tricks.",
        "rules_in_words": words,
    }
    game = type("Plain", (Points,), members)()

    assert list(worded(Ruleset(game, Whist()), online=False).values()) == [
        "Follow suit.",
        "Win tricks.",
        "Trumps: Cut for.",
        "Honours count: No.",
    ]


def test_the_rules_outlive_their_game(club):
    tournament = new_tournament(club, "round_robin")
    tournament.game = "gone"

    game, stage, *_others = tournament_rules(tournament)

    assert "The game gone is not installed" in game.sentences[0]
    assert stage.sentences[0] == "Everyone meets everyone once."


def test_they_are_in_the_readers_language(club):
    online = {"mode": "online", "online": {"turn_seconds": 120}, "options": {"scoring": "hands"}}
    tournament = new_tournament(club, game="domino", fields=online)

    with translation.override("nl"):
        sentences = [each for part in tournament_rules(tournament) for each in part.sentences]

    assert set(sentences) >= {
        "Raakt niemand alle stenen kwijt, dan wint de kant met de minste ogen het potje. "
        "Een gelijk potje levert niets op.",
        "Winst levert 1 punt op, gelijkspel 0,5 en verlies 0.",
        "Je hebt 2 minuten voor een beurt. Daarna wordt er een zet voor je gedaan.",
    }
