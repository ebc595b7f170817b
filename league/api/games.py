"""What is installed: games, formats, and the planner that picks among them."""

from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplugins.contract import Game
from league.api.base import Endpoint
from league.api.fields import Document, PlainSerializer
from league.api.tournaments import StagePlanSerializer
from league.engine.formats import FORMATS
from league.queries.access import role_in
from league.queries.club_games import club_of
from league.queries.games import installed_games, suggestions


class GameSerializer(PlainSerializer):
    key = serializers.CharField()
    version = serializers.IntegerField()
    name = serializers.CharField()
    rules = serializers.CharField()
    credits = serializers.CharField(allow_blank=True)
    min_players = serializers.IntegerField()
    max_players = serializers.IntegerField()
    options = Document(help_text="A JSON Schema.")
    hand = Document(help_text="A JSON Schema.")
    bots = serializers.ListField(child=serializers.CharField())


class FormatSerializer(PlainSerializer):
    key = serializers.CharField()
    name = serializers.CharField()
    description = serializers.CharField()
    settings = Document(help_text="A JSON Schema.")


class EveningSerializer(PlainSerializer):
    game = serializers.CharField()
    options = Document(default=dict)
    people = serializers.IntegerField(min_value=2)
    minutes = serializers.IntegerField(min_value=1, max_value=100_000)


class SuggestionSerializer(PlainSerializer):
    title = serializers.CharField()
    why = serializers.CharField()
    stages = StagePlanSerializer(many=True)
    entries = serializers.IntegerField()
    left_out = serializers.IntegerField()
    rounds = serializers.IntegerField()
    tables = serializers.IntegerField()
    sit_outs = serializers.IntegerField()
    matches_each = serializers.IntegerField()
    minutes = serializers.IntegerField()
    fits = serializers.BooleanField()


def _described(game: Game[Any, Any]) -> dict[str, object]:
    return {
        "key": game.key,
        "version": game.version,
        "name": _(game.name),
        "rules": _(game.rules),
        "credits": game.credits and _(game.credits),
        "min_players": game.players[0],
        "max_players": game.players[-1],
        "options": game.options_type.model_json_schema(),
        "hand": game.hand_type.model_json_schema(),
        "bots": list(game.play.bots) if game.play else [],
    }


class Games(Endpoint):
    serializer_class = GameSerializer
    is_list = True

    def get(self, request: Request) -> Response:
        return self.page(map(_described, installed_games()))


class Formats(Endpoint):
    serializer_class = FormatSerializer
    is_list = True

    def get(self, request: Request) -> Response:
        return self.page(
            {
                "key": each.key,
                "name": _(each.name),
                "description": _(each.description),
                "settings": each.settings_type.model_json_schema(),
            }
            for each in FORMATS.values()
        )


class Planner(Endpoint):
    thinks = True

    @extend_schema(request=EveningSerializer, responses=SuggestionSerializer(many=True))
    def post(self, request: Request) -> Response:
        """Formats that suit an evening, best first. It changes nothing."""
        evening = self.valid(EveningSerializer)
        owner = club_of(evening["game"])
        club_id = owner if owner and role_in(request.user, owner) else None
        return self.reply(suggestions(club_id=club_id, **evening), SuggestionSerializer)


urlpatterns = [
    path("games/", Games.as_view()),
    path("formats/", Formats.as_view()),
    path("planner/", Planner.as_view()),
]
