"""Planning, changing and removing club sessions."""

import datetime
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from league.engine.seasons.recurrence import Repeat, dates_of
from league.errors import Conflict, InvalidInput
from league.models import Club, ClubSession, Role, Season
from league.queries.access import Actor
from league.queries.seasons.current import current_seasons
from league.queries.sessions.planning import has_play, later_in_series, today_at, tonights_sessions
from league.services.audit import audit
from league.services.events import HistoryChanged, emit
from league.services.input_checks import assign
from league.services.locks import lock_club
from league.services.permissions import require_role
from league.services.seasons.checks import require_one_game, require_season_open

EDITABLE = {"season", "date", "time", "minutes", "name", "place", "is_cancelled"}


@contextmanager
def changing_session(
    session: ClubSession, *, by: Actor, role: Role = Role.ORGANISER
) -> Iterator[None]:
    """One transaction, with the session as it is now. Refused in a closed season."""
    require_role(by, session.club_id, role)
    with transaction.atomic():
        lock_club(session.club_id)
        ClubSession.objects.filter(pk=session.pk).update(version=F("version") + 1)
        session.refresh_from_db()
        require_season_open(session.season)
        yield


@dataclass(frozen=True)
class PlannedSessions:
    added: list[ClubSession]  # to the club, or to the season
    skipped: list[ClubSession]  # as they were planned before

    @property
    def sessions(self) -> list[ClubSession]:
        """One for each date that was asked for."""
        return sorted([*self.added, *self.skipped], key=lambda each: each.date)


@transaction.atomic
def create_session(club: Club, *, by: Actor, **fields: Any) -> ClubSession:
    """`fields` are the model's: `date`, and any others that are editable."""
    session = _new_session(club, fields, by=by)
    session.save()
    audit(by, "sessions.planned", club, sessions=[session.pk])
    return session


@transaction.atomic
def plan_sessions(
    club: Club,
    *,
    repeat: Repeat | None = None,
    until: datetime.date | None = None,
    by: Actor,
    **fields: Any,
) -> PlannedSessions:
    """One session or a series, each of which can then be moved or cancelled by itself.

    A date that already has this session is skipped, and the new ones join that one's series.
    If that session counts for no season yet and has not been played, it joins this one.
    """
    first = _new_session(club, fields, by=by)
    if repeat is None and until is not None:
        raise InvalidInput(_("Say how often the session repeats."), "repeat")
    if repeat is not None and until is None:
        raise InvalidInput(_("Say until when the session repeats."), "until")
    dates = dates_of(first.date, repeat, until) if repeat and until else [first.date]
    # Planning a series again doesn't bring back a night that was called off.
    earlier = club.sessions.all() if repeat else club.sessions.filter(is_cancelled=False)
    skipped = {x.date: x for x in earlier.filter(date__in=dates) if _is_the_same(first, x)}
    series = next((x.series for x in skipped.values() if x.series), uuid.uuid4())
    shared = {name: getattr(first, name) for name in EDITABLE - {"date"}}
    added = ClubSession.objects.bulk_create(
        ClubSession(club=club, date=date, series=series if repeat else None, **shared)
        for date in dates
        if date not in skipped
    )
    if added:
        audit(by, "sessions.planned", club, sessions=[each.pk for each in added])
    for spare in list(skipped.values()):
        if first.season and not (spare.season_id or spare.is_cancelled or has_play(spare)):
            update_session(spare, season=first.season, by=by)
            added.append(skipped.pop(spare.date))
    return PlannedSessions(added, list(skipped.values()))


@transaction.atomic
def open_tonight(club: Club, *, season: Season | None = None, by: Actor) -> ClubSession:
    """Today's session. If nobody had planned one, it is added to the likeliest current season.

    With a `season` it is that season's, which takes in an unplayed one that counts for none.
    """
    require_role(by, club.pk, Role.ORGANISER)
    lock_club(club.pk)
    planned = list(tonights_sessions(club))
    if season is None and planned:
        return planned[0]
    season = season or next(iter(current_seasons(club)), None)
    if own := next((each for each in planned if each.season == season), None):
        return own
    if spare := next((x for x in planned if x.season is None and not has_play(x)), None):
        update_session(spare, season=season, by=by)
        return spare
    return create_session(club, date=today_at(club), season=season, by=by)


def update_session(
    session: ClubSession, *, following: bool = False, by: Actor, **fields: Any
) -> list[ClubSession]:
    """With `following`, the later ones of its series get the same changes, but keep their dates.

    Returns the later ones that it changed.
    """
    with changing_session(session, by=by):
        later = later_in_series(session) if following else []
        changed = _save(session, fields)
        shared = {name: fields[name] for name in changed if name != "date"}
        for each in later:
            each.version += 1
        later = [each for each in later if _save(each, shared)]
        audit(by, "session.changed", session, fields=changed, following=[x.pk for x in later])
    return later


def check_removal(session: ClubSession) -> None:
    require_season_open(session.season)
    if has_play(session):
        message = _("This session has tournaments or matches, so it can't be deleted.")
        raise Conflict("session_has_play", message)


def delete_session(session: ClubSession, *, following: bool = False, by: Actor) -> int:
    """Returns how many sessions were removed."""
    with changing_session(session, by=by):
        check_removal(session)
        later = later_in_series(session) if following else []
        audit(by, "session.deleted", session, following=[each.pk for each in later])
        ClubSession.objects.filter(pk__in=[each.pk for each in (session, *later)]).delete()
    return 1 + len(later)


def _new_session(club: Club, fields: dict[str, Any], *, by: Actor) -> ClubSession:
    """Checked but not saved, with the club locked."""
    require_role(by, club.pk, Role.ORGANISER)
    lock_club(club.pk)
    session = ClubSession(club=club)
    _edit(session, fields)
    return session


def _is_the_same(new: ClubSession, old: ClubSession) -> bool:
    """Of two on one day. What is left blank doesn't tell them apart, but a new name does."""
    details = ((new.season_id, old.season_id), (new.time, old.time), (new.place, old.place))
    differs = any(one and other and one != other for one, other in details)
    return new.name in ("", old.name) and not differs


def _save(session: ClubSession, fields: dict[str, Any]) -> list[str]:
    changed = _edit(session, fields)
    if session.is_cancelled and "is_cancelled" in changed and has_play(session):
        message = _("This session has tournaments or matches, so it can't be cancelled.")
        raise InvalidInput(message, "is_cancelled")
    session.save(update_fields=[*changed, "version"])
    if "date" in changed and has_play(session):
        emit(HistoryChanged(session.club_id))
    if "season" in changed and session.season:
        require_one_game(session.season, "season")
    return changed


def _edit(session: ClubSession, fields: dict[str, Any]) -> list[str]:
    season: Season | None = fields.get("season")
    if season and season.club_id != session.club_id:
        raise InvalidInput(_("There is no such season in this club."), "season")
    require_season_open(season)
    return assign(session, fields, EDITABLE)
