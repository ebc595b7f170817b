from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes, ClubAdmin, ShownInline, own
from league.admin.site import site
from league.engine.seasons.recurrence import Repeat
from league.errors import InvalidInput
from league.models import Attendance, ClubSession, Tournament
from league.queries.access import Actor
from league.services.sessions import planning
from league.services.sessions.attendance import set_attendance
from league.services.sessions.running import start_session
from league.web.shared.problems import warn


class NewSessionForm(forms.ModelForm[ClubSession]):
    repeat = forms.TypedChoiceField(
        label=_("Repeat"),
        choices=lambda: [("", "–"), *((each.value, gettext(each.label)) for each in Repeat)],
        coerce=Repeat,
        empty_value=None,
        required=False,
    )
    until = forms.DateField(label=_("Until"), required=False)


class TournamentInline(ShownInline):
    model = Tournament
    fields = ("name", "game", "status")


@admin.register(ClubSession, site=site)
class ClubSessionAdmin(ClubAdmin[ClubSession]):
    list_display = ("date", "time", "name", "club", "season", "is_cancelled")
    list_filter = (own("club"), own("season"), "is_cancelled")
    list_select_related = ("club", "season")
    search_fields = ("name", "place", "date")
    date_hierarchy = "date"
    inlines = (TournamentInline,)
    actions = ("start",)
    fixed_once_added = ("club",)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        more = ("is_cancelled",) if obj else ("repeat", "until")
        return ("club", "season", "date", "time", "minutes", "name", "place", *more)

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        new = {} if obj else {"form": NewSessionForm}
        return super().get_form(request, obj, *args, **kwargs | new)

    def create(self, values: Changes, inlines: Any, by: Actor) -> ClubSession:
        planned = planning.plan_sessions(values.pop("club"), by=by, **values)
        if not planned.added:
            raise InvalidInput(gettext("This is already planned."), "date")
        return planned.added[0]

    def update(self, stored: ClubSession, changes: Changes, inlines: Any, by: Actor) -> None:
        planning.update_session(stored, by=by, **changes)

    def remove(self, stored: ClubSession, by: Actor) -> None:
        planning.delete_session(stored, by=by)

    @admin.action(description=_("Repeat last time's set-up, with those who are coming"))
    def start(self, request: HttpRequest, chosen: QuerySet[ClubSession]) -> None:
        def start(session: ClubSession, *, by: Actor) -> None:
            expected = (Attendance.Status.COMING, Attendance.Status.PRESENT)
            coming = session.attendances.filter(status__in=expected)
            night = start_session(session, [x.player_id for x in coming], draw=False, by=by)
            warn(request, night.warnings)

        self.for_each(request, chosen, start)


@admin.register(Attendance, site=site)
class AttendanceAdmin(ClubAdmin[Attendance]):
    club_path = "session__club"
    list_display = ("player", "session", "status")
    list_filter = (own("session__season"), "status")
    list_select_related = ("player", "session")
    search_fields = ("player__name",)
    date_hierarchy = "session__date"
    fields = ("session", "player", "status")
    fixed_once_added = ("session", "player")

    def create(self, values: Changes, inlines: Any, by: Actor) -> Attendance:
        set_attendance(by=by, **values)
        return Attendance.objects.get(**values)

    def update(self, stored: Attendance, changes: Changes, inlines: Any, by: Actor) -> None:
        set_attendance(stored.session, stored.player, changes.get("status", stored.status), by=by)

    def remove(self, stored: Attendance, by: Actor) -> None:
        set_attendance(stored.session, stored.player, None, by=by)
