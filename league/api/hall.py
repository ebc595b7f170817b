"""The round's clock, who sits where, a whole evening's draw, and what there is to share."""

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import RoundEndpoint, TournamentEndpoint, no_content
from league.api.fields import Ids, PlainSerializer
from league.models import Role
from league.queries.hall.clocks import clock_of
from league.queries.hall.seating import seating_of
from league.queries.hall.sharing import headline, standings_as_text
from league.queries.hall.whereabouts import entered_players, whereabouts_of
from league.services import hall
from league.services.draws import draw_evening


class ClockSerializer(PlainSerializer):
    round = serializers.IntegerField(source="round.pk")
    state = serializers.CharField(help_text="`unstarted`, `running`, `paused` or `over`.")
    minutes = serializers.IntegerField(allow_null=True, help_text="Null if it has no clock.")
    seconds_left = serializers.FloatField(help_text="Count down from this, not to `ends_at`.")
    ends_at = serializers.DateTimeField(allow_null=True)


class StartSerializer(PlainSerializer):
    minutes = serializers.IntegerField(required=False, help_text="By default, `round_minutes`.")


class ExtensionSerializer(PlainSerializer):
    minutes = serializers.IntegerField()


class PlaceSerializer(PlainSerializer):
    player = serializers.IntegerField()
    name = serializers.CharField()
    table = serializers.IntegerField(allow_null=True, help_text="Null for a bye.")


class AppointmentSerializer(PlainSerializer):
    round = serializers.IntegerField()
    match = serializers.IntegerField(allow_null=True, help_text="Null: a bye.")
    table = serializers.IntegerField(allow_null=True)
    partners = serializers.ListField(child=serializers.CharField())
    opponents = serializers.ListField(child=serializers.CharField())


class WhereaboutsSerializer(PlainSerializer):
    player = serializers.IntegerField()
    entry = serializers.IntegerField()
    rank = serializers.IntegerField(source="rank.rank", allow_null=True)
    now = AppointmentSerializer(allow_null=True)
    later = AppointmentSerializer(many=True)
    earlier = AppointmentSerializer(many=True)


class DrawnAheadSerializer(PlainSerializer):
    rounds = Ids()


class SummarySerializer(PlainSerializer):
    headline = serializers.CharField(help_text="Who leads or won.")
    text = serializers.CharField(help_text="The standings. Empty before the first result.")


class ClockEndpoint(RoundEndpoint):
    serializer_class = ClockSerializer
    write_role = Role.SCORER

    def reading(self) -> Response:
        return self.reply(clock_of(self.subject))


class ClockDetail(ClockEndpoint):
    def get(self, request: Request, pk: int) -> Response:
        return self.reading()

    def delete(self, request: Request, pk: int) -> Response:
        """Puts the clock back to before its start."""
        hall.reset_clock(self.subject, by=self.user)
        return no_content()


class StartClock(ClockEndpoint):
    @extend_schema(request=StartSerializer)
    def post(self, request: Request, pk: int) -> Response:
        hall.start_clock(self.subject, by=self.user, **self.valid(StartSerializer))
        return self.reading()


class PauseClock(ClockEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        hall.pause_clock(self.subject, by=self.user)
        return self.reading()


class ResumeClock(ClockEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        hall.resume_clock(self.subject, by=self.user)
        return self.reading()


class ExtendClock(ClockEndpoint):
    @extend_schema(request=ExtensionSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """A clock that has run out gets the minutes from now."""
        hall.extend_clock(self.subject, by=self.user, **self.valid(ExtensionSerializer))
        return self.reading()


class SeatingList(RoundEndpoint):
    serializer_class = PlaceSerializer
    is_list = True

    def get(self, request: Request, pk: int) -> Response:
        """Every player's table, by surname."""
        return self.page(seating_of(self.subject))


class PlayerWhereabouts(TournamentEndpoint):
    serializer_class = WhereaboutsSerializer

    def get(self, request: Request, pk: int, player: int) -> Response:
        get_object_or_404(entered_players(self.subject), pk=player)
        return self.reply(whereabouts_of(self.subject, [player])[player])


class DrawAhead(TournamentEndpoint):
    serializer_class = DrawnAheadSerializer
    thinks = True

    @extend_schema(request=None, responses={201: DrawnAheadSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Draws and publishes the remaining rounds of a fixed schedule, up to 20 at a time."""
        rounds = draw_evening(self.subject, by=self.user)
        return self.reply({"rounds": [each.pk for each in rounds]}, status=201)


class Summary(TournamentEndpoint):
    serializer_class = SummarySerializer

    def get(self, request: Request, pk: int) -> Response:
        text = standings_as_text(self.subject)
        return self.reply({"headline": headline(self.subject), "text": text})


urlpatterns = [
    path("rounds/<int:pk>/clock/", ClockDetail.as_view()),
    path("rounds/<int:pk>/clock/start/", StartClock.as_view()),
    path("rounds/<int:pk>/clock/pause/", PauseClock.as_view()),
    path("rounds/<int:pk>/clock/resume/", ResumeClock.as_view()),
    path("rounds/<int:pk>/clock/extend/", ExtendClock.as_view()),
    path("rounds/<int:pk>/seating/", SeatingList.as_view()),
    path("tournaments/<int:pk>/where/<int:player>/", PlayerWhereabouts.as_view()),
    path("tournaments/<int:pk>/draw-ahead/", DrawAhead.as_view()),
    path("tournaments/<int:pk>/summary/", Summary.as_view()),
]
