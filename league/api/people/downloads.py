from typing import Any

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
from league.models import Role
from league.queries.access import has_role
from league.queries.exports import players_table, results_table, standings_table
from league.queries.fixture_exports import fixtures_table, games_table

FILES = {(200, kind.split(";")[0]): OpenApiTypes.BINARY for kind in CONTENT_TYPES.values()}
FILES[200, "application/json"] = OpenApiTypes.OBJECT


class DownloadQuerySerializer(serializers.Serializer[Any]):
    format = serializers.ChoiceField(list(CONTENT_TYPES), default="csv")
    language = serializers.ChoiceField(
        ["en", "nl", "es"],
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


class ResultsDownload(Download, ByStage):
    @extend_schema(parameters=[DownloadQuerySerializer, StageQuerySerializer], responses=FILES)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """In the long form, which imports again."""
        return self.file(results_table(self.subject, self.stage()), of=self.subject.name)


class StandingsDownload(Download, ByStage):
    @extend_schema(
        parameters=[DownloadQuerySerializer, StageQuerySerializer, CategoryQuerySerializer],
        responses=FILES,
    )
    def get(self, request: Request, pk: int) -> HttpResponse:
        table = standings_table(self.subject, self.stage(), self.category())
        return self.file(table, of=self.subject.name)


class FixturesDownload(Download, TournamentEndpoint):
    @extend_schema(parameters=[DownloadQuerySerializer], responses=FILES)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """The published fixtures, played or not. They import again."""
        return self.file(fixtures_table(self.subject), of=self.subject.name)


class GamesDownload(Download, TournamentEndpoint):
    @extend_schema(parameters=[DownloadQuerySerializer], responses=FILES)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """The line-ups and winners of the confirmed cards."""
        return self.file(games_table(self.subject), of=self.subject.name)


urlpatterns = [
    path("tournaments/<int:pk>/export/fixtures/", FixturesDownload.as_view()),
    path("tournaments/<int:pk>/export/games/", GamesDownload.as_view()),
    path("clubs/<slug:slug>/export/players/", PlayersDownload.as_view()),
    path("tournaments/<int:pk>/export/results/", ResultsDownload.as_view()),
    path("tournaments/<int:pk>/export/standings/", StandingsDownload.as_view()),
]
