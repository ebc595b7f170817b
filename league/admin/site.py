from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from league.models import Role
from league.queries.access import clubs_of


class OrganisersSite(admin.AdminSite):
    site_header = site_title = "Clubnight"
    index_title = _("Your clubs' records")

    def has_permission(self, request: HttpRequest) -> bool:
        return clubs_of(request.user, Role.ORGANISER).exists()

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one sign-in page, and so one throttle."""
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next", "/admin/"))


site = OrganisersSite()
