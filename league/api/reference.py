"""The OpenAPI schema, and the page that shows it."""

from functools import cache
from typing import Any

from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.request import Request
from rest_framework.response import Response

reference_page = SpectacularSwaggerSplitView.as_view(
    url_name="api-schema", template_name="league/api/reference.html"
)


class SchemaDocument(SpectacularAPIView):
    renderer_classes = [OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer]

    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return Response(_schema())


@cache
def _schema() -> Any:
    """Made once: it takes about a second, and anyone may ask for it."""
    with translation.override("en"):
        return SchemaGenerator().get_schema(public=True)
