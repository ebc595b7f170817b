"""What happens in the course of an evening, each settled in one action."""

from decimal import Decimal

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from league.errors import Conflict, InvalidInput
from league.models import Bye, Entry, EntryPlayer, Match, Player, Seat, Stage
from league.queries.access import Actor
from league.queries.matches import fresh_match, matches_of
from league.queries.progress import current_stage, latest_stage
from league.queries.stage_records import voids_on_withdrawal
from league.services.audit import audit
from league.services.changes import changing
from league.services.entries import join_late
from league.services.events import EntriesChanged, MatchForfeited, emit
from league.services.input_checks import check_fields, no_such_player
from league.services.match_opening import forfeit_for_leavers
from league.services.results.scoresheets import set_status, status_by_sheet


def withdraw(entry: Entry, *, by: Actor) -> None:
    """It forfeits what it has still to play and is not drawn again. Its results stand."""
    _take_out(entry, Entry.Status.WITHDRAWN, by=by)


def disqualify(entry: Entry, *, by: Actor) -> None:
    """As a withdrawal, and it is ranked last."""
    _take_out(entry, Entry.Status.DISQUALIFIED, by=by)


def reinstate(entry: Entry, *, by: Actor) -> None:
    """Back from the next draw. Forfeits stand until someone enters a result over them."""
    tournament = entry.tournament
    with changing(tournament, by=by):
        _set_status(entry, Entry.Status.ACTIVE, by=by)
        stage = latest_stage(tournament)
        if stage is None:
            return
        if stage.number == 1 and not stage.is_bracket and not entry.stages.exists():
            join_late(stage, [entry])
        if voids_on_withdrawal(stage):
            _restore_voided(entry, stage)


def award_bye(entry: Entry, *, points: Decimal | None = None, by: Actor) -> None:
    """The entry sits out the next round to be published, for these points or a bye's usual."""
    with changing(entry.tournament, by=by):
        stage = current_stage(entry.tournament)
        if stage is None:
            raise Conflict("tournament_finished", _("The tournament is finished."))
        if stage.is_bracket:
            raise Conflict("no_byes_here", _("In a bracket, byes go to the top seeds."))
        _require_active(entry)
        _coming_byes(entry).delete()
        bye = Bye(entry=entry, is_awarded=True, points=points)
        check_fields(bye)
        bye.save()
        emit(EntriesChanged(entry.tournament))
        audit(by, "entry.bye_awarded", entry, points=points if points is None else str(points))


def cancel_bye(entry: Entry, *, by: Actor) -> None:
    with changing(entry.tournament, by=by):
        if _coming_byes(entry).filter(is_awarded=True).delete()[0]:
            emit(EntriesChanged(entry.tournament))
            audit(by, "entry.bye_cancelled", entry)


def substitute(entry: Entry, leaving: Player, coming: Player, *, by: Actor) -> None:
    """The entry keeps its results, and each player the matches that they finished."""
    tournament = entry.tournament
    with changing(tournament, by=by):
        if coming.club_id != tournament.club_id:
            raise no_such_player("coming")
        if EntryPlayer.objects.filter(tournament=tournament, player=coming).exists():
            message = _("%(player)s is already entered.") % {"player": coming}
            raise InvalidInput(message, "coming")
        if not EntryPlayer.objects.filter(entry=entry, player=leaving).update(player=coming):
            raise InvalidInput(_("That player is not in this entry."), "leaving")
        to_play = matches_of(entry).filter(status__in=Match.STILL_OUT)
        to_play = to_play.exclude(status=Match.Status.REPORTED)
        Seat.objects.filter(side__match__in=to_play, player=leaving).update(player=coming)
        to_play.update(version=F("version") + 1)
        audit(by, "entry.substituted", entry, leaving=leaving.pk, coming=coming.pk)
    entry.refresh_from_db()


def _take_out(entry: Entry, status: Entry.Status, *, by: Actor) -> None:
    with changing(entry.tournament, by=by):
        _set_status(entry, status, by=by)
        _coming_byes(entry).filter(is_awarded=True).delete()
        stage = latest_stage(entry.tournament)
        if stage is None:
            return
        published = matches_of(entry).exclude(round__published_at=None)
        if voids_on_withdrawal(stage):
            for match in published.filter(round__stage=stage).exclude(status=Match.Status.VOID):
                set_status(match, Match.Status.VOID)
        # A reported match was played to its end, so leaving afterwards doesn't forfeit it.
        unplayed = [Match.Status.READY, Match.Status.PLAYING]
        if status == Entry.Status.DISQUALIFIED:
            unplayed.append(Match.Status.REPORTED)
        for match_id in list(published.filter(status__in=unplayed).values_list("pk", flat=True)):
            match = fresh_match(match_id)
            forfeit_for_leavers(match)
            emit(MatchForfeited(match))


def _set_status(entry: Entry, status: Entry.Status, *, by: Actor) -> None:
    entry.status = status
    if Entry.objects.filter(pk=entry.pk).exclude(status=status).update(status=status):
        emit(EntriesChanged(entry.tournament))
        audit(by, f"entry.{'returned' if entry.is_active else status}", entry)


def _restore_voided(entry: Entry, stage: Stage) -> None:
    left = stage.tournament.entries.exclude(status=Entry.Status.ACTIVE)
    voided = matches_of(entry).filter(round__stage=stage, status=Match.Status.VOID)
    for match in voided.exclude(sides__seats__entry__in=left).select_related("sheet"):
        set_status(match, status_by_sheet(match))


def _coming_byes(entry: Entry) -> QuerySet[Bye]:
    return entry.byes.filter(Q(round=None) | Q(round__published_at=None))


def _require_active(entry: Entry) -> None:
    if not Entry.objects.filter(pk=entry.pk, status=Entry.Status.ACTIVE).exists():
        raise Conflict("entry_out", _("%(entry)s has left the tournament.") % {"entry": entry})
