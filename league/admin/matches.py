from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from league.admin.base import ClubAdmin, GameFilter, ShownInline, own
from league.admin.scoresheets import frame_around, result_in_words, scoresheet
from league.admin.site import site
from league.errors import InvalidInput
from league.models import Match
from league.queries.access import Actor
from league.queries.matches import fresh_match, with_sides
from league.queries.results.reporting import reports_of
from league.services.results.recording import confirm_result
from league.web.shared.rendering import OUTER_FRAME


class MatchColumns:
    @admin.display(description=_("sides"))
    def lineup(self, match: Match) -> str:
        return " – ".join(str(side) or "?" for side in match.sides.all())

    @admin.display(description=_("totals"))
    def totals(self, match: Match) -> str:
        return result_in_words(match)


class MatchInline(MatchColumns, ShownInline):
    model = Match
    fields = readonly_fields = ("table", "lineup", "totals", "status")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return with_sides(super().get_queryset(request))


def _confirm(match: Match, *, by: Actor) -> None:
    if len(reports_of(match)) > 1:  # the list shows only the latest
        raise InvalidInput(str(_("The reports differ. Choose the right one on the scoresheet.")))
    confirm_result(match, version=match.version, by=by)


@admin.register(Match, site=site)
class MatchAdmin(MatchColumns, ClubAdmin[Match]):
    list_display = ("__str__", "lineup", "totals", "status", "tournament")
    list_filter = (own("club"), own("tournament"), "status", ("game", GameFilter), "mode")
    search_fields = ("sides__seats__player__name", "tournament__name")
    ordering = ("-id",)
    actions = ("confirm",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return with_sides(super().get_queryset(request)).select_related("tournament")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if found := self.get_object(request, object_id):
            match = fresh_match(found.pk)
            request.META[OUTER_FRAME] = self.frame(request) | frame_around(match)
            return scoresheet(request, match)
        return super().change_view(request, object_id)  # which says that there is none

    @admin.action(description=_("Confirm the reported result"))
    def confirm(self, request: HttpRequest, chosen: QuerySet[Match]) -> None:
        self.for_each(request, chosen, _confirm)
