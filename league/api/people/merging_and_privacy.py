from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubEndpoint, PlayerEndpoint
from league.api.fields import NamedSerializer, PlainSerializer, referred
from league.downloads import download
from league.engine.names import Likeness
from league.models import Role
from league.queries.people.duplicates import suspected_duplicates
from league.services.people.merging import merge_players, preview_merge
from league.services.people.privacy import anonymise_player, export_person


class SuspectsSerializer(PlainSerializer):
    first = NamedSerializer()
    second = NamedSerializer()
    likeness = serializers.ChoiceField([each.value for each in Likeness])


class MergeSerializer(PlainSerializer):
    duplicate = serializers.IntegerField(help_text="The player who goes.")


class MergePreviewSerializer(PlainSerializer):
    keep = NamedSerializer()
    duplicate = NamedSerializer()
    matches = serializers.IntegerField(help_text="How many move.")
    tournaments = serializers.IntegerField(help_text="How many entries move.")
    joined = NamedSerializer(many=True, help_text="Tournaments in which two entries become one.")
    notes = serializers.ListField(child=serializers.CharField())
    obstacles = serializers.ListField(child=serializers.CharField())


class Duplicates(ClubEndpoint):
    serializer_class = SuspectsSerializer
    read_role = Role.ORGANISER
    is_list = True

    def get(self, request: Request, slug: str) -> Response:
        """Pairs of players who may be one person, the likeliest first."""
        return self.page(suspected_duplicates(self.subject))


class Merge(PlayerEndpoint):
    serializer_class = MergePreviewSerializer

    def writes(self) -> bool:
        return not self.flag("preview")

    @extend_schema(request=MergeSerializer, parameters=[OpenApiParameter("preview", bool)])
    def post(self, request: Request, pk: int) -> Response:
        """This player stays. With `?preview=true` nothing is written."""
        chosen = self.valid(MergeSerializer)["duplicate"]
        duplicate = referred(self.subject.club.players.all(), chosen, "duplicate")
        merge = merge_players if self.writes() else preview_merge
        return self.reply(merge(self.subject, duplicate, by=self.user))


class PersonalData(PlayerEndpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """All that the club holds about one person, for themselves or an organiser."""
        return download(export_person(self.subject, by=self.user), self.subject.name, "json")


class Anonymise(PlayerEndpoint):
    serializer_class = NamedSerializer
    write_role = Role.MEMBER  # people may ask to be forgotten themselves

    def writes(self) -> bool:
        """No reply is stored: a repeat does no harm, and the caller's account may be gone."""
        return False

    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """It can't be undone."""
        anonymise_player(self.subject, by=self.user)
        return self.reply(self.subject)


urlpatterns = [
    path("clubs/<slug:slug>/duplicates/", Duplicates.as_view()),
    path("players/<int:pk>/merge/", Merge.as_view()),
    path("players/<int:pk>/data/", PersonalData.as_view()),
    path("players/<int:pk>/anonymise/", Anonymise.as_view()),
]
