"""Byes that an organiser awards, and substitutes."""

from decimal import Decimal

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.errors import Conflict, InvalidInput
from league.models import Bye, Entry, EntryPlayer, Match, Player, Seat, Stage
from league.queries.access import Actor
from league.queries.advancing import Prospect, has_rounds_to_come, prospect_of
from league.queries.entries import coming_byes
from league.queries.matches import fresh_match, matches_of
from league.queries.progress import current_stage
from league.services.audit import audit
from league.services.changes import changing
from league.services.events import EntriesChanged, SeatsHandedOver, emit
from league.services.input_checks import check_fields, no_such_player
from league.services.withdrawals import (
    Return,
    reinstate,
    would_play_again,
)


def check_bye(entry: Entry) -> None:
    stage = current_stage(entry.tournament)
    if stage is None:
        raise Conflict("tournament_finished", _("The tournament is finished."))
    if stage.is_bracket:
        raise Conflict("no_byes_here", _("In a bracket, byes go to the top seeds."))
    if not Entry.objects.filter(pk=entry.pk, status=Entry.Status.ACTIVE).exists():
        raise _is_out(entry)
    if not has_rounds_to_come(entry):
        coming = entry.tournament.stages.filter(status=Stage.Status.WAITING).first()
        if coming is None or coming.is_bracket or prospect_of(entry) is Prospect.NOTHING:
            message = ngettext(
                "%(entry)s has no round left to sit out.",
                "%(entry)s have no round left to sit out.",
                entry.people_named,
            ) % {"entry": entry}
            raise Conflict("no_byes_here", message)


def award_bye(entry: Entry, *, points: Decimal | None = None, by: Actor) -> None:
    """The entry sits out the next round to be published, for these points or a bye's usual."""
    with changing(entry.tournament, by=by):
        check_bye(entry)
        coming_byes().filter(entry=entry).delete()
        bye = Bye(entry=entry, is_awarded=True, points=points)
        check_fields(bye)
        bye.save()
        emit(EntriesChanged(entry.tournament))
        audit(by, "entry.bye_awarded", entry, points=points if points is None else str(points))


def cancel_bye(entry: Entry, *, by: Actor) -> bool:
    """Says whether there still was one to cancel."""
    with changing(entry.tournament, by=by):
        if had_one := bool(coming_byes().filter(entry=entry, is_awarded=True).delete()[0]):
            emit(EntriesChanged(entry.tournament))
            audit(by, "entry.bye_cancelled", entry)
    return had_one


def check_substitute(entry: Entry) -> None:
    status = Entry.objects.values_list("status", flat=True).get(pk=entry.pk)
    if status == Entry.Status.DISQUALIFIED:
        raise _is_out(entry)
    if status == Entry.Status.WITHDRAWN and not would_play_again(entry):
        message = ngettext(
            "%(entry)s has left, and has nothing that a substitute could still play.",
            "%(entry)s have left, and have nothing that a substitute could still play.",
            entry.people_named,
        )
        raise Conflict("entry_out", message % {"entry": entry})


def substitute(entry: Entry, leaving: Player, coming: Player, *, by: Actor) -> Return:
    """The entry keeps its results, and each player the matches that they finished.

    An entry that had withdrawn returns with its substitute.
    """
    tournament = entry.tournament
    with changing(tournament, by=by):
        check_substitute(entry)
        if coming.club_id != tournament.club_id:
            raise no_such_player("coming")
        if EntryPlayer.objects.filter(tournament=tournament, player=coming).exists():
            message = _("%(player)s is already entered.") % {"player": coming}
            raise InvalidInput(message, "coming")
        if not EntryPlayer.objects.filter(entry=entry, player=leaving).update(player=coming):
            raise InvalidInput(_("That player is not in this entry."), "leaving")
        entry.refresh_from_db()
        done = reinstate(entry, by=by)
        to_play = matches_of(entry).filter(status__in=Match.STILL_OUT)
        to_play = to_play.exclude(status=Match.Status.REPORTED)
        seats = Seat.objects.filter(side__match__in=to_play, player=leaving)
        handed_over = SeatsHandedOver(list(seats))
        seats.update(player=coming)
        emit(handed_over)
        to_play.update(version=F("version") + 1)
        done.reopened = [fresh_match(match.pk) for match in done.reopened]  # with the new name
        audit(by, "entry.substituted", entry, leaving=leaving.pk, coming=coming.pk)
    return done


def _is_out(entry: Entry) -> Conflict:
    message = ngettext(
        "%(entry)s has left the tournament.",
        "%(entry)s have left the tournament.",
        entry.people_named,
    )
    return Conflict("entry_out", message % {"entry": entry})
