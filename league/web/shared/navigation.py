"""The tabs of a club and of a tournament, for whoever is looking."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.models import Club, League, Mode, Role, Tournament

# The routes of an event's pages, each with the one of `event_tabs` that it belongs under.
EVENT_PAGES = {
    "event": "event",
    "event-settings": "event-settings",
    "event-poster": "event-poster",
    "signup": "event",
    "signups": "signups",
    "signups-add": "signups",
    "signups-one": "signups",
    "door": "door",
    "door-print": "door",
    "door-sign": "door",
    "prizes": "prizes",
    "prize-settings": "prizes",
    "print-prizes": "prizes",
}


@dataclass(frozen=True)
class Viewer:
    """What the visitor is in a club, for templates to choose what to offer."""

    role: Role | None

    @property
    def member(self) -> bool:
        return self.role is not None

    @property
    def scorer(self) -> bool:
        return self.role in Role.SCORER.and_above

    @property
    def organiser(self) -> bool:
        return self.role in Role.ORGANISER.and_above

    @property
    def owner(self) -> bool:
        return self.role == Role.OWNER


@dataclass(frozen=True)
class Tab:
    name: str
    label: str
    url: str

    @property
    def is_settings(self) -> bool:
        return self.name.endswith("-settings")


def club_tabs(club: Club, viewer: Viewer) -> list[Tab]:
    return _tabs(
        club.slug,
        ("club", _("Club"), True),
        ("sessions", _("Sessions"), viewer.member),
        ("seasons", _("Seasons"), True),
        ("players", _("Players"), viewer.member),
        ("ratings", _("Ratings"), viewer.member),
        ("hall-of-fame", _("Hall of fame"), not viewer.member),
        ("club-settings", _("Settings"), viewer.organiser),
    )


def tournament_tabs(tournament: Tournament, viewer: Viewer) -> list[Tab]:
    # In a league, the tables are the standings.
    rounds = _("Rounds") if hasattr(tournament, "division") else _("Tables")
    return _tabs(
        tournament.pk,
        ("event", pgettext("the tab of an event page", "About"), tournament.is_event),
        ("tournament", rounds, True),
        ("standings", _("Standings"), True),
        ("entries", _("Entries"), True),
        ("hall", _("In the hall") if viewer.scorer else _("Share"), True),
        ("tournament-settings", _("Settings"), viewer.organiser),
    )


def event_tabs(tournament: Tournament) -> list[Tab]:
    """An organiser's pages for an event, in the order in which they are needed."""
    return _tabs(
        tournament.pk,
        ("event", _("Event page"), tournament.is_event),
        ("event-settings", _("Details"), True),
        ("event-poster", _("Poster"), tournament.is_event),
        ("signups", _("Sign-ups"), tournament.signup.get("open") or tournament.signups.exists()),
        ("door", _("The door"), tournament.mode == Mode.TABLE),
        ("prizes", _("Prizes"), True),
    )


def league_tabs(league: League, viewer: Viewer) -> list[Tab]:
    return _tabs(
        league.pk,
        ("league", pgettext("of a league", "Tables"), True),
        ("league-results", _("Fixtures"), True),
        ("league-averages", _("Averages"), True),
        ("league-late", _("Late cards"), viewer.scorer),
    )


def _tabs(argument: object, *rows: tuple[str, str, bool]) -> list[Tab]:
    return [Tab(name, label, reverse(name, args=[argument])) for name, label, on in rows if on]
