from django.db.models import QuerySet
from django.urls import path
from django_filters import rest_framework as filters
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import MatchEndpoint, TournamentEndpoint
from league.api.fields import Document, Figure, Ids, PlainSerializer
from league.models import Match, Mode
from league.queries.access import matches_visible_to
from league.queries.matches import in_playing_order, with_sides


class SideSerializer(PlainSerializer):
    name = serializers.CharField(source="__str__", allow_blank=True)
    entries = Ids(source="entry_ids")
    players = Ids(source="player_ids")
    total = Figure(allow_null=True)
    place = serializers.IntegerField(allow_null=True)
    forfeited = serializers.BooleanField()
    resigned = serializers.BooleanField(help_text="It forfeited by giving up online.")
    absent = serializers.BooleanField(source="is_absent", help_text="Has no column on the sheet.")
    source_match = serializers.IntegerField(source="source_id", allow_null=True)
    source_place = serializers.IntegerField(allow_null=True)


class MatchSerializer(PlainSerializer):
    id = serializers.IntegerField()
    tournament = serializers.IntegerField(source="tournament_id", allow_null=True)
    round = serializers.IntegerField(source="round.number", allow_null=True)
    table = serializers.IntegerField(allow_null=True)
    section = serializers.CharField(allow_blank=True, help_text="Its part of a bracket.")
    game = serializers.CharField(allow_blank=True, help_text="Empty for a fixture's own match.")
    fixture = serializers.IntegerField(
        source="part_of_id", allow_null=True, help_text="The match of which this is one game."
    )
    game_number = serializers.IntegerField(allow_null=True, help_text="In its fixture, from 1.")
    options = Document()
    mode = serializers.ChoiceField(Mode.choices)
    status = serializers.ChoiceField(Match.Status.choices)
    needs_decision = serializers.BooleanField(help_text="Level, and an organiser must decide.")
    version = serializers.IntegerField()
    played_at = serializers.DateTimeField(allow_null=True)
    sides = SideSerializer(many=True)


class MatchFilter(filters.FilterSet):  # type: ignore[misc]
    round = filters.NumberFilter("round__number")
    stage = filters.NumberFilter("round__stage__number")

    class Meta:
        model = Match
        fields = ("status",)


class Matches(TournamentEndpoint):
    serializer_class = MatchSerializer
    filterset_class = MatchFilter
    is_list = True

    def get_queryset(self) -> QuerySet[Match]:
        visible = matches_visible_to(self.request.user).select_related(None)
        listed = visible.filter(tournament=self.kwargs.get("pk")).in_detail()
        return with_sides(in_playing_order(listed))

    def get(self, request: Request, pk: int) -> Response:
        return self.page()


class MatchDetail(MatchEndpoint):
    serializer_class = MatchSerializer

    def get(self, request: Request, pk: int) -> Response:
        return self.reply(self.subject)


urlpatterns = [
    path("tournaments/<int:pk>/matches/", Matches.as_view()),
    path("matches/<int:pk>/", MatchDetail.as_view()),
]
