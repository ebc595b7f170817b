"""A referee's penalty for one player, which leaves the partner alone."""

import pytest

from league.errors import InvalidInput
from league.files import read_results, write_table
from league.queries.access import SYSTEM
from league.queries.exports import results_table
from league.queries.standings import standings_of
from league.services.sessions.loose_matches import log_match
from tests.league.web.tournaments.reading import visit
from tests.support.api import Api
from tests.support.factories import draw, report
from tests.support.seasons import ids, in_words, new_season, new_session
from tests.support.sheets import first_match, sheet_of, state_of
from tests.support.sweeps import sweep

PAIRS = {"partners": True}
REVOKE = {"side": 0, "seat": 1, "points": -100, "reason": "Revoke"}


def drawn_match(club, **settings):
    return first_match(club, "points", 4, partners="drawn", rank_by="score", **settings)


def scores(tournament):
    tournament.refresh_from_db()
    return {line.entry: line.row.score for line in standings_of(tournament)}


def test_a_revoke_costs_that_player_on_the_sheet_in_the_working_and_in_the_season(club, organiser):
    season = new_season(club, points_by="score")
    match = drawn_match(club, fields={"club_session": new_session(season)})
    partner, culprit = match.playing_sides[0].seats.all()

    page = sheet_of(match, organiser).send("penalty", penalty__side="0.1", penalty__points=-100)
    assert f"Referee's penalty for {culprit} alone" in page.words
    page.totals(850, 800)

    assert state_of(match) == ("finished", [850, 800])
    assert in_words(season).startswith(f"1 {partner} 850, 2 ")
    assert in_words(season).endswith(f"4 {culprit} 750")
    assert list(scores(match.tournament).items())[-1] == (culprit.entry_id, 750)
    working = visit(organiser, "working", match.tournament_id, 1, culprit.entry_id)
    assert "Referee's penalty: −100" in working.text
    in_season = visit(organiser, "season-working", season.pk, culprit.player_id)
    assert "Referee's penalty" in in_season.text


def test_the_api_gives_it_and_takes_it_back_and_no_average_repeats_it(club, organiser):
    match = drawn_match(club, score_cap=800)
    tournament, culprit = match.tournament, match.entry_ids[0][1]
    path, api = f"matches/{match.pk}/scoresheet/", Api(organiser)

    api.put(path, {"version": match.version, "totals": [850, 700], "adjustments": [REVOKE]})
    report(draw(tournament).matches.get(), places=[1, 2])

    assert api.get(path)["written"]["adjustments"] == [REVOKE | {"after_hand": None}]
    rounds = api.get(f"tournaments/{tournament.pk}/standings/{culprit}/")["rounds"]
    assert [(each["score"], each["penalty"]) for each in rounds] == [(700, -100), (800, 0)]
    report(match, totals=[850, 700])
    assert scores(tournament)[culprit] == 1600


@pytest.mark.slow
def test_an_export_notes_it_and_an_import_says_that_it_is_left_out(club):
    match = report(drawn_match(club), totals=[850, 800], stopped=True, adjustments=[REVOKE])

    table = results_table(match.tournament)
    read = read_results(write_table(table, "csv"))

    assert [row[-1] for row in table.rows[:2]] == ["stopped", "stopped; own penalty (-100)"]
    assert ["is not imported" in each for each in read.warnings] == [True]


@pytest.mark.parametrize("is_loose", sweep([False, True]))
def test_one_of_a_fixed_pair_pays_in_the_season_only(club, is_loose):
    season = new_season(club, points_by="score")
    session = new_session(season)
    if is_loose:
        sides = [ids(club, "P1 P2"), ids(club, "P3 P4")]
        match = log_match(session, "points", sides, options=PAIRS, by=SYSTEM)
    else:
        match = first_match(club, "points", options=PAIRS, fields={"club_session": session})

    report(match, totals=[850, 800], adjustments=[REVOKE])

    assert in_words(season) == "1 P1 850, 2 P3 800, 2 P4 800, 4 P2 750"
    assert is_loose or list(scores(match.tournament).values()) == [850, 800]


@pytest.mark.parametrize(
    ("options", "seat", "message"),
    sweep(
        [(PAIRS, 1, "ranked as one"), (PAIRS, 2, "no such seat"), ({}, 0, "Nobody has a partner")]
    ),
)
def test_it_is_not_offered_or_taken_where_it_cannot_count(club, organiser, options, seat, message):
    match = first_match(club, "points", options=options)

    assert "alone" not in sheet_of(match, organiser).words
    with pytest.raises(InvalidInput, match=message):
        report(match, totals=[2, 1], adjustments=[REVOKE | {"seat": seat}])


def test_the_working_names_the_partner_whose_points_come_off(club, organiser):
    match = drawn_match(club, tiebreaks=["buchholz_less_partners"])
    report(match, totals=[850, 800])
    me, partner = match.playing_sides[0].seats.all()

    working = visit(organiser, "working", match.tournament_id, 1, me.entry_id)

    assert f", less {partner}" in working.text
