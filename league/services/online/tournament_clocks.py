"""What an organiser does to all the clocks of an online tournament at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from gameplugins.contract import Json
from league.engine.online_settings import OnlineSettings
from league.errors import Conflict
from league.models import Autopilot, HostEvent, Match, Mode, PlayState, Tournament
from league.queries.access import Actor
from league.services.audit import audit
from league.services.changes import changing
from league.services.online.appointments import no_show_time, waiting_to_start
from league.services.online.host_events import Cause, Kind, new_event
from league.services.online.refereeing import pause, resume
from league.services.online.saving import locked_plays, plays_under_way
from league.services.tournaments import update_tournament


def pause_tournament(tournament: Tournament, *, by: Actor) -> None:
    """Every clock stops. No match starts, nobody forfeits, and no round is drawn."""
    with _pausing(tournament, by, is_paused=True):
        plays = locked_plays(plays_under_way(tournament).filter(status=PlayState.Status.RUNNING))
        for play in plays:
            pause(play, Cause.TOURNAMENT)


def resume_tournament(tournament: Tournament, *, by: Actor) -> None:
    """Those who have still to check in get the whole grace time again."""
    with _pausing(tournament, by, is_paused=False):
        plays = locked_plays(plays_under_way(tournament).filter(status=PlayState.Status.PAUSED))
        for play in plays:
            resume(play, Cause.TOURNAMENT)
        no_show_at = no_show_time(OnlineSettings.parse(tournament.online))
        waiting_to_start(tournament).update(is_due=True, no_show_at=no_show_at)


@transaction.atomic
def change_settings(tournament: Tournament, settings: Json, *, by: Actor) -> int:
    """Returns the number of matches that get another time for their next turn."""
    before = OnlineSettings.parse(tournament.online).turn_seconds
    update_tournament(tournament, online=settings, by=by)
    is_same = OnlineSettings.parse(tournament.online).turn_seconds == before
    return 0 if is_same else plays_under_way(tournament).count()


@contextmanager
def _pausing(tournament: Tournament, by: Actor, *, is_paused: bool) -> Iterator[None]:
    with changing(tournament, by=by):
        if tournament.mode != Mode.ONLINE:
            raise Conflict("not_online", _("This tournament is played at real tables."))
        autopilot, _new = Autopilot.objects.get_or_create(tournament=tournament)
        if autopilot.is_paused != is_paused:
            Autopilot.objects.filter(tournament=tournament).update(is_paused=is_paused)
            kind = Kind.PAUSED if is_paused else Kind.RESUMED
            waiting = waiting_to_start(tournament).values_list("pk", flat=True)
            HostEvent.objects.bulk_create(new_event(pk, kind, Cause.TOURNAMENT) for pk in waiting)
        yield
        tournament.matches.filter(status__in=Match.AT_A_TABLE).update(version=F("version") + 1)
        audit(by, "tournament.paused" if is_paused else "tournament.resumed", tournament)
