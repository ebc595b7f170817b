from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplugins.contract.values import exact
from league.api.fields import Document, PlainSerializer
from league.api.sessions.planning import SessionEndpoint
from league.errors import InvalidInput
from league.models import Role
from league.services.sessions.solo_scores import MOST_SCORES, record_solo_scores


class SoloScoresSerializer(PlainSerializer):
    player = serializers.IntegerField()
    totals = serializers.ListField(
        child=serializers.DecimalField(13, 4),
        max_length=MOST_SCORES,
        help_text="One for each play.",
    )


class SoloEveningSerializer(PlainSerializer):
    game = serializers.CharField()
    options = Document(required=False)
    scores = serializers.ListField(child=SoloScoresSerializer(), max_length=MOST_SCORES)


class ScoresChangedSerializer(PlainSerializer):
    changed = serializers.IntegerField()


class SoloScores(SessionEndpoint):
    write_role = Role.SCORER

    @extend_schema(request=SoloEveningSerializer, responses=ScoresChangedSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """Each named player's solo scores of the evening. Sending them again adds nothing."""
        body = self.valid(SoloEveningSerializer)
        scores = {each["player"]: list(map(exact, each["totals"])) for each in body["scores"]}
        if len(scores) < len(body["scores"]):
            raise InvalidInput(_("Name each player once."), "scores")
        changed = record_solo_scores(
            self.subject, body["game"], scores, options=body.get("options"), by=self.user
        )
        return self.reply({"changed": changed}, ScoresChangedSerializer)


urlpatterns = [path("sessions/<int:pk>/scores/", SoloScores.as_view())]
