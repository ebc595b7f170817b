"""What the desk asks before a slip lands on the wrong match, over a report, or as a false tie."""

from datetime import timedelta

import pytest
from django.db.models import F

from gameplugins.contract import Game
from league.models import Match, Round
from league.queries.access import SYSTEM
from league.queries.games import installed_games
from league.queries.matches import fresh_match
from league.services.auto_draw import draw_next
from league.services.draws import draw_evening
from league.services.results.reporting import set_hall_rules
from league.services.rounds import take_back_round
from league.services.withdrawals import withdraw
from tests.league.web.tournaments.reading import Page, values_in, visit
from tests.support.api import Api
from tests.support.factories import draw, new_tournament, play_round, report
from tests.support.sheets import code_at, first_match, sheet_of, slip_of, state_of

WHICH, THIS_ONE = "Which match is this slip for?", "Enter it for this match"


@pytest.fixture
def desk(scorer):
    return lambda match, **query: visit(scorer, "desk", match.tournament_id, **query)


def type_slip(page, table, totals, *, updated_to=None):
    """`updated_to` is the desk as the open page has since made itself show it."""
    shown = values_in((updated_to or page).main)
    data = {"opened_with": page.value("opened_with"), "table": table, "totals": totals}
    data |= {name: shown[name] for name in ("round", "shown")}
    return Page(page.client, page.client.post(page.url, data, follow=True))


def an_hour_passes():
    Round.objects.update(published_at=F("published_at") - timedelta(hours=1))
    Match.objects.update(played_at=F("played_at") - timedelta(hours=1))


def at(tournament, round_, table):
    return tournament.matches.get(round__number=round_, table=table)


def places_at(match):
    return fresh_match(match.pk).sheet.places


def test_a_table_typed_again_in_a_knockout_asks_and_can_be_corrected(club, desk):
    first = first_match(club, "points", 8, "single_elimination")
    page = type_slip(type_slip(desk(first), 1, "5 3"), 2, "5 3")
    semi = at(first.tournament, 2, 1)
    an_hour_passes()

    question = type_slip(page, 1, "5 4")

    assert WHICH in question.text
    assert question.texts("h4") == [f"Round 1, table 1 #{first.pk}", f"Round 2, table 1 #{semi.pk}"]
    question.press("Correct this result").press("Save the correction", {"reason": "Typo"})
    assert [state_of(first), state_of(semi)[0]] == [("finished", [5, 4]), "ready"]


@pytest.mark.slow
def test_a_later_rounds_result_is_named_and_listed(club, desk):
    first = first_match(club, "points", 8, "single_elimination")
    page = type_slip(type_slip(desk(first), 1, "5 3"), 2, "5 3")

    page = type_slip(page, 1, "7 2").press(THIS_ONE)

    assert "Round 2, table 1: P1 7, P4 2." in page.text
    assert "Round 2 1 P1 7 P4 2" in page.texts("li", "finished")[-1]


@pytest.mark.parametrize("drawn", ["automatically", "by hand", "ahead"])
@pytest.mark.slow
def test_a_leftover_slip_asks_once_the_next_round_has_its_table(club, desk, drawn):
    first = first_match(club, "points", 4, "round_robin")
    tournament = first.tournament
    if drawn == "ahead":
        draw_evening(tournament, by=SYSTEM)
    set_hall_rules(tournament, {"auto_draw": drawn == "automatically"}, by=SYSTEM)
    report(first, totals=[1, 0])
    an_hour_passes()
    report(at(tournament, 1, 2), totals=[1, 0])
    if drawn == "automatically":
        draw_next(tournament.pk)
    elif drawn == "by hand":
        draw(tournament)

    question = type_slip(desk(first), 1, "1 0")

    assert WHICH in question.text
    assert "already in, with the totals that you typed" in question.text
    assert state_of(at(tournament, 2, 1))[0] == "ready"


def test_in_an_ordinary_second_round_only_the_same_slip_again_asks(club, desk):
    first = first_match(club, "points", 4)
    play_round(first.tournament, lambda match: report(match, totals=[104, 20]))
    draw(first.tournament)
    an_hour_passes()

    assert WHICH in type_slip(desk(first), 1, "104 20").text
    assert "Round 2, table 1: P1 101, P4 7." in type_slip(desk(first), 1, "101 7").text


@pytest.mark.slow
def test_a_round_that_was_drawn_again_asks_and_its_old_slip_is_refused(club, desk):
    old = first_match(club, "points", 4)
    page = desk(old)
    take_back_round(old.round, by=SYSTEM)
    draw(old.tournament)

    for updated_to in (None, desk(old)):
        assert THIS_ONE in type_slip(page, 1, "1 0", updated_to=updated_to).text
    assert "No match of this tournament" in type_slip(desk(old), f"#{old.pk}", "1 0").text
    assert not old.tournament.matches.exclude(sheet=None).exists()


@pytest.mark.slow
def test_the_number_on_a_slip_names_its_match_in_any_round_and_no_other_event(
    club, desk, organiser
):
    first = first_match(club, "points", 4, "round_robin")
    draw_evening(first.tournament, by=SYSTEM)
    later, elsewhere = at(first.tournament, 3, 1), first_match(club, "points")

    assert f"Round 1 · #{first.pk}" in visit(organiser, "print-slips", first.tournament_id).text
    assert "No match of this tournament" in type_slip(desk(first), f"#{elsewhere.pk}", "1 0").text
    assert "Round 3, table 1:" in type_slip(desk(first), f"#{later.pk}", "2 0").text
    assert "already in, with other totals" in type_slip(desk(first), f"#{later.pk}", "3 0").text
    assert [state_of(each)[1] for each in (first, later)] == [[None, None], [2, 0]]


