"""The scoresheet without JavaScript."""

from fractions import Fraction

import pytest

from league.models import Match
from league.queries.matches import fresh_match
from tests.support.factories import names_at, play_round, ready_matches, report
from tests.support.sheets import first_match, sheet_of, state_of
from tests.support.sweeps import sweep


def test_hands_add_up_and_the_end_is_announced(club, scorer):
    match = first_match(club, entries=4)
    sheet = sheet_of(match, scorer).hand(0, 23).hand(41, 5).hand(12, 30)

    assert "47 short of 100" in sheet.words
    sheet.hand(47, 0)
    assert f"{names_at(match)[1]} wins" in sheet.words
    assert "On to table 2" in sheet.words
    assert state_of(match) == ("finished", [100, 58])


@pytest.mark.parametrize(
    ("typed", "message"),
    sweep(
        [
            (("12", "abc"), "Enter a number"),
            (("12", ""), "This field is required"),
            (("12", "-3"), "Enter 0 or more"),
            (("12", "2,5"), "Enter a whole number"),
            (("12", "160"), "the whole set has only 168"),
        ]
    ),
)
def test_a_refused_hand_comes_back_as_typed(club, scorer, typed, message):
    match = first_match(club)
    sheet = sheet_of(match, scorer).hand(*typed)

    assert (sheet.page.status_code, sheet.value("hand-pips.0")) == (400, "12")
    assert message in sheet.words
    assert fresh_match(match.pk).sheet is None


def test_a_doubtful_figure_is_queried_until_that_very_figure_is_confirmed(club, scorer):
    match = first_match(club)
    sheet = sheet_of(match, scorer).hand(0, 77)

    assert "Is 77 right?" in sheet.words
    assert "Is 88 right?" in sheet.hand(0, 88, sure=sheet.value("sure")).words
    sheet.hand(0, 88, sure=sheet.value("sure"))
    assert state_of(match) == ("playing", [0, 88])


def test_any_hand_can_be_corrected_or_removed(club, scorer):
    match = first_match(club)
    sheet = sheet_of(match, scorer).hand(1, 2).hand(10, 20).hand(30, 40)

    assert sheet.look("?hand=2").value("hand-pips.1") == "20"
    sheet.hand(10, 25, do="change")
    assert state_of(match) == ("playing", [41, 67])
    sheet.look("?hand=1").send("remove")
    assert state_of(match) == ("playing", [40, 65])


def test_a_hand_sent_twice_is_added_once(club, scorer):
    match = first_match(club)
    sheet = sheet_of(match, scorer)
    first_page = sheet.page
    sheet.hand(5, 9).page = first_page

    assert sheet.hand(5, 9).page.status_code == 200
    assert state_of(match) == ("playing", [5, 9])
    sheet.hand(5, 9)
    assert state_of(match) == ("playing", [10, 18])


def test_a_stale_page_shows_their_hand_and_keeps_mine(club, scorer, organiser):
    match = first_match(club)
    mine = sheet_of(match, scorer)
    sheet_of(match, organiser).hand(0, 37)

    mine.hand(14, 0)

    assert mine.page.status_code == 409
    assert "Someone else wrote on this sheet first" in mine.words
    assert "63 short of 100" in mine.words
    assert mine.value("hand-pips.0") == "14"
    assert state_of(match) == ("playing", [0, 37])
    mine.press("Mine came later")
    assert state_of(match) == ("playing", [14, 37])


def test_a_hand_that_arrives_after_the_end_is_given_back(club, scorer):
    match = first_match(club)
    sheet = sheet_of(match, scorer).hand(0, 60)
    report(match, hands=[{"pips": [0, 60]}], stopped=True)

    assert "confirmed without your hand" in sheet.hand(3, 4).words
    assert (sheet.value("hand-pips.1"), state_of(match)) == ("4", ("finished", [0, 60]))


def test_a_stale_removal_removes_nothing(club, scorer, organiser):
    match = first_match(club)
    mine = sheet_of(match, scorer).hand(1, 2).hand(3, 4).look("?hand=1")
    sheet_of(match, organiser).look("?hand=1").send("remove")

    assert mine.send("remove").page.status_code == 409
    assert state_of(match) == ("playing", [3, 4])


def test_a_penalty_counts_and_can_be_removed(club, scorer):
    match = first_match(club)
    sheet = sheet_of(match, scorer).hand(10, 0)

    sheet.send("penalty", penalty__side=1, penalty__points=25, penalty__reason="<b>Signals</b>")
    assert state_of(match) == ("playing", [10, 25])
    assert "&lt;b&gt;Signals" in sheet.page.text
    sheet.send("pardon", position=0)
    assert state_of(match) == ("playing", [10, 0])


def test_when_time_runs_out_it_counts_as_it_stands(club, scorer):
    match = first_match(club)

    assert "Time ran out, and it counts" in sheet_of(match, scorer).hand(10, 0).send("stop").words
    assert state_of(match) == ("finished", [10, 0])


def test_totals_alone_must_reach_the_target_unless_time_ran_out(club, scorer):
    match = first_match(club)
    sheet = sheet_of(match, scorer).totals(80, 58)

    assert "Nobody reached 100" in sheet.words
    assert sheet.value("totals-0") == "80"
    sheet.totals(80, 58, totals__stopped="on")
    assert state_of(match) == ("finished", [80, 58])


