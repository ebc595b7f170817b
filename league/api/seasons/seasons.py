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
from league.api.base import ClubEndpoint, Endpoint, SubjectEndpoint, no_content
from league.api.fields import Document, PlainSerializer, Reason, VisibilityWarnings, referred
from league.api.imports import ImportEndpoint, ImportSerializer
from league.engine.seasons.presets import PRESETS, Preset
from league.engine.seasons.settings import SeasonSettings
from league.models import Job, Season, SeasonAdjustment
from league.queries.access import seasons_visible_to
from league.queries.seasons.seasons import with_champions
from league.services.seasons import seasons


class ChampionSerializer(PlainSerializer):
    player = serializers.IntegerField(source="player_id")
    name = serializers.CharField(source="player.name")
    class_name = serializers.CharField(source="season_class.name", allow_null=True)


class SeasonSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    club = serializers.CharField(source="club.slug", read_only=True)
    name = serializers.CharField()
    settings = Document(required=False, help_text="As `season-settings/` describes them.")
    table_name = serializers.CharField(
        required=False, allow_blank=True, help_text="The first table's."
    )
    is_public = serializers.BooleanField(required=False)
    closed_at = serializers.DateTimeField(read_only=True, allow_null=True)
    champions = ChampionSerializer(source="first_champions", many=True, read_only=True)
    warnings = VisibilityWarnings()


class NewSeasonSerializer(SeasonSerializer):
    with_planned_sessions = serializers.BooleanField(
        required=False, write_only=True, help_text="Takes in coming sessions that have no season."
    )
    like = serializers.IntegerField(
        required=False,
        write_only=True,
        help_text="An earlier season, whose settings, tables, classes and averages it takes.",
    )


class TablePresetSerializer(PlainSerializer):
    key = serializers.CharField()
    name = serializers.CharField()
    description = serializers.CharField()
    settings = Document()


class PresetSerializer(TablePresetSerializer):
    tables = TablePresetSerializer(many=True, help_text="Further ones, for `seasons/{id}/tables/`.")


class SeasonSettingsSerializer(PlainSerializer):
    schema = Document(help_text="A JSON Schema.")
    presets = PresetSerializer(many=True)


class SeasonAdjustmentSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    player = serializers.IntegerField(source="player_id")
    points = serializers.DecimalField(max_digits=13, decimal_places=4)
    reason = Reason()
    date = serializers.DateField(required=False, help_text="By default today.")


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
        def in_words(preset: Preset, base: dict[str, Any]) -> dict[str, Any]:
            words = {"name": _(preset.name), "description": _(preset.description)}
            tables = [in_words(each, preset.settings) for each in preset.tables]
            return vars(preset) | words | {"settings": base | preset.settings, "tables": tables}

        presets = [in_words(each, {}) for each in PRESETS]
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
        if "like" in body:
            body["like"] = referred(self.subject.seasons.all(), body["like"], "like")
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


class ImportSeasonResults(ImportEndpoint, SeasonEndpoint):
    serializer_class = SeasonImportSerializer
    kind = Job.Kind.SEASON_RESULTS


urlpatterns = [
    path("season-settings/", Settings.as_view()),
    path("clubs/<slug:slug>/seasons/", Seasons.as_view()),
    path("seasons/<int:pk>/", SeasonDetail.as_view()),
    path("seasons/<int:pk>/close/", Close.as_view()),
    path("seasons/<int:pk>/reopen/", Reopen.as_view()),
    path("seasons/<int:pk>/adjustments/", Adjustments.as_view()),
    path("seasons/<int:pk>/adjustments/<int:adjustment>/", AdjustmentDetail.as_view()),
    path("seasons/<int:pk>/results/import/", ImportSeasonResults.as_view()),
]
