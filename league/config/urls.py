from django.contrib import admin
from django.urls import include, path

from league.server.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", include("league.api.urls")),
    path("", include("league.web.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
]
