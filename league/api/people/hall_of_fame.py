from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubEndpoint
from league.api.fields import Figure, NamedSerializer, PlainSerializer
from league.api.requests import Pagination
from league.models import Tournament
from league.queries.dates_of_play import ended_at
from league.queries.people.hall_of_fame import RECORDS, finished_tournaments, records_of, titles_in
from league.queries.standings import winners_of


class TitleSerializer(PlainSerializer):
    season = NamedSerializer()
    name = serializers.CharField(help_text="Its table and class, in a season that has several.")
    champions = NamedSerializer(many=True)


class ClubRecordSerializer(PlainSerializer):
    key = serializers.ChoiceField(list(RECORDS))
    game = serializers.CharField(allow_blank=True)
    figure = serializers.IntegerField()
    exact_figure = Figure(source="figure", help_text="With the decimals that a score may have.")
    holders = NamedSerializer(many=True)


class HallOfFameSerializer(PlainSerializer):
    titles = TitleSerializer(many=True)
    records = ClubRecordSerializer(many=True, help_text="Empty for whoever is no member.")


class WonTournamentSerializer(NamedSerializer):
    game = serializers.CharField()
    played_on = serializers.DateField()
    ended_at = serializers.SerializerMethodField(allow_null=True)
    winners = serializers.SerializerMethodField(help_text="Entries.")

    @extend_schema_field(serializers.DateTimeField(allow_null=True))
    def get_ended_at(self, tournament: Tournament) -> Any:
        ended = ended_at(tournament)
        return ended and serializers.DateTimeField().to_representation(ended)

    @extend_schema_field(NamedSerializer(many=True))
    def get_winners(self, tournament: Tournament) -> Any:
        return [{"id": line.entry, "name": line.name} for line in winners_of(tournament)]


class HallOfFame(ClubEndpoint):
    serializer_class = HallOfFameSerializer

    def get(self, request: Request, slug: str) -> Response:
        club, actor = self.subject, request.user
        return self.reply({"titles": titles_in(club, actor), "records": records_of(club, actor)})


class WinnerPages(Pagination):
    """Small, since each line takes a tournament's standings."""

    page_size = 10
    max_page_size = 50


class Winners(ClubEndpoint):
    serializer_class = WonTournamentSerializer
    pagination_class = WinnerPages
    is_list = True

    def get(self, request: Request, slug: str) -> Response:
        """Finished tournaments, the latest first."""
        return self.page(finished_tournaments(self.subject, request.user))


urlpatterns = [
    path("clubs/<slug:slug>/hall-of-fame/", HallOfFame.as_view()),
    path("clubs/<slug:slug>/winners/", Winners.as_view()),
]
