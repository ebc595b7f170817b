"""A result that is only a winner or an order."""

import pytest
from django.urls import reverse

from league.errors import Conflict, InvalidInput
from league.files import read_results, write_table
from league.models import Rating
from league.queries.access import SYSTEM
from league.queries.exports import results_table
from league.queries.matches import fresh_match
from league.queries.results.reporting import reports_of
from league.queries.standings import standings_of
from league.services.imports import import_results
from league.services.results.reporting import set_hall_rules
from league.services.sessions.loose_matches import log_match
from league.services.verification.findings import Verdict
from league.services.verification.standings import check_results
from tests.league.web.tournaments.reading import client_of, visit
from tests.support.api import Api
from tests.support.factories import draw, names_at, new_tournament, ready_matches, report, table_of
from tests.support.seasons import ids, in_words, loose, new_season, new_session
from tests.support.sheets import first_match, sheet_of, slip_of, state_of, words
from tests.support.sweeps import sweep


def places_at(match):
    return [side.place for side in fresh_match(match.pk).sides.all()]


def test_the_api_takes_places_which_count_everywhere_and_make_up_no_score(club, organiser):
    match = first_match(club, format="round_robin")
    tournament, path = match.tournament, f"matches/{match.pk}/scoresheet/"
    winner = names_at(match)[1]

    Api(organiser).put(path, {"version": match.version, "places": [2, 1]})

    sheet = Api().get(path)
    assert (sheet["written"]["places"], sheet["totals"]) == ([2, 1], [None, None])
    assert table_of(tournament)[0] == (1, winner, 1)
    assert Rating.objects.get(won=1).player.name == winner
    assert [each.verdict for each in check_results()] == [Verdict.SOUND]
    assert visit(organiser, "standings", tournament.pk).texts("td", "number")[2:4] == ["1", "–"]


@pytest.mark.parametrize("page", sweep(["match", "desk", "cross-table", "player", "round"]))
def test_pages_say_who_won_and_show_no_figures(club, organiser, page):
    match = first_match(club, format="round_robin")
    report(match, places=[1, 2])
    pk, winner = match.tournament_id, match.playing_sides[0].player_ids[0]
    args = {"match": [match.pk], "desk": [pk], "player": [winner]}.get(page, [pk, 1])

    text = visit(organiser, page, *args).text

    assert "Won" in text
    assert not any(each in text for each in ("0 – 0", "0–0", "– – –", "–––"))


@pytest.mark.parametrize(
    ("sheet", "message"),
    sweep(
        [
            ({"places": [1]}, "each of 2 sides"),
            ({"places": []}, "each of 2 sides"),
            ({"places": [2, 2]}, "someone has to be first"),
            ({"places": [1, 3]}, "from 1 to 2"),
            ({"places": [0, 1]}, "1 or more"),
            ({"places": [1, 2], "totals": [0, 100]}, "not both"),
            ({"places": [1, 2], "adjustments": [{"side": 0, "points": 5}]}, "need figures"),
        ]
    ),
)
def test_places_that_cannot_be_are_refused(club, sheet, message):
    with pytest.raises(InvalidInput, match=message):
        report(first_match(club), **sheet)


def test_a_sheet_of_places_offers_no_penalty_for_a_side(club, organiser):
    match = first_match(club)
    assert "Give the penalty" in sheet_of(match, organiser).words

    report(match, places=[1, 2])

    assert "Give the penalty" not in sheet_of(match, organiser).words


def test_a_team_with_only_places_shows_no_score(club):
    match = report(first_match(club), places=[1, 2])
    match.tournament.entries.update(team="Reds")

    assert visit(None, "teams", match.tournament_id, 1).texts("td", "number") == ["1", "–"]


def test_one_tap_from_each_phone_settles_a_game_that_reports_places(club):
    folded = "Enter only the totals, or who won"
    assert folded in slip_of(first_match(club), 0).words
    match = first_match(club, "fives-and-threes")
    second = names_at(match)[1]

    asked = slip_of(match, 0).words
    assert (asked.count("Who won?"), folded in asked) == (1, False)
    slip_of(match, 0).send("places", places__both="2 1")
    assert f"{second} wins Reported by" in slip_of(match, 1).words
    slip_of(match, 1).send("places", places__both="2 1")

    assert (state_of(match), places_at(match)) == (("finished", [None, None]), [2, 1])


@pytest.mark.slow
def test_naming_the_winner_agrees_to_the_other_sides_figures_or_disputes_them(club):
    agreed = first_match(club, entries=4)
    disputed = ready_matches(agreed.tournament)[1]
    for match, places in ((agreed, "1 2"), (disputed, "2 1")):
        slip_of(match, 0).totals(58, 100)
        page = slip_of(match, 1).send("places", places__both=places)

    assert state_of(agreed) == ("finished", [58, 100])
    assert "The reports differ" in page.words


def test_figures_that_bear_out_the_other_sides_winner_settle_the_match(club):
    match = first_match(club)
    slip_of(match, 0).send("places", places__both="1 2")

    slip_of(match, 1).totals(58, 100)

    assert state_of(match) == ("finished", [58, 100])


@pytest.mark.slow
def test_figures_for_another_winner_are_a_dispute_and_are_kept_when_it_ends(club):
    match = first_match(club)
    slip_of(match, 0).send("places", places__both="2 1")
    assert "The reports differ" in slip_of(match, 1).totals(58, 100).words
    slip_of(match, 0).send("places", places__both="1 1")

    slip_of(match, 0).send("places", places__both="1 2")

    assert state_of(match) == ("finished", [58, 100])


