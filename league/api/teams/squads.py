from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import no_content
from league.api.fields import PlainSerializer, referred
from league.api.teams.teams import TeamEndpoint
from league.models import Role, SquadMember
from league.services.teams.squads import join_squad, leave_squad, transfer


class SpellSerializer(PlainSerializer):
    team = serializers.IntegerField(source="team_id")
    player = serializers.IntegerField(source="player_id")
    name = serializers.CharField(source="player.name")
    is_captain = serializers.BooleanField()
    joined_on = serializers.DateField(allow_null=True, help_text="Their first day.")
    left_on = serializers.DateField(allow_null=True, help_text="The day after their last.")


class LeavingSerializer(PlainSerializer):
    on = serializers.DateField(required=False, help_text="The day from which it holds.")


class JoiningSerializer(LeavingSerializer):
    player = serializers.IntegerField()
    is_captain = serializers.BooleanField(required=False)


class TransferSerializer(LeavingSerializer):
    player = serializers.IntegerField()
    to = serializers.IntegerField(help_text="The id of their new team.")


class SquadEndpoint(TeamEndpoint):
    serializer_class = SpellSerializer
    read_role = Role.MEMBER


class Squad(SquadEndpoint):
    is_list = True

    def get_queryset(self) -> QuerySet[SquadMember]:
        return SquadMember.objects.filter(team=self.kwargs.get("pk")).select_related("player")

    def get(self, request: Request, pk: int) -> Response:
        """Each player's spell with the team, also those that have ended."""
        return self.page()

    @extend_schema(request=JoiningSerializer, responses={201: SpellSerializer})
    def post(self, request: Request, pk: int) -> Response:
        body = self.valid(JoiningSerializer)
        player = referred(self.subject.club.players.all(), body.pop("player"), "player")
        return self.reply(join_squad(self.subject, player, by=self.user, **body), status=201)


class SquadPlayer(SquadEndpoint):
    @extend_schema(parameters=[LeavingSerializer])
    def delete(self, request: Request, pk: int, player: int) -> Response:
        """The games that they have played stay theirs."""
        leaving = get_object_or_404(self.subject.club.players, pk=player)
        on = self.query(LeavingSerializer).get("on")
        leave_squad(self.subject, leaving, on=on, by=self.user)
        return no_content()


class Transfers(SquadEndpoint):
    @extend_schema(request=TransferSerializer, responses={201: SpellSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Moves one of its players to another team, from a date."""
        body, club = self.valid(TransferSerializer), self.subject.club
        player = referred(club.players.all(), body["player"], "player")
        to = referred(club.teams.all(), body["to"], "to")
        spell = transfer(self.subject, player, to=to, on=body.get("on"), by=self.user)
        return self.reply(spell, status=201)


urlpatterns = [
    path("teams/<int:pk>/squad/", Squad.as_view()),
    path("teams/<int:pk>/squad/<int:player>/", SquadPlayer.as_view()),
    path("teams/<int:pk>/transfers/", Transfers.as_view()),
]
