"""A question says what would happen, and a message says what did."""

import pytest
from django.urls import reverse

from league.models import Bye
from league.queries.access import SYSTEM
from league.queries.late_entries import late_start
from league.queries.matches import fresh_match
from league.services.auto_draw import draw_next
from league.services.draws import draw_evening
from league.services.entries import update_entry
from league.services.results.reporting import set_hall_rules
from league.services.rounds import take_back_round
from league.services.sessions.running import start_session
from league.services.withdrawals import reinstate, withdraw
from league.web.tournaments.entry_words import departure_report, return_report
from tests.league.web.tournaments.reading import Page, client_of, visit
from tests.support.api import Api
from tests.support.factories import (
    draw,
    enter,
    let_top_seed_win,
    names_at,
    new_tournament,
    play_out,
    play_round,
    ready_matches,
    report,
    table_of,
)
from tests.support.online import play_of, running_match
from tests.support.seasons import ids, loose, new_season, new_session

FINAL = {"advance": 2, "then": [("single_elimination", {})]}


@pytest.fixture
def knockout(club):
    tournament = new_tournament(club, "single_elimination", 4)
    draw(tournament)
    return tournament


def playing(tournament):
    return [names_at(match) for match in ready_matches(tournament)]


def in_the_admin(user, action, chosen):
    client = client_of(user)
    address = reverse(f"admin:league_{chosen._meta.model_name}_changelist")
    data = {"action": action, "_selected_action": chosen.pk}
    return Page(client, client.post(address, data))


def agree(page, words):
    """Without reading the next page, which may be the admin's."""
    (button,) = page.main.all(cls="ask-first")[0].all("button")
    assert button.text == words
    return page.send(button, follow=True).text


def test_a_withdrawal_from_a_knockout_asks_first_and_return_undoes_it(knockout, organiser):
    before = playing(knockout)

    asked = visit(organiser, "entry", knockout.entries.first().pk).press("Withdraw")
    assert "P1 forfeits round 1 against P4." in asked.text
    assert playing(knockout) == before

    gone = asked.press("Withdraw")
    assert playing(knockout) == [["P2", "P3"]]

    back = gone.follow("Edit P1").press("Bring back")
    assert "P1 is back. P1 – P4 (round 1) is to be played at table 1." in back.text
    assert playing(knockout) == before


@pytest.mark.slow
def test_a_return_that_comes_too_late_says_so(knockout, organiser):
    entry = knockout.entries.first()
    withdraw(entry, by=SYSTEM)
    play_round(knockout)
    play_round(knockout)

    page = visit(organiser, "entry", entry.pk)

    assert "Bring in a substitute" not in page.text
    assert "P1 is back on the list, but has nothing left to play." in page.press("Bring back").text


@pytest.mark.slow
def test_the_admin_asks_first_and_the_api_does_not(knockout, organiser):
    first, second = knockout.entries.all()[:2]

    asked = in_the_admin(organiser, "withdraw", first)
    assert ("P1 forfeits" in asked.text, len(playing(knockout))) == (True, 2)
    assert "P1 has withdrawn. P1 forfeits" in agree(asked, "Withdraw")

    assert Api(organiser).post(f"entries/{second.pk}/withdraw/")["status"] == "withdrawn"
    assert playing(knockout) == [["P4", "P3"]]


@pytest.mark.slow
def test_the_admin_asks_before_it_restarts_an_online_match(club, organiser):
    match = running_match(club)
    deals = play_of(match).secret

    asked = in_the_admin(organiser, "restart", play_of(match))
    assert ("the play so far is lost" in asked.text, play_of(match).secret) == (True, deals)

    agree(asked, "Start again")
    assert play_of(match).secret != deals


def test_a_running_knockout_offers_nothing_that_it_would_refuse_or_ignore(knockout, organiser):
    assert "End this stage" not in visit(organiser, "tournament-settings", knockout.pk).text
    page = visit(organiser, "entry", knockout.entries.first().pk)
    assert ("Keep apart" in page.text, "Sit out" in page.text) == (False, False)


@pytest.mark.slow
def test_a_leaver_is_told_who_steps_in(club, organiser):
    partners = {"options": {"partners": True}}
    tournament = new_tournament(club, "rotating_partners", 5, fields=partners)
    draw(tournament)
    leaver, waiting = ready_matches(tournament)[0].entry_ids[0][0], Bye.objects.get().entry

    page = visit(organiser, "entry", leaver).press("Withdraw").press("Withdraw")

    assert f"Round 1, table 1: {waiting}, who was sitting out, takes the seat." in page.text