@pytest.mark.slow
def test_an_answer_holds_only_for_the_players_that_it_showed(club, desk):
    first = first_match(club, "points", 4, "single_elimination")
    play_round(first.tournament)
    question = type_slip(desk(first), 1, "7 2")
    report(first, totals=[0, 1])

    assert "P4 7 P2 2" in question.press(THIS_ONE).text
    assert state_of(at(first.tournament, 2, 1))[0] == "ready"


@pytest.mark.slow
def test_a_code_stays_with_its_match_when_the_table_changes_hands(club):
    first = first_match(club, "points", 4, "single_elimination")
    phone, code = slip_of(first, 0), code_at(first, 0)
    play_round(first.tournament)
    final = at(first.tournament, 2, 1)

    phone.totals(9, 9)
    refusal = Api().put(f"slips/{code}/", {"version": final.version, "totals": [9, 0]}, status=409)

    assert refusal["code"] == "match_finished"
    assert state_of(final) == ("ready", [None, None])


def test_the_desk_shows_a_tables_report_before_overruling_it(club, desk):
    match = first_match(club)
    slip_of(match, 0).totals(0, 105)

    question = type_slip(desk(match), 1, "104 20")

    assert "From P1 P1 0 P2 105" in question.text
    assert state_of(match) == ("reported", [0, 105])
    slip_of(match, 1).totals(3, 105)
    question = question.press("The slip is right")
    assert "From P2 P1 3 P2 105" in question.text
    question.press("The slip is right")
    assert state_of(match) == ("finished", [104, 20])


@pytest.mark.slow
def test_hands_are_shown_first_too_and_are_kept_by_a_slip_that_agrees(club, desk):
    match = first_match(club)
    phone = slip_of(match, 0).hand(0, 60)
    assert "the table wrote down something else" in type_slip(desk(match), 1, "0 105").text
    phone.hand(0, 45)

    type_slip(desk(match), 1, "0 105")

    assert state_of(match) == ("finished", [0, 105])
    assert len(fresh_match(match.pk).sheet.submission.hands) == 2


@pytest.fixture
def kerno(club):
    return first_match(club, "kerno", 4, table_size=4)


@pytest.mark.parametrize(("cards", "places"), [((9, 12), [2, 1, 3, 4]), ((9, 9), [1, 1, 3, 4])])
def test_level_totals_in_kerno_ask_for_the_highest_card(kerno, desk, cards, places):
    question = type_slip(desk(kerno), 1, "40 40 20 10")
    assert question.texts("legend") == ["Highest card"]
    assert state_of(kerno)[0] == "ready"

    question = question.press("Enter the slip", {"tiebreak-0": 41, "tiebreak-1": 9})
    assert "One card can't be worth more" in question.text
    question = question.press("Enter the slip", {"tiebreak-0": ""})
    assert "This field is required" in question.text
    question.press("Enter the slip", {"tiebreak-0": cards[0], "tiebreak-1": cards[1]})

    assert places_at(kerno) == places


@pytest.mark.slow
def test_the_scoresheets_totals_ask_too(kerno, scorer):
    sheet = sheet_of(kerno, scorer).totals(40, 40, 20, 10)
    assert "The totals are level, so this decides." in sheet.words

    sheet.totals(40, 40, 20, 10, **{"totals-tiebreak-0": 9, "totals-tiebreak-1": 12})

    assert places_at(kerno) == [2, 1, 3, 4]


@pytest.mark.slow
def test_the_api_takes_a_tiebreak_and_shares_the_place_without_one(kerno, scorer):
    def send(status=200, **more):
        body = {"version": fresh_match(kerno.pk).version, "totals": [40, 40, 20, 10], **more}
        return Api(scorer).put(f"matches/{kerno.pk}/scoresheet/", body, status=status)

    assert [side["place"] for side in send()["sides"]] == [1, 1, 3, 4]
    assert [side["place"] for side in send(tiebreaks=[9, 12, None, None])["sides"]] == [2, 1, 3, 4]
    send(400, tiebreaks=[9, 12])


@pytest.mark.parametrize("game", installed_games(), ids=lambda game: game.key)
@pytest.mark.slow
def test_every_games_slip_has_what_the_desk_asks_for(club, organiser, game):
    tournament = new_tournament(club, entries=2, game=game.key)
    draw(tournament)
    options = game.options_type.parse({})

    rows = visit(organiser, "print-slips", tournament.pk).texts("th")

    assert "Total" in rows or list(game.hand_type.model_fields) == ["points"]
    assert bool(game.tiebreak_name(options)) == (type(game).tiebreak is not Game.tiebreak)
    assert game.tiebreak_name(options) in ["", *rows]


@pytest.mark.slow
def test_a_forfeit_in_a_round_that_is_printed_ahead_raises_no_question(club, desk):
    evening = new_tournament(club, "round_robin", 4)
    draw_evening(evening, by=SYSTEM)
    withdraw(evening.entries.earliest("id"), by=SYSTEM)
    match = at(evening, 1, 2)
    assert at(evening, 2, 2).status == "finished"

    type_slip(desk(match), 2, "5 3")

    assert state_of(match) == ("finished", [5, 3])


def test_the_desk_says_that_a_sheet_it_would_overrule_is_unfinished(club, desk):
    match = first_match(club)
    report(match, hands=[{"pips": [0, 12]}])

    question = type_slip(desk(match), 1, "104 20")

    assert "On the scoresheet Still playing P1 0 P2 12" in question.text
