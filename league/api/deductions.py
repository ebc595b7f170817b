from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import EntryEndpoint, no_content
from league.api.fields import Figure, PlainSerializer, Reason
from league.models import Deduction
from league.services.fixtures.deductions import deduct_points, take_back_deduction


class NewDeductionSerializer(PlainSerializer):
    points = serializers.DecimalField(12, 4, help_text="More than 0.")
    reason = serializers.CharField()


class DeductionSerializer(PlainSerializer):
    id = serializers.IntegerField()
    entry = serializers.IntegerField(source="entry_id")
    stage = serializers.IntegerField(source="stage.number")
    points = Figure()
    reason = Reason()
    created_at = serializers.DateTimeField()


class Deductions(EntryEndpoint):
    serializer_class = DeductionSerializer
    is_list = True

    def get_queryset(self) -> QuerySet[Deduction]:
        return Deduction.objects.filter(entry=self.kwargs.get("pk")).select_related("stage")

    def get(self, request: Request, pk: int) -> Response:
        """Points that were taken off this entry."""
        return self.page()

    @extend_schema(request=NewDeductionSerializer, responses={201: DeductionSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """They come off its line in the latest stage's table."""
        made = deduct_points(self.subject, by=self.user, **self.valid(NewDeductionSerializer))
        return self.reply(made, status=201)


class OneDeduction(EntryEndpoint):
    serializer_class = DeductionSerializer

    def delete(self, request: Request, pk: int, deduction: int) -> Response:
        """Gives the points back."""
        take_back_deduction(get_object_or_404(self.subject.deductions, pk=deduction), by=self.user)
        return no_content()


urlpatterns = [
    path("entries/<int:pk>/deductions/", Deductions.as_view()),
    path("entries/<int:pk>/deductions/<int:deduction>/", OneDeduction.as_view()),
]
