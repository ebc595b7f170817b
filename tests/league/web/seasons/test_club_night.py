"""Planning a night twice, the ticks of "Who is here?", and latecomers on a ladder."""

import datetime

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from league.models import Bye
from league.queries.access import SYSTEM
from league.services.entry_changes import award_bye
from league.services.sessions.planning import update_session
from league.services.sessions.running import arrive, leave, start_session
from tests.support.api import Api
from tests.support.factories import (
    draw,
    names_at,
    new_tournament,
    play_out,
    ready_matches,
    report,
)
from tests.support.seasons import ids, in_words, named, new_season, new_session

SIX = "Ada Bram Cleo Dev Eve Fay"
WEEKLY = {"date": "2031-03-04", "repeat": "weekly", "until": "2031-03-18", "minutes": 180}


def days_of(sessions):
    return [each.date.day for each in sessions.all()]


def present(session):
    return " ".join(sorted(session.attendances.values_list("player__name", flat=True)))


def tables(session):
    return [names_at(match) for match in ready_matches(session.tournaments.get())]


def ladder_night(club, names):
    session = new_session(new_season(club, points_by="ladder"))
    start_session(session, ids(club, names), game="points", by=SYSTEM)
    return session


def test_planning_again_adds_only_the_dates_that_are_new(visit, club):
    visit("session-new", club.slug, **WEEKLY)
    update_session(club.sessions.last(), is_cancelled=True, by=SYSTEM)

    page = visit("session-new", club.slug, **WEEKLY | {"until": "2031-03-25"})

    assertContains(page, "1 session is planned.")
    assertContains(page, "These dates already had their session")
    assert days_of(club.sessions) == [4, 11, 18, 25]
    assert days_of(club.sessions.filter(is_cancelled=True)) == [18]
    assert len({each.series for each in club.sessions.all()}) == 1


@pytest.mark.slow
def test_planning_again_for_a_season_takes_in_the_sessions_that_had_none(visit, club):
    season = new_season(club)
    for counts_for in ("", season.pk, ""):
        visit("session-new", club.slug, season=counts_for, **WEEKLY)
    assert days_of(club.sessions) == days_of(season.sessions) == [4, 11, 18]


@pytest.mark.slow
def test_the_api_says_what_it_skipped_and_another_time_is_another_session(club, organiser):
    api, series = Api(organiser), f"clubs/{club.slug}/sessions/series/"
    replies = [api.post(series, WEEKLY | {"time": time}) for time in ("20:00", "20:00", "14:00")]
    assert [[x["skipped"] for x in each] for each in replies] == [[x] * 3 for x in (0, 1, 0)]
    assert club.sessions.filter(time=datetime.time(20)).count() == 3


def test_whoever_is_unticked_before_the_draw_was_not_there(visit, club):
    season = new_season(club, attendance_points=10, points_by="wins")
    session = new_session(season)
    visit("session-start", session.pk, players=ids(club, SIX), only_ticks="yes")
    assert present(session) == SIX

    visit("session-start", session.pk, players=ids(club, SIX)[:4], game="points")
    play_out(session.tournaments.get())

    assert present(session) == "Ada Bram Cleo Dev"
    assert in_words(season) == "1 Ada 14, 2 Bram 10, 2 Cleo 10, 2 Dev 10"


@pytest.mark.slow
def test_unticking_takes_out_an_entry_but_nobody_who_is_playing(visit, club):
    session = new_session(new_season(club))
    tournament = new_tournament(club, fields={"club_session": session})
    arrive(session, ids(club, SIX), by=SYSTEM)

    page = visit("session-start", session.pk, players=ids(club, SIX)[:4])
    assertContains(page, "Eve, Fay: no longer entered in Winter Cup.")
    page = visit("session-start", session.pk, players=ids(club, SIX)[:3])
    assertContains(page, "Dev: already playing, so still on the list.")

    assert present(session) == " ".join(map(str, tournament.entries.all())) == "Ada Bram Cleo Dev"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("whole_list", "here", "warnings"),
    [
        (True, "Ada Bram", []),
        (False, "Ada Bram Cleo", ["Cleo: on the list, but in no tournament."]),
    ],
)
def test_the_api_unticks_only_when_asked(club, organiser, whole_list, here, warnings):
    session = new_session(new_season(club))
    arrive(session, ids(club, "Ada Bram Cleo"), by=SYSTEM)
    body = {"players": ids(club, "Ada Bram"), "game": "points", "whole_list": whole_list}
    night = Api(organiser).post(f"sessions/{session.pk}/start/", body, status=200)
    assert (present(session), night["warnings"]) == (here, warnings)


def test_a_ladders_latecomer_plays_whoever_sits_out(visit, club):
    session = ladder_night(club, "Ada Bram Cleo")

    page = visit("session", session.pk, players=named(club, "Dev").pk)

    assertContains(page, "Cleo – Dev: they play at table 2.")
    assertNotContains(page, "next round")
    assert tables(session) == [["Ada", "Bram"], ["Cleo", "Dev"]]
    assert not Bye.objects.exists()
    play_out(session.tournaments.get())
    assert in_words(session.season) == "1 Ada 12, 1 Cleo 12, 3 Bram 6, 3 Dev 6"


@pytest.mark.slow
def test_a_latecomer_with_no_opponent_plays_the_next_however_they_are_entered(visit, club):
    session = ladder_night(club, "Ada Bram Cleo Dev")
    tournament = session.tournaments.get()
    report(ready_matches(tournament)[0], totals=[1, 0])

    assertContains(visit("session", session.pk, guests="Eve"), "Eve: no opponent is free.")
    page = visit("entries", tournament.pk, typed="Fay")

    assertContains(page, "Eve – Fay: they play at table 3.")


@pytest.mark.slow
def test_someone_who_left_is_no_opponent_until_they_are_back(club):
    session = ladder_night(club, "Ada Bram Cleo")
    leave(session, named(club, "Cleo"), by=SYSTEM)
    arrive(session, ids(club, "Dev"), by=SYSTEM)
    assert tables(session) == [["Ada", "Bram"]]

    night = arrive(session, ids(club, "Cleo"), by=SYSTEM)

    assert night.notes == ["Dev – Cleo: they play at table 2."]


@pytest.mark.slow
def test_someone_who_asked_for_a_round_off_keeps_it(club):
    session = new_session(new_season(club, points_by="ladder"))
    night = start_session(session, ids(club, "Ada Bram Cleo"), game="points", draw=False, by=SYSTEM)
    award_bye(night.tournaments[0].entries.last(), by=SYSTEM)
    draw(night.tournaments[0])
    arrive(session, ids(club, "Dev"), by=SYSTEM)
    assert tables(session) == [["Ada", "Bram"]]


@pytest.mark.slow
def test_a_latecomer_is_told_when_no_round_is_left(visit, club):
    session = new_session(new_season(club))
    tournament = new_tournament(club, rounds=1, fields={"club_session": session})
    start_session(session, ids(club, "Ada Bram"), by=SYSTEM)
    assertContains(visit("session", session.pk, guests="Eve"), "Eve: there is no round left")
    play_out(tournament)
    assertContains(visit("session", session.pk, guests="Fay"), "Play is over")
