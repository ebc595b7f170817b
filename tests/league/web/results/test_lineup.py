import pytest

from league.queries.access import SYSTEM
from league.services.draws import draw_evening
from tests.league.web.tournaments.reading import visit
from tests.support.api import Api
from tests.support.factories import names_at, play_out, ready_matches, report
from tests.support.sheets import first_match, state_of


def test_the_organiser_sees_what_changes_before_it_does(club, organiser, scorer):
    first, second = ready_matches(first_match(club, entries=4).tournament)
    report(first, hands=[{"pips": [0, 12]}])
    chosen = {"listed": first.entry_ids[0][0], "actual": second.entry_ids[1][0]}
    assert "line-up" not in visit(scorer, "match", first.pk).text

    form = visit(organiser, "match", first.pk).follow("Correct the line-up")
    question = form.press("See what changes", chosen)

    assert question.texts("li")[:2] == ["Round 1, table 1: P2 – P3", "Round 1, table 2: P4 – P1"]
    assert names_at(first) == ["P1", "P3"]
    assert "P1 and P2 have changed places." in question.press("Correct the line-up").text
    assert (names_at(first), state_of(first)) == (["P2", "P3"], ("playing", [0, 12]))


@pytest.mark.slow
def test_an_answer_that_is_sent_twice_does_not_swap_back(club, organiser):
    match = report(first_match(club, "points"), totals=[5, 1])
    chosen = {"listed": match.entry_ids[0][0], "actual": match.entry_ids[1][0]}
    question = visit(organiser, "match-lineup", match.pk).press("See what changes", chosen)

    question.press("Correct the line-up")
    again = question.press("Correct the line-up")

    assert "Something changed" in again.text
    assert names_at(match) == ["P2", "P1"]


def test_the_api_previews_and_wants_consent_to_void(club, organiser):
    match = first_match(club, "points", 4, "single_elimination")
    play_out(match.tournament)
    api, path = Api(organiser), f"matches/{match.pk}/lineup/"
    (winner,), (loser,) = match.entry_ids
    body = {
        "version": api.get(f"matches/{match.pk}/")["version"],
        "listed": winner,
        "actual": loser,
    }

    preview = api.post(f"{path}?preview=true", body)

    assert [side["name"] for side in preview["matches"][0]["sides"]] == ["P4", "P1"]
    assert [each["round"] for each in preview["voided"]] == [2]
    assert api.post(path, body, status=409)["code"] == "would_void"
    assert names_at(match) == ["P1", "P4"]
    api.post(path, body | {"void_played": True})
    assert names_at(match) == ["P4", "P1"]
    assert api.post(path, body, status=409)["code"] == "stale_version"


def test_the_question_says_who_gets_the_bye(club, organiser):
    match = report(first_match(club, "points", 3), totals=[5, 1])
    chosen = {"listed": match.entry_ids[0][0], "actual": match.round.byes.get().entry_id}

    question = visit(organiser, "match-lineup", match.pk).press("See what changes", chosen)

    assert question.texts("li") == [
        "Round 1, table 1: P3 5, P2 1",
        "P1 sits this round out instead.",
    ]


def test_the_question_warns_when_a_round_robin_would_repeat_a_meeting(club, organiser):
    match = first_match(club, "points", 4, "round_robin")
    first, second, _third, _fourth = match.tournament.entries.order_by("id")

    def question():
        chosen = {"listed": first.pk, "actual": second.pk}
        return visit(organiser, "match-lineup", match.pk).press("See what changes", chosen).text

    assert "too many" not in question()
    draw_evening(match.tournament, by=SYSTEM)
    assert "P2 – P4 (round 3) is then a meeting too many" in question()
