from django.urls import include, path

from league.admin.site import site as admin_site
from league.api import problems
from league.server.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", include("league.api.urls")),
    path("", include("league.web.urls")),
    path("admin/", admin_site.urls),
]

handler400 = problems.bad_request
handler404 = problems.not_found
handler500 = problems.server_error
