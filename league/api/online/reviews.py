"""What each choice of a finished match cost."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import MatchEndpoint
from league.api.fields import Document, PlainSerializer
from league.models import Job
from league.services.jobs.asking import ask_for_review
from league.services.jobs.pulse import Pulse, pulse_of


class AccuracySerializer(PlainSerializer):
    seat = serializers.IntegerField()
    name = serializers.CharField()
    accuracy = serializers.FloatField(
        allow_null=True, help_text="From 0 to 100. Null if no choice made a difference."
    )
    choices = serializers.IntegerField()
    mistakes = serializers.IntegerField()


class ReviewedChoiceSerializer(PlainSerializer):
    seq = serializers.IntegerField(help_text="The moves made before it.")
    seat = serializers.IntegerField()
    move = Document()
    best = Document(help_text="The move made, if none was better.")
    cost = serializers.FloatField(help_text="In points: the best move's value less this one's.")
    stake = serializers.FloatField(help_text="What the worst move would have cost.")
    mistake = serializers.BooleanField()


class ReviewSerializer(PlainSerializer):
    players = AccuracySerializer(many=True)
    choices = ReviewedChoiceSerializer(many=True, help_text="In the order of play.")
    moves = serializers.IntegerField(help_text="How many were looked at, from the start.")
    complete = serializers.BooleanField(help_text="False if the match has more moves than that.")


class ReviewProgressSerializer(PlainSerializer):
    done = serializers.IntegerField(help_text="Moves.")
    total = serializers.IntegerField(help_text="0 until the work has begun.")


class ReviewDetail(MatchEndpoint):
    @extend_schema(responses={200: ReviewSerializer, 202: ReviewProgressSerializer})
    def get(self, request: Request, pk: int) -> Response:
        """202 until it is worked out, so ask again. 409 for as long as there is no replay."""
        review = ask_for_review(self.subject, by=request.user)
        if isinstance(review, Job):
            progress = ReviewProgressSerializer(pulse_of(review) or Pulse()).data
            return Response(
                progress, 202, headers={"Retry-After": "1", "Cache-Control": "no-store"}
            )
        marked = {choice.seq for choice in review.mistakes}
        body = {
            "players": review.seats,
            "choices": [vars(each) | {"mistake": each.seq in marked} for each in review.choices],
            "moves": review.moves,
            "complete": review.is_complete,
        }
        return self.reply(body, ReviewSerializer)


urlpatterns = [path("matches/<int:pk>/review/", ReviewDetail.as_view())]
