from django.urls import include, path, re_path
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from league.api.problems import no_such_route

SUBJECTS = (
    "accounts",
    "games",
    "clubs",
    "members",
    "players",
    "people",
    "imports",
    "tournaments",
    "stages",
    "entries",
    "rounds",
    "matches",
    "scoresheets",
    "standings",
    "events",
    "slips",
    "hall",
    "online",
    "seasons",
    "operations",
)
_JSON_FIRST = [OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer]
_reference = SpectacularSwaggerSplitView.as_view(
    url_name="api-schema", template_name="league/api/reference.html"
)

urlpatterns = [
    path("", _reference, name="api-reference"),
    path("schema/", SpectacularAPIView.as_view(renderer_classes=_JSON_FIRST), name="api-schema"),
    *(path("", include(f"league.api.{subject}")) for subject in SUBJECTS),
    re_path("", no_such_route),
]
