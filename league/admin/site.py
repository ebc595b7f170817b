from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.errors import InvalidInput
from league.models import Role
from league.queries.access import clubs_of

# The index and the sidebar, with what is used most at the top of each group.
GROUPS = (
    (_("Tournaments"), "Tournament Entry Signup Round Match PlayState ClubRuleBook"),
    (
        _("Seasons"),
        "Season ClubSession Attendance SeasonPlayer SeasonClass ExtraTable SeasonAdjustment",
    ),
    (_("Team leagues"), "League Division Fixture Team SquadMember Venue Deduction"),
    (
        _("Club"),
        "Player Membership Club ClubGame RatingList Rating HallRules ScorerPass AuditEvent",
    ),
)


class OrganisersSite(admin.AdminSite):
    site_header = site_title = "Clubnight"
    index_title = _("Your clubs' records")

    def has_permission(self, request: HttpRequest) -> bool:
        return clubs_of(request.user, Role.ORGANISER).exists()

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """One app has all thirty models, and by the alphabet tournaments come last but one."""
        apps, groups = super().get_app_list(request, app_label), []
        if app_label:  # that page is headed with the name of each app in the list
            return apps
        for app in apps:
            left = {model["object_name"]: model for model in app["models"]}
            for title, names in GROUPS:
                if models := [left.pop(name) for name in names.split() if name in left]:
                    first = models[0]["admin_url"]
                    groups.append(app | {"name": title, "app_url": first, "models": models})
            if left:
                groups.append(app | {"models": list(left.values())})
        return groups

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def within_range(*args: Any, **kwargs: Any) -> Any:
            """Django hands a list of ids to SQLite unchecked."""
            try:
                return view(*args, **kwargs)
            except OverflowError:
                raise InvalidInput(gettext("A number is too large.")) from None

        return super().admin_view(within_range, cacheable)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one sign-in page, and so one throttle."""
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next", "/admin/"))


site = OrganisersSite()
