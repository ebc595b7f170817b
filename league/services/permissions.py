from django.utils.translation import gettext as _

from league.errors import Forbidden
from league.models import Role
from league.queries.access import Actor, has_role, is_an_owner


def require_role(actor: Actor, club_id: int, least: Role) -> None:
    if not has_role(actor, club_id, least):
        raise Forbidden(
            {
                Role.MEMBER: _("Only members of this club can do that."),
                Role.SCORER: _("Only this club's scorers and organisers can do that."),
                Role.ORGANISER: _("Only this club's organisers can do that."),
                Role.OWNER: _("Only this club's owners can do that."),
            }[least]
        )


def require_an_owner(actor: Actor) -> None:
    if not is_an_owner(actor):
        raise Forbidden(_("Only the owner of a club can do that."))
