from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes, ClubAdmin, own
from league.admin.site import site
from league.models import HallRules, ScorerPass
from league.queries.access import Actor
from league.services.results.reporting import revoke_pass, set_hall_rules


@admin.register(HallRules, site=site)
class HallRulesAdmin(ClubAdmin[HallRules]):
    club_path = "tournament__club"
    list_display = ("tournament", "reporting", "auto_draw")
    list_filter = ("reporting", "auto_draw")
    list_select_related = ("tournament",)
    search_fields = ("tournament__name",)
    fields = ("tournament", "reporting", "auto_draw")
    fixed_once_added = ("tournament",)

    def create(self, values: Changes, inlines: Sequence[Any], by: Actor) -> HallRules:
        chosen = {name: values[name] for name in ("reporting", "auto_draw")}
        return set_hall_rules(values["tournament"], chosen, by=by)

    def update(
        self, stored: HallRules, changes: Changes, inlines: Sequence[Any], by: Actor
    ) -> None:
        set_hall_rules(stored.tournament, changes, by=by)


@admin.register(ScorerPass, site=site)
class ScorerPassAdmin(ClubAdmin[ScorerPass]):
    club_path = "tournament__club"
    list_display = ("__str__", "tournament", "expires_at", "revoked_at")
    list_filter = (own("tournament"),)
    list_select_related = ("tournament",)
    search_fields = ("name", "tournament__name")
    actions = ("revoke",)

    @admin.action(description=_("Revoke the chosen passes"))
    def revoke(self, request: HttpRequest, chosen: QuerySet[ScorerPass]) -> None:
        self.for_each(request, chosen, revoke_pass)
