from contextlib import nullcontext

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import MatchEndpoint
from league.api.fields import PlainSerializer
from league.api.matches import MatchSerializer
from league.models import Role
from league.services.changes import rehearsal
from league.services.results.lineups import correct_lineup


class LineupCorrectionSerializer(PlainSerializer):
    version = serializers.IntegerField(help_text="The match's, as last seen.")
    listed = serializers.IntegerField(help_text="An entry that this match lists.")
    actual = serializers.IntegerField(help_text="The entry that really sat there.")
    void_played = serializers.BooleanField(required=False, help_text="Consent to undo later play.")


class LineupChangeSerializer(PlainSerializer):
    matches = MatchSerializer(many=True)
    rerouted = MatchSerializer(many=True)
    voided = MatchSerializer(many=True)


class Lineup(MatchEndpoint):
    serializer_class = LineupChangeSerializer
    write_role = Role.ORGANISER

    def writes(self) -> bool:
        return not self.flag("preview")

    @extend_schema(
        parameters=[OpenApiParameter("preview", bool, description="Say what would change.")],
        request=LineupCorrectionSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        """Two entries of the round change places. What was written down stays with the seat."""
        body, is_preview = self.valid(LineupCorrectionSerializer), self.flag("preview")
        if is_preview:
            body["void_played"] = True
        with rehearsal() if is_preview else nullcontext():
            return self.reply(correct_lineup(self.subject, by=self.user, **body))


urlpatterns = [path("matches/<int:pk>/lineup/", Lineup.as_view())]
