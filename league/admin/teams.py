from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes, ClubAdmin, ShownInline, own
from league.admin.site import site
from league.errors import Conflict
from league.models import SquadMember, Team, Venue
from league.queries.access import Actor
from league.services.teams import squads, teams, venues


@admin.register(Venue, site=site)
class VenueAdmin(ClubAdmin[Venue]):
    list_display = ("name", "address", "capacity", "club")
    list_filter = (own("club"),)
    list_select_related = ("club",)
    search_fields = ("name", "address")
    fields = ("club", "name", "address", "capacity")
    fixed_once_added = ("club",)

    def create(self, values: Changes, inlines: Any, by: Actor) -> Venue:
        return venues.create_venue(values.pop("club"), by=by, **values)

    def update(self, stored: Venue, changes: Changes, inlines: Any, by: Actor) -> None:
        venues.update_venue(stored, by=by, **changes)

    def remove(self, stored: Venue, by: Actor) -> None:
        venues.delete_venue(stored, by=by)


class SquadInline(ShownInline):
    model = SquadMember
    fields = ("player", "is_captain", "joined_on", "left_on")

    def get_queryset(self, request: HttpRequest) -> QuerySet[SquadMember]:
        return super().get_queryset(request).select_related("player")


@admin.register(Team, site=site)
class TeamAdmin(ClubAdmin[Team]):
    list_display = ("name", "venue", "club")
    list_filter = (own("club"), own("venue"))
    list_select_related = ("club", "venue")
    search_fields = ("name",)
    fields = ("club", "name", "venue")
    inlines = (SquadInline,)
    actions = ("replace_link",)
    fixed_once_added = ("club",)

    def create(self, values: Changes, inlines: Any, by: Actor) -> Team:
        return teams.create_team(values.pop("club"), by=by, **values)

    def update(self, stored: Team, changes: Changes, inlines: Any, by: Actor) -> None:
        teams.update_team(stored, by=by, **changes)

    def remove(self, stored: Team, by: Actor) -> None:
        teams.delete_team(stored, by=by)

    @admin.action(description=_("Replace the captain's link"))
    def replace_link(self, request: HttpRequest, chosen: QuerySet[Team]) -> None:
        self.for_each(request, chosen, teams.replace_captain_link)


@admin.register(SquadMember, site=site)
class SquadMemberAdmin(ClubAdmin[SquadMember]):
    """Choosing another team is a transfer. A spell that has ended stays as it is."""

    club_path = "team__club"
    list_display = ("player", "team", "is_captain", "joined_on", "left_on")
    list_filter = (own("team"), "is_captain", ("left_on", admin.EmptyFieldListFilter))
    list_select_related = ("player", "team")
    search_fields = ("player__name", "team__name")
    fields = ("team", "player", "is_captain", "joined_on", "left_on")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("player", "joined_on") if obj else ("left_on",)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is None or obj.left_on is None

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is not None and obj.left_on is None

    def create(self, values: Changes, inlines: Any, by: Actor) -> SquadMember:
        return squads.join_squad(on=values.pop("joined_on"), by=by, **values)

    def update(self, stored: SquadMember, changes: Changes, inlines: Any, by: Actor) -> None:
        team, player, day = stored.team, stored.player, changes.get("left_on")
        if "is_captain" in changes:
            squads.set_captain(team, player, is_captain=changes["is_captain"], by=by)
        if "team" in changes:
            squads.transfer(team, player, to=changes["team"], on=day, by=by)
        elif day:
            squads.leave_squad(team, player, on=day, by=by)
        if not SquadMember.objects.filter(pk=stored.pk).exists():
            message = gettext("They would leave on the day that they join. Delete this instead.")
            raise Conflict("empty_spell", message)

    def remove(self, stored: SquadMember, by: Actor) -> None:
        squads.leave_squad(stored.team, stored.player, by=by)
