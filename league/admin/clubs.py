from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes, ClubAdmin, ShownInline, own
from league.admin.people import PLAYER_ACTIONS
from league.admin.site import site
from league.models import Club, Membership, Player, Role
from league.queries.access import Actor
from league.services.clubs import change_role, remove_member, update_club
from league.services.players import PlayerDetails, add_players, delete_player, update_player


class MembershipInline(ShownInline):
    model = Membership
    fields = ("user", "role")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Membership]:
        return super().get_queryset(request).select_related("user")


@admin.register(Club, site=site)
class ClubDetailsAdmin(ClubAdmin[Club]):
    club_path = "pk"
    list_display = ("name", "slug", "time_zone")
    search_fields = ("name",)
    fields = ("name", "slug", "time_zone")
    readonly_fields = ("slug",)
    inlines = (MembershipInline,)

    def update(self, stored: Club, changes: Changes, inlines: Any, by: Actor) -> None:
        update_club(stored, by=by, **changes)


@admin.register(Membership, site=site)
class MembershipAdmin(ClubAdmin[Membership]):
    list_display = ("user", "email", "club", "role")
    list_filter = (own("club"), "role")
    list_select_related = ("user", "club")
    search_fields = ("user__name", "user__email")
    readonly_fields = ("club", "user")

    @admin.display(description=_("email address"), ordering="user__email")
    def email(self, membership: Membership) -> str:
        return membership.user.email

    def update(self, stored: Membership, changes: Changes, inlines: Any, by: Actor) -> None:
        change_role(stored, Role(changes.get("role", stored.role)), by=by)

    def remove(self, stored: Membership, by: Actor) -> None:
        remove_member(stored, by=by)


@admin.register(Player, site=site)
class PlayerAdmin(ClubAdmin[Player]):
    list_display = ("name", "club", "email", "is_guest", "is_retired")
    list_filter = (own("club"), "is_guest", "is_retired")
    list_select_related = ("club",)
    search_fields = ("name", "email", "external_id")
    fields = ("club", "name", "email", "external_id", "is_guest", "is_retired", "user")
    actions = PLAYER_ACTIONS

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("club", "user") if obj else ("is_retired", "user")

    def create(self, values: Changes, inlines: Any, by: Actor) -> Player:
        return add_players(values.pop("club"), [PlayerDetails(**values)], by=by)[0]

    def update(self, stored: Player, changes: Changes, inlines: Any, by: Actor) -> None:
        update_player(stored, by=by, **changes)

    def remove(self, stored: Player, by: Actor) -> None:
        delete_player(stored, by=by)
