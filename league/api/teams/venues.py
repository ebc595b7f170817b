from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubEndpoint, SubjectEndpoint, no_content
from league.api.fields import PlainSerializer
from league.models import Venue
from league.queries.access import venues_visible_to
from league.services.teams.venues import create_venue, delete_venue, update_venue


class VenueSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    address = serializers.CharField(required=False, allow_blank=True)
    capacity = serializers.IntegerField(required=False, help_text="In fixtures a night.")


class Venues(ClubEndpoint):
    serializer_class = VenueSerializer
    is_list = True

    def get_queryset(self) -> QuerySet[Venue]:
        return venues_visible_to(self.request.user).filter(club__slug=self.kwargs.get("slug"))

    def get(self, request: Request, slug: str) -> Response:
        """A visitor gets those of public teams and fixtures."""
        return self.page()

    @extend_schema(responses={201: VenueSerializer})
    def post(self, request: Request, slug: str) -> Response:
        return self.reply(create_venue(self.subject, by=self.user, **self.valid()), status=201)


class VenueDetail(SubjectEndpoint[Venue]):
    serializer_class = VenueSerializer

    def visible(self) -> QuerySet[Venue]:
        return venues_visible_to(self.request.user)

    def get(self, request: Request, pk: int) -> Response:
        return self.reply(self.subject)

    def patch(self, request: Request, pk: int) -> Response:
        update_venue(self.subject, by=self.user, **self.valid(partial=True))
        return self.reply(self.subject)

    def delete(self, request: Request, pk: int) -> Response:
        """Only one that has no team, and no fixture still to play."""
        delete_venue(self.subject, by=self.user)
        return no_content()


urlpatterns = [
    path("clubs/<slug:slug>/venues/", Venues.as_view()),
    path("venues/<int:pk>/", VenueDetail.as_view()),
]
