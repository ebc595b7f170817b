"""The rematch of a finished match, and whether its people are free to play one."""

from collections.abc import Sequence

from django.db.models import Q

from league.models import Appointment, Match, Mode, PlayState
from league.queries.online.game_rules import settings_of
from league.queries.online.lobby import has_more_to_play, with_lobbies
from league.queries.online.seats import SeatOccupant


def rematch_of(match: Match) -> Match | None:
    """One that was declined or has lapsed is none. It comes `with_lobbies`."""
    offered = Match.objects.filter(appointment__rematch_of=match)
    return with_lobbies(offered.exclude(status=Match.Status.VOID)).last()


def match_before_rematch(match: Match) -> int | None:
    """The id of the match whose rematch this is."""
    return Appointment.objects.filter(match=match).values_list("rematch_of", flat=True).first()


def are_needed_elsewhere(match: Match, people: Sequence[SeatOccupant]) -> bool:
    """Whether a tournament has any of them on a short clock, or may call them at any moment."""
    is_at_hand = settings_of(match).keeps_people_at_hand
    if is_at_hand and any(has_more_to_play(match, each) for each in people):
        return True
    theirs = Match.objects.filter(
        Q(status=Match.Status.READY) | Q(play__status__in=PlayState.UNDER_WAY),
        mode=Mode.ONLINE,
        round__published_at__isnull=False,
        sides__seats__player__in=[each.player for each in people],
        sides__is_absent=False,
    )
    for other in theirs.select_related("tournament"):
        settings, has_begun = settings_of(other), other.status != Match.Status.READY
        if settings.keeps_people_at_hand or (has_begun and not settings.is_correspondence):
            return True
    return False
