from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplugins.contract import Direction
from league import files
from league.api.base import ClubEndpoint, Endpoint, SubjectEndpoint, TournamentEndpoint, no_content
from league.api.fields import Document, Ids, PlainSerializer, Reason, VisibilityWarnings, referred
from league.api.imports import ImportEndpoint, ImportSerializer
from league.api.tournaments import StagePlanSerializer, TournamentSerializer
from league.engine.seasons.presets import PRESETS
from league.engine.seasons.settings import SeasonSettings
from league.errors import InvalidInput
from league.models import Season, SeasonAdjustment
from league.queries.access import seasons_visible_to
from league.queries.seasons.seasons import with_champions
from league.services.imports import import_season_results
from league.services.seasons import seasons
from league.services.seasons.play_offs import Partners, create_play_off
from league.services.seeding import seed_by_season
from league.services.stages import StagePlan


class ChampionSerializer(PlainSerializer):
    player = serializers.IntegerField(source="player_id")
    name = serializers.CharField(source="player.name")


class SeasonSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    club = serializers.CharField(source="club.slug", read_only=True)
    name = serializers.CharField()
    settings = Document(required=False, help_text="As `season-settings/` describes them.")
    is_public = serializers.BooleanField(required=False)
    closed_at = serializers.DateTimeField(read_only=True, allow_null=True)
    champions = ChampionSerializer(many=True, read_only=True)
    warnings = VisibilityWarnings()


class NewSeasonSerializer(SeasonSerializer):
    with_planned_sessions = serializers.BooleanField(
        required=False, write_only=True, help_text="Takes in coming sessions that have no season."
    )


class PresetSerializer(PlainSerializer):
    key = serializers.CharField()
    name = serializers.CharField()
    description = serializers.CharField()
    settings = Document()


class SeasonSettingsSerializer(PlainSerializer):
    schema = Document(help_text="A JSON Schema.")
    presets = PresetSerializer(many=True)


class SeasonAdjustmentSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    player = serializers.IntegerField(source="player_id")
    points = serializers.DecimalField(max_digits=13, decimal_places=4)
    reason = Reason()
    date = serializers.DateField(required=False, help_text="By default today.")


class PlayOffSerializer(PlainSerializer):
    top = serializers.IntegerField(required=False, help_text="How many of the leaders play.")
    players = Ids(required=False, help_text="Instead of `top`.")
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


class SeasonImportSerializer(ImportSerializer):
    game = serializers.CharField(help_text="A key from `games/`.")
    options = serializers.JSONField(required=False, help_text="The game's options, as an object.")
    winner = serializers.ChoiceField([each.value for each in Direction], required=False)
    settings = serializers.JSONField(
        required=False, help_text="The new sessions' stage settings, such as `result_points`."
    )

    def validate_options(self, options: Any) -> object:
        if isinstance(options, str):  # from a form or the query
            options = serializers.JSONField(binary=True).run_validation(options)
        return Document().run_validation(options)

    validate_settings = validate_options


class SeasonEndpoint(SubjectEndpoint[Season]):
    def visible(self) -> QuerySet[Season]:
        return seasons_visible_to(self.request.user)


class Settings(Endpoint):
    serializer_class = SeasonSettingsSerializer

    def get(self, request: Request) -> Response:
        presets = [vars(x) | {"name": _(x.name), "description": _(x.description)} for x in PRESETS]
        return self.reply({"schema": SeasonSettings.model_json_schema(), "presets": presets})


class Seasons(ClubEndpoint):
    serializer_class = SeasonSerializer
    is_list = True

    def get_queryset(self) -> QuerySet[Season]:
        visible = seasons_visible_to(self.request.user)
        return with_champions(visible.filter(club__slug=self.kwargs.get("slug")))

    def get(self, request: Request, slug: str) -> Response:
        return self.page()

    @extend_schema(request=NewSeasonSerializer, responses={201: SeasonSerializer})
    def post(self, request: Request, slug: str) -> Response:
        body = self.valid(NewSeasonSerializer)
        return self.reply(seasons.create_season(self.subject, by=self.user, **body), status=201)


class SeasonDetail(SeasonEndpoint):
    serializer_class = SeasonSerializer

    def get(self, request: Request, pk: int) -> Response:
        return self.reply(self.subject)

    def patch(self, request: Request, pk: int) -> Response:
        """`settings`, if given, replaces them all."""
        seasons.update_season(self.subject, by=self.user, **self.valid(partial=True))
        return self.reply(self.subject)

    def delete(self, request: Request, pk: int) -> Response:
        """Its sessions and their results stay."""
        seasons.delete_season(self.subject, by=self.user)
        return no_content()


class Close(SeasonEndpoint):
    @extend_schema(request=None, responses=SeasonSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Freezes the table, and names the champion."""
        seasons.close_season(self.subject, by=self.user)
        return self.reply(self.subject, SeasonSerializer)


class Reopen(SeasonEndpoint):
    @extend_schema(request=None, responses=SeasonSerializer)
    def post(self, request: Request, pk: int) -> Response:
        seasons.reopen_season(self.subject, by=self.user)
        return self.reply(self.subject, SeasonSerializer)


class Adjustments(SeasonEndpoint):
    serializer_class = SeasonAdjustmentSerializer
    is_list = True

    def get_queryset(self) -> QuerySet[SeasonAdjustment]:
        return SeasonAdjustment.objects.filter(season=self.kwargs.get("pk"))

    def get(self, request: Request, pk: int) -> Response:
        return self.page()

    @extend_schema(responses={201: SeasonAdjustmentSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """A bonus or a penalty."""
        body = self.valid()
        player = referred(self.subject.club.players.all(), body.pop("player_id"), "player")
        made = seasons.add_adjustment(self.subject, player, by=self.user, **body)
        return self.reply(made, status=201)


class AdjustmentDetail(SeasonEndpoint):
    serializer_class = SeasonAdjustmentSerializer

    def delete(self, request: Request, pk: int, adjustment: int) -> Response:
        found = get_object_or_404(self.subject.adjustments, pk=adjustment)
        seasons.remove_adjustment(found, by=self.user)
        return no_content()


class PlayOff(SeasonEndpoint):
    @extend_schema(request=PlayOffSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """A new tournament for the leaders, seeded by the table."""
        body: dict[str, Any] = self.valid(PlayOffSerializer)
        if ("top" in body) == ("players" in body):
            raise InvalidInput(_("Give either how many play, or which players."), "top")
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


class ImportSeasonResults(ImportEndpoint, SeasonEndpoint):
    serializer_class = SeasonImportSerializer
    read = staticmethod(files.read_results)
    run = staticmethod(import_season_results)


urlpatterns = [
    path("season-settings/", Settings.as_view()),
    path("clubs/<slug:slug>/seasons/", Seasons.as_view()),
    path("seasons/<int:pk>/", SeasonDetail.as_view()),
    path("seasons/<int:pk>/close/", Close.as_view()),
    path("seasons/<int:pk>/reopen/", Reopen.as_view()),
    path("seasons/<int:pk>/adjustments/", Adjustments.as_view()),
    path("seasons/<int:pk>/adjustments/<int:adjustment>/", AdjustmentDetail.as_view()),
    path("seasons/<int:pk>/play-off/", PlayOff.as_view()),
    path("seasons/<int:pk>/results/import/", ImportSeasonResults.as_view()),
    path("tournaments/<int:pk>/seed-by-season/", SeedBySeason.as_view()),
]
