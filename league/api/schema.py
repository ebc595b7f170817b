"""What the OpenAPI schema says of every route, so that no route has to repeat it."""

import re
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import is_list_serializer
from drf_spectacular.utils import OpenApiParameter

from league.api.problems import ProblemSerializer
from league.api.requests import REPEATABLE_METHODS
from league.server.asgi import CONTENT_TYPE

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    str,
    OpenApiParameter.HEADER,
    description="A repeat of this request with the same key, within a day, gets the first answer.",
)
# A route's tag is its module or package, but for these: generated clients name classes after tags.
RELEASED_TAGS = {
    "clubs.ClubData": "operations",
    "results.scoresheets": "scoresheets",
    "results": "slips",
    "sessions": "seasons",
    "signups.MyEntry": "online",
}


class TimeOfDay(OpenApiSerializerFieldExtension):
    """OpenAPI's `time` has an offset from UTC, which a time on the club's clock has not."""

    target_class = "rest_framework.fields.TimeField"

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> dict[str, str]:
        return {"type": "string", "pattern": "^[0-9]{2}:[0-9]{2}"}


class Schema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        return [IDEMPOTENCY_KEY] if self.method in REPEATABLE_METHODS else []

    def get_tags(self) -> list[str]:
        view = f"{type(self.view).__module__}.{type(self.view).__name__}".removeprefix(
            "league.api."
        )
        released = (tag for start, tag in RELEASED_TAGS.items() if view.startswith(start))
        return [next(released, view.partition(".")[0])]

    def get_operation_id(self) -> str:
        """The method and the path, such as `get_clubs_slug_players`."""
        words = re.findall(r"[a-z]+", self.path.removeprefix("/api/v1"))
        return "_".join([self.method.lower(), *words])

    def _is_list_view(self, serializer: Any = None) -> bool:
        return is_list_serializer(serializer) or self._is_paged()

    def _get_paginator(self) -> Any:
        return super()._get_paginator() if self._is_paged() else None  # type: ignore[no-untyped-call]

    def _is_paged(self) -> bool:
        return self.method == "GET" and getattr(self.view, "is_list", False)

    def get_filter_backends(self) -> list[Any]:
        filters = any(hasattr(self.view, name) for name in ("filterset_class", "filterset_fields"))
        return super().get_filter_backends() if filters else []

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            problem = self.resolve_serializer(ProblemSerializer, "response").ref
            operation["responses"]["4XX"] = {
                "description": "Refused. `code` says why.",
                "content": {CONTENT_TYPE: {"schema": problem}},
            }
        return operation
