"""Giving up a match: who wins, what it counts for, and what everyone reads."""

import re

import pytest
from django.test import Client

from league.engine.ratings import LOST, START, points
from league.engine.submissions import Submission
from league.errors import Conflict, Forbidden
from league.files import read_results, write_table
from league.models import Match, Rating, Tournament
from league.queries.access import SYSTEM
from league.queries.exports import results_table
from league.queries.exports.fixtures import games_table
from league.queries.matches import fresh_match
from league.queries.online import online_games, play_view
from league.queries.rated_results import career_of
from league.queries.standings import standings_of
from league.services.imports import import_results
from league.services.online import refereeing
from league.services.online.moves import make_move
from league.services.online.resigning import resign
from league.services.online.running_game import RunningGame
from league.services.online.saving import Overtaken
from league.services.results.recording import submit_sheet
from league.services.verification.findings import Verdict
from league.services.verification.replays import check_replays
from league.services.verification.standings import check_results
from tests.league.web.online.pages import elements, text
from tests.league.web.online.tables import entry_of, friendly, page, press, started
from tests.league.web.tournaments.reading import visit
from tests.support.api import Api
from tests.support.factories import new_tournament, ready_matches
from tests.support.history import assert_verified
from tests.support.online import play_of, play_until, running_match, sit_down, turn_at, users_at
from tests.support.seasons import new_season, new_session

pytestmark = pytest.mark.usefixtures("site")


def places(match):
    return fresh_match(match.pk).sheet.places


def played_out(site, match):
    while (site.work() or play_of(match)).is_under_way:
        play_until(match, lambda play: not play.people_to_move)


def is_sound():
    return {each.verdict for each in [*check_replays(), *check_results()]} == {Verdict.SOUND}


@pytest.mark.parametrize("game", [game.key for game in online_games()])
def test_it_ends_any_game_and_the_other_side_wins(ann, bob, game):
    match = friendly(ann, bob, game=game)

    shown = Api(ann.user).post(f"matches/{match.pk}/resign/")

    assert (shown["status"], shown["forfeited"]) == ("stopped", [0])
    sides = Api(bob.user).get(f"matches/{match.pk}/")["sides"]
    assert [(each["place"], each["resigned"]) for each in sides] == [(2, True), (1, False)]
    assert is_sound()


def test_whoever_leads_loses_too_and_it_is_rated(ann, bob):
    match = play_until(friendly(ann, bob, target=500), lambda play: play.hands_played == 1)
    ahead = match.sheet.places.index(1)
    leader, other = (ann, bob)[ahead], (bob, ann)[ahead]

    resign(match, by=leader.user)

    assert places(match)[ahead] == 2
    won = dict(Rating.objects.values_list("player", "won"))
    assert won == {leader.player.pk: 0, other.player.pk: 1}


def test_the_page_asks_first_and_then_everyone_reads_that_it_was_a_resignation(ann, bob):
    match = started(ann, bob)
    assert "Resign" not in page(Client(), "play", match.pk)

    question = press(ann, "play-resign", match)
    assert "The match ends, and you lose it" in question
    assert play_of(match).is_under_way
    press(ann, "play-resign", match, agreed=elements(question, name="agreed")[0]["value"])

    table = text(page(bob, "play", match.pk), "table")
    assert "You win! Bob Ann resigned" in table
    assert "Ann resigns." in page(Client(), "replay", match.pk)
    assert "Resigned" in page(Client(), "match", match.pk)
    assert "forfeit" not in table.lower()


def test_one_partner_resigns_for_the_pair_and_is_told_so(ann, bob, cas):
    match = friendly(ann, bob, cas, "greedy", partners=True)

    assert "You resign for your partner too: Cas." in press(ann, "play-resign", match)
    resign(match, by=ann.user)

    assert places(match) == [2, 1]


def test_at_a_table_of_three_the_others_play_on(site, ann, bob, cas):
    match = friendly(ann, bob, cas, target=1)

    resign(match, by=ann.user)

    table = page(ann, "play", match.pk)
    assert "You have resigned." in table
    assert "play/resign/" not in table
    played_out(site, match)
    assert places(match)[0] == 3
    assert "whoever resigned is ranked last" in page(bob, "play", match.pk)
    assert is_sound()


