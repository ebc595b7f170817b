from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubEndpoint, TournamentEndpoint
from league.api.entries import EntrySerializer
from league.api.fields import PlainSerializer
from league.models import Role
from league.queries.entries import entries_of
from league.queries.ratings import rating_lines, rating_lists
from league.services.ratings import request_rebuild
from league.services.seeding import seed_by_rating


class RatingListSerializer(PlainSerializer):
    game = serializers.CharField()
    players = serializers.IntegerField(source="size")
    is_outdated = serializers.BooleanField(help_text="A rebuild is owed or under way.")


class RatingSerializer(PlainSerializer):
    rating = serializers.IntegerField(source="points")
    is_provisional = serializers.BooleanField()
    peak = serializers.IntegerField(source="peak_points", allow_null=True)
    mu = serializers.FloatField()
    sigma = serializers.FloatField()
    played = serializers.IntegerField()
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()
    best_run = serializers.IntegerField()
    form = serializers.CharField(help_text="The last ten outcomes, the latest last.")


class RatingLineSerializer(RatingSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null while it is provisional.")
    player = serializers.IntegerField(source="player_id")
    name = serializers.CharField(source="player.name")


class RatingLists(ClubEndpoint):
    serializer_class = RatingListSerializer
    read_role = Role.MEMBER
    is_list = True

    def get(self, request: Request, slug: str) -> Response:
        """The games in which the club has ratings."""
        return self.page(rating_lists(self.subject))


class Ratings(ClubEndpoint):
    serializer_class = RatingLineSerializer
    read_role = Role.MEMBER
    is_list = True

    def get(self, request: Request, slug: str, game: str) -> Response:
        """Best first, with provisional ratings after the rest, and without retired players."""
        return self.page(rating_lines(get_object_or_404(self.subject.rating_lists, game=game)))


class Rebuild(ClubEndpoint):
    @extend_schema(request=None, responses={202: None})
    def post(self, request: Request, slug: str) -> Response:
        """Queues a rebuild of all the club's ratings."""
        request_rebuild(self.subject, by=self.user)
        return Response(status=202)


class SeedingByRating(TournamentEndpoint):
    @extend_schema(request=None, responses=EntrySerializer(many=True))
    def post(self, request: Request, pk: int) -> Response:
        seed_by_rating(self.subject, by=self.user)
        return self.reply(list(entries_of(self.subject)), EntrySerializer)


urlpatterns = [
    path("clubs/<slug:slug>/ratings/", RatingLists.as_view()),
    path("clubs/<slug:slug>/ratings/<slug:game>/", Ratings.as_view()),
    path("clubs/<slug:slug>/rebuild-ratings/", Rebuild.as_view()),
    path("tournaments/<int:pk>/seeding/by-rating/", SeedingByRating.as_view()),
]
