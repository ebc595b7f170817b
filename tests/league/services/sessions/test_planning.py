import datetime
from datetime import UTC, date, time

import pytest
from django.utils import timezone
from icalendar import Calendar

from league.engine.seasons.recurrence import Repeat
from league.errors import Conflict, InvalidInput
from league.models import Membership, Player
from league.queries.access import SYSTEM
from league.queries.sessions.calendar_feed import calendar_key
from league.services.seasons.seasons import close_season, create_season
from league.services.sessions.attendance import reply
from league.services.sessions.planning import (
    create_session,
    delete_session,
    open_tonight,
    plan_sessions,
    update_session,
)
from tests.support.seasons import loose, named, new_season


@pytest.fixture
def thursdays(club, monkeypatch):
    """Three of them, around the start of summer time. It is half past midnight after the first."""
    club.time_zone = "Europe/Amsterdam"
    club.save()
    monkeypatch.setattr(timezone, "now", lambda: datetime.datetime(2026, 3, 19, 23, 30, tzinfo=UTC))
    when = {"date": date(2026, 3, 19), "until": date(2026, 4, 2), "time": time(19, 30)}
    season = new_season(club)
    return plan_sessions(club, season=season, repeat=Repeat.WEEKLY, by=SYSTEM, **when).added


def test_the_calendar_keeps_the_halls_time_across_summer_time(client, club, member, thursdays):
    name = "Drive; tea,\\cake END:VEVENT"
    update_session(thursdays[1], name=name, is_cancelled=True, by=SYSTEM)
    address = f"/clubs/{club.slug}/calendar/{calendar_key(club, member)}.ics"

    events = Calendar.from_ical(client.get(address).content).walk("VEVENT")

    assert [f"{x.start:%d %H:%M%z}" for x in events] == [
        "19 18:30+0000",
        "26 18:30+0000",
        "02 17:30+0000",
    ]
    assert (events[1]["summary"], events[1]["status"]) == (f"{club}: {name}", "CANCELLED")
    assert client.get(address.replace(".ics", "x.ics")).status_code == 404
    Membership.objects.filter(user=member).delete()
    assert client.get(address).status_code == 404


def test_an_evening_that_runs_past_midnight_is_still_tonight(club, thursdays):
    assert open_tonight(club, by=SYSTEM) == thursdays[0]


def test_the_rest_of_a_series_can_be_changed_or_removed_together(club, thursdays):
    moved = {"date": date(2026, 3, 25), "place": "Attic"}
    update_session(thursdays[1], following=True, by=SYSTEM, **moved)
    assert [(x.date.day, x.place) for x in club.sessions.all()] == [
        (19, ""),
        (25, "Attic"),
        (2, "Attic"),
    ]
    delete_session(thursdays[1], following=True, by=SYSTEM)
    assert list(club.sessions.all()) == thursdays[:1]


def test_a_session_with_results_is_neither_removed_nor_cancelled(thursdays):
    loose(thursdays[0], Ada=1, Bram=0)
    with pytest.raises(Conflict):
        delete_session(thursdays[0], by=SYSTEM)
    with pytest.raises(InvalidInput):
        update_session(thursdays[0], is_cancelled=True, by=SYSTEM)


def test_a_member_can_change_their_answer_but_not_excuse_themselves_afterwards(
    club, member, thursdays
):
    Player.objects.filter(pk=named(club, "Ada").pk).update(user=member)
    reply(thursdays[1], coming=True, by=member)
    reply(thursdays[1], coming=False, by=member)
    assert thursdays[1].attendances.get().status == "excused"
    with pytest.raises(Conflict, match="too late"):
        reply(create_session(club, date=date(2026, 3, 12), by=SYSTEM), coming=False, by=member)


def test_sessions_still_to_come_pass_from_a_closed_season_to_the_next(club, thursdays):
    loose(thursdays[0], Ada=1, Bram=1)
    assert [x.name for x in close_season(thursdays[0].season, by=SYSTEM)] == ["Ada", "Bram"]
    following = create_season(club, name="Spring", with_planned_sessions=True, by=SYSTEM)
    assert list(following.sessions.all()) == thursdays[1:]


def test_a_calendar_without_sessions_has_the_one_component_that_it_must(client, club, member):
    feed = client.get(f"/clubs/{club.slug}/calendar/{calendar_key(club, member)}.ics").content

    (zone,) = Calendar.from_ical(feed).subcomponents
    assert (zone.name, zone["tzid"]) == ("VTIMEZONE", "UTC")
    assert b"DTSTART:19700101T000000\r\nTZOFFSETFROM:+0000\r\nTZOFFSETTO:+0000\r\n" in feed
