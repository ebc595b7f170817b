"""Whether a tournament moves on by itself."""

from league.engine.online_settings import OnlineSettings
from league.models import Autopilot, Mode, Tournament
from league.queries.hall.rules import draws_itself


def draws_next_round(tournament: Tournament) -> bool:
    if tournament.mode == Mode.ONLINE:
        return OnlineSettings.parse(tournament.online).auto_draw
    return draws_itself(tournament)


def autopilot_of(tournament: Tournament) -> Autopilot:
    """Has `is_paused`, and in `draw_problem` why the next round waits for the organiser."""
    return Autopilot.objects.filter(tournament=tournament).first() or Autopilot()
