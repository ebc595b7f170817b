"""A club's own games, and the plays that it logs."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubEndpoint, no_content
from league.api.fields import Document, Figure, Ids, PlainSerializer
from league.api.matches import MatchSerializer
from league.engine.submissions import Submission
from league.models import ClubGame, Match, Role
from league.queries.club_games import games_of
from league.queries.matches import with_sides
from league.queries.plays import finished_by_game, plays_of
from league.services.assigning_games import assign_tournaments
from league.services.club_games import create_game, delete_game, settings_of, update_game
from league.services.sessions.loose_matches import log_play

RESULT = ("totals", "places", "winners", "counters", "stopped")


class ClubGameSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    key = serializers.CharField(read_only=True, help_text="Good wherever this club names a game.")
    name = serializers.CharField()
    winner = serializers.CharField(required=False, help_text="highest, lowest or together.")
    target = Figure(required=False, allow_null=True)
    fewest_players = serializers.IntegerField(required=False, allow_null=True)
    most_players = serializers.IntegerField(required=False, allow_null=True)
    counters = serializers.ListField(child=serializers.CharField(), required=False)
    matches = serializers.IntegerField(read_only=True, help_text="How many are finished.")


class AssignmentSerializer(PlainSerializer):
    tournaments = Ids()


class NewPlaySerializer(PlainSerializer):
    game = serializers.CharField(help_text="A key from `games/` or `clubs/{slug}/games/`.")
    sides = serializers.ListField(child=Ids(), help_text="Each side's players.")
    date = serializers.DateField(required=False, help_text="By default today.")
    options = Document(required=False)
    totals = serializers.ListField(child=Figure(), required=False)
    places = Ids(required=False)
    winners = Ids(required=False, help_text="The indexes of the sides that won, if any.")
    counters = serializers.DictField(child=Ids(), required=False)
    stopped = serializers.BooleanField(required=False, help_text="It ended short of its target.")


class LoggedPlaySerializer(MatchSerializer):
    date = serializers.DateField(source="day")
    session = serializers.IntegerField(source="club_session_id", allow_null=True)


class GamesEndpoint(ClubEndpoint):
    serializer_class = ClubGameSerializer
    read_role = Role.MEMBER

    def game(self) -> ClubGame:
        return get_object_or_404(self.subject.games.all(), key=self.kwargs["key"])

    def described(self, *games: ClubGame) -> list[dict[str, Any]]:
        finished = finished_by_game(self.subject.pk)
        return [
            {"id": x.pk, "key": x.key, "matches": finished.get(x.key, 0), **settings_of(x)}
            for x in games
        ]


class ClubGames(GamesEndpoint):
    is_list = True

    def get(self, request: Request, slug: str) -> Response:
        """The games that the club has named."""
        return self.page(self.described(*games_of(self.subject.pk).values()))

    @extend_schema(responses={201: ClubGameSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Names a game, which gets ratings and records of its own."""
        game = create_game(self.subject, by=self.user, **self.valid())
        return self.reply(self.described(game)[0], status=201)


class ClubGameDetail(GamesEndpoint):
    def get(self, request: Request, slug: str, key: str) -> Response:
        return self.reply(self.described(self.game())[0])

    def patch(self, request: Request, slug: str, key: str) -> Response:
        """Matches and tournaments that exist keep their options."""
        game = self.game()
        update_game(game, by=self.user, **self.valid(partial=True))
        return self.reply(self.described(game)[0])

    def delete(self, request: Request, slug: str, key: str) -> Response:
        """Only while nothing uses it."""
        delete_game(self.game(), by=self.user)
        return no_content()


class AssignTournaments(GamesEndpoint):
    @extend_schema(request=AssignmentSerializer)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Says that these tournaments were of this game. Their ratings move with them."""
        game, ids = self.game(), self.valid(AssignmentSerializer)["tournaments"]
        assign_tournaments(self.subject, game.key, ids, by=self.user)
        return self.reply(self.described(game)[0])


class Plays(ClubEndpoint):
    serializer_class = LoggedPlaySerializer
    read_role = write_role = Role.MEMBER
    is_list = True

    def get_queryset(self) -> QuerySet[Match]:
        club = getattr(self, "subject", None)
        return with_sides(plays_of(club)) if club else Match.objects.none()

    def get(self, request: Request, slug: str) -> Response:
        """The matches at real tables outside any tournament, the latest first."""
        return self.page()

    @extend_schema(request=NewPlaySerializer, responses={201: LoggedPlaySerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Logs a play, with its result if that is given. It needs no session."""
        body = self.valid(NewPlaySerializer)
        written = {name: body.pop(name) for name in RESULT if name in body}
        result = Submission.parse(written) if written else None
        match = log_play(self.subject, result=result, by=self.user, **body)
        return self.reply(self.get_queryset().get(pk=match.pk), status=201)


urlpatterns = [
    path("clubs/<slug:slug>/games/", ClubGames.as_view()),
    path("clubs/<slug:slug>/games/<slug:key>/", ClubGameDetail.as_view()),
    path("clubs/<slug:slug>/games/<slug:key>/assign/", AssignTournaments.as_view()),
    path("clubs/<slug:slug>/plays/", Plays.as_view()),
]
