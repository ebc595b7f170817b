"""Calling a tournament's matches to their tables. Callers hold the tournament's lock."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from league.config.workers import Task
from league.engine.online_settings import OnlineSettings
from league.models import Appointment, Match, OnlineRound, Seat, Tournament
from league.services.announcements import announce
from league.services.enqueue import enqueue
from league.services.events import RoundPublished
from league.services.site import mail_is_set_up


def call_ready_matches(tournament: Tournament, settings: OnlineSettings) -> None:
    """Publishing readies a round's matches in bulk, so they are looked for, and called in bulk."""
    uncalled = Q(appointment=None) | Q(appointment__is_called=False)
    ready = tournament.matches.games().filter(uncalled, status=Match.Status.READY)
    rounds = dict(ready.values_list("pk", "round_id"))
    if not rounds:
        return
    _open_rounds(tournament, set(rounds.values()), settings.play_by_days)
    seats = Seat.objects.filter(side__match__in=ready, side__is_absent=False).exclude(player=None)
    with_people = set(seats.values_list("side__match_id", flat=True))
    no_show_at = no_show_time(settings)
    # At a live event people are looking at the page.
    by_mail = mail_is_set_up() and (settings.is_correspondence or not settings.is_live)
    Appointment.objects.bulk_create(
        (
            Appointment(
                match_id=match,
                is_due=match not in with_people,
                no_show_at=no_show_at if match in with_people else None,
                is_mail_owed=by_mail and match in with_people,
            )
            for match in rounds
        ),
        update_conflicts=True,
        unique_fields=["match"],
        update_fields=["is_called", "is_due", "no_show_at", "is_mail_owed"],
    )
    for match in sorted(set(rounds) - with_people):
        enqueue(Task.CALL_TIME, match)


def date_rounds_at_tables(event: RoundPublished) -> None:
    """Online, a round gets its date when its first match is called."""
    stage = event.rounds[0].stage
    if days := stage.config.play_by_days:
        _open_rounds(stage.tournament, [each.pk for each in event.rounds], days)


def no_show_time(settings: OnlineSettings) -> datetime | None:
    """For a match that is called now."""
    if not settings.is_live:
        return None
    return timezone.now() + timedelta(seconds=settings.seconds_to_check_in)


def look_again(match_id: int) -> None:
    """Something has changed, after which the match may be able to start."""
    if Appointment.objects.filter(match_id=match_id, is_called=True).update(is_due=True):
        enqueue(Task.CALL_TIME, match_id)


def owe_mail(match_id: int) -> None:
    """The sweeper has its players told that the match waits for them."""
    if mail_is_set_up():
        Appointment.objects.filter(match_id=match_id).update(is_mail_owed=True)


def show_aside(match_id: int) -> None:
    """Those who watch the match look again, though neither its version nor its play has changed."""
    Appointment.objects.filter(match_id=match_id).update(asides=F("asides") + 1)
    announce("match", match_id)


def waiting_to_start(tournament: Tournament) -> QuerySet[Appointment]:
    return Appointment.objects.filter(
        match__tournament=tournament, match__status=Match.Status.READY, is_called=True
    )


def follow_settings(tournament: Tournament, settings: OnlineSettings) -> None:
    """After a live event has become a cup, or the other way round."""
    waiting = waiting_to_start(tournament)
    changing = waiting.filter(no_show_at__isnull=settings.is_live, is_due=False)
    if rounds := set(changing.values_list("match__round_id", flat=True)):
        changing.update(no_show_at=no_show_time(settings))
        _open_rounds(tournament, rounds, settings.play_by_days)


def _open_rounds(tournament: Tournament, rounds: Iterable[int], days: int) -> None:
    """A bracket's round can begin while the one before plays on, and is due after that one."""
    for round_id in sorted(rounds):
        opened, _new = OnlineRound.objects.get_or_create(round_id=round_id)
        if opened.play_by or not days:
            continue
        before = OnlineRound.objects.filter(
            round__tournament=tournament,
            round__number__lt=opened.round.number,
            round__matches__status__in=Match.STILL_OUT,
        )
        dates = [date for date in before.values_list("play_by", flat=True) if date]
        opened.play_by = max([timezone.now(), *dates]) + timedelta(days=days)
        opened.save(update_fields=["play_by"])
