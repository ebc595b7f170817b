"""Saying one of a few fixed things to the table. It touches neither the play nor the match."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from league.errors import Conflict, Forbidden, InvalidInput, TooOften
from league.models import Match, Player, PlayState, Remark, Seat, Side
from league.queries.access import Actor
from league.queries.matches import fresh_match
from league.queries.online.lobby import Lobby, lobby_of
from league.queries.online.views import require_online
from league.services.locks import lock_match
from league.services.online.appointments import show_aside
from league.services.throttling import count_in_window

REMARKS_A_MINUTE = 5
REMARKS_KEPT = 20
OPEN_AFTERWARDS = timedelta(days=1)
REPEAT_WITHIN = timedelta(minutes=1)


def make_remark(match: Match, phrase: str, *, by: Actor) -> Remark:
    """Said twice in a row within a minute, as by a retry, it is made once."""
    require_online(match)
    with transaction.atomic():
        lock_match(match)  # so it can't slip in after the deal
        current = fresh_match(match.pk)
        player, now = check_remark(current, lobby_of(current, by)), timezone.now()
        if phrase not in Remark.Phrase.values:
            message = _("Choose one of: %(phrases)s.") % {"phrases": ", ".join(Remark.Phrase)}
            raise InvalidInput(message, "phrase")
        last = current.remarks.filter(player=player).last()
        if last and last.phrase == phrase and now - last.at < REPEAT_WITHIN:
            return last
        count, wait = count_in_window(f"remarks:{player.pk}", 60)
        if count > REMARKS_A_MINUTE:
            raise TooOften("too_many_remarks", _("Wait a minute before your next remark."), wait)
        made = Remark.objects.create(match=current, player=player, phrase=phrase, at=now)
        older = current.remarks.reverse().values_list("pk", flat=True)[REMARKS_KEPT:]
        Remark.objects.filter(pk__in=list(older)).delete()
        show_aside(current.pk)
    return made


def check_remark(match: Match, lobby: Lobby) -> Player:
    player = check_table_talks(match, lobby)
    if _is_playing_with_a_partner(player):
        message = _("No remarks while you play with a partner: only before and after the match.")
        raise Conflict("partners_keep_quiet", message)
    return player


def check_table_talks(match: Match, lobby: Lobby) -> Player:
    if lobby.me is None or lobby.me.player is None:
        raise Forbidden(_("Only the players at this table can make a remark."))
    has_listeners = sum(each.player is not None for each in lobby.sitters) > 1
    is_long_over = match.played_at and timezone.now() - match.played_at > OPEN_AFTERWARDS
    is_called = hasattr(match, "appointment") and match.status != Match.Status.WAITING
    if not (has_listeners and is_called) or is_long_over or match.status == Match.Status.VOID:
        raise Conflict("nobody_to_hear", _("Nobody is at this table to hear it."))
    return lobby.me.player


def _is_playing_with_a_partner(player: Player) -> bool:
    """At any table, since the partner could as well be watching an earlier one for a sign."""
    under_way = Seat.objects.filter(
        player=player, side__is_absent=False, side__match__play__status__in=PlayState.UNDER_WAY
    )
    sides = Side.objects.filter(pk__in=under_way.values("side"))
    return sides.annotate(people=Count("seats__player")).filter(people__gt=1).exists()
