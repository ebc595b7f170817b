"""Mail for those who aren't looking. Each is claimed before it is posted, so none comes twice."""

from collections.abc import Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from league.models import Appointment, Club, Match, Mode, OnlineRound, PlayState, Role, User
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match, in_playing_order, with_sides
from league.queries.online.lobby import lobby_of
from league.queries.online.seats import SeatOccupant, occupants_of
from league.services.mail import post_mail


def turns_owed() -> QuerySet[PlayState]:
    return PlayState.objects.filter(status=PlayState.Status.RUNNING, remind_at__lte=timezone.now())


def matches_owed() -> QuerySet[Appointment]:
    return Appointment.objects.filter(is_mail_owed=True)


def rounds_owed() -> QuerySet[OnlineRound]:
    return OnlineRound.objects.filter(play_by__lt=timezone.now(), is_chased=False, is_over=False)


def remind_of_turn(match_id: int) -> None:
    """Halfway through a long turn."""
    play = turns_owed().filter(match_id=match_id).first()
    if play is None or play.deadline is None:
        return
    as_read = PlayState.objects.filter(pk=play.pk, revision=play.revision)
    if as_read.update(remind_at=None, revision=F("revision") + 1):
        match = fresh_match(match_id)
        text = _("It is your turn. Move before %(time)s, or a move will be made for you.")
        _mail_players(
            match,
            [sitter for sitter in occupants_of(match) if sitter.seat in play.people_to_move],
            _("Your turn"),
            text % {"time": _local(play.deadline, match.club)},
        )


def remind_of_match(match_id: int) -> None:
    """When a match is called that isn't part of a live event, and when a time is proposed."""
    if not matches_owed().filter(match_id=match_id).update(is_mail_owed=False):
        return
    match = fresh_match(match_id)
    lobby, told = lobby_of(match, SYSTEM), _("Your match is ready. Check in to play.")
    readers = lobby.sitters if lobby.is_at_a_table else lobby.missing
    if lobby.standing_time and lobby.is_agreed:
        told = _("You have agreed to play at %(time)s.")
    elif lobby.standing_time:
        told = _("It is proposed to play at %(time)s. Agree, or propose another time.")
        readers = lobby.yet_to_agree
    elif lobby.play_by and lobby.has_company and not lobby.is_overdue:
        told = _("Your match is ready. Agree a time, and play it before %(time)s.")
    if lobby.is_open or (lobby.is_at_a_table and lobby.standing_time):
        times = lobby.standing_times or filter(None, [lobby.play_by])
        text = told % {"time": " / ".join(_local(time, match.club) for time in times)}
        _mail_players(match, readers, _("Your match"), text)


def report_unplayed(round_id: int) -> None:
    """After a round's play-by date, its organisers hear which matches are left."""
    if not rounds_owed().filter(pk=round_id).update(is_chased=True):
        return
    left = Match.objects.at_tables().filter(round_id=round_id, status=Match.Status.READY)
    matches = list(with_sides(in_playing_order(left)))
    if matches:
        club = matches[0].club
        organisers = User.objects.filter(
            memberships__club=club, memberships__role__in=Role.ORGANISER.and_above
        )
        text = _("These matches were not played in time. Settle them, or set a later date.")
        subject = _("Unplayed matches")
        title = f"{matches[0].tournament}: {subject}"
        _mail(club, organisers, title, [text, *map(_named, matches)])


def _mail_players(match: Match, sitters: Iterable[SeatOccupant], subject: str, text: str) -> None:
    players = [sitter.player for sitter in sitters if sitter.player]
    users = User.objects.filter(players__in=players, memberships__club=match.club)
    _mail(match.club, users, f"{match.tournament or match.club}: {subject}", [text, _named(match)])


def _mail(club: Club, users: QuerySet[User], subject: str, paragraphs: list[str]) -> None:
    post_mail(club, users, subject, "\n\n".join(paragraphs))


def _named(match: Match) -> str:
    sides = " – ".join(map(str, match.playing_sides))
    path = reverse("play" if match.mode == Mode.ONLINE else "fixture-date", args=[match.pk])
    link = settings.PUBLIC_URL and f"\n{settings.PUBLIC_URL}{path}"
    return f"{sides}{link}"


def _local(moment: datetime, club: Club) -> str:
    return f"{moment.astimezone(ZoneInfo(club.time_zone)):%Y-%m-%d %H:%M %Z}"
