"""A sheet asks only what the game's options need."""

import re

import pytest

from league.queries.games import ruleset
from league.queries.matches import fresh_match
from league.web.hall.slips import slips_for
from league.web.shared.values_forms import ValuesForm
from tests.gameplugins.domino.positions import DOMINICAN, JAMAICAN
from tests.support.factories import new_tournament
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


def test_six_love_with_a_referees_point_is_stopped_as_it_stands(club, organiser):
    match = first_match(club, options=JAMAICAN)
    sheet = sheet_of(match, organiser).hand(hand__won_by=0).hand(hand__won_by=0)

    sheet.send("penalty", penalty__side=0, penalty__points=-1).hand(hand__won_by=0).send("stop")

    assert state_of(match) == ("finished", [2, 0])


@pytest.mark.parametrize(
    ("game", "options", "wrong", "reason", "right"),
    [
        ("domino", JAMAICAN, (6, 2), "one of the sides ends on 0", [0, 6]),
        ("fives-and-threes", {}, (62, 40), "Nobody can go past 61", [61, 40]),
    ],
)
def test_only_totals_that_the_rules_can_give_are_taken(
    club, scorer, game, options, wrong, reason, right
):
    match = first_match(club, game, options=options)
    sheet = sheet_of(match, scorer)

    assert reason in sheet.totals(*wrong).words
    sheet.totals(*right)
    assert state_of(match) == ("finished", right)


@pytest.mark.parametrize(
    ("options", "labels"),
    [({}, ["Pips left", "Went out first"]), (JAMAICAN, ["Won by"])],
)
def test_a_printed_slip_asks_the_same(club, rf, options, labels):
    [slip] = slips_for(rf.get("/"), [fresh_match(first_match(club, options=options).pk)])

    assert [*slip.form.side_columns[:-1], *slip.form.table_columns] == labels


def test_rare_options_are_folded_away_until_they_are_used():
    model = ruleset("domino", {}).game.options_type

    usual, folded = str(ValuesForm(model)).split("<details>")

    assert (usual.count('class="field"'), folded.count('class="field"')) == (8, 7)
    assert "<details open>" in str(ValuesForm(model, current=JAMAICAN))
    assert "<details open>" in str(ValuesForm(model, {"pass_bonus": "many"}))


def test_they_are_on_the_page_of_a_tournament_that_has_not_begun(club, organiser, client):
    tournament = new_tournament(club, "swiss", game="domino")
    client.force_login(organiser)

    page = client.get(f"/tournaments/{tournament.pk}/settings/").text

    assert page.index("Less common rules") < page.index('name="options-domino-hand_winner"')
