"""The forms that the admin had before it ran the pages. Only scripts still post to them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes
from league.admin.pages import PagesAdmin
from league.engine.submissions import Submission
from league.errors import InvalidInput, Refused
from league.models import Match, Season, Stage, Tournament
from league.queries.access import Actor
from league.queries.matches import fresh_match
from league.queries.results.scoresheets import written_on
from league.services.results.editing import Edited
from league.services.results.recording import preview_sheet
from league.services.seasons import seasons
from league.services.stages import StagePlan
from league.services.tournaments import create_tournament, update_tournament
from league.web.results.actions import PostedForm, handle_post
from league.web.results.forms import CorrectionForm
from league.web.results.scoresheet_viewer import ScoresheetViewer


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
    fixed_once_added = ("club",)

    def create(self, values: Changes, inlines: Sequence[Any], by: Actor) -> Tournament:
        return create_tournament(values.pop("club"), stages=_plans(inlines[0]), by=by, **values)

    def update(
        self, stored: Tournament, changes: Changes, inlines: Sequence[Any], by: Actor
    ) -> None:
        stages = _plans(inlines[0]) if inlines[0].has_changed() else None
        update_tournament(stored, stages=stages, by=by, **changes)


class ReleasedSeasonForm(PagesAdmin[Season]):
    released_fields = ("club", "settings", "sessions-TOTAL_FORMS")
    form = JsonBoxesForm
    fields = ("club", "name", "table_name", "settings", "is_public")
    fixed_once_added = ("club",)

    def create(self, values: Changes, inlines: Any, by: Actor) -> Season:
        return seasons.create_season(values.pop("club"), by=by, **values)

    def update(self, stored: Season, changes: Changes, inlines: Any, by: Actor) -> None:
        seasons.update_season(stored, by=by, **changes)


def post_released_sheet(request: HttpRequest, viewer: ScoresheetViewer) -> PostedForm:
    """A match's form had its whole sheet as JSON, in `written`.

    It saves a correction at once, as it did. It never removes a result: it shows the preview.
    """
    data = request.POST.copy()
    data["do"], data["sheet"] = "correct", str(data["written"])
    data["version"] = str(data.get("seen_version", ""))
    form, posted = CorrectionForm(data), PostedForm(viewer, data)
    if "sheet" in form.errors:
        is_empty = form.has_error("sheet", "required")
        nothing = gettext("Nothing has changed yet.")
        posted.problems += [nothing] if is_empty else map(str, form.errors["sheet"])
        return posted
    typed = form.cleaned_data["sheet"]
    if viewer.is_finished:
        with suppress(InvalidInput, Refused):  # saving will say why
            sheet = Submission.parse(typed)
            preview = preview_sheet(viewer.match, sheet, version=posted.version, by=viewer.writer)
            if preview.match.status != Match.Status.FINISHED:
                posted.show(Edited(sheet, preview=preview))
                return posted
    posted = handle_post(viewer, data)
    if posted.is_done:
        _warn_of_dropped_hands(request, typed, fresh_match(viewer.match.pk))
    return posted


def _warn_of_dropped_hands(request: HttpRequest, typed: dict[str, Any], saved: Match) -> None:
    kept = len(written_on(saved).hands or ())
    if kept < len(typed.get("hands") or ()):
        message = _("The hands after hand %(number)s were removed, because the match ends there.")
        messages.warning(request, message % {"number": kept})
