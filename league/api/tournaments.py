from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubEndpoint, Endpoint, TournamentEndpoint, no_content
from league.api.fields import Document, Ids, PlainSerializer, VisibilityWarnings, referred
from league.models import Club, Mode, Stage, Tournament
from league.queries.access import tournaments_visible_to
from league.services.follow_ups import tournament_from_entries
from league.services.stages import StagePlan
from league.services.tournaments import create_tournament, delete_tournament, update_tournament


class StagePlanSerializer(PlainSerializer):
    format = serializers.CharField(help_text="A key from `formats/`.")
    settings = Document(default=dict)


class StageSerializer(StagePlanSerializer):
    number = serializers.IntegerField(read_only=True)
    status = serializers.ChoiceField(Stage.Status.choices, read_only=True)
    round_count = serializers.IntegerField(read_only=True, allow_null=True)

    def to_representation(self, stage: Stage) -> dict[str, Any]:
        return super().to_representation(stage) | {"settings": stage.config.as_json()}


class TournamentSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    club = serializers.CharField(source="club.slug", read_only=True)
    name = serializers.CharField()
    game = serializers.CharField(help_text="A key from `games/` or `clubs/{slug}/games/`.")
    options = Document(required=False)
    mode = serializers.ChoiceField(Mode.choices, required=False)
    visibility = serializers.ChoiceField(Tournament.Visibility.choices, required=False)
    stages = StageSerializer(many=True)
    club_session = serializers.IntegerField(
        source="club_session_id", required=False, allow_null=True
    )
    draw_seed = serializers.IntegerField(required=False)
    team_best = serializers.IntegerField(required=False)
    turn_seconds = serializers.IntegerField(source="clocks.turn_seconds", required=False)
    bot_delay_seconds = serializers.FloatField(source="clocks.bot_delay_seconds", required=False)
    online = Document(required=False, help_text="All settings of online play, those two included.")
    starts_at = serializers.DateTimeField(required=False, allow_null=True)
    place = serializers.CharField(required=False, allow_blank=True)
    description = serializers.CharField(required=False, allow_blank=True)
    fee = serializers.CharField(required=False, allow_blank=True, help_text="Text, such as €6.")
    signup = Document(required=False, help_text="A PATCH changes only the settings that it names.")
    status = serializers.ChoiceField(Tournament.Status.choices, read_only=True)
    version = serializers.IntegerField(read_only=True)
    created_at = serializers.DateTimeField(read_only=True)
    warnings = VisibilityWarnings()

    def to_representation(self, instance: Tournament) -> dict[str, Any]:
        clocks = {name: instance.online[name] for name in ("turn_seconds", "bot_delay_seconds")}
        signup = instance.signup_settings.as_json()
        return super().to_representation(instance) | clocks | {"signup": signup}


class ConsolationSerializer(PlainSerializer):
    name = serializers.CharField()
    entries = Ids()
    stages = StagePlanSerializer(many=True)


def _arguments(body: dict[str, Any], club: Club, online: dict[str, Any]) -> dict[str, Any]:
    """The body as the services take it."""
    body["online"] = online | body.get("online", {}) | body.pop("clocks", {})
    if "stages" in body:
        body["stages"] = _plans(body["stages"])
    if "club_session_id" in body:
        named = body.pop("club_session_id")
        sessions = club.sessions.all()
        body["club_session"] = None if named is None else referred(sessions, named, "club_session")
    return body


def _plans(stages: list[dict[str, Any]]) -> list[StagePlan]:
    # In a PATCH, a nested field is neither required nor given its default.
    return [StagePlan(stage.get("format", ""), stage.get("settings", {})) for stage in stages]


class Tournaments(Endpoint):
    serializer_class = TournamentSerializer
    is_list = True
    filterset_fields = ("status", "game")

    def get_queryset(self) -> QuerySet[Tournament]:
        visible = tournaments_visible_to(self.request.user).prefetch_related("stages")
        return visible.filter(club__slug=self.kwargs["slug"]) if "slug" in self.kwargs else visible

    def get(self, request: Request, slug: str = "") -> Response:
        return self.page()


class ClubTournaments(Tournaments, ClubEndpoint):
    @extend_schema(responses={201: TournamentSerializer})
    def post(self, request: Request, slug: str) -> Response:
        arguments = _arguments(self.valid(), self.subject, {})
        return self.reply(create_tournament(self.subject, by=self.user, **arguments), status=201)


class TournamentDetail(TournamentEndpoint):
    serializer_class = TournamentSerializer

    def get(self, request: Request, pk: int) -> Response:
        return self.reply(self.subject)

    def patch(self, request: Request, pk: int) -> Response:
        """`stages`, if given, is the whole new list."""
        tournament = self.subject
        arguments = _arguments(self.valid(partial=True), tournament.club, tournament.online)
        if "signup" in arguments:
            arguments["signup"] = tournament.signup | arguments["signup"]
        update_tournament(tournament, by=self.user, **arguments)
        return self.reply(tournament)

    def delete(self, request: Request, pk: int) -> Response:
        delete_tournament(self.subject, by=self.user)
        return no_content()


class Consolation(TournamentEndpoint):
    @extend_schema(request=ConsolationSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """A new tournament from some of this one's entries, seeded as they stand."""
        body = self.valid(ConsolationSerializer)
        made = tournament_from_entries(
            self.subject,
            body["entries"],
            name=body["name"],
            stages=_plans(body["stages"]),
            by=self.user,
        )
        return self.reply(made, TournamentSerializer, status=201)


urlpatterns = [
    path("tournaments/", Tournaments.as_view()),
    path("clubs/<slug:slug>/tournaments/", ClubTournaments.as_view()),
    path("tournaments/<int:pk>/", TournamentDetail.as_view()),
    path("tournaments/<int:pk>/consolation/", Consolation.as_view()),
]
