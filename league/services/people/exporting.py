import json

from django.core.serializers.json import DjangoJSONEncoder

from league.models import Player, Role
from league.queries.access import Actor, account_of
from league.queries.people.personal_data import personal_data
from league.services.audit import audit
from league.services.permissions import require_role


def export_person(player: Player, *, by: Actor) -> bytes:
    """One person's data as JSON, for themselves or an organiser. The log says who took it."""
    if player.user_id is None or player.user != account_of(by):
        require_role(by, player.club_id, Role.ORGANISER)
    text = json.dumps(personal_data(player), cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
    audit(by, "player.exported", player)
    return f"{text}\n".encode()
