"""A correction that keeps the winner keeps the bracket."""

import json

import pytest
from django.urls import reverse

from league.errors import InvalidInput
from league.queries.matches import fresh_match
from tests.support.factories import ready_matches, report
from tests.support.sheets import first_match, sheet_of, slip_of, state_of

slow = pytest.mark.slow


def hands(*pips):
    return [{"pips": [0, each]} for each in pips]


def semi_and_final(club, game="domino", **sheet):
    semi = first_match(club, game, 4, "single_elimination")
    report(semi, **sheet)
    for _match in ("the other semi-final", "the final"):
        last = report(ready_matches(semi.tournament)[0], totals=[100, 1])
    return fresh_match(semi.pk), last


def test_one_correction_drops_the_surplus_hand_and_the_final_stands(club, scorer):
    semi, final = semi_and_final(club, hands=hands(4, 60, 40))
    sheet = sheet_of(semi, scorer).look("?hand=1").hand(0, 44, do="change")

    assert "ends with hand 2, and the hands after it are removed" in sheet.words
    sheet.send("correct")
    assert (state_of(semi), state_of(final)[0]) == (("finished", [0, 104]), "finished")


@slow
@pytest.mark.parametrize("pips", [(44, 60, 40), (44, 60)])
def test_so_too_through_the_api(club, scorer, client, pips):
    semi, final = semi_and_final(club, hands=hands(4, 60, 40))
    path = f"/api/v1/matches/{semi.pk}/scoresheet/"
    body = {"version": semi.version, "hands": hands(*pips)}
    client.force_login(scorer)

    preview = client.put(f"{path}?preview=true", body, "application/json").json()
    assert (preview["dropped"], preview["voided"]) == ([2] if len(pips) == 3 else [], [])
    assert client.put(path, body, "application/json").status_code == 200
    assert (state_of(semi), state_of(final)[0]) == (("finished", [0, 104]), "finished")


@slow
@pytest.mark.parametrize("pips", [(4, 60, 40, 40), (44, 60, 41)])
def test_a_new_hand_after_the_end_is_still_refused(club, pips):
    match = report(first_match(club), hands=hands(4, 60, 40))

    with pytest.raises(InvalidInput, match="already over"):
        report(match, hands=hands(*pips))


@slow
def test_a_table_sees_first_which_hands_its_correction_drops_and_no_standings(club):
    match = first_match(club)
    sheet = slip_of(match, 0).hand(0, 4).hand(0, 60).hand(0, 9)

    assert "are removed" in sheet.look("?hand=1").hand(0, 44, do="change").words
    assert "tandings" not in sheet.words
    assert state_of(match) == ("playing", [0, 73])
    sheet.send("correct")
    assert state_of(match) == ("reported", [0, 104])


@slow
@pytest.mark.parametrize(
    ("do", "fields", "total"),
    [
        ("remove", {"position": 2}, 64),
        ("penalty", {"penalty__side": 1, "penalty__points": -10}, 94),
    ],
)
def test_a_match_that_no_longer_reaches_its_target_can_count_as_it_stands(
    club, scorer, do, fields, total
):
    semi, final = semi_and_final(club, hands=hands(4, 60, 40))
    sheet = sheet_of(semi, scorer).send(do, **fields)

    assert "Count it as it stands" in sheet.words
    assert "no longer counts" not in sheet.send("correct", as_it_stands="").words
    sheet.send("correct")
    assert (state_of(semi), state_of(final)[0]) == (("finished", [0, total]), "finished")


@slow
def test_removing_a_penalty_drops_the_hand_that_it_made_necessary(club, scorer):
    penalty = {"side": 1, "points": -20, "after_hand": 1}
    semi, final = semi_and_final(club, hands=hands(50, 60, 40), adjustments=[penalty])

    sheet_of(semi, scorer).send("pardon", position=0).send("correct")

    assert (state_of(semi), state_of(final)[0]) == (("finished", [0, 110]), "finished")


@slow
def test_the_decision_of_a_tie_stands_while_the_same_sides_are_level(club, scorer):
    semi, final = semi_and_final(club, "points", totals=[3, 3], decision=[1])

    sheet_of(semi, scorer).totals(4, 4).send("correct")

    assert (state_of(semi), state_of(final)[0]) == (("finished", [4, 4]), "finished")


@slow
def test_the_admin_says_which_hands_a_correction_dropped(club, organiser, client):
    semi, final = semi_and_final(club, hands=hands(4, 60, 40))
    form = {"written": json.dumps({"hands": hands(44, 60, 40)}), "seen_version": semi.version}
    form |= {"scoresheets-TOTAL_FORMS": 0, "scoresheets-INITIAL_FORMS": 0}
    client.force_login(organiser)

    page = client.post(reverse("admin:league_match_change", args=[semi.pk]), form, follow=True)

    assert "The hands after hand 2 were removed" in page.text
    assert (state_of(semi), state_of(final)[0]) == (("finished", [0, 104]), "finished")


@slow
def test_a_penalty_still_counts_when_the_hand_before_it_is_dropped(club, scorer):
    penalty = {"side": 0, "points": -5, "after_hand": 3}
    semi, final = semi_and_final(club, hands=hands(4, 60, 9, 40), adjustments=[penalty])

    sheet_of(semi, scorer).look("?hand=1").hand(0, 44, do="change").send("correct")

    assert (state_of(semi), state_of(final)[0]) == (("finished", [-5, 104]), "finished")


def test_a_later_match_that_still_lacks_a_side_is_listed_with_a_gap(club, organiser):
    match = report(first_match(club, "points", 4, "single_elimination"), totals=[5, 3])

    preview = sheet_of(match, organiser).totals(3, 5)

    assert ": P1 – ?" in preview.words


def test_a_preview_names_matches_as_the_bracket_does_and_the_desk_is_a_tap_away(club, organiser):
    semi = first_match(club, "domino", 8, "single_elimination")
    report(semi, totals=[100, 1])

    sheet = sheet_of(semi, organiser).totals(1, 100)
    assert "These matches get other players Match 5: " in sheet.words

    sheet.send("correct")
    assert state_of(semi) == ("finished", [1, 100])
    assert f'href="{reverse("desk", args=[semi.tournament_id])}?back"' in sheet.page.text
