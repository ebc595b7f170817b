from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import TournamentEndpoint
from league.api.fields import Ids, PlainSerializer
from league.api.tournaments import TournamentSerializer
from league.models import Stage
from league.queries.draw_input import cut_of
from league.services.stages import close_stage, reopen_stage, settle_cut


class CutSerializer(PlainSerializer):
    entries = Ids(help_text="Who goes on. Send those of the tied entries that you choose.")
    tied = Ids(read_only=True)
    open_places = serializers.IntegerField(read_only=True)


class CloseStage(TournamentEndpoint):
    serializer_class = TournamentSerializer

    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """Ends the running stage after the rounds so far. A `manual` stage ends only so."""
        close_stage(self.subject, by=self.user)
        return self.reply(self.subject)


class ReopenStage(TournamentEndpoint):
    serializer_class = TournamentSerializer

    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        reopen_stage(self.subject, by=self.user)
        return self.reply(self.subject)


class CutDetail(TournamentEndpoint):
    """Who goes on from a stage, as it stands."""

    serializer_class = CutSerializer

    def stage(self) -> Stage:
        return get_object_or_404(self.subject.stages.all(), number=self.kwargs["number"])

    def get(self, request: Request, pk: int, number: int) -> Response:
        return self.reply(cut_of(self.stage()))

    def put(self, request: Request, pk: int, number: int) -> Response:
        """Chooses among entries that are level. One that is behind the cut is refused."""
        stage = self.stage()
        settle_cut(stage, self.valid()["entries"], by=self.user)
        return self.reply(cut_of(stage))


urlpatterns = [
    path("tournaments/<int:pk>/close-stage/", CloseStage.as_view()),
    path("tournaments/<int:pk>/reopen-stage/", ReopenStage.as_view()),
    path("tournaments/<int:pk>/stages/<int:number>/cut/", CutDetail.as_view()),
]
