"""Matches that people sit down to by themselves, outside any tournament."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from django.db import transaction
from django.utils.translation import gettext as _

from gameplugins.contract import Json
from league.engine.submissions import Submission
from league.errors import Conflict, Forbidden, InvalidInput
from league.models import Attendance, Club, ClubSession, Match, Role, Seat, Side
from league.queries.access import Actor, has_role, may_report, own_player
from league.queries.dates_of_play import evening_of
from league.queries.games import Ruleset, chosen_ruleset
from league.queries.matches import fresh_match
from league.queries.sessions.planning import today_at
from league.services.audit import audit
from league.services.changes import changing_match
from league.services.input_checks import no_such_player
from league.services.locks import lock_club
from league.services.permissions import require_role
from league.services.results.recording import submit_sheet
from league.services.results.scoresheets import set_status, status_by_sheet
from league.services.seasons.checks import (
    adds_loose_scores,
    require_one_game,
    require_room_for,
    require_season_open,
)
from league.services.sessions.attendance import mark, require_going_ahead
from league.services.sessions.planning import changing_session

EARLIEST = datetime.date(1900, 1, 1)

Sides = Sequence[Sequence[int]]  # players' ids


def log_match(
    session: ClubSession, game: str, sides: Sides, *, options: Json | None = None, by: Actor
) -> Match:
    """Seats the players, ready for a scoresheet. A member may log a match of their own."""
    with changing_session(session, by=by, role=Role.MEMBER):
        _require_logger(session.club, sides, by)
        require_going_ahead(session)
        rules = chosen_ruleset(game, options or {}, session.club_id)
        match = _seat(session.club, rules, sides, by=by, club_session=session)
        if session.season:
            require_one_game(session.season, "game")
        # Attendance can earn points, so a member's word for it waits for the confirmed result.
        if has_role(by, session.club_id, Role.SCORER):
            mark(session, chain.from_iterable(sides), Attendance.Status.PRESENT)
    return fresh_match(match.pk)


@transaction.atomic
def log_play(
    club: Club,
    game: str,
    sides: Sides,
    *,
    result: Submission | None = None,
    date: datetime.date | None = None,
    options: Json | None = None,
    by: Actor,
) -> Match:
    """A loose match with its result, in that day's session if there is one that can take it."""
    require_role(by, club.pk, Role.MEMBER)
    lock_club(club.pk)
    _require_logger(club, sides, by)
    today = today_at(club)
    if date and not EARLIEST <= date <= today:
        raise InvalidInput(_("Give the day on which it was played, today at the latest."), "date")
    rules = chosen_ruleset(game, options or {}, club.pk)
    if session := _session_for(club, date or today, rules):
        match = log_match(session, game, sides, options=options, by=by)
    else:
        played_at = evening_of(club, date) if date and date < today else None
        match = fresh_match(_seat(club, rules, sides, by=by, played_at=played_at).pk)
    return submit_sheet(match, result, version=match.version, by=by) if result else match


def strike_match(match: Match, *, by: Actor) -> None:
    """For one that was logged by mistake or never finished. Its sheets stay in the history."""
    if not may_report(by, match):
        raise Forbidden(_("Only a scorer, or a player at this table, can strike out a match."))
    with changing_match(match) as current:
        if not current.is_loose:
            raise Conflict("not_loose", _("Only a loose match can be struck out."))
        if current.status != Match.Status.READY:
            require_role(by, match.club_id, Role.ORGANISER)
        set_status(current, Match.Status.VOID)
        audit(by, "match.struck_out", current)


def restore_match(match: Match, *, by: Actor) -> Match:
    """Undoes `strike_match`."""
    require_role(by, match.club_id, Role.ORGANISER)
    with changing_match(match) as current:
        session = current.club_session
        if not current.is_loose or current.status != Match.Status.VOID:
            raise Conflict("not_struck_out", _("This is not a loose match that was struck out."))
        if session:
            require_going_ahead(session)
        set_status(current, status_by_sheet(current))
        if session and session.season:
            require_one_game(session.season, "game")
        audit(by, "match.restored", current)
    return current


def check_sides(sides: Sides, rules: Ruleset) -> None:
    players = [player for side in sides for player in side]
    table, people = rules.table_rules, rules.people
    if people and len(players) not in people:
        limits = {"least": people[0], "most": people[-1]}
        message = _("This game takes from %(least)s to %(most)s players.") % limits
    elif people and not all(sides):
        message = _("Every side needs a player.")
    elif not people and (len(sides) not in table.sides or len(sides) < 2):
        limits = {"least": max(2, table.sides[0]), "most": table.sides[-1]}
        message = _("This game takes from %(least)s to %(most)s sides at a table.") % limits
    elif not people and any(len(side) != table.seats_per_side for side in sides):
        message = _("Players on each side: there must be %(n)s.") % {"n": table.seats_per_side}
    elif len(set(players)) < len(players):
        message = _("Someone is seated twice.")
    else:
        return
    raise InvalidInput(message, "sides")


def _require_logger(club: Club, sides: Sides, by: Actor) -> None:
    if not has_role(by, club.pk, Role.SCORER):
        own = own_player(by, club)
        if own is None or not any(own.pk in side for side in sides):
            raise Forbidden(_("Only a scorer, or a player at this table, can log a match."))


def _session_for(club: Club, date: datetime.date, rules: Ruleset) -> ClubSession | None:
    for session in club.sessions.filter(date=date, is_cancelled=False).order_by("-id"):
        with suppress(Conflict, InvalidInput):
            require_season_open(session.season)
            if session.season and adds_loose_scores(session.season):
                require_room_for(session, rules.game.key, rules.options.as_json())
            return session
    return None


def _seat(club: Club, rules: Ruleset, sides: Sides, *, by: Actor, **fields: object) -> Match:
    check_sides(sides, rules)
    if set(chain.from_iterable(sides)) - set(club.players.values_list("id", flat=True)):
        raise no_such_player("sides")
    match = Match.objects.create(
        club=club,
        game=rules.game.key,
        game_version=rules.game.version,
        options=rules.options.as_json(),
        status=Match.Status.READY,
        **fields,
    )
    saved = Side.objects.bulk_create(Side(match=match, index=n) for n in range(len(sides)))
    Seat.objects.bulk_create(
        Seat(side=side, position=position, player_id=player)
        for side, seated in zip(saved, sides, strict=True)
        for position, player in enumerate(seated)
    )
    audit(by, "match.logged", match)
    return match
