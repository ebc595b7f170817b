"""A season's further tables, its classes, and what is noted of its players."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import no_content
from league.api.fields import Document, PlainSerializer
from league.api.seasons.seasons import ChampionSerializer, SeasonEndpoint
from league.models import ExtraTable, Role
from league.services.seasons import roster, tables

MOST_PLAYERS = 2000


def _average(**how: Any) -> serializers.DecimalField:
    return serializers.DecimalField(13, 4, required=False, allow_null=True, **how)


class ExtraTableSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    settings = Document(required=False, help_text="As a season's. By default its first table's.")
    champions = ChampionSerializer(many=True, read_only=True)


class SeasonClassSerializer(PlainSerializer):
    id = serializers.IntegerField(required=False, help_text="Give it to rename a class.")
    name = serializers.CharField()
    least_average = _average(help_text="It takes whoever starts on this and has no class.")


class SeasonClassesSerializer(PlainSerializer):
    classes = SeasonClassSerializer(many=True, help_text="The highest first.")


class SeasonPlayerSerializer(PlainSerializer):
    player = serializers.IntegerField()
    season_class = serializers.IntegerField(required=False, allow_null=True)
    starting_average = _average(help_text="Per turn.")
    couple = serializers.IntegerField(
        required=False, allow_null=True, min_value=1, max_value=9999, help_text="Partners share it."
    )


class SeasonPlayersSerializer(PlainSerializer):
    players = serializers.ListField(child=SeasonPlayerSerializer(), max_length=MOST_PLAYERS)


class ExtraTables(SeasonEndpoint):
    serializer_class = ExtraTableSerializer
    is_list = True

    def get_queryset(self) -> QuerySet[ExtraTable]:
        own = ExtraTable.objects.filter(season=self.kwargs.get("pk"))
        return own.prefetch_related("champions__player", "champions__season_class")

    def get(self, request: Request, pk: int) -> Response:
        """Those beside the first. `standings/?table=` gives one's lines."""
        return self.page()

    @extend_schema(responses={201: ExtraTableSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """A further table over the same sessions."""
        return self.reply(tables.add_table(self.subject, by=self.user, **self.valid()), status=201)


class ExtraTableDetail(SeasonEndpoint):
    serializer_class = ExtraTableSerializer

    def patch(self, request: Request, pk: int, table: int) -> Response:
        """`settings`, if given, replaces them all."""
        found = get_object_or_404(self.subject.extra_tables, pk=table)
        tables.update_table(found, by=self.user, **self.valid(partial=True))
        return self.reply(found)

    def delete(self, request: Request, pk: int, table: int) -> Response:
        """The results stay."""
        tables.remove_table(get_object_or_404(self.subject.extra_tables, pk=table), by=self.user)
        return no_content()


class Classes(SeasonEndpoint):
    serializer_class = SeasonClassesSerializer

    def get(self, request: Request, pk: int) -> Response:
        """The highest first."""
        return self.reply(self.subject)

    def put(self, request: Request, pk: int) -> Response:
        """Replaces them all. One that keeps its id or its name keeps its players."""
        roster.set_classes(self.subject, self.valid()["classes"], by=self.user)
        return self.reply(self.subject)


class Players(SeasonEndpoint):
    serializer_class = SeasonPlayersSerializer
    read_role = Role.MEMBER

    def get(self, request: Request, pk: int) -> Response:
        """Those who have a class, a starting average or a couple."""
        noted = self.subject.roster.values("player", "season_class", "starting_average", "couple")
        return self.reply({"players": noted})

    def patch(self, request: Request, pk: int) -> Response:
        """What is not named stays as it is, and null takes a detail away."""
        roster.note_players(self.subject, self.valid()["players"], by=self.user)
        return self.get(request, pk)


urlpatterns = [
    path("seasons/<int:pk>/tables/", ExtraTables.as_view()),
    path("seasons/<int:pk>/tables/<int:table>/", ExtraTableDetail.as_view()),
    path("seasons/<int:pk>/classes/", Classes.as_view()),
    path("seasons/<int:pk>/players/", Players.as_view()),
]
