from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import PlayerEndpoint
from league.api.fields import Figure, Ids, NamedSerializer, PlainSerializer
from league.api.people.ratings import RatingSerializer
from league.models import Player, Rating
from league.queries.access import players_shown_to, sees_everything
from league.queries.people.attendance import attendance_of
from league.queries.people.matches import match_ids_of, played_matches
from league.queries.ratings import best_partners, head_to_head, history_of, ratings_of


class RatedDaySerializer(PlainSerializer):
    date = serializers.DateField()
    rating = serializers.IntegerField()


class MeetingsSerializer(PlainSerializer):
    player = NamedSerializer()
    played = serializers.IntegerField()
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()


class CareerSerializer(RatingSerializer):
    game = serializers.CharField(source="rating_list.game")
    is_outdated = serializers.BooleanField(source="rating_list.is_outdated")
    history = serializers.SerializerMethodField()
    partners = serializers.SerializerMethodField(help_text="The best first.")
    opponents = serializers.SerializerMethodField(help_text="The most often met first.")

    @extend_schema_field(RatedDaySerializer(many=True))
    def get_history(self, rating: Rating) -> Any:
        return [{"date": day, "rating": points} for day, points in history_of(rating)]

    @extend_schema_field(MeetingsSerializer(many=True))
    def get_partners(self, rating: Rating) -> Any:
        return MeetingsSerializer(best_partners(rating), many=True).data

    @extend_schema_field(MeetingsSerializer(many=True))
    def get_opponents(self, rating: Rating) -> Any:
        return MeetingsSerializer(head_to_head(rating), many=True).data


class RecentSessionSerializer(PlainSerializer):
    session = serializers.IntegerField(source="session.pk")
    date = serializers.DateField(source="session.date")
    status = serializers.ChoiceField(["came", "excused", "absent"])


class AttendanceRecordSerializer(PlainSerializer):
    in_all = serializers.IntegerField()
    recent = RecentSessionSerializer(many=True)


class PlayerHistorySerializer(PlainSerializer):
    games = CareerSerializer(many=True)
    attendance = AttendanceRecordSerializer()


class PlayedSideSerializer(PlainSerializer):
    name = serializers.CharField(source="__str__")
    players = Ids(source="player_ids")
    total = Figure(allow_null=True)
    place = serializers.IntegerField(allow_null=True)
    forfeited = serializers.BooleanField()
    resigned = serializers.BooleanField(help_text="It forfeited by giving up online.")


class PlayedMatchSerializer(PlainSerializer):
    match = serializers.IntegerField(source="match.pk")
    tournament = serializers.IntegerField(source="match.tournament_id", allow_null=True)
    game = serializers.CharField(source="match.game")
    date = serializers.DateField(source="day")
    outcome = serializers.CharField(
        help_text="W, D or L, the place at a larger table, or - if nobody won."
    )
    own = PlayedSideSerializer()
    others = PlayedSideSerializer(many=True)


class PlayedMatchQuerySerializer(serializers.Serializer[Any]):
    game = serializers.CharField(required=False)
    met = serializers.IntegerField(
        required=False, min_value=1, max_value=2**62, help_text="A player at the same table."
    )


class History(PlayerEndpoint):
    serializer_class = PlayerHistorySerializer

    def get(self, request: Request, pk: int) -> Response:
        """Ratings, form, partners and opponents by game, and attendance."""
        player = self.subject
        return self.reply({"games": ratings_of(player), "attendance": attendance_of(player)})


class PlayedMatches(PlayerEndpoint):
    serializer_class = PlayedMatchSerializer
    read_role = None
    is_list = True

    def visible(self) -> QuerySet[Player]:
        return players_shown_to(self.request.user)

    @extend_schema(parameters=[PlayedMatchQuerySerializer])
    def get(self, request: Request, pk: int) -> Response:
        """The latest first. Whoever is no member gets those in public tournaments."""
        query = self.query(PlayedMatchQuerySerializer)
        is_member = sees_everything(request.user, self.club_id())
        ids = match_ids_of(self.subject, public_only=not is_member, **query)
        played = played_matches(self.subject, self.paginate_queryset(ids) or ())
        return self.get_paginated_response(self.get_serializer(played, many=True).data)


urlpatterns = [
    path("players/<int:pk>/history/", History.as_view()),
    path("players/<int:pk>/matches/", PlayedMatches.as_view()),
]
