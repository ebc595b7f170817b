"""The fixed remarks that players make to each other."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import MatchEndpoint
from league.api.fields import PlainSerializer
from league.models import Remark
from league.queries.online import lobby_of
from league.queries.online.remarks import remarks_at
from league.services.online.remarks import make_remark


class RemarkSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    player = serializers.IntegerField(source="player_id", read_only=True)
    phrase = serializers.ChoiceField(Remark.Phrase.values)
    text = serializers.CharField(source="get_phrase_display", read_only=True)
    at = serializers.DateTimeField(read_only=True)


class Remarks(MatchEndpoint):
    serializer_class = RemarkSerializer
    queryset = Remark.objects.none()
    is_list = True

    def get(self, request: Request, pk: int) -> Response:
        """The latest, oldest first. Empty for anyone who doesn't play at this table."""
        return self.page(remarks_at(self.subject, lobby_of(self.subject, request.user)))

    @extend_schema(responses={201: RemarkSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """409 `partners_keep_quiet` while the caller is playing any match with a partner."""
        return self.reply(make_remark(self.subject, by=self.user, **self.valid()), status=201)


urlpatterns = [path("matches/<int:pk>/remarks/", Remarks.as_view())]
