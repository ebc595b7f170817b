"""Corrections, withdrawals, merges, erasures and exports, on each kind of play.

Each is done a second time or undone, and `verify` must find nothing.
"""

import json

import pytest

from league.errors import Conflict
from league.files import read_results, write_table
from league.models import Player, Scoresheet, Seat
from league.queries.access import SYSTEM
from league.queries.exports import results_table
from league.queries.exports.fixtures import fixtures_table, games_table
from league.queries.fixtures.best_of import best_of_for
from league.queries.fixtures.cards import entries_at
from league.queries.matches import fresh_match
from league.queries.seasons.export import season_export
from league.queries.seasons.table import season_table
from league.queries.signups import places_of, signups_table
from league.services.club_games import create_game
from league.services.entries import EntryDetails, add_entries
from league.services.entry_changes import substitute
from league.services.imports import import_results
from league.services.people.merging import merge_players
from league.services.people.privacy import anonymise_player, export_person
from league.services.players import update_player
from league.services.seasons.roster import note_players
from league.services.seasons.seasons import close_season, reopen_season
from league.services.sessions.solo_scores import record_solo_scores
from league.services.signups.organising import match_player
from league.services.teams.teams import update_team
from league.services.verification import Verdict
from league.services.verification.standings import check_results
from league.services.withdrawals import Forfeits, fold, reinstate, withdraw
from tests.league.services.test_signups import entered, open_event, signed_up
from tests.support.cards import AWAY, HOME, first_fixture, send, small_card, squads_at, team_at
from tests.support.factories import (
    draw,
    new_players,
    new_tournament,
    play_out,
    ready_matches,
    report,
    table_of,
)
from tests.support.history import assert_verified, catch_up, named, ratings_in
from tests.support.seasons import ids, in_words, new_season, new_session

WIN, LOSS = [9, 4], [4, 9]


def erase_twice(player):
    for _time in range(2):
        anonymise_player(player, by=SYSTEM)


def matches_in_data_of(player):
    return json.loads(export_person(player, by=SYSTEM))["matches"]


def games_rated(club):
    catch_up()
    return {name: played for name, (_mu, _sigma, played, _form) in ratings_in(club).items()}


def play(meeting, *scores):
    return [report(best_of_for(meeting).in_play, totals=totals) for totals in scores]


def imported_again(cup, **settings):
    copy = new_tournament(cup.club, "manual", game=cup.game, **settings)
    import_results(copy, read_results(write_table(results_table(cup), "csv")), by=SYSTEM)
    return copy


def differences():
    return [each.subject for each in check_results() if each.verdict == Verdict.DIFFERS]


@pytest.fixture
def card(club):
    match = first_fixture(club, 2)
    return send(match, games=small_card(match))


@pytest.fixture
def meeting(club):
    cup = new_tournament(club, "round_robin", 2, best_of=3)
    return draw(cup).matches.meetings().get()


def test_a_team_keeps_its_name_and_its_card_can_be_corrected_after_an_erasure(club, card):
    games, table = small_card(card, (AWAY, AWAY, HOME)), table_of(card.tournament)
    erased = Player.objects.get(pk=squads_at(card)[HOME][0])

    erase_twice(erased)

    assert table_of(card.tournament) == table
    send(card, games=games, reason="Misread")
    assert games_table(card.tournament).rows[0][5] == erased.name
    assert [each["place"] for each in matches_in_data_of(erased)] == [1, 2]
    assert_verified()


def test_teams_that_were_named_after_an_erased_player_stay_apart(club, card):
    erased = Player.objects.get(pk=squads_at(card)[HOME][0])
    update_player(erased, name="Zoë de Wit", by=SYSTEM)
    update_team(team_at(card, HOME), name="Team Zoë", by=SYSTEM)
    update_team(team_at(card, AWAY), name="Team Zoë de Wit", by=SYSTEM)

    erase_twice(erased)

    names = [f"Team {erased}", f"Team {erased} (2)"]
    entries = entries_at(fresh_match(card.pk))
    assert [each.name for each in entries] == [each.club_team.name for each in entries] == names


def test_a_card_that_a_withdrawal_voided_follows_a_merge_and_counts_again(club, card):
    leaver, duplicate = entries_at(card)[HOME], Player.objects.get(pk=squads_at(card)[HOME][0])
    (keep,) = new_players(club, 1)
    fold(leaver, voids=True, by=SYSTEM)
    assert (games_rated(club), games_table(card.tournament).rows) == ({}, [])

    merge_players(keep, duplicate, by=SYSTEM)
    reinstate(leaver, by=SYSTEM)

    assert games_rated(club)[keep.name] == 2
    assert fixtures_table(card.tournament).rows[0][4:6] == [2, 1]
    assert_verified()


