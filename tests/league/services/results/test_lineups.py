from itertools import combinations

import pytest

from league.errors import Conflict, Forbidden, InvalidInput
from league.models import AuditEvent, RatingList, Seat
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match, seated_entries
from league.queries.results.reporting import reports_of
from league.services.ratings import rebuild_ratings
from league.services.results.lineups import correct_lineup
from league.services.verification.findings import Verdict
from league.services.verification.standings import check_results, check_standings
from league.services.withdrawals import withdraw
from tests.support.factories import (
    draw,
    names_at,
    new_tournament,
    play_out,
    play_round,
    ready_matches,
    report,
    table_of,
)
from tests.support.sheets import slip_of, state_of


def drawn(club, format="swiss", entries=4, **how):
    tournament = new_tournament(club, format, entries, **how)
    draw(tournament)
    return tournament, ready_matches(tournament)


def entry(tournament, name):
    return next(each for each in tournament.entries.all() if str(each) == name)


def swap(match, listed, actual, by=SYSTEM, **how):
    match = fresh_match(match.pk)
    ids = [entry(match.tournament, name).pk for name in (listed, actual)]
    return correct_lineup(match, *ids, **{"version": match.version, **how}, by=by)


def winners(tournament):
    return sorted(name for _rank, name, points in table_of(tournament) if points)


def test_the_hands_stay_with_the_seats(club):
    _tournament, (first, second) = drawn(club, game="domino")
    report(first, hands=[{"pips": [0, 12]}])

    swap(first, "P1", "P2")

    assert [names_at(first), names_at(second)] == [["P2", "P3"], ["P4", "P1"]]
    assert [state_of(first), state_of(second)[0]] == [("playing", [0, 12]), "ready"]


def test_standings_ratings_and_the_history_follow_and_a_second_swap_undoes_it(club, organiser):
    tournament, (first, second) = drawn(club)
    report(first, totals=[5, 1])
    report(second, totals=[7, 2])
    ratings = RatingList.objects.get()

    swap(first, "P1", "P2", by=organiser)
    rebuild_ratings(ratings.pk)

    assert winners(tournament) == ["P2", "P4"]
    assert sorted(str(each.player) for each in ratings.ratings.filter(won=1)) == ["P2", "P4"]
    old, new = first.scoresheets.all()
    assert (old.lineup, new.lineup) == (first.entry_ids, fresh_match(first.pk).entry_ids)
    assert (old.is_confirmed, new.is_confirmed, new.author) == (False, True, organiser)
    assert AuditEvent.objects.get(action="match.lineup_corrected").actor == organiser
    assert {each.verdict for each in (*check_results(), *check_standings())} == {Verdict.SOUND}

    swap(first, "P2", "P1")

    assert winners(tournament) == ["P1", "P4"]


def test_someone_who_was_to_sit_out_played_instead(club):
    tournament, (match,) = drawn(club, entries=3, bye_points=0)
    report(match, totals=[5, 1])

    swap(match, "P1", "P3")

    assert winners(tournament) == ["P3"]
    assert str(match.round.byes.get().entry) == "P1"


@pytest.mark.slow
def test_drawn_partners_change_sides_at_one_table(club):
    _tournament, (match,) = drawn(club, "rotating_partners")
    (a, b), (c, d) = (name.split(" & ") for name in names_at(match))

    with pytest.raises(InvalidInput, match="on that side already"):
        swap(match, a, b)
    swap(match, b, c)

    assert names_at(match) == [f"{a} & {c}", f"{b} & {d}"]


@pytest.mark.slow
def test_a_pair_moves_whole(club):
    _tournament, (first, second) = drawn(club, fields={"options": {"partners": True}})
    (one, two), (three, four) = names_at(first), names_at(second)

    swap(first, one, four)

    assert [names_at(first), names_at(second)] == [[four, two], [three, one]]


@pytest.mark.slow
def test_a_dispute_outlasts_the_correction_and_the_old_code_does_not(club):
    _tournament, (first, _second) = drawn(club)
    moved, stayed = slip_of(first, 0), slip_of(first, 1)
    moved.totals(5, 1)
    stayed.look().totals(1, 5)

    swap(first, "P1", "P2")

    reports = reports_of(fresh_match(first.pk))
    assert [(str(each.sides[0]), each.sheet.totals) for each in reports] == [
        ("P2", [5, 1]),
        ("P3", [1, 5]),
    ]
    assert [moved.look().page.status_code, stayed.look().page.status_code] == [404, 200]


