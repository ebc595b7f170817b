from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubEndpoint, Endpoint, no_content
from league.api.fields import Document, PlainSerializer
from league.api.people.downloads import Download
from league.downloads import ZIP, download
from league.models import AuditEvent, Club, Role
from league.services.club_export import export_club
from league.services.clubs import create_club, update_club
from league.services.demo import remove_demo_club


class ClubSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    slug = serializers.SlugField(required=False, help_text="By default made from the name.")
    time_zone = serializers.CharField(required=False)
    is_demo = serializers.BooleanField(read_only=True)


class AuditEventSerializer(PlainSerializer):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    actor = serializers.CharField(allow_null=True)
    action = serializers.CharField()
    tournament = serializers.IntegerField(source="tournament_id", allow_null=True)
    subject_type = serializers.CharField()
    subject_id = serializers.IntegerField()
    detail = Document()


class Clubs(Endpoint):
    serializer_class = ClubSerializer
    queryset = Club.objects.all()
    is_list = True

    def get(self, request: Request) -> Response:
        return self.page()

    @extend_schema(responses={201: ClubSerializer})
    def post(self, request: Request) -> Response:
        """An owner of one club may found another, and owns that too."""
        return self.reply(create_club(by=self.user, **self.valid()), status=201)


class ClubDetail(ClubEndpoint):
    serializer_class = ClubSerializer
    write_role = Role.OWNER

    def get(self, request: Request, slug: str) -> Response:
        return self.reply(self.subject)

    def patch(self, request: Request, slug: str) -> Response:
        update_club(self.subject, by=self.user, **self.valid(partial=True))
        return self.reply(self.subject)

    def delete(self, request: Request, slug: str) -> Response:
        """Only the demo club can be deleted."""
        remove_demo_club(self.subject, by=self.user)
        return no_content()


class AuditLog(ClubEndpoint):
    serializer_class = AuditEventSerializer
    read_role = Role.ORGANISER
    is_list = True

    def get_queryset(self) -> QuerySet[AuditEvent]:
        return AuditEvent.objects.filter(club__slug=self.kwargs.get("slug")).select_related("actor")

    def get(self, request: Request, slug: str) -> Response:
        """Who changed what, newest first."""
        return self.page()


class ClubData(Download, ClubEndpoint):
    read_role = Role.OWNER

    @extend_schema(responses={(200, ZIP): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> HttpResponse:
        """All that the club holds, as a zip of JSON files, less secrets."""
        return download(export_club(self.subject, by=self.user), self.subject.name, "zip")


urlpatterns = [
    path("clubs/", Clubs.as_view()),
    path("clubs/<slug:slug>/", ClubDetail.as_view()),
    path("clubs/<slug:slug>/audit/", AuditLog.as_view()),
    path("clubs/<slug:slug>/data/", ClubData.as_view()),
]