def test_two_who_are_on_one_card_are_merged_only_if_they_shared_no_game(club, card):
    first, second, reserve = (each.player for each in team_at(card, HOME).squad.all())

    with pytest.raises(Conflict, match="same table"):
        merge_players(first, second, by=SYSTEM)
    merge_players(reserve, first, by=SYSTEM)

    assert games_rated(club)[reserve.name] == 2
    assert team_at(card, HOME).squad.get(is_captain=True).player == reserve
    assert_verified()


def test_verify_compares_a_card_with_the_games_that_were_made_of_it(club, card):
    first, _second, last = card.fixture.games.all()
    seat = Seat.objects.filter(side__match=first, side__index=HOME)
    played, _other, reserve = squads_at(card)[HOME]

    seat.update(player=reserve)
    assert differences() == [f"Match {card.pk}"]
    seat.update(player=played)
    assert differences() == []
    last.delete()
    assert differences() == [f"Match {card.pk}"]


def test_verify_compares_a_best_of_with_its_games(meeting):
    first, _second = play(meeting, WIN, WIN)
    turned = {"written": first.sheet.written | {"totals": LOSS}, "totals": LOSS, "places": [2, 1]}

    Scoresheet.objects.filter(pk=first.sheet_id).update(**turned)

    assert differences() == [f"Match {meeting.pk}"]


def test_a_best_of_goes_on_through_a_withdrawal_a_merge_and_an_erasure(club, meeting):
    (first,) = play(meeting, WIN)
    home, away = (each.players[0] for each in entries_at(fresh_match(meeting.pk)))
    leaver, (keep,) = home.entered.get().entry, new_players(club, 1)
    withdraw(leaver, by=SYSTEM)
    assert_verified()

    merge_players(keep, home, by=SYSTEM)
    erase_twice(away)
    reinstate(leaver, forfeits=Forfeits.UNDO, by=SYSTEM)
    report(first, totals=LOSS, reason="Misread")
    play(meeting, WIN, WIN)

    assert table_of(meeting.tournament) == [(1, keep.name, 1), (2, away.name, 0)]
    assert games_rated(club) == {keep.name: 3, away.name: 3}
    assert [each["total"] for each in matches_in_data_of(keep)] == [9, 9, 4]
    assert_verified()


def test_two_entries_of_one_person_are_joined_with_their_best_ofs(club):
    cup = new_tournament(club, "manual", 3, best_of=3)
    keep, duplicate, other = cup.entries.all()
    for entry in (keep, duplicate):
        drawn = draw(cup, tables=[((entry.pk,), (other.pk,))])
        drawn.byes.all().delete()
        first, *_rest = play(drawn.matches.meetings().get(), WIN, WIN)

    merge_players(named("P1"), named("P2"), by=SYSTEM)
    report(first, totals=LOSS, reason="Misread")
    play(first, WIN)

    assert table_of(cup) == [(1, "P1", 2), (2, "P3", 0)]
    assert games_rated(club) == {"P1": 5, "P3": 5}
    assert_verified()


@pytest.mark.parametrize("ending", ["played", "withdrawn", "substituted"])
def test_the_export_of_a_best_of_imports_again(club, meeting, ending):
    cup, (home, _away) = meeting.tournament, entries_at(fresh_match(meeting.pk))
    play(meeting, WIN, LOSS)
    if ending == "withdrawn":
        withdraw(home, by=SYSTEM)
    else:
        play(meeting, WIN)
    if ending == "substituted":
        substitute(home, home.players[0], new_players(club, 1)[0], by=SYSTEM)

    copy = imported_again(cup)

    assert table_of(copy) == table_of(cup)
    assert_verified()


def test_an_open_plays_on_after_its_guests_are_merged_erased_and_withdrawn(club):
    cup = open_event(club, limit=2, questions=["Diet?"])
    ann, bob, _cy = signed_up(cup, "Ann Lee", "Bob Ray", "Cy", answers={"Diet?": "Vegan"})
    (known,), (erased,) = new_players(club, 1), bob.entry.players
    match = report(draw(cup).matches.get(), totals=WIN)

    merge_players(known, ann.entry.players[0], by=SYSTEM)
    erase_twice(erased)
    withdraw(bob.entry, by=SYSTEM)
    report(match, totals=LOSS, reason="Misread")

    assert [(row[0], row[1], row[-1]) for row in signups_table(cup).rows] == [
        ("Ann Lee", "accepted", "Vegan"),
        (erased.name, "cancelled", ""),
        ("Cy", "waiting", "Vegan"),
    ]
    erase_twice(known)
    assert "Ann" not in str(signups_table(cup).rows)
    assert_verified()


def test_a_merge_that_makes_one_entry_of_two_lets_the_next_in_line_in(club):
    cup = open_event(club, limit=2)
    first, second, _bob = signed_up(cup, "Ann Lee", "Anne Lee", "Bob")

    merge_players(first.entry.players[0], second.entry.players[0], by=SYSTEM)

    assert entered(cup) == ["Ann Lee", "Bob"]