@pytest.mark.slow
def test_a_forfeit_on_the_scoresheet_is_undone_by_unticking_it(knockout, organiser):
    before, match = playing(knockout), ready_matches(knockout)[0]
    page = visit(organiser, "match", match.pk).press("Save the forfeit", tick=["P1"])
    assert playing(knockout) != before

    page.press("Save the forfeit", {"forfeit-sides": None}).press("Save the correction")

    assert playing(knockout) == before
    assert names_at(knockout.matches.last()) == ["", ""]


def test_seating_four_of_six_by_hand_names_the_other_two(club, organiser):
    tournament = new_tournament(club, "swiss", 6)
    tables = [[[each.pk] for each in tournament.entries.all()[at : at + 2]] for at in (0, 2)]
    round_ = draw(tournament, publish=False)

    Api(organiser).put(f"rounds/{round_.pk}/tables/", {"tables": tables})

    text = visit(organiser, "round", tournament.pk, 1).text
    assert "P5, P6 have no table and no bye, and miss this round." in text
    assert "no compromises" not in text


def test_the_cut_refuses_the_third_in_place_of_the_second(club, organiser):
    tournament = new_tournament(club, "swiss", 3, table_size=3, rounds=1, **FINAL)
    draw(tournament)
    play_round(tournament)
    first, second, third = (each.pk for each in tournament.entries.all())
    api, cut = Api(organiser), f"tournaments/{tournament.pk}/stages/1/cut/"

    assert "P3 can't go on" in str(api.put(cut, {"entries": [first, third]}, status=400))
    assert api.put(cut, {"entries": [first, second]})["entries"] == [first, second]


@pytest.mark.slow
def test_the_cut_honours_a_choice_among_equals_until_the_next_stage_begins(club, organiser):
    tournament = new_tournament(club, "swiss", 3, table_size=3, rounds=1, **FINAL)
    draw(tournament)
    report(ready_matches(tournament)[0], totals=[5, 1, 1])
    first, second, third = (each.pk for each in tournament.entries.all())
    api, cut = Api(organiser), f"tournaments/{tournament.pk}/stages/1/cut/"

    for other in (second, third):
        assert api.put(cut, {"entries": [first, other]})["entries"] == [first, other]
    draw(tournament)

    assert playing(tournament) == [["P1", "P3"]]
    assert "has begun without P2" in str(api.put(cut, {"entries": [first, second]}, status=400))


@pytest.mark.slow
def test_leaving_a_session_asks_first_and_says_what_was_voided(club, organiser):
    session = new_session(new_season(club))
    fields = {"club_session": session}
    tournament = new_tournament(club, "round_robin", on_withdrawal="void", fields=fields)
    start_session(session, ids(club, "Ada Bram Cleo Dirk"), by=SYSTEM)
    match = next(each for each in ready_matches(tournament) if "Ada" in names_at(each))
    let_top_seed_win(match)
    before = table_of(tournament)

    asked = visit(organiser, "session", session.pk).press("Ada Leaves")
    assert ("(round 1) no longer counts." in asked.text, table_of(tournament)) == (True, before)

    assert "Ada has left. Ada – Dirk (round 1) no longer" in asked.press("They are leaving").text
    assert fresh_match(match.pk).status == "void"


def test_striking_out_a_result_asks_first_and_can_be_undone(club, organiser):
    session = new_session(new_season(club))
    match = loose(session, Ada=10, Bram=6)

    asked = visit(organiser, "session", session.pk).press("Strike out")
    assert "Ada – Bram no longer counts." in asked.text
    struck = asked.press("Strike out")
    assert fresh_match(match.pk).status == "void"

    assert "Ada 10 – Bram 6" in struck.press("Put it back").text
    assert fresh_match(match.pk).status == "finished"
    assert "not a loose match that was struck out" in struck.press("Put it back").text


@pytest.mark.slow
def test_seeding_by_rating_is_offered_only_if_an_entrant_has_one(club, organiser):
    loose(new_session(new_season(club)), Ada=10, Bram=6)
    tournament = new_tournament(club, entries=2)

    page = visit(organiser, "entries", tournament.pk)

    assert "Seed by rating" not in page.text
    assert "Seed by rating" in page.press("Enter them", {"typed": "Ada"}).text


def test_a_refusal_leaves_no_table_behind_that_hides_the_next_result(club, organiser):
    tournament = new_tournament(club, "swiss", 4)
    draw(tournament)
    first, second = ready_matches(tournament)
    let_top_seed_win(first)

    page = client_of(organiser).post(reverse("entries", args=[tournament.pk]), {"typed": "P1"})
    let_top_seed_win(second)

    assert page.context["form"].errors
    lines = Api(organiser).get(f"tournaments/{tournament.pk}/standings/?stage=1")["results"]
    assert [line["played"] for line in lines] == [1] * 4


