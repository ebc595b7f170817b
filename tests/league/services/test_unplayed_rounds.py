"""A bye, a forfeit or a missed round decides no table and no title."""

from fractions import Fraction

import pytest

from league.files import read_results, write_table
from league.queries.access import SYSTEM
from league.queries.exports import results_table
from league.queries.hall.sharing import headline
from league.queries.standings import standings_of, team_table, winners_of
from league.services.imports import import_results
from league.services.seasons.seasons import close_season
from league.services.withdrawals import reinstate, withdraw
from tests.league.web.tournaments.reading import visit
from tests.support.api import Api
from tests.support.factories import (
    draw,
    enter,
    names_at,
    new_tournament,
    play_out,
    play_round,
    ready_matches,
    report,
    table_of,
)
from tests.support.seasons import in_words, new_season, new_session
from tests.support.sweeps import sweep


def in_season(club, **settings):
    season = new_season(club, **settings)
    return season, {"club_session": new_session(season)}


def by_number(*upsets):
    """The lower number wins 10 to 4, except where a winner and a loser are given."""

    def play(match):
        names = names_at(match)
        winner = next((pair[0] for pair in upsets if set(pair) == set(names)), min(names))
        report(match, totals=[10 if name == winner else 4 for name in names])

    return play


def nobody_comes(match):
    report(match, forfeit=[0, 1])


def ranks(tournament):
    return {name: rank for rank, name, _points in table_of(tournament)}


def winners(tournament):
    tournament.refresh_from_db()
    return [line.name for line in winners_of(tournament)]


def row_of(tournament, name):
    tournament.refresh_from_db()
    return next(line.row for line in standings_of(tournament) if line.name == name)


def test_a_latecomer_who_beats_the_leader_of_a_round_robin_wins_it(club):
    season, tonight = in_season(club, sit_out_points=1)
    cup = new_tournament(club, "round_robin", 5, fields=tonight)
    play = by_number(("P6", "P1"), ("P6", "P2"), ("P6", "P3"), ("P6", "P4"))
    assert str(draw(cup).byes.get().entry) == "P1"
    play_round(cup, play)
    enter(cup, 1)

    play_out(cup, play)

    assert table_of(cup)[:2] == [(1, "P6", 4), (2, "P1", 4)]
    assert winners(cup) == ["P6"]
    assert in_words(season).startswith("1 P1 4, 1 P6 4, 3 P2 3")


@pytest.mark.parametrize(
    ("points_by", "last"),
    sweep(
        [("points", 0), ("wins", 0), ("score", 16), ("ladder", 8)],
        quick=lambda by, last: by == "score",
    ),
)
def test_losing_every_match_of_a_round_robin_earns_only_the_score_that_was_made(
    club, points_by, last
):
    season, tonight = in_season(club, points_by=points_by)
    cup = new_tournament(club, "round_robin", 5, fields=tonight)

    play_out(cup, by_number())

    row = row_of(cup, "P5")
    assert (row.wins, row.points, row.score, row.against) == (0, 0, 16, 40)
    assert in_words(season).endswith(f"P5 {last}")  # on a ladder, that is their own value


@pytest.mark.slow
def test_free_rounds_count_in_no_group_and_in_no_cycle(club):
    cup = new_tournament(club, "round_robin", 5, groups=2, cycles=2)

    play_out(cup, by_number())

    rows = [line.row for line in standings_of(cup)]
    assert sum(row.byes for row in rows) == 6
    assert all((x.points, x.score) == (x.wins, 10 * x.wins + 4 * x.losses) for x in rows)


def test_head_to_head_decides_a_round_robin_after_a_withdrawal(club):
    cup = new_tournament(club, "round_robin", 4)
    lum_beats_ilse = by_number(("P4", "P1"))
    draw(cup)
    play_round(cup, lum_beats_ilse)
    withdraw(cup.entries.order_by("id").last(), by=SYSTEM)

    play_out(cup, lum_beats_ilse)

    assert table_of(cup)[:2] == [(1, "P1", 2), (2, "P2", 2)]
    assert list(row_of(cup, "P1").tiebreaks) == ["head_to_head", "score_difference"]


@pytest.mark.slow
def test_a_round_robins_export_pays_no_free_round_when_it_is_imported(club):
    cup, copy = new_tournament(club, "round_robin", 3), new_tournament(club, "manual")
    play_out(cup, by_number())
    exported = read_results(write_table(results_table(cup), "csv"))

    import_results(copy, exported, by=SYSTEM)

    assert table_of(copy) == table_of(cup) == [(1, "P1", 2), (2, "P2", 1), (3, "P3", 0)]


