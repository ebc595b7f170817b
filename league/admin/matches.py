from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes, ClubAdmin, ShownInline, own
from league.admin.site import site
from league.engine.scoresheets import Submission
from league.errors import InvalidInput
from league.models import Match, Scoresheet
from league.queries.access import Actor
from league.queries.figures import typeset_figure
from league.queries.matches import with_sides
from league.queries.results.reporting import reports_of
from league.queries.results.scoresheets import written_on
from league.services.results.recording import confirm_result, submit_sheet


class MatchColumns:
    @admin.display(description=_("sides"))
    def lineup(self, match: Match) -> str:
        return " – ".join(str(side) or "?" for side in match.sides.all())

    @admin.display(description=_("totals"))
    def totals(self, match: Match) -> str:
        figures = match.sheet.results if match.sheet else ()
        return " – ".join("×" if each is None else typeset_figure(each) for each in figures)


class MatchInline(MatchColumns, ShownInline):
    model = Match
    fields = readonly_fields = ("table", "lineup", "totals", "status")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return with_sides(super().get_queryset(request))


class ScoresheetInline(ShownInline):
    model = Scoresheet
    fields = ("totals", "places", "is_confirmed", "author", "reason", "created_at")
    readonly_fields = ("created_at",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Scoresheet]:
        return super().get_queryset(request).select_related("author")


class ResultForm(forms.ModelForm[Match]):
    """Saving adds a revision, as the scoresheet page does."""

    written = forms.JSONField(
        label=_("Scoresheet"),
        required=False,
        widget=forms.Textarea({"rows": 4, "cols": 70}),
        help_text=_('As the API takes it, such as {"totals": [100, 58]} or {"places": [1, 2]}.'),
    )
    reason = forms.CharField(label=_("Reason for a correction"), required=False)
    void_played = forms.BooleanField(label=_("Void later matches if need be"), required=False)
    seen_version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if sheet := self.instance.sheet:
            self.initial["written"] = {key: value for key, value in sheet.written.items() if value}
        self.initial["seen_version"] = self.instance.version


def _confirm(match: Match, *, by: Actor) -> None:
    if len(reports_of(match)) > 1:  # the list shows only the latest
        raise InvalidInput(str(_("The reports differ. Choose the right one on the scoresheet.")))
    confirm_result(match, version=match.version, by=by)


@admin.register(Match, site=site)
class MatchAdmin(MatchColumns, ClubAdmin[Match]):
    form = ResultForm
    list_display = ("__str__", "tournament", "lineup", "totals", "status")
    list_filter = (own("club"), own("tournament"), "status", "game", "mode")
    search_fields = ("sides__seats__player__name", "tournament__name")
    ordering = ("-id",)
    readonly_fields = ("tournament", "round", "table", "game", "lineup", "status")
    fields = (*readonly_fields, "written", "reason", "void_played", "seen_version")
    inlines = (ScoresheetInline,)
    actions = ("confirm",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return with_sides(super().get_queryset(request)).select_related("tournament")

    def update(self, stored: Match, changes: Changes, inlines: Any, by: Actor) -> None:
        if "written" in changes:
            submission = Submission.parse(changes.pop("written") or {"hands": []})
            version = changes.pop("seen_version", stored.version)
            submit_sheet(stored, submission, version=version, by=by, **changes)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if "written" not in form.changed_data:
            return
        typed = (form.cleaned_data["written"] or {}).get("hands") or ()
        kept = len(written_on(form.instance).hands or ())
        if kept < len(typed):
            message = _(
                "The hands after hand %(number)s were dropped, because the match ends there."
            )
            self.message_user(request, message % {"number": kept}, messages.WARNING)

    @admin.action(description=_("Confirm the reported result"))
    def confirm(self, request: HttpRequest, chosen: QuerySet[Match]) -> None:
        self.for_each(request, chosen, _confirm)
