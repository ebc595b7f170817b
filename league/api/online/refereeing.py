"""The organiser's routes."""

from collections.abc import Callable
from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import MatchEndpoint, RoundEndpoint, TournamentEndpoint
from league.api.fields import Ids, PlainSerializer
from league.api.matches import MatchSerializer
from league.models import Role
from league.queries.matches import fresh_match
from league.queries.online import needing_organiser, playing_on
from league.queries.progress import autopilot_of
from league.services.online import refereeing, tournament_clocks
from league.services.online.scheduling import set_play_by


class ExtraTimeSerializer(PlainSerializer):
    seconds = serializers.IntegerField()


class SeatSerializer(PlainSerializer):
    seat = serializers.IntegerField()


class StandInSerializer(SeatSerializer):
    bot = serializers.CharField(required=False, help_text="By default, one of middling strength.")


class SettlementSerializer(PlainSerializer):
    forfeit = Ids(required=False, help_text="Sides. The rest are ranked by the finished hands.")
    reason = serializers.CharField(required=False, allow_blank=True)


class PlayBySerializer(PlainSerializer):
    play_by = serializers.DateTimeField()


class ProgressSerializer(PlainSerializer):
    paused = serializers.BooleanField()
    playing = serializers.IntegerField(help_text="Matches whose clocks run, even in a pause.")
    draw_problem = serializers.CharField(allow_blank=True, help_text="Why no round is drawn.")
    needing_organiser = MatchSerializer(many=True, help_text="Overdue, halted or reported.")


def _on_match(
    service: Callable[..., object], shape: type[PlainSerializer] | None = None
) -> Callable[..., Any]:
    class Action(MatchEndpoint):
        write_role = Role.ORGANISER

        @extend_schema(request=shape, responses=MatchSerializer, description=service.__doc__)
        def post(self, request: Request, pk: int) -> Response:
            service(self.subject, by=self.user, **(self.valid(shape) if shape else {}))
            return self.reply(fresh_match(pk), MatchSerializer)

    return Action.as_view()


class ProgressEndpoint(TournamentEndpoint):
    serializer_class = ProgressSerializer

    def progress(self) -> Response:
        autopilot = autopilot_of(self.subject)
        return self.reply(
            {
                "paused": autopilot.is_paused,
                "playing": playing_on(self.subject),
                "draw_problem": autopilot.draw_problem,
                "needing_organiser": needing_organiser(self.subject),
            }
        )


class Progress(ProgressEndpoint):
    read_role = Role.ORGANISER

    def get(self, request: Request, pk: int) -> Response:
        """What keeps the tournament from moving on by itself."""
        return self.progress()


def _on_tournament(service: Callable[..., object]) -> Callable[..., Any]:
    class Action(ProgressEndpoint):
        @extend_schema(request=None, description=service.__doc__)
        def post(self, request: Request, pk: int) -> Response:
            service(self.subject, by=self.user)
            return self.progress()

    return Action.as_view()


class PlayBy(RoundEndpoint):
    serializer_class = PlayBySerializer

    def put(self, request: Request, pk: int) -> Response:
        body = self.valid()
        set_play_by(self.subject, by=self.user, **body)
        return self.reply(body)


urlpatterns = [
    path("matches/<int:pk>/pause/", _on_match(refereeing.pause_match)),
    path("matches/<int:pk>/resume/", _on_match(refereeing.resume_match)),
    path("matches/<int:pk>/restart/", _on_match(refereeing.restart_match)),
    path("matches/<int:pk>/give-time/", _on_match(refereeing.give_time, ExtraTimeSerializer)),
    path("matches/<int:pk>/stand-in/", _on_match(refereeing.replace_by_bot, StandInSerializer)),
    path("matches/<int:pk>/settle/", _on_match(refereeing.settle_match, SettlementSerializer)),
    path("matches/<int:pk>/seat-back/", _on_match(refereeing.give_seat_back, SeatSerializer)),
    path("matches/<int:pk>/reopen/", _on_match(refereeing.reopen_match)),
    path("rounds/<int:pk>/play-by/", PlayBy.as_view()),
    path("tournaments/<int:pk>/online/", Progress.as_view()),
    path("tournaments/<int:pk>/pause/", _on_tournament(tournament_clocks.pause_tournament)),
    path("tournaments/<int:pk>/resume/", _on_tournament(tournament_clocks.resume_tournament)),
]
