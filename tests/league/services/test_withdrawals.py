"""Leaving a tournament by mistake or in earnest, and coming back."""

from decimal import Decimal
from importlib import import_module

import pytest
from django.apps import apps

from league.errors import Conflict
from league.models import Bye, Rating, Vacancy
from league.queries.access import SYSTEM
from league.queries.advancing import Prospect
from league.queries.matches import fresh_match, with_sides
from league.services.draws import draw_evening
from league.services.entry_changes import award_bye, substitute
from league.services.people.merging import merge_players
from league.services.ratings import rebuild_ratings, rebuilds_owed
from league.services.results.lineups import correct_lineup
from league.services.rounds import take_back_round
from league.services.vacancies import Obstacle
from league.services.withdrawals import Forfeits, disqualify, reinstate, withdraw
from tests.support.api import Api
from tests.support.factories import (
    draw,
    enter,
    let_top_seed_win,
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

PARTNERS = {"fields": {"options": {"partners": True}}}
FORMATS = {
    "knockout": ("single_elimination", 4, {}),
    "knockout with byes": ("single_elimination", 6, {"third_place": True}),
    "knockout at fours": ("single_elimination", 7, {"table_size": 4}),
    "double knockout": ("double_elimination", 5, {}),
    "round robin": ("round_robin", 4, {}),
    "round robin that voids": ("round_robin", 5, {"on_withdrawal": "void"}),
    "swiss of two": ("swiss", 2, {"rounds": 2}),
    "swiss at threes": ("swiss", 6, {"rounds": 2, "table_size": 3}),
    "groups": ("round_robin", 3, {"advance": 2, "then": [("single_elimination", {})]}),
    "ladder": ("ladder", 5, {}),
    "social": ("social", 4, {"rounds": 2}),
    "rotating, one out": ("rotating_partners", 5, {"rounds": 2, **PARTNERS}),
    "rotating, none out": ("rotating_partners", 4, {"rounds": 2, **PARTNERS}),
}


def everything_about(tournament):
    for owed in rebuilds_owed():
        rebuild_ratings(owed.pk)
    matches = [
        (
            (match.status, match.table, match.entry_ids, match.played_at),
            [(side.is_absent, side.player_ids) for side in match.sides.all()],
            match.sheet and match.sheet.written,
        )
        for match in with_sides(tournament.matches.all())
    ]
    return (
        table_of(tournament),
        tournament.status,
        list(tournament.stages.values_list("status", "round_count")),
        matches,
        set(Bye.objects.values_list("entry", "round", "points")),
        set(Rating.objects.values_list("player", "mu", "sigma")),
    )


def seated(match, side=0):
    return match.tournament.entries.get(pk=match.playing_sides[side].entry_ids[0])


def drawn(club, format, entries, **settings):
    tournament = new_tournament(club, format, entries, **settings)
    draw(tournament)
    return tournament, ready_matches(tournament)


@pytest.mark.parametrize("kind", sweep(FORMATS, quick=lambda kind: kind == "swiss of two"))
def test_a_mistake_at_any_moment_is_undone_whole(club, kind):
    format, entries, settings = FORMATS[kind]
    tournament, _matches = drawn(club, format, entries, **settings)
    step = 0
    while tournament.status != "finished":
        if not ready_matches(tournament):
            draw(tournament)
        match, step = ready_matches(tournament)[0], step + 1
        before, entry = everything_about(tournament), seated(match, step % 2)

        (withdraw, disqualify)[step % 3 == 0](entry, by=SYSTEM)
        assert everything_about(tournament) != before
        reinstate(entry, by=SYSTEM)

        assert everything_about(tournament) == before
        let_top_seed_win(match)
        tournament.refresh_from_db()


def test_a_final_that_was_under_way_goes_on_with_its_hands(club):
    tournament, (final,) = drawn(club, "single_elimination", 2, game="domino")
    report(final, hands=[{"pips": [0, 40]}])
    before, entry = everything_about(tournament), seated(final)

    assert withdraw(entry, by=SYSTEM).ends_tournament
    assert reinstate(entry, by=SYSTEM).reopens_tournament

    assert everything_about(tournament) == before


def test_a_forfeit_stands_once_its_winner_has_begun_the_next_match(club, organiser):
    tournament, (first, second) = drawn(club, "single_elimination", 4)
    entry = seated(first)
    withdraw(entry, by=SYSTEM)
    let_top_seed_win(second)
    play_round(tournament)

    reply = Api(organiser).post(f"entries/{entry.pk}/return/")

    assert (reply["reopened"], reply["standing"], reply["prospect"]) == ([], [first.pk], "nothing")
    assert table_of(tournament)[0][1] == "P2"


@pytest.mark.slow
def test_a_final_that_was_called_but_not_begun_waits_again(club):
    tournament, (first, second) = drawn(club, "single_elimination", 4)
    entry = seated(first)
    withdraw(entry, by=SYSTEM)
    let_top_seed_win(second)

    assert reinstate(entry, by=SYSTEM).prospect is Prospect.MATCH

    assert ready_matches(tournament) == [first]
    assert names_at(tournament.matches.last()) == ["", "P2"]


@pytest.mark.slow
def test_of_two_opponents_who_left_the_one_who_returns_goes_through(club):
    tournament, (first, second) = drawn(club, "single_elimination", 4)
    one, other = seated(first), seated(first, 1)
    withdraw(one, by=SYSTEM)
    withdraw(other, by=SYSTEM)
    let_top_seed_win(second)

    reinstate(one, by=SYSTEM)

    assert [names_at(match) for match in ready_matches(tournament)] == [["P1", "P2"]]


@pytest.mark.parametrize(
    ("forfeits", "status"),
    sweep([(None, "finished"), (Forfeits.UNDO, "ready")], quick=lambda how, _status: not how),
)
def test_whoever_was_away_for_the_round_keeps_the_forfeit_unless_it_was_a_mistake(
    club, forfeits, status
):
    _tournament, (first, second) = drawn(club, "swiss", 4, rounds=2)
    entry = seated(first)
    withdraw(entry, by=SYSTEM)
    let_top_seed_win(second)

    reinstate(entry, forfeits=forfeits, by=SYSTEM)

    assert fresh_match(first.pk).status == status


@pytest.mark.slow
def test_a_forfeit_that_a_swiss_round_was_paired_on_stands_for_good(club):
    tournament, (first, _second) = drawn(club, "swiss", 4, rounds=3)
    entry = seated(first)
    withdraw(entry, by=SYSTEM)
    play_round(tournament)
    second_round = draw(tournament)

    done = reinstate(entry, forfeits=Forfeits.UNDO, by=SYSTEM)
    assert done.standing == [(first, Obstacle.NEXT_ROUND_DRAWN)]
    assert done.prospect is Prospect.NEXT_DRAW

    take_back_round(second_round, by=SYSTEM)
    withdraw(entry, by=SYSTEM)
    assert not reinstate(entry, forfeits=Forfeits.UNDO, by=SYSTEM).reopened  # that one was real


@pytest.mark.slow
def test_in_a_printed_evening_a_return_reopens_only_the_rounds_still_to_come(club):
    tournament = new_tournament(club, "round_robin", 4)
    draw_evening(tournament, by=SYSTEM)
    entry = tournament.entries.first()
    withdraw(entry, by=SYSTEM)
    let_top_seed_win(ready_matches(tournament)[0])

    done = reinstate(entry, by=SYSTEM)

    assert [match.round.number for match, _why in done.standing] == [1]
    assert [match.round.number for match in done.reopened] == [2, 3]


@pytest.mark.slow
def test_a_larger_table_that_played_on_keeps_its_result(club):
    _tournament, (match,) = drawn(club, "swiss", 4, table_size=4, rounds=2)
    entry = seated(match)
    withdraw(entry, by=SYSTEM)
    report(match, totals=[3, 2, 1])

    done = reinstate(entry, forfeits=Forfeits.UNDO, by=SYSTEM)

    assert done.standing == [(match, Obstacle.TABLE_PLAYED_ON)]


@pytest.mark.slow
@pytest.mark.parametrize("misses_the_round", [False, True])
def test_an_awarded_bye_waits_for_a_leaver_until_its_round_is_published(club, misses_the_round):
    tournament = new_tournament(club, "swiss", 5, rounds=3)
    entry = tournament.entries.first()
    award_bye(entry, points=Decimal("0.5"), by=SYSTEM)
    withdraw(entry, by=SYSTEM)
    if misses_the_round:
        draw(tournament)

    reinstate(entry, by=SYSTEM)

    assert entry.byes.exists() is not misses_the_round


def test_with_rotating_partners_whoever_sits_out_takes_the_seat(club):
    tournament, (match,) = drawn(club, "rotating_partners", 5, **PARTNERS)
    waiting, (leaver, partner) = Bye.objects.get().entry, match.entry_ids[0]

    withdraw(tournament.entries.get(pk=leaver), by=SYSTEM)

    match = fresh_match(match.pk)
    assert (match.status, match.entry_ids[0]) == ("ready", [waiting.pk, partner])
    assert not Bye.objects.exists()


def test_a_withdrawn_entry_returns_with_its_substitute(club):
    tournament, (match,) = drawn(club, "single_elimination", 2)
    entry, (coming,) = seated(match), new_players(club, 1)
    withdraw(entry, by=SYSTEM)

    substitute(entry, entry.players[0], coming, by=SYSTEM)

    assert [names_at(each) for each in ready_matches(tournament)] == [["P3", "P2"]]


@pytest.mark.slow
@pytest.mark.parametrize("leave", [withdraw, disqualify])
def test_no_substitute_comes_for_an_entry_that_stays_out(club, leave):
    tournament, (match, _other) = drawn(club, "single_elimination", 4)
    entry, (coming,) = seated(match), new_players(club, 1)
    leave(entry, by=SYSTEM)
    play_out(tournament)

    with pytest.raises(Conflict, match="has left"):
        substitute(entry, entry.players[0], coming, by=SYSTEM)


@pytest.mark.slow
def test_a_leaver_who_was_entered_again_and_merged_keeps_the_old_forfeit(club):
    tournament, (match, _other) = drawn(club, "swiss", 4, rounds=3)
    entry = seated(match)
    withdraw(entry, by=SYSTEM)
    (again,) = enter(tournament, 1)
    merge_players(entry.players[0], again.players[0], by=SYSTEM)

    withdraw(entry, by=SYSTEM)

    assert not reinstate(entry, by=SYSTEM).reopened


@pytest.mark.slow
def test_a_withdrawal_from_before_the_upgrade_can_be_undone(club):
    tournament, (match, _other) = drawn(club, "single_elimination", 4)
    before, entry = everything_about(tournament), seated(match)
    withdraw(entry, by=SYSTEM)
    Vacancy.objects.all().delete()

    migration = import_module("league.migrations.0004_vacancies_of_earlier_leavers")
    migration.note_walkovers(apps, None)
    reinstate(entry, by=SYSTEM)

    assert everything_about(tournament) == before


@pytest.mark.parametrize(
    ("body", "kind"),
    [("a=b", "application/x-www-form-urlencoded"), ('{"a": 1}', "application/json")],
)
def test_routes_that_need_no_body_ignore_one_that_is_not_for_them(club, organiser, body, kind):
    _tournament, (match,) = drawn(club, "swiss", 2)
    entry, client = seated(match), Api(organiser).client
    withdraw(entry, by=SYSTEM)

    for path in (f"entries/{entry.pk}/return/", f"clubs/{club.slug}/sessions/tonight/"):
        assert client.post(f"/api/v1/{path}", body, kind).status_code == 200

    assert fresh_match(match.pk).status == "ready"


def test_a_latecomer_steps_in_and_gets_no_bye_for_it_when_the_leaver_returns(club):
    tournament, (match,) = drawn(club, "rotating_partners", 4, rounds=3, **PARTNERS)
    leaver, (late,) = seated(match), enter(tournament, 1)
    before = everything_about(tournament)

    assert [entry for _match, entry in withdraw(leaver, by=SYSTEM).replaced] == [late]
    assert fresh_match(match.pk).status == "ready"

    reinstate(leaver, by=SYSTEM)
    assert everything_about(tournament) == before
    assert not Bye.objects.exists()


@pytest.mark.parametrize(
    ("entries", "hands"), sweep([(5, 0), (5, 1), (6, 0)], quick=lambda *case: case == (5, 0))
)
def test_a_leaver_gets_the_seat_back_from_a_replacement_who_has_left_too(club, entries, hands):
    tournament, (match,) = drawn(club, "rotating_partners", entries, rounds=3, **PARTNERS)
    if hands:
        report(match, hands=[{"points": [3, 1]}], keep_open=True)
    leaver, before = seated(match), everything_about(tournament)
    ((_match, replacement),) = withdraw(leaver, by=SYSTEM).replaced
    withdraw(replacement, by=SYSTEM)

    assert reinstate(leaver, by=SYSTEM).reopened == [match]

    assert not reinstate(replacement, by=SYSTEM).reopened
    assert everything_about(tournament) == before


def test_a_seat_whose_replacement_was_moved_stays_as_it_is(club):
    _tournament, (match,) = drawn(club, "rotating_partners", 5, rounds=3, **PARTNERS)
    leaver, opponent = seated(match), match.entry_ids[1][0]
    ((_match, replacement),) = withdraw(leaver, by=SYSTEM).replaced
    version = fresh_match(match.pk).version
    correct_lineup(match, replacement.pk, opponent, version=version, by=SYSTEM)

    assert reinstate(leaver, by=SYSTEM).standing == [(match, Obstacle.RESEATED)]