@pytest.mark.slow
def test_naming_the_winner_ends_a_dispute_with_an_unfinished_sheet(club):
    match = first_match(club)
    slip_of(match, 0).hand(0, 60).hand(5, 40)
    slip_of(match, 1).look("?hand=2").hand(5, 30, do="change")
    assert state_of(match) == ("playing", [5, 90])

    slip_of(match, 1).send("places", places__both="1 2")

    assert state_of(match) == ("finished", [5, 100])


@pytest.mark.slow
def test_places_back_neither_of_two_rival_sets_of_figures(club):
    match = first_match(club, "points", 3, table_size=3)
    set_hall_rules(match.tournament, {"reporting": "confirmed"}, by=SYSTEM)

    def backers():
        return [[side.index for side in each.sides] for each in reports_of(fresh_match(match.pk))]

    slip_of(match, 0).send("places", places__0=1, places__1=2, places__2=3)
    slip_of(match, 1).totals(30, 20, 10)
    assert backers() == [[0, 1]]
    slip_of(match, 2).totals(30, 20, 15)
    assert backers() == [[0], [1], [2]]


@pytest.mark.slow
def test_a_correction_goes_from_places_to_totals_to_a_forfeit_and_back(club, organiser):
    match = first_match(club, format="single_elimination", entries=4)
    first, second = names_at(match)
    final = match.feeds.get().match
    page = sheet_of(match, organiser).send("places", places__both="2 1")
    assert names_at(final)[0] == second

    assert f"Now {first}Lost{second}Won" in page.totals(58, 100).words
    page.send("correct")
    assert (state_of(match), names_at(final)[0]) == (("finished", [58, 100]), first)
    page.send("places", places__both="2 1").send("correct")
    page.send("forfeit", forfeit__sides=[1]).send("correct")
    assert places_at(match) == [1, 2]
    page.send("forfeit").send("correct")
    assert (places_at(match), names_at(final)[0]) == ([2, 1], second)


@pytest.mark.slow
def test_a_larger_table_gives_each_a_place_and_a_level_knockout_needs_a_decision(club, organiser):
    match = first_match(club, "points", 3, "single_elimination", table_size=3)

    sheet_of(match, organiser).send("places", places__0=1, places__1=1, places__2=2)

    assert (places_at(match), fresh_match(match.pk).needs_decision) == ([1, 1, 3], True)


def test_the_desk_takes_places_and_figures_that_bear_out_a_tables_places(club, organiser):
    first = first_match(club, entries=4)
    second = ready_matches(first.tournament)[1]
    slip_of(second, 0).send("places", places__both="1 2")
    client, desk = client_of(organiser), reverse("desk", args=[first.tournament_id])

    said = words(client.post(desk, {"table": 1, "totals": "p 2 1"}, follow=True))
    asked = words(client.post(desk, {"table": 2, "totals": "P2-1"}))
    client.post(desk, {"table": 2, "totals": "58 100"})

    assert "{} Lost, {} Won.".format(*names_at(first)) in said
    assert "the table wrote down something else" in asked
    assert state_of(second) == ("finished", [58, 100])


@pytest.mark.parametrize(("rank_by", "score"), sweep([("score", 40), ("points", 20)]))
def test_it_has_no_score_unless_scores_rank_and_then_it_is_the_average(club, rank_by, score):
    match = first_match(club, format="manual", rank_by=rank_by)
    report(match, totals=[20, 100])
    report(draw(match.tournament).matches.get(), places=[1, 2])

    match.tournament.refresh_from_db()
    assert standings_of(match.tournament)[0].row.score == score


@pytest.mark.parametrize(
    ("scoring", "totals", "tiebreak", "figure"),
    [
        ("penalty", [20, 100], "score_for", 40),
        *sweep([("collect", [121, 30], "score_against", 60)]),
    ],
)
def test_leaving_out_the_figures_wins_no_tiebreak(club, scoring, totals, tiebreak, figure):
    match = first_match(club, format="manual", options={"scoring": scoring}, tiebreaks=[tiebreak])
    report(match, totals=totals)
    report(draw(match.tournament).matches.get(), places=[1, 2])

    match.tournament.refresh_from_db()
    assert standings_of(match.tournament)[0].row.tiebreaks == {tiebreak: figure}


def test_a_loose_match_with_places_is_no_clean_sheet_in_a_season_of_penalty_points(club):
    season = new_season(club, points_by="score")
    session = new_session(season)
    loose(session, "domino", Ada=30, Bram=100)
    loose(session, "domino", Cleo=20, Dev=110)
    loose(session, "domino", Cleo=20, Dev=110)
    sides = [ids(club, "Ada"), ids(club, "Bram")]

    report(log_match(session, "domino", sides, by=SYSTEM), places=[1, 2])

    assert in_words(season) == "1 Cleo 40, 2 Ada 60, 3 Bram 200, 4 Dev 220"


def test_a_loose_match_with_places_counts_in_the_season(club):
    season = new_season(club)
    sides = [ids(club, "Ada"), ids(club, "Bram")]

    report(log_match(new_session(season), "points", sides, by=SYSTEM), places=[2, 1])

    assert in_words(season) == "1 Bram 1, 2 Ada 0"


@pytest.mark.slow
def test_an_export_with_no_score_at_all_imports_again_and_corrects_nothing(club):
    match = first_match(club, "points", format="manual")
    report(match, places=[2, 1])
    exported = read_results(write_table(results_table(match.tournament), "csv"))
    copy = new_tournament(club, "manual")

    import_results(copy, exported, by=SYSTEM)
    import_results(copy, exported, by=SYSTEM)

    assert table_of(copy) == table_of(match.tournament)
    report(copy.matches.get(), places=[1, 2])
    with pytest.raises(Conflict, match="another result"):
        import_results(copy, exported, by=SYSTEM)
