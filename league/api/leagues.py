from typing import Any

from django.db.models import QuerySet
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubEndpoint, SubjectEndpoint, no_content
from league.api.fields import Document, Ids, PlainSerializer
from league.api.rounds import WarningSerializer
from league.api.tournaments import TournamentSerializer
from league.errors import InvalidInput
from league.models import Division, League, Role, Tournament
from league.queries.access import has_role, leagues_visible_to
from league.queries.leagues.drafts import is_published, list_warnings
from league.queries.leagues.tables import divisions_of
from league.services.leagues import draft_changes
from league.services.leagues.checks import DivisionPlan
from league.services.leagues.cups import CupKind, start_cup
from league.services.leagues.drafting import draft_again, publish_league
from league.services.leagues.leagues import create_league, delete_league, update_league
from league.services.leagues.next_season import propose_next_season, start_next_season


class DivisionPlanSerializer(PlainSerializer):
    name = serializers.CharField()
    teams = Ids()

    def validate(self, attrs: dict[str, Any]) -> DivisionPlan:
        if missing := {"name", "teams"} - set(attrs):  # as a PATCH would let them be
            raise serializers.ValidationError({min(missing): [self.error_messages["required"]]})
        return DivisionPlan(**attrs)


class NextSeasonSerializer(PlainSerializer):
    name = serializers.CharField(required=False)
    first_date = serializers.DateField(required=False)
    every_days = serializers.IntegerField(required=False)
    skip_dates = serializers.ListField(child=serializers.DateField(), required=False)
    promoted = serializers.IntegerField(required=False, help_text="How many go up, and down.")
    divisions = DivisionPlanSerializer(many=True, required=False, help_text="The top one first.")


class NewLeagueSerializer(NextSeasonSerializer):
    name = serializers.CharField()
    first_date = serializers.DateField()
    divisions = DivisionPlanSerializer(many=True, help_text="The top one first.")
    game = serializers.CharField()
    options = Document(required=False)
    settings = Document(default=dict, help_text="A round robin's. `cycles` is 2 unless given.")
    visibility = serializers.ChoiceField(Tournament.Visibility.choices, required=False)


