"""The pages ask of a player only what is due, and say what is true of the clocks."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse

from gameplugins.registry import registry
from league.models import Appointment, Entry
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match
from league.queries.online import play_view, seat_names
from league.services.entries import EntryDetails, add_entries
from league.services.online import refereeing
from league.services.online.friendlies import start_friendly
from league.services.online.moves import make_move
from league.services.online.scheduling import agree_time, propose_time
from league.services.online.starting import check_in
from tests.league.web.online.pages import elements, text
from tests.league.web.online.tables import (
    called,
    mover_first,
    online_cup,
    page,
    press,
    started,
)
from tests.support.api import Api
from tests.support.factories import draw, ready_matches
from tests.support.online import move_on, play_of, play_until, sit_down

slow = pytest.mark.slow
DAY = timedelta(days=1)


def later(site, time, *people):
    """Sessions last by the real clock, so they are renewed."""
    site.now += time
    for each in people:
        each.force_login(each.user)


@slow
@pytest.mark.parametrize(
    "game", ["domino", "fives-and-threes", "kerno", "roll-six-again-1", "roll-six-again-2"]
)
def test_the_rules_are_escaped_once(club, ann, game):
    html = page(ann, "friendly-new", club.slug, game=game)

    assert "&amp;#" not in html
    assert " ".join(registry().get(game).rules.split()) in text(html, "rules")


def test_a_cup_asks_to_check_in_only_when_the_agreed_time_is_near(site, ann, bob):
    match = called(ann, bob, play_by_days=7)
    propose_time(match, site.now + 4 * DAY, by=ann.user)
    assert "Waiting for Bob to agree" in page(ann, "my-matches")
    agree_time(match, by=bob.user)

    for html in (page(ann, "my-matches"), page(ann, "play", match.pk)):
        assert "A time is agreed" in html
        assert "Check in to play" not in html

    later(site, 4 * DAY - timedelta(minutes=10), ann)
    assert "Check in to play" in page(ann, "my-matches")


@slow
def test_a_proposal_lapses_at_its_time(site, ann, bob):
    match = called(ann, bob, play_by_days=7)
    time = site.now + DAY
    propose_time(match, time, by=ann.user)

    later(site, DAY + timedelta(minutes=1), bob)

    html = page(bob, "play", match.pk)
    assert "has lapsed" in html
    assert "That time suits me" not in html
    refusal = Api(bob.user).post(
        f"matches/{match.pk}/agree-time/", {"time": time.isoformat()}, status=409
    )
    assert refusal["code"] == "proposal_lapsed"
    assert "Agree a time" in page(bob, "my-matches")


@slow
def test_after_the_play_by_date_nobody_is_offered_a_proposal(site, ann, bob):
    match = called(ann, bob, play_by_days=2)
    assert "Propose a time" in page(ann, "play", match.pk)

    later(site, 3 * DAY, ann)

    assert "Propose" not in page(ann, "play", match.pk)
    assert "Check in to play" in page(ann, "my-matches")


@slow
def test_a_bot_is_not_asked_to_agree(club, ann):
    cup = online_cup(club, play_by_days=7)
    add_entries(cup, [EntryDetails([ann.player.pk]), EntryDetails(bot="hard")], by=SYSTEM)
    draw(cup)

    assert "Check in to play" in page(ann, "my-matches")
    assert "Propose" not in page(ann, "play", ready_matches(cup)[0].pk)


@slow
def test_each_player_reads_and_types_times_in_their_own_zone(site, club, ann, bob):
    match = called(ann, bob, play_by_days=7)
    ann.cookies["zone"], bob.cookies["zone"] = "Asia/Tokyo", "Asia/Kolkata"
    form = page(ann, "play", match.pk)
    assert "Times are your own: Asia/Tokyo." in form
    [zone] = elements(form, name="zone")

    typed = f"{site.now + 3 * DAY:%Y-%m-%d}T20:00"
    assert "20:00. Still to agree: Bob." in press(
        ann, "play-propose", match, time=typed, zone=zone["value"]
    )

    assert Appointment.objects.get().proposed_time.astimezone(ZoneInfo("UTC")).hour == 11
    assert "16:30" in page(bob, "my-matches")
    assert "16:30" in page(bob, "play", match.pk)
    bob.cookies["zone"] = "../nowhere"
    assert f"Times are the club's: {club.time_zone}." in text(page(bob, "play", match.pk))


@slow
def test_two_bots_of_one_kind_have_two_names_in_a_friendly(club, ann):
    match = start_friendly(club, "kerno", opponents=["hard", "steady", "hard"], by=ann.user)
    names = ["Ann", "Bot (hard) 1", "Bot (steady)", "Bot (hard) 2"]

    assert seat_names(match) == names
    assert [side["name"] for side in Api(ann.user).get(f"matches/{match.pk}/")["sides"]] == names


@slow
def test_two_bots_of_one_kind_have_two_names_in_a_tournament(club):
    cup = online_cup(club, options={"partners": True})

    add_entries(cup, [EntryDetails(bot="hard")], by=SYSTEM)
    add_entries(cup, [EntryDetails(bot="hard")], by=SYSTEM)
    draw(cup)

    assert list(map(str, Entry.objects.order_by("pk"))) == ["Bot (hard)", "Bot (hard) 2"]
    match = fresh_match(cup.matches.get().pk)
    assert list(map(str, match.playing_sides)) == ["Bot (hard)", "Bot (hard) 2"]
    assert len(set(seat_names(match))) == 4


@slow
def test_the_loser_is_not_told_to_wait_and_the_winner_is_told_to_check_in(ann, bob, cas):
    match = started(ann, bob, cas)

    refereeing.settle_match(match, forfeit=[0], by=SYSTEM)

    loser, winner = (page(each, "play", match.pk) for each in (bob, cas))
    assert "You have no more matches in this tournament." in loser
    assert "next round" not in loser
    assert "next match is open. Time to check in, before a forfeit:" in text(winner)
    assert "<title>Check in to play" in winner


@slow
@pytest.mark.parametrize(("rounds", "waits"), [(2, True), (1, False)])
def test_a_swiss_player_waits_only_while_rounds_are_to_come(ann, bob, cas, boss, rounds, waits):
    match = called(ann, bob, cas, boss, format="swiss", stage={"rounds": rounds})

    refereeing.settle_match(match, forfeit=[0], by=SYSTEM)

    player = next(x for x in (ann, bob, cas, boss) if play_view(match, x.user).seat == 0)
    assert ("once it is drawn" in page(player, "play", match.pk)) == waits


@slow
def test_move_by_is_shown_only_to_the_player_who_is_to_move(ann, bob):
    mover, other = mover_first(started(ann, bob), ann, bob)

    assert "Move by" in page(mover, "my-matches")
    assert "Move by" not in page(other, "my-matches")


@slow
def test_a_new_time_for_a_turn_is_said_to_reach_running_matches(site, ann, bob, boss):
    match = started(ann, bob)
    cup, deadline = match.tournament, play_of(match).deadline

    html = press(boss, "online-settings", cup, turn_seconds=30, grace_seconds=600)

    assert "1 match that has begun gets the new time from its next turn." in html
    assert "the time for a turn is 30 seconds." in page(ann, "play", match.pk)
    assert play_of(match).deadline == deadline
    move_on(match)
    assert play_of(match).deadline == site.now + timedelta(seconds=30)
    again = press(boss, "online-settings", cup, turn_seconds=30, grace_seconds=120)
    assert "Saved." in again
    assert "has begun" not in again


@slow
def test_one_resumed_match_is_not_called_stopped(ann, bob, boss):
    match = started(ann, bob)
    cup, (_mover, other) = match.tournament, mover_first(match, ann, bob)
    press(boss, "online-pause", cup)

    assert "this match plays on" in press(boss, "play-resume", match)

    html = page(other, "tournament", cup.pk)
    assert "but 1 match plays on, and its clock runs." in html
    assert "All clocks are stopped" not in html
    assert "Paused by the organiser" not in html
    assert Api(boss.user).get(f"tournaments/{cup.pk}/online/")["playing"] == 1


@slow
def test_without_scripts_kerno_asks_on_a_page_before_a_throw_is_wasted(ann, bob):
    match = called(ann, bob, game="kerno")
    for each in (ann, bob):
        check_in(match, by=each.user)
    passer, buyer = mover_first(match, ann, bob)
    make_move(match, seq=0, move={"type": "pass"}, by=passer.user)
    [question] = elements(page(buyer, "play", match.pk), name="claim:if-empty")
    seq, url = play_of(match).seq, reverse("play-move", args=[match.pk])
    form = {"seq": seq, question["name"]: question["value"]}

    refused = press(buyer, "play-move", match, compose='{"type":"rethrow","dice":[]}', **form)
    asking = buyer.post(url, form | {"compose": '{"type":"claim","cards":[]}'}).text

    assert "First choose the dice that you want to throw again." in refused
    assert "You lose this throw." in asking
    assert play_of(match).seq == seq
    buyer.post(url, {each["name"]: each["value"] for each in elements(asking, type="hidden")})
    assert play_of(match).seq == seq + 1


def test_a_table_alerts_only_those_who_still_have_to_play(ann, bob, cas, boss):
    people = [ann, bob, cas, boss]
    first = started(*people, options={"target": 20})

    def alerts(person):
        html = page(person, "play", first.pk)
        assert ("data-seated" in html) == ('id="sound"' in html)
        assert ('data-needs-me="check-in"' in html) == ("<title>Check in to play" in html)
        return "data-seated" in html, 'data-needs-me="check-in"' in html

    seated = [each for each in people if play_view(first, each.user).seat is not None]
    assert [alerts(each) for each in people] == [(each in seated, False) for each in people]

    play_until(first)
    assert sorted(map(alerts, seated)) == [(False, False), (True, False)]

    play_until(sit_down(ready_matches(first.tournament)[0]))
    assert sorted(map(alerts, seated)) == [(False, False), (True, True)]
