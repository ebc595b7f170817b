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


class OrganisersSite(admin.AdminSite):
    site_header = site_title = "Clubnight"
    index_title = _("Your clubs' records")

    def has_permission(self, request: HttpRequest) -> bool:
        return clubs_of(request.user, Role.ORGANISER).exists()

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
