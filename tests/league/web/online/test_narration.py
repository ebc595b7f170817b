"""What the site and the organiser do to a match is told to everyone, wherever they look."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.models import HostEvent, Player
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match
from league.queries.online import play_view
from league.queries.online.host_words import SENTENCES
from league.queries.rated_results import _seated
from league.services import entry_changes, withdrawals
from league.services.online import refereeing
from league.services.online.friendlies import start_friendly
from league.services.online.moves import make_move
from league.services.online.starting import check_in
from league.services.people.merging import merge_players
from league.services.people.privacy import anonymise_player
from tests.league.web.online.pages import elements, text
from tests.league.web.online.tables import (
    called,
    entry_of,
    mover_first,
    page,
    play_on,
    press,
    started,
)
from tests.support.api import Api
from tests.support.factories import report
from tests.support.online import move_on, play_of, play_until

slow = pytest.mark.slow
THREE = {"game": "kerno", "options": {"cards_to_end": 2}, "format": "swiss"}
THREE |= {"stage": {"table_size": 3, "rounds": 1}, "bot_delay_seconds": 0}


def told(match):
    """By the API, to a visitor."""
    return [each["text"] for each in Api().get(f"matches/{match.pk}/play/")["host_events"]]


def log(match):
    return text(page(Client(), "play", match.pk), "beside")


def result(match, client=None):
    return text(page(client or Client(), "play", match.pk), "table")


def replayed(match, seq):
    return text(page(Client(), "replay", match.pk, step=seq), "replay")


def miss_turns(site, match, idler, other, times):
    seat = play_view(match, idler.user).seat
    while play_of(match).timeouts[seat] < times:
        play_on(match, other)
        site.wait(61)


def test_every_kind_of_event_has_words():
    assert {kind for kind, cause in SENTENCES if not cause} == set(HostEvent.Kind)


def test_a_timeouts_move_is_not_passed_off_as_the_players_own(site, ann, bob):
    match = started(ann, bob)
    idler, other = mover_first(match, ann, bob)
    line = f"Time runs out for {idler.player}, so the site makes the move."

    site.wait(61)

    assert line in log(match)
    assert f"{line} {idler.player} opens" in result(match, other)
    [event] = Api().get(f"matches/{match.pk}/play/")["host_events"]
    assert (event["kind"], event["seq"], event["player"]) == ("timed_out", 1, idler.player.pk)


def test_three_timeouts_end_in_a_forfeit_that_says_why(site, ann, bob):
    match = started(ann, bob, game="kerno")
    why = "Forfeit for Ann, who missed 3 turns in a row."

    miss_turns(site, match, ann, bob, 3)

    assert f"Time ran out 3 times for Ann. {why}" in result(match)
    assert why in log(match)
    assert why in text(page(Client(), "match", match.pk))
    assert "Time runs out for Ann" in replayed(match, play_of(match).seq)
    assert why in replayed(match, play_of(match).seq)
    last = Api().get(f"matches/{match.pk}/replay/")["steps"][-1]["host_events"]
    assert [each["kind"] for each in last] == ["timed_out", "forfeited"]


@slow
def test_a_bot_that_plays_for_a_person_is_shown_everywhere(site, ann, bob):
    how = {"options": {"cards_to_end": 2}, "after_timeouts": "bot", "bot_delay_seconds": 0}
    match = started(ann, bob, game="kerno", **how)
    miss_turns(site, match, ann, bob, 3)
    line, since = (
        "A bot takes over from Ann, who missed 3 turns in a row.",
        HostEvent.objects.last(),
    )

    assert "Ann (bot)" in result(match, bob)
    while play_of(match).is_under_way:
        play_on(match, bob)
        site.wait(1)

    assert "Ann a bot played" in result(match)
    assert line in result(match)
    assert line in replayed(match, since.seq)
    assert "Ann (bot)" not in replayed(match, 0)
    assert "Ann (bot)" in replayed(match, play_of(match).seq)


@slow
def test_with_a_no_show_the_heading_and_the_log_name_the_same_winner(site, ann, bob, cas):
    match = called(ann, bob, cas, **THREE)
    for each in (ann, bob):
        check_in(match, by=each.user)
    site.wait(601)
    assert "You have forfeited." in result(match, cas)

    while play_of(match).is_under_way:  # They only pass, so the bot in the empty seat wins.
        move_on(match) if play_of(match).people_to_move else site.wait(1)

    heading = text(page(Client(), "play", match.pk), "status").split(" Ann ")[0].split(" Bob ")[0]
    verdict = told(match)[-1]
    assert told(match)[:2] == [
        "Forfeit for Cas, who did not check in on time.",
        "A bot fills the seat of Cas, so that the others can play on.",
    ]
    assert verdict.startswith(f"The game is over, and whoever forfeited is ranked last. {heading}")
    assert "Cas" not in verdict
    play = play_of(match)
    [games] = [
        each for each in play_view(match, SYSTEM).recent if each.event["type"] == "game_over"
    ]
    assert games.event["winners"] == [2]
    for words in (log(match), replayed(match, play.seq)):
        assert verdict in words
        assert games.in_words("kerno", ["Ann", "Bob", "Cas (bot)"]) not in words


@slow
def test_a_no_show_is_explained_once_and_in_the_readers_language(site, ann, bob):
    match = called(ann, bob)
    check_in(match, by=bob.user)

    site.wait(601)

    assert "Forfeit for Ann, who did not check in on time." in result(match)
    assert "Did not check in." not in result(match)
    assert "Ann" in (dutch := result(match, Client(headers={"accept-language": "nl"})))
    assert "niet op tijd" in dutch


def test_the_organisers_doings_are_told_and_outlive_a_restart(ann, bob, boss):
    match = started(ann, bob)
    lines = [
        "The organiser pauses the match.",
        "The organiser resumes the match.",
        "The organiser adds 5 minutes to this turn.",
        "The organiser starts the match again, with new deals.",
    ]
    refereeing.pause_match(match, by=SYSTEM)
    refereeing.resume_match(match, by=SYSTEM)
    refereeing.give_time(match, 300, by=SYSTEM)
    refereeing.restart_match(match, by=SYSTEM)

    assert told(match) == lines
    assert " ".join(reversed(lines)) in log(match)
    refereeing.settle_match(match, forfeit=[0], by=SYSTEM)
    assert " ".join(lines) in replayed(match, 0)
    assert "Forfeit for Ann, by the organiser's decision." in result(match)


@slow
def test_a_button_that_changed_nothing_says_so(ann, bob, boss):
    match = started(ann, bob)

    assert "The organiser pauses the match." in press(boss, "play-pause", match)
    assert "That changed nothing." in press(boss, "play-pause", match)
    assert len(told(match)) == 1


@slow
@pytest.mark.parametrize(
    ("leave", "why"),
    [
        (withdrawals.withdraw, "Forfeit for Ann: withdrawn from the tournament."),
        (withdrawals.disqualify, "Forfeit for Ann: disqualified."),
    ],
)
@pytest.mark.parametrize("hands", [0, 1])
def test_a_withdrawal_is_told_and_so_is_undoing_it(ann, bob, leave, why, hands):
    match = started(ann, bob, options={"target": 500})
    play_until(match, lambda play: play.hands_played == hands)

    leave(entry_of(ann), by=SYSTEM)
    assert told(match) == [why]
    assert why in result(match)

    withdrawals.reinstate(entry_of(ann), by=SYSTEM)
    assert told(match)[1:] == [
        "The play so far is set aside. The match starts again, with new deals.",
        "Back in this match: Ann.",
    ]
    assert "Ready to play?" in result(match, ann)

    leave(entry_of(ann), by=SYSTEM)
    assert told(match)[3:] == [why]


@slow
def test_a_larger_table_hears_why_it_is_dealt_again(site, ann, bob, cas):
    match = started(ann, bob, cas, **THREE)

    withdrawals.withdraw(entry_of(ann), by=SYSTEM)
    site.wait(1)

    assert told(match) == [
        "Forfeit for Ann: withdrawn from the tournament.",
        "The play so far is set aside. The match starts again, with new deals.",
    ]
    assert play_of(match).sides == 2


@slow
def test_a_substitute_gets_neither_the_earlier_moves_nor_the_missed_turns(site, ann, bob, cas):
    match = started(ann, bob)
    idler, _other = mover_first(match, ann, bob)
    site.wait(61)

    entry_changes.substitute(entry_of(idler), idler.player, cas.player, by=SYSTEM)

    assert told(match)[-1] == f"{idler.player} leaves the table, and a substitute takes the seat."
    assert f"{idler.player} opens" in log(match)
    assert play_of(match).timeouts == [0, 0]


@slow
def test_a_seat_is_given_back_and_the_match_stays_unrated(site, ann, bob, boss):
    match = started(ann, bob, options={"target": 20}, bot_delay_seconds=0)
    mover, _other = mover_first(match, ann, bob)
    seat = play_view(match, mover.user).seat
    press(boss, "play-bot", match, seat=seat)
    site.wait(1)

    html = press(boss, "play-seat-back", match, seat=seat)

    assert f"{mover.player} takes the seat back from the bot." in html
    assert "at which a bot plays" in press(boss, "play-seat-back", match, seat=seat)
    play_on(match, ann, bob)
    assert f"{mover.player} a bot played" in result(match)
    assert _seated(match.club.matches.all()) == {}


@slow
@pytest.mark.parametrize("game", ["domino", "kerno"])
def test_a_forfeit_is_taken_back_by_reopening_the_match(site, ann, bob, boss, game):
    match = started(ann, bob, game=game)
    shown, url = play_of(match).secret, reverse("play-reopen", args=[match.pk])
    assert not elements(page(boss, "play", match.pk), action=url)
    assert elements(press(boss, "play-settle", match, forfeit=0), action=url)

    assert "The match is reopened" in press(boss, "play-reopen", match)

    assert "before a forfeit" in result(match, ann)
    for each in (ann, bob):
        check_in(match, by=each.user)
    assert play_of(match).secret != shown
    assert fresh_match(match.pk).tournament.status == "running"
    assert "Only a match that was just settled" in press(boss, "play-reopen", match)


@slow
def test_a_match_is_not_reopened_once_its_winner_plays_on(ann, bob, cas, boss):
    match = started(ann, bob, cas)
    refereeing.settle_match(match, forfeit=[0], by=SYSTEM)
    final = match.tournament.matches.get(status="ready")
    for each in (ann, cas):
        check_in(final, by=each.user)

    assert "Reopen the match" not in page(boss, "play", match.pk)
    assert "Play has gone on" in press(boss, "play-reopen", match)


@slow
def test_a_friendly_says_who_called_it_off_and_can_be_reopened(club, ann, bob, boss):
    match = start_friendly(club, "domino", opponents=[bob.player.pk], by=ann.user)

    assert "Bob calls the match off." in press(bob, "play-call-off", match)
    press(boss, "play-reopen", match)

    for each in (ann, bob):
        check_in(match, by=each.user)
    assert play_of(match).status == "running"


@slow
def test_a_typed_result_and_its_correction_are_told(ann, bob):
    match = started(ann, bob)

    report(fresh_match(match.pk), totals=[100, 0])
    report(fresh_match(match.pk), totals=[0, 100])

    assert told(match) == [
        "A scorer enters the result, which ends the match.",
        "A scorer corrects the result.",
    ]


@slow
def test_a_settled_match_is_not_said_to_have_run_out_of_time(ann, bob):
    match = started(ann, bob, format="swiss", options={"target": 500})
    play_until(match, lambda play: play.hands_played)

    refereeing.settle_match(match, by=SYSTEM)

    sheet = text(page(ann, "match", match.pk))
    assert "The organiser ends the match." in sheet
    assert "Time ran out" not in sheet


@slow
def test_time_that_the_site_was_down_is_told(site, ann, bob):
    match = started(ann, bob)
    site.wait(1)

    site.wait(600, down=True)

    assert told(match) == ["The site was down, so the clock gets 10 minutes back."]


@slow
def test_watchers_of_duplicate_deals_learn_nothing_of_the_play(site, ann, bob):
    match = started(ann, bob, game="roll-six-again-1", duplicate_deals=True)
    mover, other = mover_first(match, ann, bob)
    make_move(match, seq=0, move={"type": "throw"}, by=mover.user)

    site.wait(play_view(match, mover.user).sand_timer.seconds + 1)

    assert f"The sand timer runs out for {mover.player}." in page(other, "play", match.pk)
    assert told(match) == []
    assert "sand timer runs out for" not in log(match)


@slow
def test_the_narration_follows_a_merge_and_forgets_an_erased_name(club, ann, bob):
    match = started(ann, bob)
    refereeing.replace_by_bot(match, 0, by=SYSTEM)
    refereeing.settle_match(match, forfeit=[1], by=SYSTEM)
    kept = Player.objects.create(club=club, name="Annabel Zwart")

    merge_players(kept, ann.player, by=SYSTEM)
    assert told(match)[0] == "The organiser lets a bot play for Annabel Zwart."

    anonymise_player(kept, by=SYSTEM)
    assert told(match)[0] == f"The organiser lets a bot play for Former player {kept.pk}."
    assert "Ann" not in page(Client(), "play", match.pk) + str(list(HostEvent.objects.values()))


def test_a_move_never_touches_the_hosts_events(ann, bob):
    match = started(ann, bob, options={"target": 500})
    refereeing.give_time(match, 60, by=SYSTEM)

    with CaptureQueriesContext(connection) as queries:
        play_until(match, lambda play: play.hands_played)

    assert not [each for each in queries if "hostevent" in each["sql"]]


@slow
@pytest.mark.parametrize("after_timeouts", ["forfeit", "bot"])
def test_an_upgrade_finds_the_hosts_doings_in_the_moves(site, ann, bob, after_timeouts):
    match = started(ann, bob, game="kerno", after_timeouts=after_timeouts)
    miss_turns(site, match, ann, bob, 3)
    as_it_happened = told(match)
    HostEvent.objects.all().delete()

    migration = import_module("league.migrations.0006_host_events_of_earlier_games")
    migration.tell_from_the_moves(apps, None)

    assert len(as_it_happened) == 4
    assert told(match) == as_it_happened
