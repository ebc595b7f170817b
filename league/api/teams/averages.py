from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import SubjectEndpoint, TournamentEndpoint
from league.api.fields import Figure, PlainSerializer
from league.models import League
from league.queries.access import leagues_visible_to
from league.queries.leagues.averages import averages
from league.queries.leagues.tables import divisions_of


class AverageSerializer(PlainSerializer):
    rank = serializers.IntegerField()
    player = serializers.IntegerField()
    name = serializers.CharField()
    teams = serializers.ListField(child=serializers.CharField(), help_text="Their names.")
    played = serializers.IntegerField(help_text="Games on confirmed cards, less forfeits.")
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()
    percent = Figure(help_text="Of those played, how many they won.")


class LeagueAverages(SubjectEndpoint[League]):
    serializer_class = AverageSerializer
    is_list = True

    def visible(self) -> QuerySet[League]:
        return leagues_visible_to(self.request.user)

    def get(self, request: Request, pk: int) -> Response:
        """Each player's record in all its divisions, by most wins."""
        divisions = divisions_of(self.subject, request.user)
        return self.page(averages([each.tournament_id for each in divisions]))


class TournamentAverages(TournamentEndpoint):
    serializer_class = AverageSerializer
    is_list = True

    def get(self, request: Request, pk: int) -> Response:
        """Each player's record in the games of its teams' fixtures, by most wins."""
        return self.page(averages([self.subject.pk]))


urlpatterns = [
    path("leagues/<int:pk>/averages/", LeagueAverages.as_view()),
    path("tournaments/<int:pk>/averages/", TournamentAverages.as_view()),
]