def test_a_forfeit_gives_the_other_side_the_match(club, scorer):
    match = first_match(club)

    sheet = sheet_of(match, scorer).send("forfeit", forfeit__sides=[0])

    assert f"{names_at(match)[1]} wins" in sheet.words


def test_an_open_game_takes_decimals_and_ends_when_the_table_says(club, scorer):
    match = first_match(club, "points")
    sheet = sheet_of(match, scorer).hand("½", "0,5", name="points").hand("-2", "1", name="points")

    assert state_of(match) == ("playing", [Fraction(-3, 2), Fraction(3, 2)])
    sheet.send("finish")
    assert state_of(match)[0] == "finished"


def test_a_single_hand_with_several_lists_and_a_side(club, scorer):
    match = first_match(club, "kerno")
    figures = {"card_points": (20, 12), "chips": (7, 15), "highest_card": (6, 5)}
    typed = {f"hand-{name}.{at}": each[at] for name, each in figures.items() for at in (0, 1)}

    sheet = sheet_of(match, scorer).send("add", **typed, hand__ended_by=0)

    assert state_of(match) == ("finished", [32, 27])
    assert f"Laid the last card: {names_at(match)[0]}" in sheet.words


def test_a_level_knockout_plays_on_where_the_game_can(club, scorer):
    match = first_match(club, format="single_elimination")

    assert "Play another hand" in sheet_of(match, scorer).hand(50, 50).hand(50, 50).words


def test_otherwise_only_an_organiser_decides(club, scorer, organiser):
    match = first_match(club, "points", format="single_elimination")
    scorers = sheet_of(match, scorer).totals(3, 3)

    assert "An organiser has to say who goes on" in scorers.words
    assert "Only this club's organisers" in scorers.send("confirm", decision=1).words
    decided = sheet_of(match, organiser).send("confirm", decision=1)
    assert f"{names_at(match)[1]} wins" in decided.words


def test_a_correction_is_previewed_and_then_kept_with_who_and_why(club, scorer):
    match = report(first_match(club), totals=[100, 58])
    sheet = sheet_of(match, scorer).totals(58, 100)

    assert "Standings that move" in sheet.words
    assert state_of(match) == ("finished", [100, 58])
    sheet.send("correct", reason="Columns swapped")
    assert state_of(match) == ("finished", [58, 100])
    assert "Revision 2 · Scorer" in sheet.words
    assert "Columns swapped" in sheet.words
    assert "Columns swapped" not in sheet_of(match).words


def test_voiding_later_play_takes_an_organisers_consent(club, organiser):
    semi = first_match(club, "points", 4, "single_elimination")
    play_round(semi.tournament)
    (final,) = ready_matches(semi.tournament)
    report(final, totals=[2, 1])
    sheet = sheet_of(semi, organiser).totals(0, 9)

    assert "What was played here no longer counts Final · Round 2" in sheet.words
    assert "An organiser must agree" in sheet.send("correct", reason="Misread").words
    assert (sheet.value("reason"), state_of(final)[0]) == ("Misread", "finished")
    sheet.send("correct", void_played="on")
    assert state_of(final)[0] == "ready"


def test_a_hand_typed_for_players_who_were_rerouted_is_refused(club, scorer):
    semi = first_match(club, "points", 4, "single_elimination")
    play_round(semi.tournament)
    (final,) = ready_matches(semi.tournament)
    sheet = sheet_of(final, scorer)
    report(semi, totals=[0, 9])

    assert sheet.hand(1, 0, name="points").page.status_code == 409


def test_a_visitor_reads_live_and_cannot_write(club):
    match = report(first_match(club), hands=[{"pips": [0, 23]}])
    sheet = sheet_of(match)

    assert f'data-live="/api/v1/matches/{match.pk}/events/"' in sheet.page.text
    assert sheet.value("version") is None
    lineup = "-".join(str(side.entry_ids[0]) for side in match.sides.all())
    sheet.hand(9, 9, version=match.version, position=1, lineup=lineup)
    assert "Only a scorer, or a player at this table" in sheet.words
    assert state_of(match) == ("playing", [0, 23])


def test_a_result_outlives_its_game(club, scorer):
    match = report(first_match(club), hands=[{"pips": [0, 60]}, {"pips": [7, 60]}])
    Match.objects.update(game="uninstalled")

    assert "120" in sheet_of(match, scorer).words


def test_only_the_copy_that_the_script_asks_for_may_be_cached(club, scorer, client):
    path = first_match(club).get_absolute_url()
    client.force_login(scorer)

    assert "no-cache" in client.get(path)["Cache-Control"]
    kept = client.get(path, headers={"Keep-Copy": "1"})
    assert kept["Cache-Control"] == "private, max-age=43200"
    assert "Cookie" in kept["Vary"]


def test_a_side_without_points_reads_only_the_target(club, scorer):
    sheet = sheet_of(first_match(club), scorer)
    assert sheet.words.count("Playing to 100") == 2

    sheet.hand(0, 23)

    assert "77 short of 100" in sheet.words
    assert "100 short of 100" not in sheet.words
