"""A tournament as an event: what is announced, and what its organiser does before the draw."""

import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.models import Mode, Tournament
from league.queries.access import Actor, tournaments_visible_to
from league.queries.entries import entry_names, inactive_entries
from league.queries.sessions.calendar_feed import feed_of, new_event
from league.queries.signups import Places, is_door_open, places_of
from league.queries.standings import StandingsLine, winners_of

DUE_WITHIN = datetime.timedelta(hours=12)


class Preparation(StrEnum):
    APPROVE = "approve"
    ANNOUNCE = "announce"
    WELCOME = "welcome"


def upcoming() -> Q:
    """The tournaments that are announced for a later day."""
    return Q(status=Tournament.Status.OPEN, starts_at__gt=timezone.now() + DUE_WITHIN)


def preparation_for(tournament: Tournament, places: Places) -> Preparation | None:
    """What comes before the first draw. None once the draw itself is the next step."""
    if tournament.rounds.exists():
        return None
    if places.pending:
        return Preparation.APPROVE
    if is_door_open(tournament):
        return None
    if tournament.starts_at:
        is_early = tournament.starts_at > timezone.now() + DUE_WITHIN
    else:
        is_early = places.is_open and places.left != 0
    if is_early or (places.is_open and not places.taken):
        return Preparation.ANNOUNCE
    has_a_door = tournament.mode == Mode.TABLE and (tournament.fee or tournament.signups.exists())
    return Preparation.WELCOME if has_a_door and places.taken else None


def has_closed_by_itself(tournament: Tournament) -> bool:
    """No write marks the closing time, so a page kept for this version may be from before it."""
    if tournament.status != Tournament.Status.OPEN:
        return False
    closes_at = tournament.signup_settings.closes_at
    return closes_at is not None and closes_at <= timezone.now()


def start_in_words(tournament: Tournament) -> str:
    """By the club's clock."""
    if tournament.starts_at is None:
        return ""
    start = tournament.starts_at.astimezone(ZoneInfo(tournament.club.time_zone))
    return capfirst(date_format(start, "LONG_DATE_TIME"))


def places_in_words(places: Places) -> str:
    """Empty where nobody can sign up."""
    if not places.is_open:
        return ""
    if places.left is None:
        return _("Sign-up is open")
    if places.left == 0:
        return _("Full, with a waiting list")
    return ngettext("%(n)s place left", "%(n)s places left", places.left) % {"n": places.left}


def announcement(tournament: Tournament) -> str:
    """When, where and the places left, in one line for a chat."""
    parts = [start_in_words(tournament), tournament.place, places_in_words(places_of(tournament))]
    return " · ".join(filter(None, parts))


def who_is_in(tournament: Tournament) -> list[str]:
    """In the order of entry, which a new seeding doesn't disturb."""
    names, out = entry_names(tournament), inactive_entries(tournament)
    return [names[entry] for entry in sorted(names) if entry not in out]


def follow_ups_of(
    tournament: Tournament, reader: Actor
) -> list[tuple[Tournament, list[StandingsLine]]]:
    """Such as its consolation, each with its winners so far."""
    visible = tournaments_visible_to(reader).filter(follows=tournament)
    return [(each, winners_of(each)) for each in visible.order_by("id")]


def main_event_of(tournament: Tournament) -> Tournament | None:
    """For a consolation, or whatever else an event's page lists. Sections have their own links."""
    source = None if tournament.section else tournament.follows
    is_main = source and (source.is_event or source.consolation_id == tournament.pk)
    return source if is_main else None


def event_calendar(tournament: Tournament, address: str) -> bytes:
    """It has no end, since nobody has said how long it takes."""
    key = f"tournament-{tournament.pk}"
    event = new_event(key, tournament.club, address, version=tournament.version)
    event.add("summary", tournament.name)
    event.add("dtstart", tournament.starts_at)
    if tournament.place:
        event.add("location", tournament.place)
    fee = tournament.fee and _("Fee: %(fee)s") % {"fee": tournament.fee}
    # Some calendars show no `url`.
    event.add("description", "\n\n".join(filter(None, [tournament.description, fee, address])))
    return feed_of(tournament.name, [event], kind="Events")
