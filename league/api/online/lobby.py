"""Getting to the table: friendlies, rematches, and finding a time."""

from typing import Any

from django.http import Http404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubEndpoint, Endpoint, MatchEndpoint
from league.api.fields import Document, PlainSerializer
from league.api.matches import MatchSerializer
from league.api.online.serializers import LobbySerializer, MyMatchSerializer
from league.models import Match, Role
from league.queries.matches import fresh_match
from league.queries.online import lobby_of, my_matches
from league.queries.online.lobby import match_to_arrange
from league.queries.online.rematches import rematch_of
from league.services.online.friendlies import call_off_friendly, start_friendly
from league.services.online.rematches import rematch
from league.services.online.scheduling import agree_time, propose_time, set_time


@extend_schema_field({"oneOf": [{"type": "integer"}, {"type": "string"}]})
class Opponent(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Any:
        if type(data) not in (int, str):
            raise serializers.ValidationError(_("Give a player's id or a bot's name."))
        return data


class FriendlySerializer(PlainSerializer):
    game = serializers.CharField()
    opponents = serializers.ListField(
        child=Opponent(),
        required=False,
        help_text="Clockwise from the caller: players' ids or bots' names. By default, bots.",
    )
    options = Document(required=False)
    settings = Document(required=False, help_text="As a tournament's `online`.")


class TimeSerializer(PlainSerializer):
    time = serializers.DateTimeField()


class ProposalSerializer(TimeSerializer):
    other_times = serializers.ListField(
        child=serializers.DateTimeField(), required=False, help_text="For the others to pick from."
    )


class MyMatches(Endpoint):
    permission_classes = (IsAuthenticated,)
    serializer_class = MyMatchSerializer
    queryset = Match.objects.none()
    is_list = True

    def get(self, request: Request) -> Response:
        """The caller's online matches that are still to end. Those that need them come first."""
        return self.page(my_matches(self.user))


class Friendlies(ClubEndpoint):
    write_role = Role.MEMBER

    @extend_schema(request=FriendlySerializer, responses={201: MatchSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """The caller is seated and checked in. Against bots alone it starts at once."""
        match = start_friendly(self.subject, by=self.user, **self.valid(FriendlySerializer))
        return self.reply(match, MatchSerializer, status=201)


class CallOff(MatchEndpoint):
    @extend_schema(request=None, responses=MatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Makes a friendly void."""
        call_off_friendly(self.subject, by=self.user)
        return self.reply(fresh_match(pk), MatchSerializer)


class Rematch(MatchEndpoint):
    serializer_class = MatchSerializer
    read_role = Role.MEMBER

    def get(self, request: Request, pk: int) -> Response:
        """The rematch that is on offer or has begun. 404 if there is none."""
        again = rematch_of(self.subject)
        if again is None:
            raise Http404
        return self.reply(again)

    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """Offers a rematch or joins it. It is a friendly, and starts once everyone has asked."""
        return self.reply(rematch(self.subject, by=self.user))


class InLobby(MatchEndpoint):
    serializer_class = LobbySerializer

    def lobby(self) -> Response:
        return self.reply(lobby_of(match_to_arrange(self.subject), self.request.user))


class LobbyDetail(InLobby):
    def get(self, request: Request, pk: int) -> Response:
        """Who sits where, who is missing, and when the match is to be played."""
        return self.lobby()


class ProposeTime(InLobby):
    @extend_schema(request=ProposalSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """For a match online or at a real table, or by a captain for a fixture."""
        propose_time(self.subject, by=self.user, **self.valid(ProposalSerializer))
        return self.lobby()


class AgreeTime(InLobby):
    @extend_schema(request=TimeSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """`time` is the proposal that the caller agrees to."""
        agree_time(self.subject, by=self.user, **self.valid(TimeSerializer))
        return self.lobby()


class SetTime(InLobby):
    write_role = Role.ORGANISER

    @extend_schema(request=TimeSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """An organiser's word, for a match at a real table whose round has a play-by date."""
        set_time(self.subject, by=self.user, **self.valid(TimeSerializer))
        return self.lobby()


urlpatterns = [
    path("me/matches/", MyMatches.as_view()),
    path("clubs/<slug:slug>/friendlies/", Friendlies.as_view()),
    path("matches/<int:pk>/call-off/", CallOff.as_view()),
    path("matches/<int:pk>/rematch/", Rematch.as_view()),
    path("matches/<int:pk>/lobby/", LobbyDetail.as_view()),
    path("matches/<int:pk>/propose-time/", ProposeTime.as_view()),
    path("matches/<int:pk>/agree-time/", AgreeTime.as_view()),
    path("matches/<int:pk>/time/", SetTime.as_view()),
]
