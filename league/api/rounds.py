from functools import cache, partial
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import RoundEndpoint, TournamentEndpoint, no_content
from league.api.fields import Ids, PlainSerializer
from league.api.matches import MatchSerializer
from league.engine.formats.base import Table
from league.models import Match, Round, Tournament
from league.queries.access import rounds_visible_to
from league.queries.door import field_change
from league.queries.entries import entry_names
from league.queries.matches import in_playing_order, with_sides
from league.queries.progress import byes_in, warnings_of
from league.services.door import draw_those_present
from league.services.draws import draw_round
from league.services.manual_seating import set_tables, swap_seats
from league.services.rounds import publish_round, take_back_round


class WarningSerializer(PlainSerializer):
    code = serializers.CharField()
    message = serializers.CharField()
    entries = Ids()


class RoundSerializer(PlainSerializer):
    id = serializers.IntegerField()
    tournament = serializers.IntegerField(source="tournament_id")
    stage = serializers.IntegerField(source="stage.number")
    number = serializers.IntegerField()
    status = serializers.SerializerMethodField(help_text="`draft` or `published`.")
    published_at = serializers.DateTimeField(allow_null=True)
    matches = MatchSerializer(many=True)
    byes = serializers.SerializerMethodField()
    warnings = serializers.SerializerMethodField()

    def get_status(self, round_: Round) -> str:
        return "draft" if round_.is_draft else "published"

    def get_byes(self, round_: Round) -> list[int]:
        return byes_in(round_)

    @extend_schema_field(WarningSerializer(many=True))
    def get_warnings(self, round_: Round) -> Any:
        return WarningSerializer(warnings_of(round_, self.context["names"]()), many=True).data


class Tables(serializers.ListField):
    child = serializers.ListField(child=Ids())

    def to_internal_value(self, data: Any) -> list[Table]:
        return [tuple(map(tuple, table)) for table in super().to_internal_value(data)]


class SeatingSerializer(PlainSerializer):
    tables = Tables(help_text="Each a list of sides, and each side a list of entries.")
    byes = Ids(default=list)


class DrawSerializer(SeatingSerializer):
    publish = serializers.BooleanField(default=False)
    ahead = serializers.BooleanField(default=False, help_text="While tables are still playing.")
    tables = Tables(required=False, help_text="To seat the round by hand.")
    leave_out_absent = serializers.BooleanField(
        default=False, help_text="Of the first round, if the door was used. It fills their places."
    )


class SwapSerializer(PlainSerializer):
    entries = Ids(min_length=2, max_length=2)


def _whole(rounds: QuerySet[Round]) -> QuerySet[Round]:
    matches = Prefetch("matches", with_sides(in_playing_order(Match.objects.in_detail())))
    return rounds.select_related("stage").prefetch_related(matches, "byes")


def _shown(round_: Round, status: int = 200) -> Response:
    whole = _whole(Round.objects.all()).get(pk=round_.pk)
    return Response(RoundSerializer(whole, context=_names(round_.tournament)).data, status)


def _names(tournament: Tournament) -> dict[str, Any]:
    return {"names": cache(partial(entry_names, tournament))}


class Rounds(TournamentEndpoint):
    serializer_class = RoundSerializer
    is_list = True
    thinks = True

    def get_queryset(self) -> QuerySet[Round]:
        return _whole(rounds_visible_to(self.request.user).filter(tournament=self.kwargs.get("pk")))

    def get_serializer_context(self) -> dict[str, Any]:
        return _names(self.subject) if hasattr(self, "subject") else {}

    def get(self, request: Request, pk: int) -> Response:
        return self.page()

    @extend_schema(request=DrawSerializer, responses={201: RoundSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Draws the next round. A knockout's first draw makes its whole bracket."""
        how = self.valid(DrawSerializer)
        if how.pop("leave_out_absent") and field_change(self.subject):
            return _shown(draw_those_present(self.subject, by=self.user, **how)[0], 201)
        return _shown(draw_round(self.subject, by=self.user, **how), 201)


class OneRound(RoundEndpoint):
    serializer_class = RoundSerializer


class RoundDetail(OneRound):
    def get(self, request: Request, pk: int) -> Response:
        return _shown(self.subject)

    def delete(self, request: Request, pk: int) -> Response:
        """Discards a draft, or takes back the latest round if nothing was played in it."""
        take_back_round(self.subject, by=self.user)
        return no_content()


class Publish(OneRound):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        publish_round(self.subject, by=self.user)
        return _shown(self.subject)


class Swap(OneRound):
    @extend_schema(request=SwapSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Two entries change places in a draft."""
        first, second = self.valid(SwapSerializer)["entries"]
        swap_seats(self.subject, first, second, by=self.user)
        return _shown(self.subject)


class RoundSeating(OneRound):
    @extend_schema(request=SeatingSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """Seats a whole draft by hand."""
        set_tables(self.subject, by=self.user, **self.valid(SeatingSerializer))
        return _shown(self.subject)


urlpatterns = [
    path("tournaments/<int:pk>/rounds/", Rounds.as_view()),
    path("rounds/<int:pk>/", RoundDetail.as_view()),
    path("rounds/<int:pk>/publish/", Publish.as_view()),
    path("rounds/<int:pk>/swap/", Swap.as_view()),
    path("rounds/<int:pk>/tables/", RoundSeating.as_view()),
]
