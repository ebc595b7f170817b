"""With an account: the rules for reporting, the codes, the reports and scorers' passes."""

from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import MatchEndpoint, TournamentEndpoint, no_content
from league.api.fields import PlainSerializer
from league.api.results.scoresheets import ScoresheetSerializer
from league.models import Reporting, Role, ScorerPass
from league.queries.results.reporting import ReportedResult, hall_rules_of, reports_of, table_codes
from league.queries.results.writers import secret_of, valid_passes
from league.services.results.reporting import issue_pass, revoke_pass, set_hall_rules


class HallRulesSerializer(PlainSerializer):
    reporting = serializers.ChoiceField(Reporting.choices, help_text="When a table's word counts.")
    auto_draw = serializers.BooleanField(help_text="The next round draws itself.")


class TableCodeSerializer(PlainSerializer):
    side = serializers.IntegerField()
    code = serializers.CharField()
    path = serializers.CharField(help_text="Of the page that the code opens.")


class ReportSerializer(PlainSerializer):
    sides = serializers.SerializerMethodField(help_text="Those that stand by it.")
    sheet = ScoresheetSerializer()

    def get_sides(self, report: ReportedResult) -> list[int]:
        return [side.index for side in report.sides]


class ScorerPassSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(default="", allow_blank=True)
    expires_at = serializers.DateTimeField(read_only=True)
    secret = serializers.SerializerMethodField()
    path = serializers.SerializerMethodField(help_text="Of the page that lets a phone in.")

    def get_secret(self, scorer_pass: ScorerPass) -> str | None:
        return secret_of(scorer_pass)

    def get_path(self, scorer_pass: ScorerPass) -> str | None:
        return reverse("use-pass", args=[secret_of(scorer_pass)])


class Rules(TournamentEndpoint):
    serializer_class = HallRulesSerializer

    def get(self, request: Request, pk: int) -> Response:
        return self.reply(hall_rules_of(self.subject))

    def patch(self, request: Request, pk: int) -> Response:
        return self.reply(set_hall_rules(self.subject, self.valid(partial=True), by=self.user))


class Codes(MatchEndpoint):
    serializer_class = TableCodeSerializer
    gives_out_keys = True
    read_role = Role.SCORER
    is_list = True

    def get(self, request: Request, pk: int) -> Response:
        """What is printed on this match's slip."""
        codes = table_codes([self.subject])
        return self.page(
            {"side": side.index, "code": str(code), "path": code.path}
            for side in self.subject.sides.all()
            if (code := codes.get(side.pk))
        )


class Reports(MatchEndpoint):
    serializer_class = ReportSerializer
    is_list = True

    def get(self, request: Request, pk: int) -> Response:
        """What the sides say the result is. Two or more are a dispute: PUT the right one."""
        return self.page(reports_of(self.subject))


class Passes(TournamentEndpoint):
    serializer_class = ScorerPassSerializer
    read_role = Role.ORGANISER
    is_list = True
    shown_once = ("secret", "path")
    gives_out_keys = True

    def get(self, request: Request, pk: int) -> Response:
        """Those that still work."""
        return self.page(valid_passes().filter(tournament=self.subject))

    @extend_schema(responses={201: ScorerPassSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Makes its holder a scorer of this tournament for twelve hours."""
        return self.reply(issue_pass(self.subject, self.valid()["name"], by=self.user), status=201)


class PassDetail(TournamentEndpoint):
    serializer_class = ScorerPassSerializer

    def delete(self, request: Request, pk: int, pass_id: int) -> Response:
        """Revokes it."""
        revoke_pass(get_object_or_404(self.subject.scorer_passes, pk=pass_id), by=self.user)
        return no_content()


urlpatterns = [
    path("tournaments/<int:pk>/hall-rules/", Rules.as_view()),
    path("tournaments/<int:pk>/passes/", Passes.as_view()),
    path("tournaments/<int:pk>/passes/<int:pass_id>/", PassDetail.as_view()),
    path("matches/<int:pk>/codes/", Codes.as_view()),
    path("matches/<int:pk>/reports/", Reports.as_view()),
]
