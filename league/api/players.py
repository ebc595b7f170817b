from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubEndpoint, PlayerEndpoint, SubjectEndpoint, no_content
from league.api.fields import PlainSerializer, one_or_many
from league.models import Player, Role
from league.queries.access import has_role
from league.services.players import PlayerDetails, add_players, delete_player, update_player


class NewPlayerSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    email = serializers.EmailField(
        required=False, allow_blank=True, allow_null=True, help_text="Shown to organisers only."
    )
    external_id = serializers.CharField(required=False, allow_blank=True)
    is_guest = serializers.BooleanField(required=False)


class PlayerSerializer(NewPlayerSerializer):
    is_retired = serializers.BooleanField(required=False)
    surname = serializers.CharField(
        required=False, help_text="The part of the name that it sorts under. A guess until set."
    )
    has_account = serializers.SerializerMethodField()

    def get_has_account(self, player: Player) -> bool:
        return player.user_id is not None

    def to_representation(self, instance: Player) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if not self.context.get("with_email"):
            del shown["email"]
        return shown


class WithEmailForOrganisers(SubjectEndpoint[Any]):
    serializer_class = PlayerSerializer
    read_role: Role | None = Role.MEMBER

    def get_serializer_context(self) -> dict[str, Any]:
        known = hasattr(self, "subject")  # not while the schema is being made
        return {"with_email": known and has_role(self.user, self.club_id(), Role.ORGANISER)}


class Players(WithEmailForOrganisers, ClubEndpoint):
    is_list = True
    filterset_fields = ("external_id",)

    def get_queryset(self) -> QuerySet[Player]:
        return Player.objects.filter(club__slug=self.kwargs.get("slug"))

    def get(self, request: Request, slug: str) -> Response:
        return self.page()

    @extend_schema(
        request=one_or_many(NewPlayerSerializer), responses={201: one_or_many(PlayerSerializer)}
    )
    def post(self, request: Request, slug: str) -> Response:
        """One player, or a list that is all or nothing. A known `external_id` updates."""
        return self.create_all(
            lambda rows: add_players(
                self.subject, [PlayerDetails(**r) for r in rows], by=self.user
            ),
            NewPlayerSerializer,
        )


class PlayerDetail(WithEmailForOrganisers, PlayerEndpoint):
    def get(self, request: Request, pk: int) -> Response:
        return self.reply(self.subject)

    def patch(self, request: Request, pk: int) -> Response:
        changes = {k: "" if v is None else v for k, v in self.valid(partial=True).items()}
        update_player(self.subject, by=self.user, **changes)
        return self.reply(self.subject)

    def delete(self, request: Request, pk: int) -> Response:
        """Only a player who was never entered."""
        delete_player(self.subject, by=self.user)
        return no_content()


urlpatterns = [
    path("clubs/<slug:slug>/players/", Players.as_view()),
    path("players/<int:pk>/", PlayerDetail.as_view()),
]
