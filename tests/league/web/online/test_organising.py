from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from league.models import OnlineRound
from league.queries.matches import fresh_match
from tests.league.web.online.pages import elements, values
from tests.league.web.online.tables import (
    called,
    mover_first,
    online_cup,
    page,
    press,
    started,
)
from tests.support.online import play_of


def test_a_pause_takes_the_moves_away_until_play_resumes(ann, bob, boss):
    match = started(ann, bob)
    mover, _other = mover_first(match, ann, bob)

    assert "Paused by the organiser" in press(boss, "play-pause", match)
    assert values(page(mover, "play", match.pk), "move") == []
    press(boss, "play-resume", match)
    assert values(page(mover, "play", match.pk), "move")


def test_time_is_given_to_the_running_turn(ann, bob, boss):
    match = started(ann, bob)
    before, offered = play_of(match).deadline, values(page(boss, "play", match.pk), "seconds")

    press(boss, "play-give-time", match, seconds=offered[-1])

    assert play_of(match).deadline - before == timedelta(minutes=5)


def test_a_replaced_player_is_told(ann, bob, boss):
    match = started(ann, bob)

    press(boss, "play-bot", match, seat=0)

    assert "A bot has taken over your seat." in page(ann, "play", match.pk)


def test_settling_needs_a_forfeit_while_no_hand_is_finished(ann, bob, boss):
    match = started(ann, bob)
    assert "say who forfeits" in press(boss, "play-settle", match)

    html = press(boss, "play-settle", match, forfeit=0, reason="Power cut <3")

    assert "Won by Bob" in html
    assert "Power cut &lt;3" in html
    assert fresh_match(match.pk).status == "finished"


def test_starting_again_deals_anew(ann, bob, boss):
    match = started(ann, bob)
    before = play_of(match).secret

    press(boss, "play-restart", match)

    assert play_of(match).secret != before


def test_a_player_has_none_of_the_organisers_controls(ann, bob):
    match = started(ann, bob)
    names = ["pause", "resume", "restart", "give-time", "bot", "settle"]
    urls = [reverse(f"play-{name}", args=[match.pk]) for name in names]
    urls += [reverse(f"online-{n}", args=[match.tournament_id]) for n in ("settings", *names[:2])]

    assert not elements(page(ann, "play", match.pk), id="organiser")
    assert {ann.post(url, {"seat": 1, "seconds": 9}).status_code for url in urls} == {403}


def test_the_whole_tournament_is_paused_from_its_page(ann, bob, boss):
    cup = started(ann, bob).tournament

    press(boss, "online-pause", cup)
    assert "All clocks are stopped." in page(ann, "tournament", cup.pk)
    assert "All clocks are stopped." not in press(boss, "online-resume", cup)


@pytest.mark.parametrize(("seconds", "words"), [(45, "45 seconds"), (259200, "3 days")])
def test_the_time_for_a_turn_is_offered_in_words(club, boss, seconds, words):
    cup = online_cup(club)

    press(boss, "online-settings", cup, turn_seconds=seconds, grace_seconds=600)

    assert f'value="{seconds}" selected>{words}<' in page(boss, "online-settings", cup.pk)


def test_an_overdue_match_waits_for_the_organiser_who_can_move_the_date(ann, bob, boss):
    cup = called(ann, bob, play_by_days=7).tournament
    OnlineRound.objects.update(play_by=timezone.now() - timedelta(hours=1))
    assert "not played in time" in page(boss, "tournament", cup.pk)
    url = reverse("online-play-by", args=[cup.pk, 1])
    assert len(elements(page(boss, "online-settings", cup.pk), action=url)) == 1

    boss.post(url, {"time": f"{timezone.now() + timedelta(days=3):%Y-%m-%dT%H:%M}"})

    assert "not played in time" not in page(boss, "tournament", cup.pk)
