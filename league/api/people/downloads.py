from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from league.api.base import ClubEndpoint, Endpoint, TournamentEndpoint
from league.api.standings import ByStage, CategoryQuerySerializer, StageQuerySerializer
from league.downloads import table_download
from league.files import CONTENT_TYPES, ExportTable
from league.models import Role, Stage
from league.queries.access import has_role
from league.queries.exports import players_table, tournament_table

FILES = {(200, kind.split(";")[0]): OpenApiTypes.BINARY for kind in CONTENT_TYPES.values()}
FILES[200, "application/json"] = OpenApiTypes.OBJECT


class DownloadQuerySerializer(serializers.Serializer[Any]):
    format = serializers.ChoiceField(list(CONTENT_TYPES), default="csv")
    language = serializers.ChoiceField(
        [code for code, _name in settings.LANGUAGES],
        required=False,
        help_text="Whose Excel a CSV suits. By default the caller's.",
    )


class Download(Endpoint):
    """A route that answers with a file, whatever the caller accepts."""

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)

    def file(self, table: ExportTable, *, of: str) -> HttpResponse:
        query = self.query(DownloadQuerySerializer)
        return table_download(self.request, table, query["format"], of=of)


class PlayersDownload(Download, ClubEndpoint):
    read_role = Role.MEMBER

    @extend_schema(parameters=[DownloadQuerySerializer], responses=FILES)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """With email addresses for organisers."""
        with_emails = has_role(self.user, self.club_id(), Role.ORGANISER)
        return self.file(players_table(self.subject, with_emails=with_emails), of=self.subject.name)


class TournamentDownload(Download, TournamentEndpoint):
    def table(self, kind: str, stage: Stage | None = None, category: str = "") -> HttpResponse:
        table = tournament_table(kind, self.subject, stage, category)
        return self.file(table, of=self.subject.name)


class ResultsDownload(TournamentDownload, ByStage):
    @extend_schema(parameters=[DownloadQuerySerializer, StageQuerySerializer], responses=FILES)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """In the long form, which imports again."""
        return self.table("results", self.stage())


class StandingsDownload(TournamentDownload, ByStage):
    @extend_schema(
        parameters=[DownloadQuerySerializer, StageQuerySerializer, CategoryQuerySerializer],
        responses=FILES,
    )
    def get(self, request: Request, pk: int) -> HttpResponse:
        return self.table("standings", self.stage(), self.category())


class FixturesDownload(TournamentDownload):
    @extend_schema(parameters=[DownloadQuerySerializer], responses=FILES)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """The published fixtures, played or not. They import again."""
        return self.table("fixtures")


class GamesDownload(TournamentDownload):
    @extend_schema(parameters=[DownloadQuerySerializer], responses=FILES)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """The line-ups and winners of the confirmed cards."""
        return self.table("games")


urlpatterns = [
    path("tournaments/<int:pk>/export/fixtures/", FixturesDownload.as_view()),
    path("tournaments/<int:pk>/export/games/", GamesDownload.as_view()),
    path("clubs/<slug:slug>/export/players/", PlayersDownload.as_view()),
    path("tournaments/<int:pk>/export/results/", ResultsDownload.as_view()),
    path("tournaments/<int:pk>/export/standings/", StandingsDownload.as_view()),
]
