from decimal import Decimal

import pytest

from league.engine.settings import MAX_ENTRIES
from league.errors import Conflict, InvalidInput
from league.models import Match
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match
from league.queries.standings import standings_of
from league.services.entries import EntryDetails, add_entries
from league.services.entry_changes import award_bye, substitute
from league.services.rounds import take_back_round
from league.services.withdrawals import disqualify, reinstate, withdraw
from tests.support.factories import (
    draw,
    enter,
    names_at,
    new_players,
    new_tournament,
    play_out,
    play_round,
    ready_matches,
    report,
    table_of,
)
from tests.support.sweeps import sweep


def rounds_of(entry):
    return sorted(entry.seats.values_list("side__match__round__number", flat=True))


def points(tournament):
    return {name: points for _rank, name, points in table_of(tournament)}


def after_one_round(club, format, entries, **settings):
    tournament = new_tournament(club, format, entries, **settings)
    draw(tournament)
    play_round(tournament)
    return tournament, tournament.entries.first()


def test_an_entry_that_withdraws_between_rounds_keeps_its_results_and_is_never_paired(club):
    tournament, top = after_one_round(club, "swiss", 6, rounds=3)

    withdraw(top, by=SYSTEM)
    play_out(tournament)

    assert (rounds_of(top), points(tournament)["P1"]) == ([1], 1)


def test_an_entry_that_returns_is_paired_again(club):
    tournament, top = after_one_round(club, "swiss", 6, rounds=3)
    withdraw(top, by=SYSTEM)
    draw(tournament)

    reinstate(top, by=SYSTEM)
    play_out(tournament)

    assert rounds_of(top) == [1, 3]


def test_a_round_robin_forfeits_the_rest_of_a_withdrawn_entrys_matches(club):
    tournament, top = after_one_round(club, "round_robin", 4)

    withdraw(top, by=SYSTEM)
    play_out(tournament)

    assert points(tournament) == {"P2": 3, "P3": 2, "P1": 1, "P4": 0}


def test_or_voids_them_all_until_it_returns(club):
    tournament, top = after_one_round(club, "round_robin", 4, on_withdrawal="void")

    withdraw(top, by=SYSTEM)
    assert points(tournament)["P1"] == 0
    assert tournament.matches.filter(status="void").count() == 1

    reinstate(top, by=SYSTEM)
    assert points(tournament)["P1"] == 1


def test_disqualification_settles_every_remaining_match_and_ranks_the_entry_last(club):
    tournament, top = after_one_round(club, "double_elimination", 4)

    disqualify(top, by=SYSTEM)
    play_out(tournament)

    later = Match.objects.filter(sides__seats__entry=top, round__number__gt=1)
    assert [match.sheet.is_automatic for match in later] == [True, True]
    assert table_of(tournament)[-1][:2] == (4, "P1")


@pytest.mark.slow
def test_a_larger_table_plays_on_without_the_one_who_left(club):
    tournament = new_tournament(club, "manual", 4, table_size=4)
    draw(tournament)

    withdraw(tournament.entries.first(), by=SYSTEM)
    played = report(ready_matches(tournament)[0], totals=[5, 9, 7])

    assert names_at(played) == ["P2", "P3", "P4", "P1"]
    assert [side.place for side in played.sides.all()] == [3, 1, 2, 4]


def test_leaving_halfway_through_a_match_forfeits_it_and_keeps_the_hands(club):
    tournament = new_tournament(club, "swiss", 2, game="domino")
    draw(tournament)
    match = report(ready_matches(tournament)[0], hands=[{"pips": [0, 40]}])

    withdraw(tournament.entries.get(pk=match.playing_sides[0].entry_ids[0]), by=SYSTEM)

    settled = fresh_match(match.pk)
    assert (settled.status, settled.sheet.places) == ("finished", [2, 1])
    assert len(settled.sheet.submission.hands) == 1


def test_an_awarded_bye_outlasts_a_round_that_is_taken_back(club):
    tournament = new_tournament(club, "swiss", 5, rounds=3)
    top = tournament.entries.first()
    award_bye(top, points=Decimal("0.5"), by=SYSTEM)
    take_back_round(draw(tournament), by=SYSTEM)

    play_out(tournament)

    assert 1 not in rounds_of(top)
    assert points(tournament)["P1"] == 2.5


@pytest.mark.parametrize(
    ("format", "settings"), sweep([("swiss", {}), ("round_robin", {"groups": 2}), ("social", {})])
)
def test_a_late_entry_plays_from_the_next_round(club, format, settings):
    tournament, _top = after_one_round(club, format, 7, **settings)

    (late,) = enter(tournament, 1)
    play_out(tournament)

    assert rounds_of(late)
    assert 1 not in rounds_of(late)
    assert len(table_of(tournament)) == 8


def test_a_drawn_bracket_takes_no_late_entry(club):
    tournament, _top = after_one_round(club, "single_elimination", 4)

    with pytest.raises(Conflict, match="Take it back"):
        enter(tournament, 1)


def test_with_a_substitute_the_entry_keeps_its_results_and_each_player_their_own(club):
    tournament, top = after_one_round(club, "swiss", 4, rounds=2)
    draw(tournament)
    (leaving,), (coming,) = top.players, new_players(club, 1)

    substitute(top, leaving, coming, by=SYSTEM)
    play_out(tournament)

    assert table_of(tournament)[0] == (1, "P5", 2)
    assert (rounds_of(leaving), rounds_of(coming)) == ([1], [2])


@pytest.mark.slow
def test_with_rotating_partners_sitting_out_is_neither_a_gain_nor_a_loss(club):
    tournament = new_tournament(
        club,
        "rotating_partners",
        23,
        game="domino",
        fields={"options": {"partners": True}},
        rounds=4,
        rank_by="score",
    )

    play_out(tournament, lambda match: report(match, totals=[104, 104]))

    lines = standings_of(tournament)
    assert sorted(line.row.byes for line in lines) == [0] * 11 + [1] * 12
    assert {line.row.score for line in lines} == {4 * 104}


def test_entries_past_the_limit_are_refused(club):
    tournament = new_tournament(club, "swiss", 1)

    with pytest.raises(InvalidInput, match="at most 4096"):
        add_entries(tournament, [EntryDetails([0])] * MAX_ENTRIES, by=SYSTEM)


def test_a_list_of_entries_is_all_or_nothing(club):
    tournament = new_tournament(club, "swiss")
    (player,) = new_players(club, 1)

    with pytest.raises(InvalidInput, match=r"1\.players: P1 is already entered"):
        add_entries(tournament, [EntryDetails([player.pk])] * 2, by=SYSTEM)

    assert not tournament.entries.exists()