def test_one_who_waits_and_is_merged_with_an_entrant_waits_no_longer(club):
    cup = open_event(club, limit=1)
    first, second = signed_up(cup, "Ann Lee", "Anne Lee")
    (known,) = new_players(club, 1)
    match_player(second, 0, known, by=SYSTEM)

    merge_players(known, first.entry.players[0], by=SYSTEM)

    assert (entered(cup), places_of(cup).waiting) == ([known.name], 0)


def test_one_who_looks_for_a_partner_and_is_merged_with_an_entrant_frees_a_place(club):
    cup = open_event(club, pairs=True, limit=2)
    pair, alone, _waiting = signed_up(cup, "Ann+Bob", "Anne?", "Cy+Di")
    (known,) = new_players(club, 1)
    match_player(alone, 0, known, by=SYSTEM)

    merge_players(known, pair.entry.players[0], by=SYSTEM)

    assert entered(cup) == [f"{known} & Bob", "Cy & Di"]


def test_a_clubs_game_goes_through_a_withdrawal_a_merge_and_an_export(club):
    game = create_game(club, name="Golf", winner="lowest", counters=["Aces"], by=SYSTEM)
    cup = new_tournament(club, "round_robin", 3, game=game.key)
    draw(cup)
    first = report(ready_matches(cup)[0], totals=WIN, counters={"Aces": [1, 0]})
    leaver, (keep,) = cup.entries.last(), new_players(club, 1)
    withdraw(leaver, by=SYSTEM)
    assert_verified()

    merge_players(keep, leaver.players[0], by=SYSTEM)
    reinstate(leaver, forfeits=Forfeits.UNDO, by=SYSTEM)
    play_out(cup)
    report(first, totals=LOSS, counters={"Aces": [0, 2]}, reason="Misread")

    assert games_rated(club) == {"P1": 2, "P2": 2, keep.name: 2}
    assert results_table(imported_again(cup)).rows == results_table(cup).rows
    assert_verified()


def test_a_game_that_was_named_after_an_erased_player_is_played_on(club):
    erased, _other = players = new_players(club, 2)
    update_player(erased, name="Al Bo", by=SYSTEM)
    counter = "Tricks that Al Bo would envy"  # and no longer one would do
    game = create_game(club, name="Al Bo's quiz", counters=[counter], by=SYSTEM)
    namesake = create_game(club, name="Quiz", by=SYSTEM)
    cup = new_tournament(club, "round_robin", game=game.key, cycles=2)
    add_entries(cup, [EntryDetails([each.pk]) for each in players], by=SYSTEM)
    report(draw(cup).matches.get(), totals=WIN, counters={counter: [1, 0]})

    erase_twice(erased)
    play_out(cup)

    assert sorted(club.games.values_list("key", "name")) == [
        (f"_{club.pk}-former-player-{erased.pk}s-quiz", f"{erased}'s quiz"),
        (namesake.key, "Quiz"),
    ]
    assert results_table(cup).columns[-1].endswith(f"Tricks that #{erased.pk} would envy")
    assert games_rated(club) == {erased.name: 2, "P2": 2}
    assert_verified()


@pytest.mark.parametrize("is_closed", [False, True])
def test_solo_scores_follow_a_merge_an_erasure_and_a_correction(club, is_closed):
    game = create_game(club, name="Sjoelen", fewest_players=1, most_players=1, by=SYSTEM).key
    season = new_season(club, points_by="own_average")
    ada, misspelt, bram = ids(club, "Ada Aad Bram")
    starts = [{"player": each, "starting_average": 100} for each in (misspelt, bram)]
    note_players(season, starts, by=SYSTEM)
    first, second = new_session(season), new_session(season, 1)
    record_solo_scores(first, game, {misspelt: [110], bram: [90]}, by=SYSTEM)
    record_solo_scores(second, game, {ada: [120], misspelt: [130], bram: [95]}, by=SYSTEM)
    if is_closed:
        close_season(season, by=SYSTEM)
    erased = named("Bram")

    merge_players(named("Ada"), named("Aad"), by=SYSTEM)
    erase_twice(erased)

    assert in_words(season) == f"1 Ada 40, 2 {erased} -5"
    assert [each["total"] for each in matches_in_data_of(named("Ada"))] == [130, 120, 110]
    if is_closed:
        reopen_season(season, by=SYSTEM)
    for changes in (2, 0):
        assert record_solo_scores(second, game, {ada: [125], bram: [95]}, by=SYSTEM) == changes
    rows = season_export(season_table(season)).rows
    assert [(row[2], row[4]) for row in rows] == [("Ada", 25), (erased.name, -5)]
    assert_verified()


def test_no_import_of_results_is_offered_for_best_ofs(club, organiser, client):
    client.force_login(organiser)
    cups = [new_tournament(club, "manual", 2, best_of=games) for games in (None, 3)]

    pages = [client.get(cup.get_absolute_url()).text for cup in cups]

    assert ["/results/import/" in page for page in pages] == [True, False]