@pytest.mark.parametrize(
    "format", sweep(["swiss", "ladder", "manual"], quick=lambda x: x == "swiss")
)
def test_a_latecomer_plays_and_someone_else_sits_out(club, format):
    cup = new_tournament(club, format, 6, **({} if format == "manual" else {"rounds": 3}))
    draw(cup)
    play_round(cup)
    enter(cup, 1)

    assert str(draw(cup).byes.get().entry) != "P7"
    assert any("P7" in names_at(match) for match in ready_matches(cup))


def test_whoever_has_only_sat_out_stands_below_the_winners_and_is_told_why(club):
    cup = new_tournament(club, "swiss", 5, rounds=3)
    idle = draw(cup).byes.get().entry
    play_round(cup)

    assert table_of(cup)[2] == (3, "P5", 1)
    assert "P5" not in headline(cup)
    page = visit(None, "working", cup.pk, 1, idle.pk)
    assert "P5 has played no match, and so stands below" in page.text


def test_a_bye_is_no_stronger_an_opponent_than_a_real_one(club):
    cup = new_tournament(club, "manual")
    results = (
        "round,table,player,score,note\n"
        "1,1,Ada,9,\n1,1,Cleo,1,\n1,2,Bram,,bye\n1,3,Dev,9,\n1,3,Eva,1,\n"
        "2,1,Ada,9,\n2,1,Dev,1,\n2,2,Bram,9,\n2,2,Eva,1,\n2,3,Cleo,,bye\n"
    )

    import_results(cup, read_results(results), by=SYSTEM)

    assert table_of(cup)[:2] == [(1, "Ada", 2), (2, "Bram", 2)]


def test_a_team_that_has_only_sat_out_stands_below_a_level_one_that_won(club):
    cup = new_tournament(club, "swiss", 5, fields={"team_best": 1})
    for entry in cup.entries.all():
        cup.entries.filter(pk=entry.pk).update(team=f"Team {entry}")
    draw(cup)
    for match, totals in zip(ready_matches(cup), ([2, 1], [90, 80]), strict=True):
        report(match, totals=totals)

    cup.refresh_from_db()
    third = team_table(cup, cup.stages.get())[2]
    assert (third.rank, third.team, third.points) == (3, "Team P5", 1)


@pytest.mark.parametrize(
    ("format", "settings"),
    [
        ("social", {"table_size": 2}),
        ("rotating_partners", {"fields": {"options": {"partners": True}}}),
    ],
)
@pytest.mark.slow
def test_sitting_out_at_mixed_tables_is_worth_ones_own_average(club, format, settings):
    season, tonight = in_season(club, points_by="wins")
    settings = settings | {"fields": settings.get("fields", {}) | tonight}
    cup = new_tournament(club, format, 5, rounds=5, **settings)

    play_out(cup)

    lines = standings_of(cup)
    assert {(line.row.played, line.row.byes) for line in lines} == {(4, 1)}
    for line in lines:
        assert line.row.points == Fraction(5, 4) * line.row.wins
        assert f"{line.name} {float(line.row.points):g}" in in_words(season)


def test_one_round_of_a_ladder_has_no_winner_anywhere(club, member):
    season, tonight = in_season(club, points_by="ladder")
    evening = new_tournament(club, "ladder", 7, fields=tonight)

    play_out(evening)

    assert winners(evening) == []
    assert headline(evening) == "The tournament is finished."
    assert "It has no winner." in visit(member, "tournament", evening.pk).text
    assert "Winter Cup" not in visit(member, "hall-of-fame", club.slug).text
    assert "Winter Cup" not in str(Api(member).get(f"clubs/{club.slug}/hall-of-fame/"))
    own = visit(None, "where", evening.pk).press("P1")
    assert "That was the last round" in own.text
    assert "1 P7" in in_words(season)
    assert sorted(map(str, close_season(season, by=SYSTEM))) == ["P1", "P3", "P5"]


@pytest.mark.slow
def test_a_ladder_of_two_rounds_has_a_winner(club):
    evening = new_tournament(club, "ladder", 4, rounds=2)

    play_out(evening)

    assert winners(evening) == ["P1"]


