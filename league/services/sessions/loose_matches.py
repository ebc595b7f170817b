"""Matches that people sit down to by themselves during a session, outside any tournament."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from gameplugins.contract import Json
from league.engine.formats.base import TableRules
from league.errors import Conflict, Forbidden, InvalidInput
from league.models import Attendance, ClubSession, Match, Role, Seat, Side
from league.queries.access import Actor, has_role, may_report, own_player
from league.queries.games import chosen_ruleset, plugin_guard
from league.queries.matches import fresh_match
from league.services.audit import audit
from league.services.changes import changing_match
from league.services.permissions import require_role
from league.services.results.scoresheets import set_status, status_by_sheet
from league.services.seasons.checks import require_one_game
from league.services.sessions.attendance import mark, require_going_ahead, require_players
from league.services.sessions.planning import changing_session


def log_match(
    session: ClubSession,
    game: str,
    sides: Sequence[Sequence[int]],
    *,
    options: Json | None = None,
    by: Actor,
) -> Match:
    """Seats the players, ready for a scoresheet. A member may log a match of their own."""
    players = [player for side in sides for player in side]
    with changing_session(session, by=by, role=Role.MEMBER):
        is_official = has_role(by, session.club_id, Role.SCORER)
        own = own_player(by, session.club)
        if not is_official and (own is None or own.pk not in players):
            raise Forbidden(_("Only a scorer, or a player at this table, can log a match."))
        require_going_ahead(session)
        rules = chosen_ruleset(game, options or {}, session.club_id)
        with plugin_guard(game, secret=False):
            _check_sides(sides, rules.table_rules)
        require_players(session, players, "sides")
        match = Match.objects.create(
            club=session.club,
            club_session=session,
            game=game,
            game_version=rules.game.version,
            options=rules.options.as_json(),
            status=Match.Status.READY,
        )
        if session.season:
            require_one_game(session.season, "game")
        saved = Side.objects.bulk_create(Side(match=match, index=n) for n in range(len(sides)))
        Seat.objects.bulk_create(
            Seat(side=side, position=position, player_id=player)
            for side, seated in zip(saved, sides, strict=True)
            for position, player in enumerate(seated)
        )
        # Attendance can earn points, so a member's word for it waits for the confirmed result.
        if is_official:
            mark(session, players, Attendance.Status.PRESENT)
        audit(by, "match.logged", match)
    return fresh_match(match.pk)


def strike_match(match: Match, *, by: Actor) -> None:
    """For one that was logged by mistake or never finished. Its sheets stay in the history."""
    if not may_report(by, match):
        raise Forbidden(_("Only a scorer, or a player at this table, can strike out a match."))
    with changing_match(match) as current:
        if current.club_session_id is None:
            raise Conflict("not_loose", _("Only a loose match of a session can be struck out."))
        if current.status != Match.Status.READY:
            require_role(by, match.club_id, Role.ORGANISER)
        set_status(current, Match.Status.VOID)
        audit(by, "match.struck_out", current)


def restore_match(match: Match, *, by: Actor) -> Match:
    """Undoes `strike_match`."""
    require_role(by, match.club_id, Role.ORGANISER)
    with changing_match(match) as current:
        session = current.club_session
        if session is None or current.status != Match.Status.VOID:
            raise Conflict("not_struck_out", _("This is not a loose match that was struck out."))
        require_going_ahead(session)
        set_status(current, status_by_sheet(current))
        if session.season:
            require_one_game(session.season, "game")
        audit(by, "match.restored", current)
    return current


def _check_sides(sides: Sequence[Sequence[int]], rules: TableRules) -> None:
    players = [player for side in sides for player in side]
    if len(sides) not in rules.sides or len(sides) < 2:
        limits = {"least": max(2, rules.sides[0]), "most": rules.sides[-1]}
        message = _("This game takes from %(least)s to %(most)s sides at a table.") % limits
    elif any(len(side) != rules.seats_per_side for side in sides):
        message = _("Players on each side: there must be %(n)s.") % {"n": rules.seats_per_side}
    elif len(set(players)) < len(players):
        message = _("Someone is seated twice.")
    else:
        return
    raise InvalidInput(message, "sides")
