import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from league.models import Match, Player, Season, Tournament
from league.queries.access import SYSTEM
from league.services.players import update_player
from league.services.seasons.seasons import update_season
from league.services.sessions.running import start_session
from tests.league.web.imports.test_import_pages import Fields
from tests.support.factories import new_players, new_tournament, ready_matches, report
from tests.support.seasons import example_season, ids, in_words, named, new_season, new_session


def test_the_table_shows_dropped_scores_movement_and_the_race_to_anyone(client, club):
    season = example_season(club)
    update_season(season, settings={"best_sessions": 2, "absence_points": 0.25}, by=SYSTEM)
    update_player(named(club, "Dev"), name="=<b>Dev</b>", by=SYSTEM)

    page = client.get(season.get_absolute_url())

    assertContains(page, '<td><s>1</s><span class="unseen"> dropped</span></td>', html=True)
    assertContains(page, '<td class="away">(0.25)<span class="unseen"> excused</span></td>')
    assertContains(page, 'class="movement up"')
    assertContains(client.get(club.get_absolute_url()), "3. Ada</span> <strong>2.25<")
    assertContains(page, "<polyline", count=5)
    assertContains(page, "Your best 2 sessions count.")
    assertNotContains(page, "<b>Dev")
    assertContains(client.get(f"/seasons/{season.pk}/table.csv"), "'=<b>Dev")
    Tournament.objects.update(visibility="members")
    working = client.get(reverse("season-working", args=[season.pk, named(club, "Ada").pk]))
    assertContains(working, "Only members see the figures for each session.")
    assertNotContains(working, "in a match")


def test_settings_are_previewed_on_the_seasons_results_before_they_are_saved(visit, club):
    assertContains(visit("season-new", club.slug), "Four invented sessions", count=7)
    visit("season-new", club.slug, name="Ladder", preset="keizer")
    assert Season.objects.get().config.points_by == "ladder"
    season = example_season(club)
    form = {"name": "Winter", "points_by": "score", "count_friendlies": "on"}

    assertContains(visit("season-settings", season.pk, query="?preset=grand_prix"), "10 – 8 – 6")
    assertContains(visit("season-settings", season.pk, preview="yes", **form), ">42</td>")
    assert in_words(season).startswith("1 Bram 3.5")
    assertContains(visit("season-settings", season.pk, best_sessions="0", **form), "1 or more")
    visit("season-settings", season.pk, **form)
    assert in_words(season).startswith("1 Bram 42")


def test_an_organiser_gives_a_penalty_closes_the_season_and_seeds_a_play_off(visit, club):
    season = example_season(club)
    penalty = {"points": "-1,5", "reason": "Late", "date": "2025-09-18"}
    visit("season-adjustments", season.pk, player=named(club, "Bram").pk, **penalty)

    assertContains(visit("season-close", season.pk, go=1), "<h2>Cleo</h2>")
    assertContains(visit("seasons", club.slug), "Won by Cleo")
    visit("season-settings", season.pk, name="Renamed")
    assert Season.objects.get().name == "Renamed"
    final = {"name": "Final", "format": "single_elimination", "players": ids(club, "Ada Cleo")}
    visit("season-play-off", season.pk, **final)
    assert [str(x) for x in Tournament.objects.get(name="Final").entries.all()] == ["Cleo", "Ada"]


def test_a_members_answer_is_already_ticked_on_the_night(visit, club, organiser):
    Player.objects.filter(pk=named(club, "Ada").pk).update(user=organiser)
    when = {"date": "2090-01-05", "minutes": 120, "repeat": "weekly"}
    assertContains(visit("session-new", club.slug, **when), "Say until when")
    assertContains(visit("session-new", club.slug, until="2090-02-09", **when), "6 sessions")
    session = club.sessions.first()

    page = visit("session-answer", session.pk, coming="yes", back="club")

    assertContains(page, "You are coming")
    assertContains(visit("session-start", session.pk), " checked> <span>Ada")
    visit("session-edit", session.pk, date="2090-01-05", minutes=90, is_cancelled="on")
    assertContains(visit("sessions", club.slug), "Cancelled")


def test_the_ticks_say_who_plays_which_tournament_and_survive_a_refusal(visit, club):
    session = new_session(new_season(club))
    one, other = (new_tournament(club, fields={"club_session": session}) for _each in range(2))
    ada, bram = ids(club, "Ada Bram")
    ticks = {"players": [ada, bram], f"plays-{ada}-{other.pk}": 1, f"plays-{bram}-{other.pk}": 1}

    refused = visit("session-start", session.pk, guests="Ada", **ticks)
    assertContains(refused, "already a player")
    assertContains(refused, " checked>", count=4)
    visit("session-start", session.pk, **ticks)
    assert (one.entries.count(), len(ready_matches(other))) == (0, 1)


def test_a_loose_match_goes_to_its_scoresheet(visit, club):
    session, (ada, bram) = new_session(new_season(club)), ids(club, "Ada Bram")
    game = "?game=points"
    alone = visit("session-match", session.pk, query="?game=domino", seat_0_0=ada)
    assertContains(alone, "from 2 to 4")

    page = visit("session-match", session.pk, query=game, seat_0_0=ada, seat_2_0=bram)

    match = Match.objects.get()
    assert page.redirect_chain == [(match.get_absolute_url(), 302)]
    assertNotContains(visit("match-strike", match.pk, go=1), "Loose matches")


def test_the_import_page_asks_for_the_order_of_day_and_month(visit, club):
    season = new_season(club)
    text = "date,table,player,score\n03/04/2025,1,Ada,1\n03/04/2025,1,Bram,2\n"
    asked = visit("season-import", season.pk, text=text, game="points")
    assertContains(asked, "Nothing has been imported")

    preview = visit("season-import", season.pk, **Fields(asked).values | {"date_order": "mdy"})
    answer = Fields(preview).values | {"import": "yes"}
    assertContains(visit("season-import", season.pk, **answer), "New sessions: 1.")
    assert str(season.sessions.get().date) == "2025-03-04"


def test_members_cannot_organise_and_outsiders_see_no_sessions(client, club, member, outsider):
    session = new_session(season := new_season(club))
    client.force_login(member)
    for name in ("session-start", "session-edit", "session-remove"):
        assert client.post(reverse(name, args=[session.pk])).status_code == 403
    for name in ("settings", "close", "remove", "adjustments", "play-off", "import"):
        assert client.post(reverse(f"season-{name}", args=[season.pk])).status_code == 403
    assert client.post(session.get_absolute_url(), {"guests": "Gus"}).status_code == 403
    client.force_login(outsider)
    assert client.get(session.get_absolute_url()).status_code == 404
    assertNotContains(client.get(club.get_absolute_url()), "Club night")


@pytest.mark.slow
def test_no_page_makes_more_queries_for_more_players(visit, club):
    def queries(size):
        session = new_session(season := new_season(club, points_by="place"))
        people = [player.pk for player in new_players(club, size)]
        (tournament,) = start_session(session, people, game="points", by=SYSTEM).tournaments
        for match in ready_matches(tournament):
            report(match, totals=[4, 3, 2, 1])
        with CaptureQueriesContext(connection) as made:
            visit("season", season.pk)
            visit("season-working", season.pk, people[0])
            for name in ("session", "session-start", "session-match"):
                visit(name, session.pk)
        return len(made)

    assert queries(4) >= queries(24)
