from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubEndpoint, SubjectEndpoint, no_content
from league.api.fields import Ids, PlainSerializer, referred
from league.models import Club, Role, Team
from league.queries.access import teams_visible_to
from league.queries.teams.captains import captain_path
from league.services.teams.teams import create_team, delete_team, replace_captain_link, update_team
from league.web.shared.links import has_public_address, shared_url


class SquadIds(Ids):
    """Those who have not left. A squad is for members, so it is empty for a visitor."""

    def get_attribute(self, team: Team) -> list[int]:
        spells = team.squad.all() if self.context["view"].shows_reasons else ()
        return [
            spell.player_id
            for spell in spells
            if spell.left_on is None and (spell.is_captain or self.field_name == "players")
        ]


class ClubTeamSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    players = SquadIds(required=False, help_text="Players' ids. Empty for a visitor.")
    captains = SquadIds(required=False, help_text="They are in the squad too.")
    venue = serializers.IntegerField(source="venue_id", required=False, allow_null=True)


class CaptainLinkSerializer(PlainSerializer):
    path = serializers.CharField()
    url = serializers.CharField()
    is_public = serializers.BooleanField(help_text="Whether it works away from this network.")


def _arguments(body: dict[str, Any], club: Club) -> dict[str, Any]:
    if "venue_id" in body:
        named = body.pop("venue_id")
        body["venue"] = None if named is None else referred(club.venues.all(), named, "venue")
    return body


class TeamEndpoint(SubjectEndpoint[Team]):
    def visible(self) -> QuerySet[Team]:
        return teams_visible_to(self.request.user)


class ClubTeams(ClubEndpoint):
    serializer_class = ClubTeamSerializer
    is_list = True

    def get_queryset(self) -> QuerySet[Team]:
        teams = teams_visible_to(self.request.user).filter(club__slug=self.kwargs.get("slug"))
        return teams.prefetch_related("squad")

    def get(self, request: Request, slug: str) -> Response:
        """A visitor gets those that are entered in a public tournament."""
        return self.page()

    @extend_schema(responses={201: ClubTeamSerializer})
    def post(self, request: Request, slug: str) -> Response:
        team = create_team(self.subject, by=self.user, **_arguments(self.valid(), self.subject))
        return self.reply(team, status=201)


class TeamDetail(TeamEndpoint):
    serializer_class = ClubTeamSerializer

    def get(self, request: Request, pk: int) -> Response:
        return self.reply(self.subject)

    def patch(self, request: Request, pk: int) -> Response:
        """`players` and `captains` each replace the present list."""
        changes = _arguments(self.valid(partial=True), self.subject.club)
        update_team(self.subject, by=self.user, **changes)
        return self.reply(self.subject)

    def delete(self, request: Request, pk: int) -> Response:
        """Only a team that is entered in nothing."""
        delete_team(self.subject, by=self.user)
        return no_content()


class CaptainLink(TeamEndpoint):
    serializer_class = CaptainLinkSerializer
    read_role = Role.ORGANISER
    shown_once = ("path", "url")
    gives_out_keys = True

    def get(self, request: Request, pk: int) -> Response:
        """Whoever has it speaks for the team."""
        link = captain_path(self.subject)
        url = shared_url(request._request, link)
        return self.reply({"path": link, "url": url, "is_public": has_public_address()})

    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """Makes a new link. The old one stops working."""
        replace_captain_link(self.subject, by=self.user)
        return self.get(request, pk)


urlpatterns = [
    path("clubs/<slug:slug>/teams/", ClubTeams.as_view()),
    path("teams/<int:pk>/", TeamDetail.as_view()),
    path("teams/<int:pk>/captain-link/", CaptainLink.as_view()),
]
