"""Drawing a fixed schedule to its end, so that the whole evening can be printed."""

from django.utils.translation import gettext as _

from league.errors import Conflict
from league.models import Role, Round, Tournament
from league.queries.access import Actor
from league.queries.hall.evenings import can_draw_ahead
from league.queries.progress import draft_of
from league.services.draws import draw_round
from league.services.permissions import require_role
from league.services.rounds import publish_round

MOST_AT_ONCE = 20  # a round robin of 200 is no evening


def draw_evening(tournament: Tournament, *, by: Actor) -> list[Round]:
    """Publishes the running stage's remaining rounds, beginning with a draft if there is one.

    Each round is its own transaction, as a draw may think for a second or two. If one is
    refused, those before it stay, and calling again carries on from there.
    """
    require_role(by, tournament.club_id, Role.ORGANISER)
    rounds: list[Round] = []
    while len(rounds) < MOST_AT_ONCE and can_draw_ahead(tournament):
        rounds.append(_publish_next(tournament, by=by))
    if not rounds:
        message = _("No round can be drawn ahead. That takes a fixed schedule with rounds to go.")
        raise Conflict("nothing_to_draw_ahead", message)
    return rounds


def _publish_next(tournament: Tournament, *, by: Actor) -> Round:
    draft = draft_of(tournament)
    if draft is None or draft.is_outdated:
        return draw_round(tournament, by=by, publish=True, ahead=True)
    publish_round(draft, by=by)
    return draft
