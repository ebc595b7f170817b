"""Planning, changing and removing club sessions."""

import datetime
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from league.engine.seasons.recurrence import Repeat, dates_of
from league.errors import Conflict, InvalidInput
from league.models import Club, ClubSession, Role, Season
from league.queries.access import Actor
from league.queries.seasons.seasons import current_season
from league.queries.sessions.planning import has_play, today_at, tonights_session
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


def create_session(club: Club, *, by: Actor, **fields: Any) -> ClubSession:
    """`fields` are the model's: `date`, and any others that are editable."""
    return plan_sessions(club, by=by, **fields)[0]


@transaction.atomic
def plan_sessions(
    club: Club,
    *,
    repeat: Repeat | None = None,
    until: datetime.date | None = None,
    by: Actor,
    **fields: Any,
) -> list[ClubSession]:
    """One session or a series, each of which can then be moved or cancelled by itself."""
    require_role(by, club.pk, Role.ORGANISER)
    lock_club(club.pk)
    first = ClubSession(club=club)
    _edit(first, fields)
    if repeat is None and until is not None:
        raise InvalidInput(_("Say how often the session repeats."), "repeat")
    if repeat is not None and until is None:
        raise InvalidInput(_("Say until when the session repeats."), "until")
    dates = dates_of(first.date, repeat, until) if repeat and until else [first.date]
    shared = {name: getattr(first, name) for name in EDITABLE - {"date"}}
    series = uuid.uuid4() if repeat else None
    sessions = ClubSession.objects.bulk_create(
        ClubSession(club=club, date=date, series=series, **shared) for date in dates
    )
    audit(by, "sessions.planned", club, sessions=[each.pk for each in sessions])
    return sessions


@transaction.atomic
def open_tonight(club: Club, *, by: Actor) -> ClubSession:
    """Today's session, which is added to the current season if nobody had planned one."""
    require_role(by, club.pk, Role.ORGANISER)
    lock_club(club.pk)
    return tonights_session(club) or create_session(
        club, date=today_at(club), season=current_season(club), by=by
    )


def update_session(
    session: ClubSession, *, following: bool = False, by: Actor, **fields: Any
) -> None:
    """With `following`, the later ones of its series get the same changes, but keep their dates."""
    with changing_session(session, by=by):
        later = _following(session) if following else []
        changed = _save(session, fields)
        for each in later:
            each.version += 1
            _save(each, {name: fields[name] for name in changed if name != "date"})
        audit(by, "session.changed", session, fields=changed, following=[x.pk for x in later])


def delete_session(session: ClubSession, *, following: bool = False, by: Actor) -> None:
    with changing_session(session, by=by):
        later = _following(session) if following else []
        if has_play(session):
            message = _("This session has tournaments or matches, so it can't be removed.")
            raise Conflict("session_has_play", message)
        audit(by, "session.deleted", session, following=[each.pk for each in later])
        ClubSession.objects.filter(pk__in=[each.pk for each in (session, *later)]).delete()


def _following(session: ClubSession) -> list[ClubSession]:
    if session.series is None:
        return []
    later = session.club.sessions.filter(series=session.series, date__gt=session.date)
    return list(later.filter(tournaments=None, loose_matches=None, season__closed_at=None))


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
