from typing import Any

from django.http import Http404
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, PolymorphicProxySerializer, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import MatchEndpoint
from league.api.fields import Document, Figure, Ids, PlainSerializer, Reason
from league.api.matches import MatchSerializer
from league.api.standings import LineSerializer
from league.engine.submissions import Submission
from league.models import Match, Role
from league.queries.matches import history_of
from league.queries.results.writers import Writer
from league.services.results.recording import confirm_result, preview_sheet, submit_sheet


class AdjustmentSerializer(PlainSerializer):
    side = serializers.IntegerField()
    points = Figure()
    reason = Reason(required=False, allow_blank=True)
    after_hand = serializers.IntegerField(required=False, allow_null=True)
    seat = serializers.IntegerField(
        required=False, help_text="For one player of the side alone: their index in it, from 0."
    )


class WrittenSerializer(PlainSerializer):
    hands = serializers.ListField(child=Document(), required=False, allow_null=True)
    totals = serializers.ListField(child=Figure(), required=False, allow_null=True)
    places = Ids(required=False, help_text="In place of figures: each side's place, from 1.")
    winners = Ids(
        required=False,
        help_text="Outside tournaments: the sides that won, if any, whatever the totals.",
    )
    counters = serializers.DictField(
        child=Ids(),
        required=False,
        help_text="With no `hands`: a figure for each side, by counter.",
    )
    tiebreaks = serializers.ListField(
        child=Figure(allow_null=True),
        required=False,
        help_text="With `totals`: the game's own tie-break for each level side, else null.",
    )
    forfeit = Ids(required=False, help_text="The indexes of the sides that forfeit.")
    stopped = serializers.BooleanField(required=False, help_text="Time ran out.")
    adjustments = AdjustmentSerializer(many=True, required=False)
    decision = Ids(required=False, help_text="An organiser's: the sides that win a tie.")
    keep_open = serializers.BooleanField(required=False, help_text="Save, but don't end the match.")


class SubmissionSerializer(WrittenSerializer):
    version = serializers.IntegerField(help_text="The match's, as last seen.")
    reason = serializers.CharField(required=False, allow_blank=True, help_text="For a correction.")
    void_played = serializers.BooleanField(required=False, help_text="Consent to undo later play.")


class ScoresheetSerializer(PlainSerializer):
    number = serializers.IntegerField()
    written = WrittenSerializer()
    totals = serializers.ListField(child=Figure(allow_null=True))
    places = Ids()
    is_complete = serializers.BooleanField()
    is_confirmed = serializers.BooleanField()
    created_at = serializers.DateTimeField()


class RevisionSerializer(ScoresheetSerializer):
    author = serializers.CharField(allow_null=True)
    reason = Reason(allow_blank=True)
    lineup = serializers.ListField(child=Ids(), help_text="Each side's entries at the time.")


class MovementSerializer(PlainSerializer):
    before = LineSerializer(allow_null=True)
    after = LineSerializer()


class PreviewSerializer(PlainSerializer):
    match = MatchSerializer()
    standings = MovementSerializer(many=True)
    rerouted = MatchSerializer(many=True)
    voided = MatchSerializer(many=True)
    dropped = Ids(help_text="The indexes of the hands that would come after the end.")


class ConfirmationSerializer(PlainSerializer):
    version = serializers.IntegerField()
    decision = Ids(default=list, help_text="For a level knockout match: the sides that go on.")


def submission_in(body: dict[str, Any]) -> Submission:
    return Submission.parse({k: v for k, v in body.items() if k in Submission.model_fields})


def submit_body(match: Match, body: dict[str, Any], *, by: Writer) -> Match:
    """For a body that `SubmissionSerializer` has checked."""
    how = {key: body[key] for key in ("version", "reason", "void_played") if key in body}
    return submit_sheet(match, submission_in(body), by=by, **how)


def confirm_body(match: Match, body: dict[str, Any], *, by: Writer) -> Match:
    """For a body that `ConfirmationSerializer` has checked."""
    return confirm_result(match, version=body["version"], decision=tuple(body["decision"]), by=by)


class Sheet(MatchEndpoint):
    serializer_class = ScoresheetSerializer

    def writes(self) -> bool:
        return not self.flag("preview")

    def get(self, request: Request, pk: int) -> Response:
        """The latest revision."""
        if self.subject.sheet is None:
            raise Http404
        return self.reply(self.subject.sheet)

    @extend_schema(
        parameters=[OpenApiParameter("preview", bool, description="Say what would change.")],
        request=SubmissionSerializer,
        responses=PolymorphicProxySerializer(
            "MatchOrPreview", [MatchSerializer, PreviewSerializer], None
        ),
    )
    def put(self, request: Request, pk: int) -> Response:
        """Adds a revision. A complete one from a scorer or above is confirmed at once."""
        body = self.valid(SubmissionSerializer)
        if self.flag("preview"):
            submission = submission_in(body)
            preview = preview_sheet(self.subject, submission, version=body["version"], by=self.user)
            return self.reply(preview, PreviewSerializer)
        return self.reply(submit_body(self.subject, body, by=self.user), MatchSerializer)


class Revisions(MatchEndpoint):
    serializer_class = RevisionSerializer
    read_role = Role.MEMBER
    is_list = True

    def get(self, request: Request, pk: int) -> Response:
        """Every revision, newest first, with who and why."""
        return self.page(history_of(self.subject))


class Confirm(MatchEndpoint):
    write_role = Role.SCORER

    @extend_schema(request=ConfirmationSerializer, responses=MatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        body = self.valid(ConfirmationSerializer)
        return self.reply(confirm_body(self.subject, body, by=self.user), MatchSerializer)


urlpatterns = [
    path("matches/<int:pk>/scoresheet/", Sheet.as_view()),
    path("matches/<int:pk>/scoresheets/", Revisions.as_view()),
    path("matches/<int:pk>/confirm/", Confirm.as_view()),
]
