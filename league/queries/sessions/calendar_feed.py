"""A club's sessions as an iCalendar feed. Calendars can't sign in, so a member gets a key."""

import datetime
from collections.abc import Callable, Iterable

from django.core import signing
from django.utils import timezone
from icalendar import Calendar, Event, Timezone, TimezoneStandard

from league.models import Club, ClubSession, Role, User
from league.queries.access import has_role
from league.queries.sessions.planning import today_at

LOOKS_BACK = datetime.timedelta(days=366)


def calendar_key(club: Club, user: User) -> str:
    return _signer(club).sign(str(user.pk))


def opens_calendar(club: Club, key: str) -> bool:
    """A key stops working when its holder leaves the club."""
    try:
        user = User.objects.filter(pk=_signer(club).unsign(key), is_active=True).first()
    except signing.BadSignature:
        return False
    return user is not None and has_role(user, club.pk, Role.MEMBER)


def calendar_of(club: Club, address_of: Callable[[str], str]) -> bytes:
    """Times are in UTC, each worked out for its own date, so summer time can't shift them."""
    sessions = club.sessions.filter(date__gte=today_at(club) - LOOKS_BACK)
    events = (_event(each, address_of(each.get_absolute_url())) for each in sessions)
    return feed_of(club.name, events, kind="Sessions")


def new_event(key: str, club: Club, address: str, *, version: int) -> Event:
    """`key` names it within this site, and the club's age tells two sites apart."""
    event = Event()
    event.add("uid", f"{key}-{club.created_at.timestamp():.0f}@clubnight")
    event.add("dtstamp", timezone.now())
    event.add("url", address)
    event.add("sequence", version)
    return event


def feed_of(name: str, events: Iterable[Event], *, kind: str) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", f"-//Clubnight//{kind}//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", name)
    for event in events:
        calendar.add_component(event)
    if not calendar.subcomponents:
        calendar.add_component(_utc())
    return bytes(calendar.to_ical())


def _utc() -> Timezone:
    """RFC 5545 wants at least one component, and this one shows nowhere."""
    zone, always = Timezone(), TimezoneStandard()
    always.add("dtstart", datetime.datetime.combine(datetime.date(1970, 1, 1), datetime.time()))
    always.add("tzoffsetfrom", datetime.timedelta())
    always.add("tzoffsetto", datetime.timedelta())
    zone.add("tzid", "UTC")
    zone.add_component(always)
    return zone


def _event(session: ClubSession, address: str) -> Event:
    club = session.club
    event = new_event(f"session-{session.pk}", club, address, version=session.version)
    event.add("summary", f"{club.name}: {session.name}" if session.name else club.name)
    if start := session.starts_at:
        event.add("dtstart", start)
        event.add("dtend", start + datetime.timedelta(minutes=session.minutes))
    else:
        event.add("dtstart", session.date)
        event.add("dtend", session.date + datetime.timedelta(days=1))
    if session.place:
        event.add("location", session.place)
    event.add("status", "CANCELLED" if session.is_cancelled else "CONFIRMED")
    return event


def _signer(club: Club) -> signing.Signer:
    return signing.Signer(salt=f"league.calendar.{club.pk}", sep=".")
