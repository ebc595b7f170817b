"""Who is at a session, and what is played there."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import MatchEndpoint, no_content
from league.api.fields import Document, Ids, PlainSerializer, referred
from league.api.matches import MatchSerializer
from league.api.sessions.planning import SessionEndpoint
from league.api.tournaments import TournamentSerializer
from league.models import Attendance, Match, Role
from league.queries.matches import fresh_match, with_sides
from league.queries.sessions.setups import line_up_of
from league.services.sessions import attendance, running
from league.services.sessions.loose_matches import log_match, restore_match, strike_match


class SessionAttendanceSerializer(PlainSerializer):
    player = serializers.IntegerField(source="player_id", read_only=True)
    name = serializers.CharField(source="player.name", read_only=True)
    status = serializers.ChoiceField(Attendance.Status.choices)


class SessionReplySerializer(PlainSerializer):
    coming = serializers.BooleanField()


class AtTheDoorSerializer(PlainSerializer):
    players = Ids(default=list)
    guests = serializers.ListField(child=serializers.CharField(), default=list, help_text="Names.")


class PlaysInSerializer(PlainSerializer):
    player = serializers.IntegerField()
    tournaments = Ids(help_text="From those that GET lists.")


class SessionStartSerializer(AtTheDoorSerializer):
    plays_in = PlaysInSerializer(many=True, default=list, help_text="Where not as last time.")
    game = serializers.CharField(default="", help_text="Instead of repeating last time's set-up.")
    rulebook = serializers.CharField(
        default="", help_text="The same, with a key from `rulebooks/` or the club's own."
    )
    draw = serializers.BooleanField(default=True)
    whole_list = serializers.BooleanField(
        default=False, help_text="Unticks everyone else who has not been seated."
    )


class ArrivalSerializer(AtTheDoorSerializer):
    tournament = serializers.IntegerField(required=False, help_text="If the session has several.")


class DepartureSerializer(PlainSerializer):
    player = serializers.IntegerField()


class NightSerializer(PlainSerializer):
    tournaments = TournamentSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField(), help_text="What was done.")
    warnings = serializers.ListField(child=serializers.CharField())


class LooseMatchSerializer(PlainSerializer):
    game = serializers.CharField(help_text="A key from `games/`.")
    options = Document(required=False)
    sides = serializers.ListField(child=Ids(), help_text="Each side's players.")


class Attendances(SessionEndpoint):
    serializer_class = SessionAttendanceSerializer
    is_list = True

    def get_queryset(self) -> QuerySet[Attendance]:
        return Attendance.objects.filter(session=self.kwargs.get("pk")).select_related("player")

    def get(self, request: Request, pk: int) -> Response:
        return self.page()


class AttendanceDetail(SessionEndpoint):
    serializer_class = SessionAttendanceSerializer

    def put(self, request: Request, pk: int, player: int) -> Response:
        """Puts the list right, and touches no tournament."""
        self._set(player, Attendance.Status(self.valid()["status"]))
        return self.reply(self.subject.attendances.get(player=player))

    def delete(self, request: Request, pk: int, player: int) -> Response:
        self._set(player, None)
        return no_content()

    def _set(self, player: int, status: Attendance.Status | None) -> None:
        found = get_object_or_404(self.subject.club.players, pk=player)
        attendance.set_attendance(self.subject, found, status, by=self.user)


class Reply(SessionEndpoint):
    serializer_class = SessionReplySerializer
    write_role = Role.MEMBER

    def post(self, request: Request, pk: int) -> Response:
        """The caller says whether they are coming."""
        body = self.valid()
        attendance.reply(self.subject, by=self.user, **body)
        return self.reply(body)


class Start(SessionEndpoint):
    serializer_class = NightSerializer
    thinks = True

    def get(self, request: Request, pk: int) -> Response:
        """The tournaments that starting would use or repeat."""
        return self.reply(running.RunningSession(line_up_of(self.subject)))

    @extend_schema(request=SessionStartSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Ticks people off, enters them as last time, and publishes the first round."""
        body: dict[str, Any] = self.valid(SessionStartSerializer)
        body["plays_in"] = {each["player"]: each["tournaments"] for each in body["plays_in"]}
        return self.reply(running.start_session(self.subject, by=self.user, **body))


class Arrive(SessionEndpoint):
    serializer_class = NightSerializer

    @extend_schema(request=ArrivalSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Latecomers, or leavers who are back, play as soon as they can."""
        body = self.valid(ArrivalSerializer)
        if "tournament" in body:
            own = self.subject.tournaments.all()
            body["tournament"] = referred(own, body["tournament"], "tournament")
        return self.reply(running.arrive(self.subject, by=self.user, **body))


class Leave(SessionEndpoint):
    @extend_schema(request=DepartureSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Their results stand, and they are not drawn again."""
        named = self.valid(DepartureSerializer)["player"]
        player = referred(self.subject.club.players.all(), named, "player")
        running.leave(self.subject, player, by=self.user)
        return no_content()


class LooseMatches(SessionEndpoint):
    serializer_class = MatchSerializer
    write_role = Role.MEMBER
    is_list = True

    def get_queryset(self) -> QuerySet[Match]:
        return with_sides(Match.objects.filter(club_session=self.kwargs.get("pk")))

    def get(self, request: Request, pk: int) -> Response:
        return self.page()

    @extend_schema(request=LooseMatchSerializer, responses={201: MatchSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Seats a match outside the tournaments. Its result goes to `matches/{id}/scoresheet/`."""
        body = self.valid(LooseMatchSerializer)
        return self.reply(log_match(self.subject, by=self.user, **body), status=201)


class Strike(MatchEndpoint):
    @extend_schema(request=None, responses=MatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Voids a loose match that was logged by mistake."""
        strike_match(self.subject, by=self.user)
        return self.reply(fresh_match(pk), MatchSerializer)


class Restore(MatchEndpoint):
    write_role = Role.ORGANISER

    @extend_schema(request=None, responses=MatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Puts back a loose match that was struck out."""
        restore_match(self.subject, by=self.user)
        return self.reply(fresh_match(pk), MatchSerializer)


urlpatterns = [
    path("sessions/<int:pk>/attendance/", Attendances.as_view()),
    path("sessions/<int:pk>/attendance/<int:player>/", AttendanceDetail.as_view()),
    path("sessions/<int:pk>/reply/", Reply.as_view()),
    path("sessions/<int:pk>/start/", Start.as_view()),
    path("sessions/<int:pk>/arrive/", Arrive.as_view()),
    path("sessions/<int:pk>/leave/", Leave.as_view()),
    path("sessions/<int:pk>/matches/", LooseMatches.as_view()),
    path("matches/<int:pk>/strike/", Strike.as_view()),
    path("matches/<int:pk>/restore/", Restore.as_view()),
]
