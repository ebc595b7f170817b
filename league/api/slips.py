"""Results from the tables: codes, reports, scorers' passes and the rules for them."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import Endpoint, MatchEndpoint, TournamentEndpoint, no_content
from league.api.fields import Shape
from league.api.matches import MatchFilter, MatchSerializer
from league.api.scoresheets import (
    ConfirmationSerializer,
    ScoresheetSerializer,
    SubmissionSerializer,
    submission_in,
)
from league.models import Match, Role
from league.models.hall import Reporting, ScorerPass
from league.queries.hall_rules import reporting_for, rules_of, table_codes
from league.queries.matches import in_playing_order, with_sides
from league.queries.passes import matches_under, pass_with, secret_of, valid_passes
from league.queries.reports import Report, reports_of
from league.queries.writers import CodeHolder, Writer, own_side
from league.services.hall_rules import issue_pass, revoke_pass, set_hall_rules
from league.services.results import confirm_result, require_open, submit_sheet
from league.services.table_codes import TooManyGuesses, UnknownCode, check_code


class HallRulesSerializer(Shape):
    reporting = serializers.ChoiceField(Reporting.choices, help_text="When a table's word counts.")
    auto_draw = serializers.BooleanField(help_text="The next round draws itself.")


class TableCodeSerializer(Shape):
    side = serializers.IntegerField()
    code = serializers.CharField()
    path = serializers.CharField(help_text="Of the page that the code opens.")


class ReportSerializer(Shape):
    sides = serializers.SerializerMethodField(help_text="Those that stand by it.")
    sheet = ScoresheetSerializer()

    def get_sides(self, report: Report) -> list[int]:
        return [side.index for side in report.sides]


class SlipSerializer(Shape):
    side = serializers.IntegerField(help_text="The one whose code this is.")
    reporting = serializers.ChoiceField(Reporting.choices)
    match = MatchSerializer()
    sheet = ScoresheetSerializer(allow_null=True)
    reports = ReportSerializer(many=True)


class ScorerPassSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(default="", allow_blank=True)
    expires_at = serializers.DateTimeField(read_only=True)
    secret = serializers.SerializerMethodField()
    path = serializers.SerializerMethodField(help_text="Of the page that lets a phone in.")

    def get_secret(self, scorer_pass: ScorerPass) -> str | None:
        return secret_of(scorer_pass)

    def get_path(self, scorer_pass: ScorerPass) -> str | None:
        return reverse("use-pass", args=[secret_of(scorer_pass)])


# With an account


class Rules(TournamentEndpoint):
    serializer_class = HallRulesSerializer

    def get(self, request: Request, pk: int) -> Response:
        return self.reply(rules_of(self.subject))

    def patch(self, request: Request, pk: int) -> Response:
        return self.reply(set_hall_rules(self.subject, self.valid(partial=True), by=self.user))


class Codes(MatchEndpoint):
    serializer_class = TableCodeSerializer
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


# With none


class SecretEndpoint(Endpoint):
    """The path holds the credential."""

    authentication_classes = ()
    permission_classes = ()

    def writes(self) -> bool:
        """An idempotency key belongs to an account. A sheet sent twice counts once anyway."""
        return False

    def submit(self, match: Match, writer: Writer) -> Match:
        body = self.valid(SubmissionSerializer)
        how = {key: body[key] for key in ("version", "reason", "void_played") if key in body}
        return submit_sheet(match, submission_in(body), by=writer, **how)


class Slip(SecretEndpoint):
    serializer_class = SlipSerializer
    holder: CodeHolder

    def authorise(self, request: Request) -> None:
        try:
            address = request.META.get("REMOTE_ADDR", "")
            self.holder = check_code(self.kwargs["code"], address=address)
        except UnknownCode:
            raise Http404 from None
        except TooManyGuesses as refused:
            raise exceptions.Throttled(refused.wait, str(refused)) from None
        require_open(self.holder.match)

    def get(self, request: Request, code: str) -> Response:
        """The match that a table's code opens."""
        return self.reply(self._slip(self.holder.match))

    @extend_schema(request=SubmissionSerializer)
    def put(self, request: Request, code: str) -> Response:
        """Writes the sheet for the code's side. To agree, send the sheet that is there."""
        return self.reply(self._slip(self.submit(self.holder.match, self.holder)))

    def _slip(self, match: Match) -> dict[str, Any]:
        side = own_side(self.holder, match)
        return {
            "side": side and side.index,
            "reporting": reporting_for(match),
            "match": match,
            "sheet": match.sheet,
            "reports": reports_of(match),
        }


class PassEndpoint(SecretEndpoint):
    serializer_class = MatchSerializer
    scorer_pass: ScorerPass

    def authorise(self, request: Request) -> None:
        found = pass_with(self.kwargs["secret"])
        if found is None:
            raise Http404
        self.scorer_pass = found

    def match(self, pk: int) -> Match:
        return get_object_or_404(with_sides(matches_under(self.scorer_pass)), pk=pk)


class PassMatches(PassEndpoint):
    filterset_class = MatchFilter
    is_list = True

    def get_queryset(self) -> QuerySet[Match]:
        if getattr(self, "swagger_fake_view", False):
            return Match.objects.none()
        return with_sides(in_playing_order(matches_under(self.scorer_pass)))

    def get(self, request: Request, secret: str) -> Response:
        """The published matches of the pass's tournament."""
        return self.page()


class PassSheet(PassEndpoint):
    @extend_schema(responses=ScoresheetSerializer)
    def get(self, request: Request, secret: str, pk: int) -> Response:
        """The latest revision."""
        sheet = self.match(pk).sheet
        if sheet is None:
            raise Http404
        return self.reply(sheet, ScoresheetSerializer)

    @extend_schema(request=SubmissionSerializer)
    def put(self, request: Request, secret: str, pk: int) -> Response:
        """As a scorer would."""
        return self.reply(self.submit(self.match(pk), self.scorer_pass))


class PassConfirm(PassEndpoint):
    @extend_schema(request=ConfirmationSerializer)
    def post(self, request: Request, secret: str, pk: int) -> Response:
        body = self.valid(ConfirmationSerializer)
        how = {"version": body["version"], "decision": tuple(body["decision"])}
        return self.reply(confirm_result(self.match(pk), by=self.scorer_pass, **how))


urlpatterns = [
    path("tournaments/<int:pk>/hall-rules/", Rules.as_view()),
    path("tournaments/<int:pk>/passes/", Passes.as_view()),
    path("tournaments/<int:pk>/passes/<int:pass_id>/", PassDetail.as_view()),
    path("matches/<int:pk>/codes/", Codes.as_view()),
    path("matches/<int:pk>/reports/", Reports.as_view()),
    path("slips/<str:code>/", Slip.as_view()),
    path("passes/<str:secret>/matches/", PassMatches.as_view()),
    path("passes/<str:secret>/matches/<int:pk>/scoresheet/", PassSheet.as_view()),
    path("passes/<str:secret>/matches/<int:pk>/confirm/", PassConfirm.as_view()),
]
