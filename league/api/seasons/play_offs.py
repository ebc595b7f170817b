from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import TournamentEndpoint, no_content
from league.api.fields import Document, Ids, PlainSerializer, referred
from league.api.seasons.seasons import SeasonEndpoint
from league.api.tournaments import StagePlanSerializer, TournamentSerializer
from league.errors import InvalidInput
from league.services.seasons.play_offs import Partners, create_play_off
from league.services.seeding import seed_by_season
from league.services.stages import StagePlan


class PlayOffSerializer(PlainSerializer):
    top = serializers.IntegerField(required=False, help_text="How many of the leaders play.")
    players = Ids(required=False, help_text="Instead of `top`. Couples are named two by two.")
    table = serializers.IntegerField(required=False, help_text="By default the season's first.")
    partners = serializers.ChoiceField(
        Partners.choices,
        required=False,
        help_text="In a game of pairs. By default `usual` if the season last had fixed pairs, "
        "and otherwise `first_with_last`.",
    )
    name = serializers.CharField(required=False)
    game = serializers.CharField(required=False, help_text="By default the one played last.")
    options = Document(required=False)
    stages = StagePlanSerializer(many=True, required=False, help_text="By default a knockout.")


class SeedBySeasonSerializer(PlainSerializer):
    season = serializers.IntegerField()


class PlayOff(SeasonEndpoint):
    @extend_schema(request=PlayOffSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """A new tournament for the leaders, seeded by the table."""
        body: dict[str, Any] = self.valid(PlayOffSerializer)
        if ("top" in body) == ("players" in body):
            raise InvalidInput(_("Give either how many play, or which players."), "top")
        if "table" in body:
            body["table"] = referred(self.subject.extra_tables.all(), body["table"], "table")
        stages = [StagePlan(**each) for each in body.pop("stages", ())]
        made = create_play_off(self.subject, stages=stages, by=self.user, **body)
        return self.reply(made, TournamentSerializer, status=201)


class SeedBySeason(TournamentEndpoint):
    @extend_schema(request=SeedBySeasonSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        named = self.valid(SeedBySeasonSerializer)["season"]
        season = referred(self.subject.club.seasons.all(), named, "season")
        seed_by_season(self.subject, season, by=self.user)
        return no_content()


urlpatterns = [
    path("seasons/<int:pk>/play-off/", PlayOff.as_view()),
    path("tournaments/<int:pk>/seed-by-season/", SeedBySeason.as_view()),
]
