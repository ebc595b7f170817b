"""The same people play again. A rematch is a friendly, and each agrees to it by checking in."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from league.engine.online_settings import OnlineSettings
from league.errors import Conflict, Forbidden
from league.models import Appointment, Match, Player, PlayState
from league.queries.access import Actor
from league.queries.games import match_ruleset
from league.queries.matches import fresh_match
from league.queries.online.game_rules import bots_of
from league.queries.online.lobby import CHECK_IN_LASTS, lobby_of
from league.queries.online.rematches import are_needed_elsewhere, rematch_of
from league.queries.online.seats import SeatOccupant, occupants_of, play_of
from league.queries.online.views import require_online
from league.services.locks import lock_club, lock_match
from league.services.online.appointments import owe_mail, show_aside
from league.services.online.friendlies import open_friendly
from league.services.online.starting import check_in

# The other settings are about running a tournament.
KEPT_SETTINGS = ("turn_seconds", "after_timeouts", "bot_delay_seconds")


def rematch(match: Match, *, by: Actor) -> Match:
    """Offers one, or joins the one on offer, and returns it. It starts when everyone has asked."""
    require_online(match)
    with transaction.atomic():
        # Two who ask at once queue here. Checking in needs the club's lock, which comes first.
        lock_club(match.club_id)
        lock_match(match)
        current = fresh_match(match.pk)
        me, again = _require_seat(lobby_of(current, by).me), rematch_of(current)
        if again is None or again.status == Match.Status.READY:
            play = check_rematch(current, play_of(current), me)
            again = again or _offer(current, play, me, by=by)
            check_in(again, by=by)
            show_aside(current.pk)
    return fresh_match(again.pk)


def check_rematch(match: Match, play: PlayState | None, me: SeatOccupant | None) -> PlayState:
    _require_seat(me)
    if play is None or match.status != Match.Status.FINISHED:
        raise Conflict("no_rematch", _("A rematch follows a match that was finished online."))
    bots, table = bots_of(match.game), match_ruleset(match).table_rules
    sitters = occupants_of(match)
    if len(match.playing_sides) not in table.sides or not all(_is_there(s, bots) for s in sitters):
        raise Conflict("no_rematch", _("Someone who sat at this table can no longer play."))
    people = [each for each in sitters if not each.bot]
    if not play.config.is_correspondence and are_needed_elsewhere(match, people):
        raise Conflict("player_busy", _("Someone at this table has a tournament to play first."))
    return play


def _require_seat(me: SeatOccupant | None) -> SeatOccupant:
    if me is None:
        raise Forbidden(_("Only the players at this table can ask for a rematch."))
    return me


def _is_there(sitter: SeatOccupant, bots: list[str]) -> bool:
    """Leaving the club parts a player from their account."""
    return sitter.bot in bots if sitter.bot else bool(sitter.player and sitter.player.user_id)


def _offer(match: Match, play: PlayState, me: SeatOccupant, *, by: Actor) -> Match:
    settings = OnlineSettings.parse({name: play.config.as_json()[name] for name in KEPT_SETTINGS})
    occupants: list[Player | str] = [each.bot or each.player or "" for each in occupants_of(match)]
    assert me.player is not None
    again = open_friendly(me.player, match_ruleset(match), occupants, settings, by=by)
    lasts = CHECK_IN_LASTS
    if settings.is_correspondence:
        lasts = timedelta(seconds=settings.turn_seconds)
        owe_mail(again.pk)
    lapses = timezone.now() + lasts
    Appointment.objects.filter(match=again).update(rematch_of=match, no_show_at=lapses)
    return again