@pytest.mark.parametrize("sides", [3, 4])
def test_at_a_larger_table_it_is_rated_as_last_place(site, club, person, sides):
    quitter, *others = (person(f"P{number}") for number in range(sides))
    match = friendly(quitter, *others, target=1)

    resign(match, by=quitter.user)
    played_out(site, match)

    career = career_of(Rating.objects.get(player=quitter.player))
    assert (career.form, points(career.skill.mu) < START) == (str(sides), True)
    assert set(career.opponents[LOST]) == {each.player.pk for each in others}
    assert_verified()


@pytest.mark.parametrize("seat", [0, 1])
def test_a_table_at_which_a_bot_played_for_another_reason_stays_unrated(site, ann, bob, cas, seat):
    match = friendly(ann, bob, cas, target=1)
    refereeing.replace_by_bot(match, seat, by=SYSTEM)

    resign(match, by=ann.user)
    played_out(site, match)

    assert (places(match)[0], Rating.objects.count()) == (3, 0)
    assert_verified()


@pytest.mark.parametrize(
    "changed", [{"reached": [1, 1]}, {"reached": []}, {"resigned": [0, 1]}, {"forfeited": [0, 1]}]
)
def test_verify_checks_what_a_sheet_keeps_of_it(ann, bob, changed):
    match = play_until(friendly(ann, bob, target=500), lambda play: play.hands_played == 1)
    resign(match, by=ann.user)
    assert is_sound()

    match.scoresheets.update(**changed)

    assert [each.verdict for each in check_results()] == [Verdict.DIFFERS]


def test_bots_do_not_play_a_friendly_on_by_themselves(ann):
    match = friendly(ann, "greedy", "random")

    resign(match, by=ann.user)

    assert (fresh_match(match.pk).status, places(match)) == (Match.Status.FINISHED, [3, 1, 1])
    assert is_sound()


def test_sent_twice_it_is_done_once_and_the_winner_cannot_resign_after_it(ann, bob, cas):
    match = friendly(ann, bob)

    resign(match, by=ann.user)
    resign(match, by=ann.user)

    with pytest.raises(Conflict, match="not being played"):
        resign(match, by=bob.user)
    with pytest.raises(Forbidden):
        resign(match, by=cas.user)
    assert (match.scoresheets.count(), match.host_events.count()) == (1, 1)


def test_a_move_or_a_timeout_that_was_on_its_way_changes_nothing(ann, bob):
    match = friendly(ann, bob)
    mover, shown = turn_at(match)
    late = RunningGame(play_of(match))
    late.time_out()

    resign(match, by=ann.user)

    with pytest.raises(Overtaken):
        late.save()
    with pytest.raises(Conflict, match="over"):
        make_move(match, seq=shown.seq, move=shown.legal_moves[0], by=mover)
    assert (play_of(match).seq, places(match)) == (shown.seq, [2, 1])


def test_a_finalist_who_resigns_is_second_and_did_not_stay_away(site, club):
    first = running_match(club, 4, stage={"third_place": True})
    cup = first.tournament
    for semi_final in (first, *ready_matches(cup)):
        resign(sit_down(semi_final), by=users_at(semi_final)[1])
    last_round = [sit_down(match) for match in ready_matches(cup)]
    for match in last_round:
        resign(match, by=users_at(match)[0])

    cup.refresh_from_db()
    lines = standings_of(cup)
    final = next(match for match in last_round if match.section == "main")
    assert [line.rank for line in lines] == [1, 2, 3, 4]
    assert [line.entry for line in lines[:2]] == [side[0] for side in final.entry_ids[::-1]]
    assert not any(line.stayed_away for line in lines)


