from typing import Any

from django.db.models import Prefetch, QuerySet
from django.urls import path
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from gameplugins.contract.values import json_number
from league.api.base import MatchEndpoint, TournamentEndpoint
from league.api.fields import Figure, Ids, PlainSerializer, referred
from league.api.matches import MatchFilter
from league.engine.submissions import Submission
from league.models import Match, Role
from league.queries.access import Actor, matches_visible_to
from league.queries.fixtures.cards import final_score, has_card
from league.queries.matches import in_playing_order, with_sides
from league.queries.results.writers import Writer, as_captain
from league.queries.teams.captains import teams_led_by
from league.services.fixtures.cards import Card, report_card
from league.services.fixtures.dates import move_fixture, postpone_fixture
from league.services.input_checks import ProblemPath, relocated
from league.services.results.recording import submit_sheet


class FixtureSerializer(PlainSerializer):
    """Of the fixture's own match, whose id it has."""

    id = serializers.IntegerField()
    tournament = serializers.IntegerField(source="tournament_id")
    round = serializers.IntegerField(source="round.number")
    is_draft = serializers.BooleanField(source="round.is_draft")
    date = serializers.DateField(source="fixture.date", allow_null=True)
    is_postponed = serializers.BooleanField(source="fixture.awaits_a_date")
    venue = serializers.IntegerField(source="fixture.venue_id", allow_null=True)
    home = serializers.SerializerMethodField(help_text="An entry, once it is known.")
    away = serializers.SerializerMethodField()
    status = serializers.ChoiceField(Match.Status.choices)
    version = serializers.IntegerField()
    score = serializers.SerializerMethodField(help_text="Home and away, once it counts.")
    forfeited = serializers.SerializerMethodField(help_text="0 for home, 1 for away.")
    matches = serializers.SerializerMethodField(help_text="Its games, in order.")

    def get_home(self, match: Match) -> int | None:
        return next(iter(match.entry_ids[0]), None)

    def get_away(self, match: Match) -> int | None:
        return next(iter(match.entry_ids[1]), None)

    @extend_schema_field(serializers.ListField(child=Figure(), allow_null=True))
    def get_score(self, match: Match) -> list[float] | None:
        score = final_score(match)
        return [*map(json_number, score)] if score else None

    @extend_schema_field(Ids())
    def get_forfeited(self, match: Match) -> list[int]:
        counts = match.status == Match.Status.FINISHED
        return [side.index for side in match.sides.all() if counts and side.forfeited]

    @extend_schema_field(Ids())
    def get_matches(self, match: Match) -> list[int]:
        return [game.pk for game in match.fixture.games.all()]


class FixtureScoreSerializer(PlainSerializer):
    version = serializers.IntegerField(help_text="The fixture's, as last seen.")
    score = serializers.ListField(child=Figure(), min_length=2, max_length=2)
    reason = serializers.CharField(required=False, allow_blank=True, help_text="For a correction.")
    void_played = serializers.BooleanField(required=False, help_text="Consent to undo later play.")


class FixtureFilter(MatchFilter):
    date = filters.DateFilter("fixture__date")


def fixtures_visible_to(actor: Actor) -> QuerySet[Match]:
    games = Match.objects.exclude(status=Match.Status.VOID).order_by("game_number")
    own = matches_visible_to(actor).filter(part_of=None).exclude(fixture=None)
    own = own.select_related("fixture", "round__stage").prefetch_related(
        Prefetch("fixture__games", games.only("part_of"))
    )
    return with_sides(in_playing_order(own))


def _as_in_the_body(where: ProblemPath) -> ProblemPath:
    """Problems lead to its fields, in place of a scoresheet's."""
    names: dict[str | int, str] = {"hands": "games", "totals": "score"}
    return tuple(names.get(step, step) for step in where)


class Fixtures(TournamentEndpoint):
    serializer_class = FixtureSerializer
    filterset_class = FixtureFilter
    is_list = True

    def get_queryset(self) -> QuerySet[Match]:
        return fixtures_visible_to(self.request.user).filter(tournament=self.kwargs.get("pk"))

    def get(self, request: Request, pk: int) -> Response:
        """Meetings of teams, or of the best of a number. Organisers also see drafts."""
        return self.page()


class FixtureEndpoint(MatchEndpoint):
    serializer_class: type[PlainSerializer] = FixtureSerializer

    def visible(self) -> QuerySet[Match]:
        return fixtures_visible_to(self.request.user)

    @property
    def writer(self) -> Writer:
        """The caller, who may be a captain at this fixture."""
        teams = {team.pk for team in teams_led_by(self.user)}
        return as_captain(self.user, teams, self.subject) or self.user

    def report(self, card: Card, how: dict[str, Any]) -> Match:
        with relocated(_as_in_the_body):
            return report_card(self.subject, card, by=self.writer, **how)

    def reply_with_fixture(self) -> Response:
        return self.reply(self.visible().get(pk=self.subject.pk), FixtureSerializer)


class FixtureDetail(FixtureEndpoint):
    def get(self, request: Request, pk: int) -> Response:
        return self.reply(self.subject)


class FixtureScore(FixtureEndpoint):
    @extend_schema(request=FixtureScoreSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """The score alone. A captain's is a report, and a scorer's counts at once."""
        body = dict(self.valid(FixtureScoreSerializer))
        score = body.pop("score")
        if has_card(self.subject):
            self.report(Card(score), body)
        else:
            with relocated(_as_in_the_body):
                submit_sheet(self.subject, Submission(totals=score), by=self.user, **body)
        return self.reply_with_fixture()


class FixtureMoveSerializer(PlainSerializer):
    date = serializers.DateField(required=False, allow_null=True)
    venue = serializers.IntegerField(required=False, allow_null=True)
    reverse = serializers.BooleanField(required=False, help_text="Swap home and away.")
    despite_clashes = serializers.BooleanField(required=False)


class FixtureMove(FixtureEndpoint):
    write_role = Role.ORGANISER

    @extend_schema(request=FixtureMoveSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """What is left out stays. A full venue or a team that already plays is refused."""
        body = dict(self.valid(FixtureMoveSerializer))
        if body.get("venue") is not None:
            body["venue"] = referred(self.subject.club.venues.all(), body["venue"], "venue")
        move_fixture(self.subject, by=self.user, **body)
        return self.reply_with_fixture()


class FixturePostpone(FixtureEndpoint):
    write_role = Role.ORGANISER

    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """It has no date until it is moved, or its captains agree one."""
        postpone_fixture(self.subject, by=self.user)
        return self.reply_with_fixture()


urlpatterns = [
    path("tournaments/<int:pk>/fixtures/", Fixtures.as_view()),
    path("fixtures/<int:pk>/", FixtureDetail.as_view()),
    path("fixtures/<int:pk>/score/", FixtureScore.as_view()),
    path("fixtures/<int:pk>/move/", FixtureMove.as_view()),
    path("fixtures/<int:pk>/postpone/", FixturePostpone.as_view()),
]
