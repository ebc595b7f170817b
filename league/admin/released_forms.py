"""The model forms that the admin had before it ran the pages. Only scripts still post to them."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes
from league.admin.pages import PagesAdmin
from league.models import ExtraTable, League, Season, Stage, Tournament
from league.queries.access import Actor
from league.services.leagues.leagues import update_league
from league.services.seasons import seasons, tables
from league.services.stages import StagePlan
from league.services.tournaments import create_tournament, update_tournament
from league.web.leagues.drafting_forms import DatesField


class JsonBoxesForm(forms.ModelForm[Any]):
    """An empty box means the defaults."""

    def clean(self) -> dict[str, Any]:
        for name, field in self.fields.items():
            if isinstance(field, forms.JSONField) and name in self.cleaned_data:
                self.cleaned_data[name] = self.cleaned_data[name] or {}
        return self.cleaned_data


class StageInline(admin.TabularInline[Stage, Tournament]):
    model = Stage
    form = JsonBoxesForm
    fields = ("format", "settings")
    min_num = 1
    extra = 0

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


def _plans(stages: Any) -> list[StagePlan]:
    rows = [form.cleaned_data for form in stages.forms if form not in stages.deleted_forms]
    return [StagePlan(row["format"], row["settings"]) for row in rows if row]


class ReleasedTournamentForm(PagesAdmin[Tournament]):
    released_fields = ("stages-TOTAL_FORMS",)
    form = JsonBoxesForm
    fields = ("club", "name", "game", "options", "mode", "online", "visibility")
    inlines = (StageInline,)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("club",) if obj else ()

    def create(self, values: Changes, inlines: Sequence[Any], by: Actor) -> Tournament:
        return create_tournament(values.pop("club"), stages=_plans(inlines[0]), by=by, **values)

    def update(
        self, stored: Tournament, changes: Changes, inlines: Sequence[Any], by: Actor
    ) -> None:
        stages = _plans(inlines[0]) if inlines[0].has_changed() else None
        update_tournament(stored, stages=stages, by=by, **changes)


class ReleasedSeasonForm(PagesAdmin[Season]):
    released_fields = ("settings", "sessions-TOTAL_FORMS")
    form = JsonBoxesForm
    fields = ("club", "name", "table_name", "settings", "is_public")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("club",) if obj else ()

    def create(self, values: Changes, inlines: Any, by: Actor) -> Season:
        return seasons.create_season(values.pop("club"), by=by, **values)

    def update(self, stored: Season, changes: Changes, inlines: Any, by: Actor) -> None:
        seasons.update_season(stored, by=by, **changes)


class ReleasedTableForm(PagesAdmin[ExtraTable]):
    released_fields = ("settings", "season")
    form = JsonBoxesForm
    fields = ("season", "name", "settings")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("season",) if obj else ()

    def create(self, values: Changes, inlines: Any, by: Actor) -> ExtraTable:
        return tables.add_table(by=by, **values)

    def update(self, stored: ExtraTable, changes: Changes, inlines: Any, by: Actor) -> None:
        tables.update_table(stored, by=by, **changes)


class LeagueForm(forms.ModelForm[League]):
    skip_dates = DatesField(label=_("Dates to skip"))

    def clean_skip_dates(self) -> list[str]:
        return [day.isoformat() for day in self.cleaned_data["skip_dates"]]


class ReleasedLeagueForm(PagesAdmin[League]):
    released_fields = ("divisions-TOTAL_FORMS",)
    form = LeagueForm
    fields = ("name", "first_date", "every_days", "skip_dates", "promoted")

    def update(self, stored: League, changes: Changes, inlines: Any, by: Actor) -> None:
        if "skip_dates" in changes:
            changes["skip_dates"] = list(map(date.fromisoformat, changes["skip_dates"]))
        update_league(stored, by=by, **changes)
