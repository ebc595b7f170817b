from django.utils.translation import gettext as _

from league.errors import Conflict
from league.models import Role, Tournament
from league.queries.access import Actor
from league.queries.ratings import entries_by_rating
from league.services.permissions import require_role
from league.services.seeding import seed_in_order


def seed_by_rating(tournament: Tournament, *, by: Actor) -> None:
    """Entries in which nobody has a rating in this game follow in their present order."""
    require_role(by, tournament.club_id, Role.ORGANISER)
    if tournament.club.rating_lists.filter(game=tournament.game, is_outdated=True).exists():
        message = _("The ratings are being worked out again. Try again in a moment.")
        raise Conflict("ratings_outdated", message)
    order = entries_by_rating(tournament)
    if not order:
        raise Conflict("no_ratings", _("Nobody who is entered has a rating in this game yet."))
    seed_in_order(tournament, order, by=by)
