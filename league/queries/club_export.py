"""Which rows are one club's own, table by table, less what even its owner may not see."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db.models import Model, Q, QuerySet

from league.models import Club, PlayState

Row = dict[str, Any]

# From each table to its club.
CLUB_PATHS = {
    "club": "pk",
    "user": "memberships__club",
    "membership": "club",
    "invitation": "club",
    "player": "club",
    "auditevent": "club",
    "clubgame": "club",
    "clubrulebook": "club",
    "season": "club",
    "seasonadjustment": "season__club",
    "extratable": "season__club",
    "seasonclass": "season__club",
    "seasonplayer": "season__club",
    "champion": "season__club",
    "clubsession": "club",
    "attendance": "session__club",
    "frozenturnout": "session__club",
    "venue": "club",
    "team": "club",
    "squadmember": "team__club",
    "league": "club",
    "division": "league__club",
    "fixture": "match__club",
    "tournament": "club",
    "stage": "tournament__club",
    "round": "tournament__club",
    "roundclock": "round__tournament__club",
    "entry": "tournament__club",
    "entryplayer": "tournament__club",
    "stageentry": "stage__tournament__club",
    "signup": "tournament__club",
    "signupplayer": "signup__tournament__club",
    "feedevent": "club",
    "separation": "first__tournament__club",
    "deduction": "entry__tournament__club",
    "bye": "entry__tournament__club",
    "hallrules": "tournament__club",
    "scorerpass": "tournament__club",
    "match": "club",
    "side": "match__club",
    "seat": "side__match__club",
    "scoresheet": "match__club",
    "vacancy": "side__match__club",
    "signature": "sheet__match__club",
    "autopilot": "tournament__club",
    "onlineround": "round__tournament__club",
    "appointment": "match__club",
    "checkin": "match__club",
    "playstate": "match__club",
    "move": "play__match__club",
    "hostevent": "match__club",
    "remark": "match__club",
    "ratinglist": "club",
    "rating": "rating_list__club",
}
# These belong to an account or the site, guard against repeats, soon expire, or can be worked out.
LEFT_OUT = {
    "apitoken",
    "handreceipt",
    "idempotencykey",
    "job",
    "outgoingmail",
    "pulse",
    "review",
    "sitesettings",
    "wrongcode",
}
WITHHELD_COLUMNS = {
    "user": {"password", "last_login", "is_superuser", "is_active", "date_joined"},
    "invitation": {"digest"},
    "signup": {"digest"},
    "onlineround": {"secret"},  # once it may be known, each of the round's matches has it
    "move": {"request_key"},
}


def rows_of(club: Club, table: str) -> Iterator[Row]:
    model = apps.get_model("league", table)
    withheld = WITHHELD_COLUMNS.get(table, set())
    columns = [field.attname for field in model._meta.fields if field.name not in withheld]
    rows = _shown(model).filter(**{CLUB_PATHS[table]: club.pk})
    return rows.order_by("pk").values(*columns).iterator()


def _shown(model: type[Model]) -> QuerySet[Any]:
    """Owners play too, so a game is left out whole until its secret may be known."""
    match model._meta.model_name:
        case "playstate":
            return _open_plays()
        case "move":
            return model._base_manager.filter(play__in=_open_plays())
    return model._base_manager.all()


def _open_plays() -> QuerySet[PlayState]:
    """Those for which `queries.online.views.is_open` holds."""
    deals_are_spent = Q(is_duplicate=False) | Q(match__round__online__is_over=True)
    return PlayState.objects.filter(deals_are_spent).exclude(status__in=PlayState.UNDER_WAY)
