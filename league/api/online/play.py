"""At the table: checking in, looking, moving, resigning, and the replay afterwards."""

from typing import Any

from django.http import Http404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import MatchEndpoint
from league.api.fields import PlainSerializer
from league.api.online.serializers import (
    HostEventSerializer,
    NarratedPlaySerializer,
    OpenViewSerializer,
    PlaySerializer,
    ReplaySerializer,
    play_as_json,
)
from league.errors import Forbidden
from league.queries.online import Narration, play_view, replay_of
from league.services.online.moves import RightToMove, right_to_move
from league.services.online.resigning import resign
from league.services.online.starting import check_in


class MoveSerializer(PlainSerializer):
    seq = serializers.IntegerField(help_text="As `play/` gave it.")
    move = serializers.JSONField(help_text="One of `legal_moves`.")


class MatchCheckIn(MatchEndpoint):
    @extend_schema(request=None, responses=PlaySerializer)
    def post(self, request: Request, pk: int) -> Response:
        """The caller is at the table. The last to say so starts the match."""
        return Response(play_as_json(check_in(self.subject, by=self.user)))


class PlayDetail(MatchEndpoint):
    serializer_class = NarratedPlaySerializer

    def get(self, request: Request, pk: int) -> Response:
        shown = play_view(self.subject, request.user)
        told = HostEventSerializer(Narration(self.subject, shown).host_lines, many=True)
        body = play_as_json(shown) | {"host_events": told.data}
        return Response(body, headers={"Cache-Control": "no-store"})


class Moves(MatchEndpoint):
    chair: RightToMove

    def authorise(self, request: Request) -> None:
        """Whoever has a seat may see the match, which spares each move the looking up."""
        try:
            self.chair = right_to_move(self.kwargs["pk"], request.user)
        except Forbidden:
            super().authorise(request)
            raise

    @extend_schema(request=MoveSerializer, responses=PlaySerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Answers once the move is on disk. 409 `stale_seq` if the game has moved on."""
        key = request.headers.get("Idempotency-Key", "")
        return Response(play_as_json(self.chair.move(**self._body(), key=key)))

    def _body(self) -> Any:
        """Building a serializer takes longer than a move, so it only explains a bad body."""
        match self.request.data:
            case {"seq": int(seq), "move": dict(), **more} if not more and type(seq) is int:
                return self.request.data
        return self.valid(MoveSerializer)


class Resign(MatchEndpoint):
    @extend_schema(request=None, responses=PlaySerializer)
    def post(self, request: Request, pk: int) -> Response:
        """The caller's whole side gives up, and comes last whatever the score."""
        return Response(play_as_json(resign(self.subject, by=self.user)))


class ReplayDetail(MatchEndpoint):
    serializer_class = ReplaySerializer

    def get(self, request: Request, pk: int) -> Response:
        """409 until every match that shares its deals has ended."""
        return self.reply(replay_of(self.subject))


class OpenView(MatchEndpoint):
    serializer_class = OpenViewSerializer

    def get(self, request: Request, pk: int, seq: int) -> Response:
        """The table after this many moves, with all hands open."""
        replay = replay_of(self.subject)
        if seq >= len(replay.steps):
            raise Http404
        return self.reply({"seq": seq, "view": replay.view_after(seq)})


urlpatterns = [
    path("matches/<int:pk>/moves/", Moves.as_view()),
    path("matches/<int:pk>/play/", PlayDetail.as_view()),
    path("matches/<int:pk>/check-in/", MatchCheckIn.as_view()),
    path("matches/<int:pk>/resign/", Resign.as_view()),
    path("matches/<int:pk>/replay/", ReplayDetail.as_view()),
    path("matches/<int:pk>/replay/<int:seq>/", OpenView.as_view()),
]
