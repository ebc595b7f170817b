import gzip
import json
from dataclasses import asdict
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.cache import get_conditional_response, patch_vary_headers
from django.utils.translation import get_language
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from gameplugins.contract.values import json_number
from league.api.base import TournamentEndpoint
from league.api.fields import Figure, Ids, PlainSerializer
from league.models import Entry, Stage, Tournament
from league.queries.access import may_see
from league.queries.categories import category_named, slot_of, standings_in
from league.queries.standings import (
    cached,
    line_as_json,
    state_tag,
    team_table,
    working_of,
)


class StageQuerySerializer(serializers.Serializer[Any]):
    stage = serializers.IntegerField(required=False, min_value=1, help_text="Its number, from 1.")


class CategoryQuerySerializer(serializers.Serializer[Any]):
    category = serializers.CharField(
        required=False, allow_blank=True, help_text="Only its entries, ranked among themselves."
    )


class LineSerializer(PlainSerializer):
    rank = serializers.IntegerField()
    entry = serializers.IntegerField()
    name = serializers.CharField()
    played = serializers.IntegerField()
    points = Figure()
    score = Figure()
    tiebreaks = serializers.DictField(child=Figure())
    counters = serializers.DictField(child=serializers.IntegerField())
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()
    byes = serializers.IntegerField()
    deducted = Figure(help_text="Already taken off what the line is ranked by.")
    stage = serializers.IntegerField(help_text="The stage that these figures are from.")
    group = serializers.IntegerField(allow_null=True)
    team = serializers.CharField(allow_blank=True)
    status = serializers.ChoiceField(Entry.Status.choices)
    categories = serializers.ListField(child=serializers.CharField())

    def to_representation(self, instance: Any) -> dict[str, Any]:
        return line_as_json(instance)


class StandingsSerializer(PlainSerializer):
    results = LineSerializer(many=True)


class TeamSerializer(PlainSerializer):
    rank = serializers.IntegerField()
    team = serializers.CharField()
    entries = Ids()
    points = Figure()
    score = Figure()


class TeamsSerializer(PlainSerializer):
    results = TeamSerializer(many=True)


@extend_schema(parameters=[StageQuerySerializer])
class ByStage(TournamentEndpoint):
    def stage(self) -> Stage | None:
        if "stage" not in self.request.query_params:
            return None
        query = self.query(StageQuerySerializer)
        number = query.get("stage")
        return get_object_or_404(self.subject.stages.all(), number=number) if number else None

    def category(self) -> str:
        return category_named(self.subject, self.request.query_params.get("category", ""))

    def stage_or_first(self) -> Stage:
        return self.stage() or self.subject.stages.get(number=1)


class Standings(ByStage):
    """A hall full of screens asks for these, so an unchanged table costs one plain query."""

    serializer_class = StandingsSerializer

    def authorise(self, request: Request) -> None:
        self.subject = get_object_or_404(Tournament, pk=self.kwargs["pk"])
        if not may_see(request.user, self.subject):
            raise Http404

    @extend_schema(parameters=[CategoryQuerySerializer])
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """A stage's table; without `stage`, the tournament's order so far. Has an ETag."""
        stage, category = self.stage(), self.category()
        slot = f"json-{stage.number if stage else 0}{slot_of(category)}"
        tag = f'W/"{state_tag(self.subject)}-{slot}-{get_language()}"'
        response = get_conditional_response(request, etag=tag) or self._whole(stage, category, slot)
        response["ETag"], response["Cache-Control"] = tag, "private, no-cache"
        patch_vary_headers(response, ["Accept-Encoding"])
        return response

    def _whole(self, stage: Stage | None, category: str, slot: str) -> HttpResponse:
        def plain() -> bytes:
            lines = standings_in(self.subject, stage, category)
            return JSONRenderer().render({"results": [line_as_json(line) for line in lines]})

        if "gzip" not in self.request.headers.get("Accept-Encoding", ""):
            return HttpResponse(cached(self.subject, slot, plain), "application/json")
        packed = cached(self.subject, f"{slot}-gzip", lambda: gzip.compress(plain(), 6))
        return HttpResponse(packed, "application/json", headers={"Content-Encoding": "gzip"})


class StandingsWorking(ByStage):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int, entry: int) -> Response:
        """The sums behind an entry's line: its rounds, its tie-breaks, what decides its rank."""
        working = working_of(self.stage_or_first(), entry)
        if working is None:
            raise Http404
        return Response(json.loads(json.dumps(asdict(working), default=json_number)))


class Teams(ByStage):
    serializer_class = TeamsSerializer

    def get(self, request: Request, pk: int) -> Response:
        """Each team's best entries, added up."""
        return self.reply({"results": team_table(self.subject, self.stage_or_first())})


urlpatterns = [
    path("tournaments/<int:pk>/standings/", Standings.as_view()),
    path("tournaments/<int:pk>/standings/<int:entry>/", StandingsWorking.as_view()),
    path("tournaments/<int:pk>/teams/", Teams.as_view()),
]