@pytest.mark.slow
def test_a_substitute_for_a_leaver_is_named_at_the_table(knockout, organiser):
    entry = knockout.entries.earliest("id")
    withdraw(entry, by=SYSTEM)

    page = visit(organiser, "entry", entry.pk).press("Substitute", {"newcomer": "Ada"})

    assert "Ada takes the seat of P1. Ada – P4 (round 1) is to be played at table 1." in page.text


@pytest.mark.slow
def test_a_withdrawal_that_sets_off_the_next_draw_says_how_to_undo_it(club, organiser):
    tournament = new_tournament(club, "swiss", 4, rounds=2)
    set_hall_rules(tournament, {"auto_draw": True}, by=SYSTEM)
    draw(tournament)
    first, last = ready_matches(tournament)
    leaver = last.entry_ids[0][0]
    assert "drawn at once" not in visit(organiser, "entry", leaver).press("Withdraw").text
    let_top_seed_win(first)

    question = visit(organiser, "entry", leaver).press("Withdraw")

    assert "the next one is drawn at once. To undo the forfeit, first take" in question.text
    question.press("Withdraw")
    draw_next(tournament.pk)
    take_back_round(tournament.rounds.get(number=2), by=SYSTEM)
    visit(organiser, "entry", leaver).press("Bring back")
    assert ready_matches(tournament) == [last]


def test_a_latecomer_to_a_printed_evening_is_not_promised_the_next_round(club):
    tournament = new_tournament(club, "round_robin", 4)
    draw_evening(tournament, by=SYSTEM)

    (note,) = late_start(tournament, enter(tournament, 1)).notes

    assert note.startswith("P5: they play after round 3, which is already published.")


@pytest.mark.parametrize(
    ("name", "left", "back"),
    [("", "P1 & P2 have withdrawn.", "P1 & P2 are back"), ("Duo", "Duo has", "Duo is back")],
)
def test_the_verb_follows_a_pairs_name(club, organiser, name, left, back):
    pairs = new_tournament(club, entries=2, game="domino", fields={"options": {"partners": True}})
    update_entry(pairs.entries.first(), name=name, by=organiser)
    entry = pairs.entries.first()

    assert departure_report(withdraw(entry, by=organiser)).startswith(left)
    assert return_report(reinstate(entry, by=organiser)).startswith(back)


def test_teams_are_offered_once_the_club_has_used_one(club, organiser):
    cup = new_tournament(club, entries=2)

    def offers():
        return (
            "Put them in a team" in visit(organiser, "entries", cup.pk).text,
            "count for a team" in visit(organiser, "tournament-new", club.slug).text,
            "count for a team" in visit(organiser, "tournament-settings", cup.pk).text,
        )

    assert offers() == (False, False, True)
    update_entry(cup.entries.first(), team="North", by=organiser)
    assert offers() == (True, True, True)
    page = visit(organiser, "entries", cup.pk)
    assert "3 Zoë South" in page.press("Enter them", {"typed": "Zoë", "team": "South"}).text


def test_a_badge_does_not_call_a_tournament_open(club, organiser):
    cup = new_tournament(club, entries=2)
    assert "Not started" in visit(organiser, "club", club.slug).texts(cls="badge")

    draw(cup)

    assert "Running" in visit(organiser, "club", club.slug).texts(cls="badge")


def test_a_winning_pair_is_not_called_the_winner(club):
    cup = new_tournament(club, "single_elimination", 2, fields={"options": {"partners": True}})
    play_out(cup)

    for name in ("tournament", "screen"):
        assert "First place P1 & P2" in visit(None, name, cup.pk).text


@pytest.mark.parametrize(("total", "is_explained"), [(101, True), (100, False)])
def test_the_standings_say_why_a_bye_has_decimals(club, total, is_explained):
    cup = new_tournament(club, entries=3)
    report(draw(cup).matches.get(), totals=[total, 50])

    words = visit(None, "standings", cup.pk).text

    assert ("75.5" in words, "can count as an average score" in words) == (is_explained,) * 2


def test_the_workings_say_whose_forfeit_it_was(club):
    cup = new_tournament(club, entries=2)
    match = draw(cup).matches.get()
    report(match, forfeit=[0])
    absent, present = names_at(match)

    working = visit(None, "standings", cup.pk).follow(absent)

    assert f"{present} Forfeited by {absent}" in working.text
