from typing import Any

from django.http import Http404, HttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.fields import Document, Figure, PlainSerializer, referred
from league.api.people.downloads import FILES, Download, DownloadQuerySerializer
from league.api.seasons.seasons import SeasonEndpoint
from league.engine.seasons.cells import Presence
from league.engine.seasons.settings import SeasonSettings
from league.queries.seasons.export import season_export, table_as_json
from league.queries.seasons.table import (
    SeasonTable,
    race_of,
    table_with,
)
from league.queries.seasons.visibility import table_shown_to
from league.queries.seasons.working import season_working
from league.services.input_checks import inside


class AfterQuerySerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(required=False, help_text="As it stood after this session.")
    table = serializers.IntegerField(required=False, help_text="One of the further tables.")


class WorkingQuerySerializer(AfterQuerySerializer):
    partner = serializers.IntegerField(required=False, help_text="In a table of couples.")


class SeasonColumnSerializer(PlainSerializer):
    id = serializers.IntegerField()
    date = serializers.DateField()


class SeasonCellSerializer(PlainSerializer):
    presence = serializers.ChoiceField([each.value for each in Presence])
    points = Figure()
    counted = Figure()
    dropped = serializers.BooleanField()


class SeasonLineSerializer(PlainSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null until they attended enough.")
    player = serializers.IntegerField()
    partner = serializers.IntegerField(allow_null=True, help_text="In a table of couples.")
    name = serializers.CharField()
    class_name = serializers.CharField(allow_null=True, help_text="`rank` is within this class.")
    played = serializers.IntegerField()
    points = Figure()
    score = Figure(allow_null=True, help_text="Null for several games, or if withheld.")
    tiebreaks = serializers.DictField(child=Figure())
    counters = serializers.DictField(child=Figure())
    average = Figure(allow_null=True, help_text="Per turn, where scores go against it.")
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()
    byes = serializers.IntegerField()
    attended = serializers.IntegerField()
    movement = serializers.IntegerField(allow_null=True, help_text="Places gained last session.")
    bonus = Figure()
    value = serializers.IntegerField(allow_null=True, help_text="On a ladder.")
    games = serializers.DictField(child=Figure())
    sessions = serializers.ListField(child=SeasonCellSerializer(allow_null=True))


class SeasonTableSerializer(PlainSerializer):
    sessions = SeasonColumnSerializer(many=True)
    results = SeasonLineSerializer(many=True)


class SeasonTrialSerializer(PlainSerializer):
    settings = Document()


class SeasonStepSerializer(PlainSerializer):
    text = serializers.CharField()
    points = Figure()
    counts = serializers.BooleanField()
    game = serializers.CharField(allow_blank=True)
    match = serializers.IntegerField(allow_null=True)


class SessionWorkingSerializer(PlainSerializer):
    session = serializers.IntegerField(source="session.pk")
    points = Figure(source="cell.points")
    counted = Figure(source="cell.counted")
    steps = SeasonStepSerializer(many=True)


class SeasonWorkingSerializer(PlainSerializer):
    sessions = SessionWorkingSerializer(many=True)
    counted = Figure()
    divisor = serializers.IntegerField()
    extras = SeasonStepSerializer(many=True)
    points = Figure(help_text="`counted` over `divisor`, plus the `extras`.")


class RacerSerializer(PlainSerializer):
    player = serializers.IntegerField()
    partner = serializers.IntegerField(allow_null=True)
    name = serializers.CharField()
    points = serializers.ListField(child=Figure(), help_text="After each session.")


class RaceSerializer(PlainSerializer):
    sessions = SeasonColumnSerializer(many=True)
    results = RacerSerializer(many=True)


class ByAfter(SeasonEndpoint):
    def table(self) -> SeasonTable:
        query = self.query(AfterQuerySerializer)
        named = query.get("after")
        after = None if named is None else referred(self.subject.sessions.all(), named, "after")
        named, tables = query.get("table"), self.subject.extra_tables.all()
        extra = None if named is None else referred(tables, named, "table")
        return table_shown_to(self.request.user, self.subject, after, extra=extra)


class SeasonStandings(ByAfter):
    @extend_schema(parameters=[AfterQuerySerializer], responses=SeasonTableSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Not paged. Each line's `sessions` follow the order of the table's."""
        return Response(table_as_json(self.table()))


class SeasonStandingsWorking(ByAfter):
    @extend_schema(parameters=[WorkingQuerySerializer], responses=SeasonWorkingSerializer)
    def get(self, request: Request, pk: int, player: int) -> Response:
        """The sums behind a player's line."""
        table = self.table()
        line = table.line_of(player, self.query(WorkingQuerySerializer).get("partner"))
        if line is None:
            raise Http404
        return self.reply(season_working(table, line, request.user), SeasonWorkingSerializer)


class SeasonRace(ByAfter):
    @extend_schema(parameters=[AfterQuerySerializer], responses=RaceSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The leaders' points after each session."""
        table = self.table()
        race = race_of(table)
        results = [
            vars(x) | {"points": race[x.row.player]} for x in table.lines if x.row.player in race
        ]
        return self.reply({"sessions": table.sessions, "results": results}, RaceSerializer)


class Trial(SeasonEndpoint):
    def writes(self) -> bool:
        return False

    @extend_schema(request=SeasonTrialSerializer, responses=SeasonTableSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """The table that other settings would give. Nothing is saved."""
        given = self.valid(SeasonTrialSerializer)["settings"]
        with inside("settings"):
            settings = SeasonSettings.parse(given).as_json()
        return Response(table_as_json(table_with(self.subject, settings)))


class SeasonDownload(Download, ByAfter):
    @extend_schema(parameters=[DownloadQuerySerializer, AfterQuerySerializer], responses=FILES)
    def get(self, request: Request, pk: int) -> HttpResponse:
        table = self.table()
        return self.file(season_export(table), of=table.title)


urlpatterns = [
    path("seasons/<int:pk>/standings/", SeasonStandings.as_view()),
    path("seasons/<int:pk>/standings/<int:player>/", SeasonStandingsWorking.as_view()),
    path("seasons/<int:pk>/race/", SeasonRace.as_view()),
    path("seasons/<int:pk>/preview/", Trial.as_view()),
    path("seasons/<int:pk>/export/standings/", SeasonDownload.as_view()),
]
