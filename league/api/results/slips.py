"""With no account: a table's code or a scorer's pass is in the path."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import Endpoint
from league.api.fields import PlainSerializer
from league.api.matches import MatchFilter, MatchSerializer
from league.api.results.reporting import ReportSerializer
from league.api.results.scoresheets import (
    ConfirmationSerializer,
    ScoresheetSerializer,
    SubmissionSerializer,
    confirm_body,
    submit_body,
)
from league.models import Match, Reporting, ScorerPass
from league.queries.matches import in_playing_order, with_sides
from league.queries.results.reporting import reporting_for, reports_of
from league.queries.results.writers import CodeHolder, Writer, matches_under, own_side, pass_with
from league.services.results.recording import require_match_open
from league.services.results.table_codes import TooManyGuesses, UnknownCode, check_code


class SlipSerializer(PlainSerializer):
    side = serializers.IntegerField(help_text="The one whose code this is.")
    reporting = serializers.ChoiceField(Reporting.choices)
    match = MatchSerializer()
    sheet = ScoresheetSerializer(allow_null=True)
    reports = ReportSerializer(many=True)


class SecretEndpoint(Endpoint):
    """The path holds the credential."""

    authentication_classes = ()
    permission_classes = ()
    shows_reasons = True  # whoever writes on a sheet sends its penalties back with it

    def writes(self) -> bool:
        """An idempotency key belongs to an account. A sheet sent twice counts once anyway."""
        return False

    def submit(self, match: Match, writer: Writer) -> Match:
        return submit_body(match, self.valid(SubmissionSerializer), by=writer)


class SlipDetail(SecretEndpoint):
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
        require_match_open(self.holder.match)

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
        return with_sides(in_playing_order(matches_under(self.scorer_pass).in_detail()))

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
        return self.reply(confirm_body(self.match(pk), body, by=self.scorer_pass))


urlpatterns = [
    path("slips/<str:code>/", SlipDetail.as_view()),
    path("passes/<str:secret>/matches/", PassMatches.as_view()),
    path("passes/<str:secret>/matches/<int:pk>/scoresheet/", PassSheet.as_view()),
    path("passes/<str:secret>/matches/<int:pk>/confirm/", PassConfirm.as_view()),
]
