"""A sheet asks only what the game's options need."""

import re

from league.queries.games import ruleset
from league.web.shared.values_forms import ValuesForm
from tests.gameplugins.domino.positions import DOMINICAN, JAMAICAN
from tests.support.sheets import first_match, sheet_of, state_of


def controls(sheet):
    return set(re.findall(r'name="hand-([a-z_]+)', sheet.page.text))


def ticked(sheet):
    return re.findall(
        r'<input type="radio" name="hand-\w+" value="(\d?)"[^>]* checked', sheet.page.text
    )


def test_the_usual_rules_ask_for_pips_as_ever(club, scorer):
    sheet = sheet_of(first_match(club), scorer).hand(0, 9)

    assert controls(sheet) == {"pips", "went_out"}
    assert "Bonus" not in sheet.words


def test_who_went_out_and_one_sides_bonus(club, scorer):
    match = first_match(club, options=DOMINICAN)
    sheet = sheet_of(match, scorer)
    assert (controls(sheet), ticked(sheet)) == ({"pips", "went_out", "bonus"}, [])

    sheet.hand(20, 9, hand__went_out=0, **{"hand-bonus.0": 25}).hand(20, 9, hand__went_out="")

    assert state_of(match) == ("playing", [54, 29])
    assert (ticked(sheet.look("?hand=1")), sheet.value("hand-bonus.0")) == (["0"], "25")
    assert ticked(sheet.look("?hand=2")) == [""]


def test_six_love_takes_only_winners_and_follows_a_correction(club, scorer):
    match = first_match(club, options=JAMAICAN)
    sheet = sheet_of(match, scorer)
    assert controls(sheet) == {"won_by"}

    for side in (0, 0, 1, "", 1):
        sheet.hand(hand__won_by=side)
    assert state_of(match) == ("playing", [0, 1])
    assert sheet.words.count("Nobody: it was a tie") == 2  # on the sheet, and in the form

    sheet.look("?hand=5").hand(hand__won_by=0, do="change")
    assert state_of(match) == ("playing", [1, 0])


def test_rare_options_are_folded_away_until_they_are_used():
    model = ruleset("domino", {}).game.options_type

    usual, folded = str(ValuesForm(model)).split("<details>")

    assert (usual.count('class="field"'), folded.count('class="field"')) == (8, 7)
    assert "<details open>" in str(ValuesForm(model, current=JAMAICAN))
    assert "<details open>" in str(ValuesForm(model, {"pass_bonus": "many"}))
