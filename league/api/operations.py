from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from league.api.base import ClubEndpoint
from league.api.people.downloads import Download
from league.downloads import ZIP, download
from league.models import Role
from league.services.club_export import export_club


class ClubData(Download, ClubEndpoint):
    read_role = Role.OWNER

    @extend_schema(responses={(200, ZIP): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> HttpResponse:
        """All that the club holds, as a zip of JSON files, less secrets."""
        return download(export_club(self.subject, by=self.user), self.subject.name, "zip")


urlpatterns = [path("clubs/<slug:slug>/data/", ClubData.as_view())]