@pytest.mark.slow
def test_a_round_robin_draws_again_and_everyone_still_meets_once(club):
    tournament, (first, second) = drawn(club, "round_robin")
    play_round(tournament)
    draft = draw(tournament, publish=False)

    swap(first, names_at(first)[0], names_at(second)[0])

    draft.refresh_from_db()
    assert draft.is_outdated
    play_out(tournament)
    met = [sorted(a + b) for a, b in seated_entries(tournament.matches.all()).values()]
    everyone = sorted(each.pk for each in tournament.entries.all())
    assert sorted(met) == [list(pair) for pair in combinations(everyone, 2)]


@pytest.mark.slow
def test_a_bracket_follows_and_what_was_played_since_needs_consent(club):
    tournament, (first, _second) = drawn(club, "single_elimination")
    play_out(tournament)
    final = tournament.matches.last()

    with pytest.raises(Conflict, match="would void"):
        swap(first, "P1", "P3")
    assert names_at(first) == ["P1", "P4"]
    change = swap(first, "P1", "P3", void_played=True)

    assert change.voided == [final]
    assert (names_at(final), state_of(final)[0]) == (["P3", "P2"], "ready")


@pytest.mark.parametrize("format", ["single_elimination", "double_elimination"])
@pytest.mark.parametrize("names", [("P1", "P2"), ("P4", "P3")])
@pytest.mark.slow
def test_the_bracket_stands_if_both_won_or_both_lost(club, format, names):
    tournament, (first, _second) = drawn(club, format)
    play_out(tournament)
    before = {name: rank for rank, name, _points in table_of(tournament)}

    change = swap(first, *names)

    assert (change.rerouted, change.voided) == ([], [])
    assert {name: rank for rank, name, _points in table_of(tournament)} == before


@pytest.mark.slow
def test_an_earlier_correction_finds_the_seat_that_its_winner_really_took(club):
    tournament, (quarter, *_others) = drawn(club, "single_elimination", 8)
    play_round(tournament)
    one, other = ready_matches(tournament)

    swap(one, "P1", "P2")
    report(quarter, totals=[0, 1])

    assert [names_at(one), names_at(other)] == [["P2", "P4"], ["P8", "P3"]]


@pytest.mark.slow
def test_the_next_stage_gets_whoever_really_qualified(club):
    tournament, (first, second) = drawn(club, rounds=1, advance=2, then=[("single_elimination",)])
    play_round(tournament)
    draw(tournament)

    swap(second, "P2", "P3")

    assert names_at(first) == ["P1", "P2"]
    assert names_at(ready_matches(tournament)[0]) == ["P1", "P3"]


@pytest.mark.slow
def test_what_is_refused_changes_nothing(club, scorer):
    tournament, (first, same_group, other_group, _last) = drawn(club, "round_robin", 8, groups=2)
    listed, (near, nearer), far = names_at(first)[0], names_at(same_group), names_at(other_group)[0]
    report(same_group, totals=[1, 0])
    withdraw(entry(tournament, nearer), by=SYSTEM)
    seats = list(Seat.objects.values())

    with pytest.raises(Forbidden):
        swap(first, listed, near, by=scorer)
    with pytest.raises(Conflict, match="Someone else has changed"):
        swap(first, listed, near, version=0)
    with pytest.raises(InvalidInput, match="listed at this table"):
        swap(first, near, listed)
    with pytest.raises(InvalidInput, match="same group"):
        swap(first, listed, far)
    with pytest.raises(InvalidInput, match=f"{nearer} has left"):
        swap(first, listed, nearer)

    assert list(Seat.objects.values()) == seats


def test_online_there_is_no_lineup_to_correct(club):
    tournament = new_tournament(club, entries=2, game="domino", fields={"mode": "online"})
    draw(tournament)

    with pytest.raises(Conflict, match="can't be corrected"):
        swap(tournament.matches.get(), "P1", "P2")
