from datetime import UTC, timedelta
from zoneinfo import ZoneInfo

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from league.models import Appointment, Match
from league.queries.online import seat_names
from tests.league.web.online.pages import elements, text
from tests.league.web.online.tables import called, online_cup, page, press, started
from tests.support.online import play_of


def new_friendly(client, game, **fields):
    url = reverse("friendly-new", args=[client.player.club.slug], query={"game": game})
    return client.post(url, fields, follow=True)


def in_days(days):
    return f"{timezone.now() + timedelta(days=days):%Y-%m-%d}T20:00"


def test_a_member_enters_an_open_tournament_and_can_take_that_back(club, ann):
    cup = online_cup(club)
    assert "Enter me" in page(ann, "tournament", cup.pk)

    assert "You are entered." in press(ann, "online-enter", cup)
    assert "Enter me" in press(ann, "online-leave", cup)
    assert not cup.entries.exists()


def test_a_pair_is_entered_with_a_partner_who_is_still_free(club, ann, bob, boss):
    cup = online_cup(club, options={"partners": True})
    offered = elements(page(ann, "tournament", cup.pk), tag="option")
    assert {each["value"] for each in offered} == {"", str(bob.player.pk), str(boss.player.pk)}

    press(ann, "online-enter", cup, partner=bob.player.pk)

    assert "You are entered." in page(bob, "tournament", cup.pk)
    assert len(elements(page(boss, "tournament", cup.pk), tag="option")) == 1


def test_a_time_is_proposed_by_the_clubs_clock_and_agreed(club, ann, bob):
    club.time_zone = "Asia/Tokyo"
    club.save()
    match = called(ann, bob, play_by_days=7)

    press(ann, "play-propose", match, time=in_days(2))
    assert "A time has been proposed" in page(bob, "my-matches")
    [seen] = elements(page(bob, "play", match.pk), name="time", type="hidden")
    html = press(bob, "play-agree", match, time=seen["value"])

    time = Appointment.objects.get().proposed_time
    assert (time.astimezone(ZoneInfo("Asia/Tokyo")).hour, time.astimezone(UTC).hour) == (20, 11)
    assert "20:00. Check in here then." in html


def test_a_refused_time_stays_in_its_box(ann, bob):
    match = called(ann, bob, play_by_days=7)

    html = press(ann, "play-propose", match, time=in_days(30))

    assert "after the date by which" in html
    assert elements(html, id="time", value=in_days(30))
    assert "Enter a date and a time" in press(ann, "play-propose", match, time="soon")


def test_a_practice_game_starts_with_the_form_as_it_comes(club, ann):
    assert "?game=kerno" in page(ann, "club", club.slug)
    form = page(ann, "friendly-new", club.slug, game="kerno")
    chosen = next(each for each in elements(form, tag="option") if "selected" in each)

    html = new_friendly(ann, "kerno", seat_2=chosen["value"]).text

    assert elements(html, id="board")
    assert play_of(Match.objects.get()).bots == ["", "steady"]


def test_a_rule_book_fills_in_a_friendlys_rules_and_seats(club, ann):
    assert "rulebook=domino.dominican" in page(ann, "friendly-new", club.slug, game="domino")
    assert "rulebook=" not in page(ann, "friendly-new", club.slug, game="kerno")

    form = page(ann, "friendly-new", club.slug, game="domino", rulebook="domino.dominican")

    assert elements(form, name="options-capicua_bonus", value="25")
    assert "checked" in elements(form, name="options-partners")[0]
    assert sum("selected" in each for each in elements(form, value="bot:steady")) == 3


def test_how_to_play_starts_with_the_matchs_own_rules(ann):
    usual = new_friendly(ann, "domino", seat_2="bot:random").text
    own = new_friendly(ann, "domino", seat_2="bot:random", **{"options-anticlockwise": "on"}).text

    assert "House rules" not in usual
    assert "House rules Play goes anticlockwise. The usual rules" in text(own, "rules")


def test_a_members_button_wins_over_the_list_and_they_are_asked_to_come(ann, bob):
    html = new_friendly(ann, "domino", seat_2=["bot:greedy", bob.player.pk]).text
    match = Match.objects.get()

    assert seat_names(match) == ["Ann", "Bob"]
    assert "Waiting for Bob" in html
    assert "Check in to play" in page(bob, "my-matches")
    assert "called off" in press(bob, "play-call-off", match)


def test_a_friendly_that_cannot_be_seated_says_why_and_keeps_the_rules(ann):
    fields = {"seat_2": "bot:hard", "options-partners": "on", "options-target": "55"}

    html = new_friendly(ann, "domino", **fields).text

    assert "Others at the table: there must be 3." in html
    assert elements(html, name="options-target", value="55")
    assert not Match.objects.exists()


def test_more_matches_cost_my_matches_no_more_queries(ann, bob):
    def queries():
        with CaptureQueriesContext(connection) as made:
            page(ann, "my-matches")
        return len(made)

    started(ann, bob)
    with_one = queries()
    started(ann, bob)
    called(ann, bob, play_by_days=3)

    assert queries() == with_one