def test_finalists_who_both_stay_away_get_no_title_until_the_result_is_corrected(club, member):
    season, tonight = in_season(club, points_by="place", place_points=[10, 6, 3, 1])
    cup = new_tournament(club, "single_elimination", 4, fields=tonight)
    draw(cup)
    play_round(cup)
    (final,) = ready_matches(cup)

    nobody_comes(final)

    assert (winners(cup), ranks(cup)) == ([], {"P1": 2, "P2": 2, "P3": 3, "P4": 3})
    assert in_words(season) == "1 P1 6, 1 P2 6, 3 P3 2, 3 P4 2"
    assert "Winter Cup" not in visit(member, "hall-of-fame", club.slug).text

    report(final, totals=[1, 2], reason="They played after all.")

    assert winners(cup) == ["P2"]
    assert "Winter Cup" in visit(member, "hall-of-fame", club.slug).text


@pytest.mark.slow
def test_finalists_who_both_stay_away_rank_below_those_who_played_for_third_place(club):
    cup = new_tournament(club, "single_elimination", 4, third_place=True)
    draw(cup)
    play_round(cup)

    play_round(cup, lambda x: nobody_comes(x) if "P1" in names_at(x) else by_number()(x))

    assert (winners(cup), ranks(cup)) == ([], {"P3": 1, "P4": 2, "P1": 3, "P2": 3})


@pytest.mark.parametrize("third_place", [False, True])
def test_semi_finalists_who_both_stay_away_rank_below_the_one_who_lost(club, third_place):
    cup = new_tournament(club, "single_elimination", 4, third_place=third_place)
    draw(cup)

    play_round(cup, lambda x: nobody_comes(x) if "P1" in names_at(x) else by_number()(x))

    assert (winners(cup), ranks(cup)) == (["P2"], {"P2": 1, "P3": 2, "P1": 3, "P4": 3})
    page = visit(None, "working", cup.pk, 1, standings_of(cup)[1].entry)
    assert "went out by forfeit, and stands below P3" in page.text


@pytest.mark.slow
def test_a_grand_final_that_nobody_comes_to_gives_no_title(club):
    cup = new_tournament(club, "double_elimination", 4)

    play_out(cup, lambda x: nobody_comes(x) if x.section == "grand_final" else by_number()(x))

    assert (winners(cup), ranks(cup)) == ([], {"P1": 2, "P2": 2, "P3": 3, "P4": 4})


def test_a_stage_in_which_nobody_played_has_no_winner(club):
    cup = new_tournament(club, "swiss", 3, rounds=1)

    play_out(cup, nobody_comes)

    assert winners(cup) == []


@pytest.mark.parametrize("third_place", [False, True])
def test_semi_finalists_who_are_withdrawn_in_turn_rank_below_the_one_who_lost(club, third_place):
    cup = new_tournament(club, "single_elimination", 4, third_place=third_place)
    draw(cup)
    first, *_others, last = cup.entries.order_by("id")

    withdraw(first, by=SYSTEM)
    withdraw(last, by=SYSTEM)
    play_round(cup)

    assert winners(cup) == ["P2"]
    assert ranks(cup)["P3"] == 2 < min(ranks(cup)["P1"], ranks(cup)["P4"])


@pytest.mark.parametrize(
    "format",
    sweep(["single_elimination", "double_elimination"], quick=lambda key: "single" in key),
)
def test_finalists_who_are_withdrawn_in_turn_leave_no_champion(club, organiser, format):
    cup = new_tournament(club, format, 2)
    draw(cup)
    if format == "double_elimination":
        play_round(cup)
    first, second = cup.entries.order_by("id")

    withdraw(first, by=SYSTEM)
    assert winners(cup) == ["P2"]
    visit(organiser, "entry", second.pk).press("Withdraw").press("Withdraw")
    assert winners(cup) == []

    reinstate(second, by=SYSTEM)
    assert winners(cup) == ["P2"]
    reinstate(first, by=SYSTEM)
    play_out(cup)
    assert winners(cup) == ["P1"]


@pytest.mark.slow
def test_a_champion_who_came_to_the_final_may_go_home(club):
    cup = new_tournament(club, "single_elimination", 2)
    draw(cup)
    report(ready_matches(cup)[0], forfeit=[1])

    assert not withdraw(cup.entries.earliest("id"), by=SYSTEM).forfeited
    assert winners(cup) == ["P1"]


def test_a_late_entry_lengthens_a_round_robin_at_once(club):
    league = new_tournament(club, "round_robin", 4)
    draw(league)
    assert league.stages.get().round_count == 3

    enter(league, 1)
    announced = league.stages.get().round_count
    play_out(league)

    assert announced == league.rounds.count() > 3
