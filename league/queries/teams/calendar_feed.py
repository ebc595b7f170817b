"""A team's fixtures as an iCalendar feed."""

import datetime
from collections.abc import Callable

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import salted_hmac
from icalendar import Event

from league.models import Match, Team, Tournament
from league.queries.leagues.fixtures import FixtureLine, fixture_lines, fixtures_of
from league.queries.leagues.in_words import fixture_in_words
from league.queries.sessions.calendar_feed import LOOKS_BACK, feed_of, new_event
from league.queries.sessions.planning import today_at
from league.queries.teams.captains import captain_secret


def team_calendar_key(team: Team) -> str:
    """Opens the fixtures that are for members. The whole squad may have it: it writes nothing."""
    key = salted_hmac("league.team-calendar", captain_secret(team), algorithm="sha256")
    return key.hexdigest()[:32]


def team_calendar(
    team: Team, among: QuerySet[Tournament], address_of: Callable[[str], str]
) -> bytes:
    recent = fixtures_of(team, among).filter(date__gte=today_at(team.club) - LOOKS_BACK)
    events = (
        _event(team, line, address_of(reverse("fixture", args=[line.id])))
        for line in fixture_lines(recent)
    )
    return feed_of(team.name, events, kind="Fixtures")


def _event(team: Team, line: FixtureLine, address: str) -> Event:
    assert line.date
    event = new_event(f"fixture-{line.id}", team.club, address, version=line.version)
    event.add("summary", fixture_in_words(line))
    event.add("description", line.competition)
    event.add("dtstart", line.date)
    event.add("dtend", line.date + datetime.timedelta(days=1))
    if line.venue:
        event.add("location", ", ".join(filter(None, [line.venue, line.address])))
    is_off = line.is_postponed or line.status == Match.Status.VOID
    event.add("status", "CANCELLED" if is_off else "CONFIRMED")
    return event
