from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import F, Max, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes, ClubAdmin, OrderedAsFetched, ShownInline, own
from league.admin.site import site
from league.models import (
    ClubSession,
    ExtraTable,
    Season,
    SeasonAdjustment,
    SeasonClass,
    SeasonPlayer,
)
from league.queries.access import Actor
from league.queries.seasons.seasons import with_champions
from league.services.seasons import roster, seasons, tables


class SeasonAdminForm(forms.ModelForm[Any]):
    def clean_settings(self) -> object:
        return self.cleaned_data["settings"] or {}


class SessionInline(ShownInline):
    model = ClubSession
    fields = ("date", "name", "is_cancelled")


@admin.register(Season, site=site)
class SeasonAdmin(ClubAdmin[Season]):
    form = SeasonAdminForm
    list_display = ("name", "club", "last_session", "closed_at", "champion")
    list_filter = (own("club"), ("closed_at", admin.EmptyFieldListFilter))
    list_select_related = ("club",)
    search_fields = ("name",)
    fields = ("club", "name", "table_name", "settings", "is_public", "closed_at", "champion")
    inlines = (SessionInline,)
    actions = ("close", "reopen")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Season]:
        latest = Max("sessions__date", filter=Q(sessions__is_cancelled=False))
        dated = super().get_queryset(request).annotate(last_session=latest)
        return with_champions(dated).order_by(F("last_session").desc(nulls_first=True), "-id")

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[OrderedAsFetched]:
        return OrderedAsFetched

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("closed_at", "champion", *(["club"] if obj else []))

    def create(self, values: Changes, inlines: Any, by: Actor) -> Season:
        return seasons.create_season(values.pop("club"), by=by, **values)

    def update(self, stored: Season, changes: Changes, inlines: Any, by: Actor) -> None:
        seasons.update_season(stored, by=by, **changes)

    def remove(self, stored: Season, by: Actor) -> None:
        seasons.delete_season(stored, by=by)

    @admin.display(description=_("last session"), ordering="last_session")
    def last_session(self, season: Any) -> Any:
        return season.last_session

    @admin.display(description=_("champion"))
    def champion(self, season: Season) -> str:
        return ", ".join(map(str, season.first_champions)) if season.is_closed else "–"

    @admin.action(description=_("Close the season"))
    def close(self, request: HttpRequest, chosen: QuerySet[Season]) -> None:
        self.for_each(request, chosen, seasons.close_season)

    @admin.action(description=_("Reopen the season"))
    def reopen(self, request: HttpRequest, chosen: QuerySet[Season]) -> None:
        self.for_each(request, chosen, seasons.reopen_season)


@admin.register(SeasonAdjustment, site=site)
class SeasonAdjustmentAdmin(ClubAdmin[SeasonAdjustment]):
    club_path = "season__club"
    list_display = ("player", "points", "reason", "date", "season")
    list_filter = (own("season"),)
    list_select_related = ("player", "season")
    search_fields = ("player__name", "reason")
    fields = ("season", "player", "points", "reason", "date")

    def create(self, values: Changes, inlines: Any, by: Actor) -> SeasonAdjustment:
        return seasons.add_adjustment(by=by, **values)

    def remove(self, stored: SeasonAdjustment, by: Actor) -> None:
        seasons.remove_adjustment(stored, by=by)


@admin.register(ExtraTable, site=site)
class ExtraTableAdmin(ClubAdmin[ExtraTable]):
    club_path = "season__club"
    form = SeasonAdminForm
    list_display = ("name", "season")
    list_filter = (own("season"),)
    list_select_related = ("season",)
    search_fields = ("name",)
    fields = ("season", "name", "settings")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("season",) if obj else ()

    def create(self, values: Changes, inlines: Any, by: Actor) -> ExtraTable:
        return tables.add_table(by=by, **values)

    def update(self, stored: ExtraTable, changes: Changes, inlines: Any, by: Actor) -> None:
        tables.update_table(stored, by=by, **changes)

    def remove(self, stored: ExtraTable, by: Actor) -> None:
        tables.remove_table(stored, by=by)


@admin.register(SeasonClass, site=site)
class SeasonClassAdmin(ClubAdmin[SeasonClass]):
    """Classes depend on their order, and so are changed together on the season's own page."""

    club_path = "season__club"
    list_display = fields = ("name", "least_average", "season")
    list_filter = (own("season"),)
    list_select_related = ("season",)
    search_fields = ("name",)


@admin.register(SeasonPlayer, site=site)
class SeasonPlayerAdmin(ClubAdmin[SeasonPlayer]):
    club_path = "season__club"
    list_display = fields = ("player", "season", "season_class", "starting_average", "couple")
    list_filter = (own("season"),)
    list_select_related = ("player", "season", "season_class")
    search_fields = ("player__name",)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("player", "season")

    def update(self, stored: SeasonPlayer, changes: Changes, inlines: Any, by: Actor) -> None:
        if chosen := changes.get("season_class"):
            changes = changes | {"season_class": chosen.pk}
        roster.note_players(stored.season, [{"player": stored.player_id, **changes}], by=by)