def test_it_gives_up_one_game_of_a_best_of(site, club, boss):
    match = running_match(club, stage={"best_of": 3})
    cup = match.tournament

    resign(match, by=users_at(match)[0])

    (second,) = ready_matches(cup)
    assert second.game_number == 2
    refereeing.settle_match(sit_down(second), forfeit=[0], by=SYSTEM)
    assert "resigned, forfeit" in page(boss, "bracket", cup.pk, 1)
    assert [row[-1] for row in games_table(cup).rows] == ["forfeit; resigned", "forfeit"]


def test_tables_count_it_as_a_loss_at_no_better_score_than_it_stood_at(site, club, boss):
    stage = {"result_points": {"win": 3, "draw": 2, "loss": 1}}
    match = running_match(club, 2, "round_robin", options={"target": 500}, stage=stage)
    match = play_until(match, lambda play: play.hands_played == 1)
    cup, behind, penalty = match.tournament, match.sheet.places.index(2), max(match.sheet.totals)

    resign(match, by=users_at(match)[behind])

    cup.refresh_from_db()
    winner, loser = standings_of(cup)
    assert (winner.row.points, loser.row.points, loser.row.score) == (3, 1, penalty)
    cross_table = page(boss, "cross-table", cup.pk, 1)
    workings = [page(boss, "working", cup.pk, 1, each.entry) for each in (winner, loser)]
    assert ">resigned</a>" in cross_table
    assert "Opponent resigned" in workings[0]
    assert "Resigned" in workings[1]
    assert not re.search("forfeit|walkover", "".join([cross_table, *workings]), re.IGNORECASE)
    assert is_sound()


def test_a_season_calls_it_a_resignation(site, club, boss):
    match = running_match(club, 2, "round_robin")
    season = new_season(club)
    Tournament.objects.update(club_session=new_session(season))
    quitter = users_at(match)[0]

    resign(match, by=quitter)

    assert "Resigned" in page(boss, "season-working", season.pk, club.players.get(user=quitter).pk)


def test_an_export_notes_it_and_is_imported_as_one(site, club):
    match = running_match(club, 2, "round_robin")
    resign(match, by=users_at(match)[0])

    exported = results_table(match.tournament)

    notes = [row[exported.columns.index("note")] for row in exported.rows]
    assert notes == ["forfeit; resigned", None]
    copy = new_tournament(club, "manual", game="domino")
    import_results(copy, read_results(write_table(exported, "csv")), by=SYSTEM)
    sheet = copy.matches.get().sheet
    assert sheet.forfeited == sheet.resigned == [0]
    assert results_table(copy).rows == exported.rows
    assert is_sound()


def test_a_correction_keeps_it_only_with_the_forfeit(ann, bob, boss):
    match = friendly(ann, bob)
    resign(match, by=ann.user)

    def corrected(**written):
        version = fresh_match(match.pk).version
        return submit_sheet(match, Submission.parse(written), version=version, by=boss.user).sheet

    assert corrected(forfeit=[0], hands=[]).resigned == [0]
    assert corrected(forfeit=[1]).resigned == []


def test_an_organiser_can_reopen_it_and_a_later_forfeit_is_no_resignation(site, ann, bob):
    match = friendly(ann, bob)
    resign(match, by=ann.user)

    refereeing.reopen_match(match, by=SYSTEM)
    site.work()
    assert not Rating.objects.exists()
    assert play_view(sit_down(match), ann.user).status == "running"
    refereeing.settle_match(match, forfeit=[0], by=SYSTEM)

    assert fresh_match(match.pk).sheet.resigned == []


def test_a_round_robin_says_who_resigned_wherever_the_match_shows(ann, bob, boss):
    match = started(ann, bob, format="round_robin")
    resign(match, by=ann.user)
    cup = match.tournament_id

    assert "Ann Resigned" in visit(boss.user, "desk", cup).text
    assert visit(boss.user, "cross-table", cup, 1).rows() == ["1 Bob Won 1", "2 Ann resigned 0"]
    assert "Bob Resigned by Ann" in visit(boss.user, "working", cup, 1, entry_of(ann).pk).text
    assert "Ann Opponent resigned" in visit(boss.user, "working", cup, 1, entry_of(bob).pk).text
