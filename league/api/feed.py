from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubEndpoint
from league.api.fields import Document, PlainSerializer
from league.models import FeedEvent
from league.queries.feed import FeedType, feed_of


class FeedEventSerializer(PlainSerializer):
    id = serializers.IntegerField()
    type = serializers.ChoiceField(FeedType.values)
    at = serializers.DateTimeField()
    data = Document(help_text="The ids of what it is about.")  # type: ignore[assignment]


class FeedQuerySerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(
        default=0, min_value=0, max_value=2**63 - 1, help_text="The last id that you have seen."
    )


class Feed(ClubEndpoint):
    serializer_class = FeedEventSerializer
    queryset = FeedEvent.objects.none()  # for the schema, which has no club
    is_list = True

    def get_queryset(self) -> QuerySet[FeedEvent]:
        return feed_of(self.subject, self.request.user, **self.query(FeedQuerySerializer))

    @extend_schema(parameters=[FeedQuerySerializer])
    def get(self, request: Request, slug: str) -> Response:
        """What has happened, oldest first. A visitor gets the events of public tournaments."""
        return self.page()


urlpatterns = [path("clubs/<slug:slug>/feed/", Feed.as_view())]
