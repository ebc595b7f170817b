from django.urls import include, path

from league.admin.site import site as admin_site
from league.server.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", include("league.api.urls")),
    path("", include("league.web.urls")),
    path("admin/", admin_site.urls),
]
