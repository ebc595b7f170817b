"""The first event of a stream. `league.live.streams` then keeps it open for the rest."""

from typing import Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request

from league.api.base import MatchEndpoint, TournamentEndpoint
from league.queries.live import WATCH_HEADER, notices

EVENT_STREAM = "text/event-stream"
RECONNECT_MS = 2000
EACH_EVENT = {"type": "object", "properties": {"data": {"type": "string", "description": "JSON."}}}


class ErrorsAsJson(DefaultContentNegotiation):
    """Whatever the caller accepts, which for a browser's EventSource is only a stream."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


def _stream(kind: str, pk: int) -> HttpResponse:
    notice = notices([(kind, pk)])[kind, pk]
    headers = {
        "Cache-Control": "no-store",
        "X-Accel-Buffering": "no",  # for nginx
        WATCH_HEADER: " ".join(map(str, [kind, pk, *notice.position])),
    }
    return HttpResponse(
        b"retry: %d\n%s" % (RECONNECT_MS, notice.event), EVENT_STREAM, headers=headers
    )


class EventsQuerySerializer(serializers.Serializer[Any]):
    only = serializers.ChoiceField(
        ["standings"], required=False, help_text="Leaves out hands and unconfirmed results."
    )


@extend_schema(parameters=[EventsQuerySerializer], responses={(200, EVENT_STREAM): EACH_EVENT})
class TournamentEvents(TournamentEndpoint):
    content_negotiation_class = ErrorsAsJson

    def get(self, request: Request, pk: int) -> HttpResponse:
        """Server-sent events with `tournament` and `version`: the present one, then each change."""
        return _stream(self.query(EventsQuerySerializer).get("only") or "tournament", pk)


@extend_schema(responses={(200, EVENT_STREAM): EACH_EVENT})
class MatchEvents(MatchEndpoint):
    content_negotiation_class = ErrorsAsJson

    def get(self, request: Request, pk: int) -> HttpResponse:
        """Server-sent events with `match`, `version` and `seq`: as now, then at each change."""
        return _stream("match", pk)


urlpatterns = [
    path("tournaments/<int:pk>/events/", TournamentEvents.as_view()),
    path("matches/<int:pk>/events/", MatchEvents.as_view()),
]