class DivisionSerializer(PlainSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    level = serializers.IntegerField(help_text="1 is the top.")
    tournament = serializers.IntegerField(source="tournament_id")
    teams = serializers.SerializerMethodField()

    def get_teams(self, division: Division) -> list[int]:
        entries = division.tournament.entries.exclude(club_team=None)
        return list(entries.values_list("club_team", flat=True))


class ListWarningSerializer(WarningSerializer):
    date = serializers.DateField()
    fixtures = Ids()


class ListedLeagueSerializer(PlainSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    first_date = serializers.DateField()
    every_days = serializers.IntegerField()
    skip_dates = serializers.ListField(child=serializers.CharField())
    promoted = serializers.IntegerField()
    divisions = serializers.SerializerMethodField()

    @extend_schema_field(DivisionSerializer(many=True))
    def get_divisions(self, league: League) -> Any:
        shown = divisions_of(league, self.context["request"].user)
        return DivisionSerializer(shown, many=True).data


class LeagueSerializer(ListedLeagueSerializer):
    is_published = serializers.SerializerMethodField()
    compromises = serializers.SerializerMethodField(help_text="Empty but for organisers.")

    def get_is_published(self, league: League) -> bool:
        return is_published(league)

    @extend_schema_field(ListWarningSerializer(many=True))
    def get_compromises(self, league: League) -> Any:
        if not has_role(self.context["request"].user, league.club_id, Role.ORGANISER):
            return []
        return ListWarningSerializer(list_warnings(league), many=True).data


class ProposalSerializer(PlainSerializer):
    name = serializers.CharField()
    first_date = serializers.DateField()
    divisions = DivisionPlanSerializer(many=True)
    promoted = Ids()
    relegated = Ids()
    doubts = serializers.ListField(child=serializers.CharField())


class DraftFixtureSerializer(PlainSerializer):
    fixture = serializers.IntegerField()


class DraftMoveSerializer(PlainSerializer):
    fixture = serializers.IntegerField(required=False)
    night = serializers.DateField(required=False, help_text="In place of `fixture`.")
    date = serializers.DateField()


class CupSerializer(PlainSerializer):
    kind = serializers.ChoiceField(CupKind.choices)
    name = serializers.CharField(required=False)


class Leagues(ClubEndpoint):
    serializer_class = ListedLeagueSerializer
    is_list = True
    thinks = True

    def get_queryset(self) -> QuerySet[League]:
        return leagues_visible_to(self.request.user).filter(club__slug=self.kwargs.get("slug"))

    def get(self, request: Request, slug: str) -> Response:
        return self.page()

    @extend_schema(request=NewLeagueSerializer, responses={201: LeagueSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Makes a tournament for each division, and drafts all their fixtures."""
        league = create_league(self.subject, by=self.user, **self.valid(NewLeagueSerializer))
        return self.reply(league, LeagueSerializer, status=201)


class OneLeague(SubjectEndpoint[League]):
    serializer_class = LeagueSerializer

    def visible(self) -> QuerySet[League]:
        return leagues_visible_to(self.request.user)


class LeagueDetail(OneLeague):
    def get(self, request: Request, pk: int) -> Response:
        return self.reply(self.subject)

    @extend_schema(request=NewLeagueSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """Other nights, divisions or rules replace a draft."""
        update_league(self.subject, by=self.user, **self.valid(NewLeagueSerializer, partial=True))
        return self.reply(self.subject)

    def delete(self, request: Request, pk: int) -> Response:
        """With its divisions. Once they have results, only an owner may."""
        delete_league(self.subject, by=self.user)
        return no_content()


class DraftAgain(OneLeague):
    thinks = True

    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """Drafts another list for the divisions that are not published."""
        draft_again(self.subject, by=self.user)
        return self.reply(self.subject)


class SwapHome(OneLeague):
    @extend_schema(request=DraftFixtureSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Turns a draft fixture round, and its return fixture too."""
        fixture = self.valid(DraftFixtureSerializer)["fixture"]
        draft_changes.swap_home(self.subject, fixture, by=self.user)
        return self.reply(self.subject)


class MoveInDraft(OneLeague):
    @extend_schema(request=DraftMoveSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Moves one draft fixture, or all of one night, to another date."""
        asked = self.valid(DraftMoveSerializer)
        if ("fixture" in asked) == ("night" in asked):
            raise InvalidInput(_("Give a fixture or a night, and not both."), "fixture")
        if "night" in asked:
            draft_changes.move_night(self.subject, asked["night"], asked["date"], by=self.user)
        else:
            draft_changes.move_fixture(self.subject, asked["fixture"], asked["date"], by=self.user)
        return self.reply(self.subject)


class PublishLeague(OneLeague):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """Publishes the fixtures of all divisions."""
        publish_league(self.subject, by=self.user)
        return self.reply(self.subject)


class NextSeason(OneLeague):
    read_role = Role.ORGANISER
    thinks = True

    @extend_schema(responses=ProposalSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Who would be promoted and relegated, by the tables as they stand."""
        return self.reply(propose_next_season(self.subject), ProposalSerializer)

    @extend_schema(request=NextSeasonSerializer, responses={201: LeagueSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Drafts the next season as proposed, but for what is given."""
        made = start_next_season(self.subject, by=self.user, **self.valid(NextSeasonSerializer))
        return self.reply(made, status=201)


class Cups(OneLeague):
    @extend_schema(request=CupSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Makes a knockout cup with the league's rules, for teams, pairs or singles."""
        cup = start_cup(self.subject, by=self.user, **self.valid(CupSerializer))
        return self.reply(cup, TournamentSerializer, status=201)


urlpatterns = [
    path("clubs/<slug:slug>/leagues/", Leagues.as_view()),
    path("leagues/<int:pk>/", LeagueDetail.as_view()),
    path("leagues/<int:pk>/draft/", DraftAgain.as_view()),
    path("leagues/<int:pk>/swap-home/", SwapHome.as_view()),
    path("leagues/<int:pk>/move/", MoveInDraft.as_view()),
    path("leagues/<int:pk>/publish/", PublishLeague.as_view()),
    path("leagues/<int:pk>/next-season/", NextSeason.as_view()),
    path("leagues/<int:pk>/cups/", Cups.as_view()),
]
