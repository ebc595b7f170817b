import re

import pytest

from league.engine.formats import FORMATS
from league.queries.entries import entry_names
from tests.league.web.tournaments.reading import visit
from tests.support.factories import (
    draw,
    enter,
    names_at,
    new_tournament,
    play_out,
    play_round,
    ready_matches,
    report,
)
from tests.support.sweeps import sweep


def main_button(page):
    (button,) = page.texts(cls="primary")
    return button


def seating(tournament):
    return [names_at(match) for match in tournament.matches.order_by("round", "table")]


@pytest.mark.parametrize(
    "format",
    sweep(
        [key for key in FORMATS if key != "manual"],
        quick=lambda key: key in ("swiss", "single_elimination"),
    ),
)
def test_the_main_button_leads_every_format_to_its_winner(club, organiser, format):
    partners = {"options": {"partners": format == "rotating_partners"}}
    tournament = new_tournament(club, format, 4 if format != "swiss" else 3, fields=partners)
    for _step in range(20):
        page = visit(organiser, "tournament", tournament.pk)
        match main_button(page):
            case "Enter results":
                play_round(tournament)
            case "Final standings":
                break
            case words:
                assert not page.press(words).texts(cls="error")

    heading = page.main.all(cls="winner")[0].all("h2")[0].text
    # A ladder's evening is one round, which names no winner.
    assert heading == "The tournament is finished." if format == "ladder" else "P1" in heading
    assert "Void" not in page.texts(cls="badge")


def test_an_empty_tournament_asks_for_entries(club, organiser):
    page = visit(organiser, "tournament", new_tournament(club).pk)

    assert main_button(page) == "Add entries"


def test_a_draft_is_for_organisers_only(club, organiser, scorer):
    tournament = new_tournament(club, "single_elimination", 4)
    draw(tournament, publish=False)

    assert "P1" in visit(organiser, "tournament", tournament.pk).text
    assert "P1" not in visit(scorer, "tournament", tournament.pk).text
    assert "Match 1" not in visit(scorer, "bracket", tournament.pk, 1).text
    assert visit(scorer, "round", tournament.pk, 1).status == 404


def test_a_swap_shows_the_compromise_that_it_makes(club, organiser):
    tournament = new_tournament(club, entries=4, rounds=3)
    draw(tournament)
    play_round(tournament)
    page = visit(organiser, "tournament", tournament.pk).press("Draw round 2")
    assert "no compromises" in page.text
    assert "Choose two different" in page.press("Swap the two", tick=["P2"]).text

    page = page.press("Swap the two", tick=["P2", "P3"])

    assert [sorted(table) for table in seating(tournament)[2:]] == [["P1", "P3"], ["P2", "P4"]]
    assert len(page.main.all(cls="compromises")[0].all("li")) == 2


def test_a_brackets_draft_lists_its_matches_by_their_numbers(club, organiser):
    cup = new_tournament(club, "single_elimination", 10)
    draw(cup, publish=False)

    listed = " ".join(visit(organiser, "tournament", cup.pk).texts(cls="table-card"))

    assert re.findall(r"Match (\d)", listed) == list("123456")


def test_a_top_seed_with_a_bye_can_be_swapped_in_a_bracket(club, organiser):
    tournament = new_tournament(club, "single_elimination", 3)
    draw(tournament, publish=False)

    visit(organiser, "tournament", tournament.pk).press("Swap the two", tick=["P1", "P3"])

    assert seating(tournament) == [["P2", "P1"], ["P3", ""]]


def test_a_late_entry_asks_for_a_new_draw(club, organiser):
    tournament = new_tournament(club, entries=4)
    draw(tournament, publish=False)
    enter(tournament, 1)

    page = visit(organiser, "tournament", tournament.pk).press("Draw again")

    assert main_button(page) == "Publish round 1"
    assert "Sitting out P5" in page.text


def test_a_draft_is_discarded_and_an_unplayed_round_taken_back(club, organiser):
    tournament = new_tournament(club, entries=4)
    page = visit(organiser, "tournament", tournament.pk).press("Draw round 1").press("Discard")
    published = page.press("Draw round 1").press("Publish round 1")

    assert main_button(published.press("Take back round 1").press("Take it back")) == "Draw round 1"
    assert "already been taken back" in published.press("Take back round 1").text


def test_a_fixed_schedule_is_drawn_ahead_and_a_swiss_is_not(club, organiser):
    social, swiss = new_tournament(club, "social", 8), new_tournament(club, "swiss", 4)
    draw(social), draw(swiss)

    page = visit(organiser, "tournament", social.pk).press("Draw round 2 ahead")

    assert "Round 1 is being played" in page.press("Publish round 2").text
    assert "ahead" not in visit(organiser, "tournament", swiss.pk).text


def test_a_manual_round_is_seated_by_hand_and_the_organiser_ends_the_stage(club, organiser):
    tournament = new_tournament(club, "manual", 5)
    fields = [f"number-{entry}" for entry in entry_names(tournament)]
    page = (
        visit(organiser, "tournament", tournament.pk).press("Draw round 1").follow("Seat by hand")
    )
    page = page.press("Seat them", dict(zip(fields, ["1", "9", "1", "1", ""], strict=True)))
    assert "Table 9: This game takes from 2" in page.text

    page = page.press("Seat them", {fields[4]: "9", "bye": None})
    assert seating(tournament) == [["P1", "P3", "P4"], ["P2", "P5"]]

    page.press("Publish round 1")
    play_round(tournament)
    page = visit(organiser, "tournament", tournament.pk).press("That was the last round")
    assert page.main.all(cls="winner")


def test_the_organiser_settles_a_tie_at_the_cut_and_may_think_again(club, organiser):
    finals = [("single_elimination", {})]
    tournament = new_tournament(club, entries=4, rounds=1, advance=2, then=finals)
    draw(tournament)
    play_round(tournament, lambda match: report(match, totals=[1, 1]))
    page = visit(organiser, "tournament", tournament.pk)
    assert "as many entries as" in page.press("These go on", tick=["P1", "P2", "P3"]).text

    page = page.press("These go on", tick=["P1", "P2"]).press("Choose again who goes on")
    page.press("These go on", tick=["P3", "P4"]).press("Draw the bracket")

    assert seating(tournament)[-1] == ["P3", "P4"]


def test_anyone_sees_the_tables_with_their_running_totals(club):
    tournament = new_tournament(club, entries=5, game="domino")
    draw(tournament)
    first, second = ready_matches(tournament)
    report(first, hands=[{"pips": [0, 17]}, {"pips": [8, 0]}])
    report(second, totals=[104, 60])

    page = visit(None, "tournament", tournament.pk)

    assert page.texts(cls="table-card") == [
        "Table 1 Playing P1 8 P3 17",
        "Table 2 Finished P4 104 P2 (won) 60",
        "Sitting out P5",
    ]
    assert "Results in: 1 of 2." in page.text
    assert page.main.all(cls="table-card")[0].all("a")[0].attrs["href"] == first.get_absolute_url()


def test_entries_that_stay_level_are_joint_winners(club):
    tournament = new_tournament(club, entries=2)
    play_out(tournament, lambda match: report(match, totals=[1, 1]))

    assert "Joint first place P1, P2" in visit(None, "tournament", tournament.pk).text
