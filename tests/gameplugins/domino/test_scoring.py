import pytest

from gameplugins.contract import InvalidInput
from gameplugins.domino.hands import DominoHand
from gameplugins.domino.options import DominoOptions
from tests.gameplugins.domino.positions import GAME


def score(sheet, went_out=None, needs_winner=False, **options):
    rows = [hand.split("-") for hand in sheet.split()]
    hands = [DominoHand.parse({"pips": pips, "went_out": went_out}) for pips in rows]
    return GAME.score(DominoOptions(**options), len(rows[0]), hands, needs_winner=needs_winner)


def doubted(pips, **options):
    return [doubt.side for doubt in GAME.doubts(DominoOptions(**options), DominoHand(pips=pips))]


@pytest.mark.parametrize(
    ("scoring", "sheet", "totals", "over", "places"),
    [
        ("penalty", "0-23 41-5 12-30 47-0", (100, 58), True, (2, 1)),
        ("penalty", "10-52-0 20-50-30", (30, 102, 30), True, (1, 3, 1)),
        ("collect", "4-30 9-9 25-0 3-60 0-24", (121, 25), True, (1, 2)),
        ("collect", "3-11-20-8", (42, 0, 0, 0), False, (1, 2, 2, 2)),
    ],
)
def test_the_worked_examples(scoring, sheet, totals, over, places):
    tally = score(sheet, scoring=scoring)

    assert (tally.totals, tally.over, tally.places) == (totals, over, places)


def test_collecting_from_opponents_leaves_out_the_winners_own_pips():
    assert score("4-30", scoring="collect", collect_from="opponents").totals == (30, 0)


def test_going_out_beats_holding_the_double_blank():
    assert score("0-0-30", went_out=1, scoring="collect").totals == (0, 30, 0)


def test_two_sides_on_zero_tie_and_are_queried_until_one_went_out():
    assert score("0-0-30", scoring="collect").totals == (0, 0, 0)
    assert doubted((0, 0, 30), scoring="collect") == [0]
    assert doubted((0, 0, 30), scoring="penalty") == []


@pytest.mark.parametrize(("sheet", "totals"), [("9-5", (0, 14)), ("5-5", (0, 0))])
def test_with_partners_pips_decide_even_after_someone_went_out(sheet, totals):
    assert score(sheet, went_out=0, scoring="collect", partners=True).totals == totals


def test_a_match_ends_after_the_most_hands():
    assert not score("1-2", max_hands=2).over
    assert score("1-2 1-2", max_hands=2).over


def test_a_level_match_goes_on_by_a_hand_where_one_winner_is_needed():
    assert not score("10-52-0 20-50-30", needs_winner=True).over
    assert score("10-52-0 20-50-30 4-0-3", needs_winner=True).places == (2, 3, 1)


@pytest.mark.parametrize(
    ("sheet", "went_out", "reason"),
    [
        ("100-69", None, r"0\.pips: That makes 169 pips"),
        ("60-0 40-0 1-0", None, "2: The match was already over"),
        ("3-0", 0, r"0\.went_out: A player who went out has no pips"),
        ("3-0", 2, r"0\.went_out: There is no such side"),
    ],
)
def test_an_impossible_hand_is_refused_with_its_place(sheet, went_out, reason):
    with pytest.raises(InvalidInput, match=reason):
        score(sheet, went_out)


@pytest.mark.parametrize("figure", [-1, 2.5, 169, True, None, "many"])
def test_pips_are_whole_numbers_that_the_set_can_hold(figure):
    with pytest.raises(InvalidInput, match=r"^pips\.1: "):
        DominoHand.parse({"pips": [0, figure]})


def test_more_pips_than_a_sides_tiles_can_hold_are_queried():
    assert doubted((69, 70)) == [1]
    assert doubted((52, 53, 0)) == [1]
    assert doubted((69, 70, 0, 0), hand_size=7) == [1]
    assert doubted((70, 93), partners=True) == [1]


@pytest.mark.parametrize("blank", [{}, {"target": None, "opening": None}])
@pytest.mark.parametrize(
    ("scoring", "usual"), [("penalty", (100, "die")), ("collect", (121, "draw"))]
)
def test_blank_options_follow_the_scoring(scoring, usual, blank):
    stored = DominoOptions.parse({"scoring": scoring, **blank}).as_json()

    assert (stored["target"], stored["opening"]) == usual


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"target": 0}, "target"),
        ({"target": 1001}, "target"),
        ({"target": True}, "target"),
        ({"scoring": ["collect"]}, "scoring"),
        ({"hand_size": 15}, "hand_size"),
        ({"hand_size": 8, "partners": True}, "hand_size"),
    ],
)
def test_a_bad_option_is_named(options, field):
    with pytest.raises(InvalidInput, match=f"^{field}: "):
        DominoOptions.parse(options)


@pytest.mark.parametrize(("size", "most"), [(None, 4), (7, 4), (8, 3), (9, 3), (10, 2), (14, 2)])
def test_a_table_seats_as_many_as_there_are_tiles_for(size, most):
    assert GAME.sides(DominoOptions(hand_size=size)) == range(2, most + 1)


@pytest.mark.parametrize(
    ("totals", "options", "reason"),
    [
        ([99, 58], {}, "Nobody reached 100"),
        ([100, -1], {}, "1: Enter a whole number"),
        ([1000, 58], {}, "0: A match to 100 can't end above 267"),
        ([121, 125], {"scoring": "collect"}, "Only one side can reach 121"),
    ],
)
def test_totals_that_no_match_can_give_are_refused(totals, options, reason):
    with pytest.raises(InvalidInput, match=reason):
        GAME.check_totals(DominoOptions(**options), totals, stopped=False)


def test_totals_may_stay_under_the_target_when_time_or_the_hands_ran_out():
    assert GAME.check_totals(DominoOptions(), [40, 58], stopped=True) is None
    assert GAME.check_totals(DominoOptions(max_hands=4), [40, 58], stopped=False) is None


def test_a_shorter_match_is_planned_shorter():
    assert GAME.minutes(DominoOptions(max_hands=4), 2) < GAME.minutes(DominoOptions(), 2)
    assert GAME.minutes(DominoOptions(), 2) < GAME.minutes(DominoOptions(target=200), 2)


def test_the_summary_gives_the_options_in_words():
    options = DominoOptions(scoring="collect", partners=True, hand_size=7)

    assert GAME.summary(DominoOptions()) == "penalty points to 100"
    assert GAME.summary(options) == "collect to 121, in pairs, 7 tiles each"
