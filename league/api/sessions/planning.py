from typing import Any

from django.db.models import QuerySet
from django.urls import path, reverse
from django_filters import rest_framework as filters
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubEndpoint, SubjectEndpoint, no_content
from league.api.fields import NamedSerializer, PlainSerializer, VisibilityWarnings, referred
from league.engine.seasons.recurrence import Repeat
from league.models import Club, ClubSession, Role
from league.queries.access import sessions_visible_to
from league.queries.seasons.current import seasons_for_tonight
from league.queries.sessions.calendar_feed import calendar_key
from league.queries.sessions.planning import today_at
from league.services.sessions import planning

FOLLOWING = OpenApiParameter("following", bool, description="The later ones of its series too.")


class ClubSessionSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    club = serializers.CharField(source="club.slug", read_only=True)
    date = serializers.DateField()
    season = serializers.IntegerField(source="season_id", required=False, allow_null=True)
    time = serializers.TimeField(required=False, allow_null=True, help_text="By the club's clock.")
    starts_at = serializers.DateTimeField(read_only=True, allow_null=True)
    minutes = serializers.IntegerField(required=False)
    name = serializers.CharField(required=False, allow_blank=True)
    place = serializers.CharField(required=False, allow_blank=True)
    is_cancelled = serializers.BooleanField(required=False)
    series = serializers.UUIDField(read_only=True, allow_null=True)
    tournaments: Any = serializers.PrimaryKeyRelatedField(
        many=True, read_only=True, pk_field=serializers.IntegerField()
    )
    warnings = VisibilityWarnings()


class SessionSeriesSerializer(ClubSessionSerializer):
    repeat = serializers.ChoiceField([each.value for each in Repeat])
    until = serializers.DateField()


class PlannedSessionSerializer(ClubSessionSerializer):
    skipped = serializers.SerializerMethodField(
        help_text="It was already planned, and is as it was."
    )

    def get_skipped(self, session: ClubSession) -> bool:
        return session in self.context["skipped"]


class TonightSerializer(PlainSerializer):
    date = serializers.DateField()
    seasons = NamedSerializer(many=True, help_text="The likeliest first.")


class OpenTonightSerializer(PlainSerializer):
    season = serializers.IntegerField(
        source="season_id", required=False, allow_null=True, help_text="By default the likeliest."
    )


class CalendarSerializer(PlainSerializer):
    url = serializers.URLField(help_text="The caller's own, which needs no login.")


class SessionFilter(filters.FilterSet):  # type: ignore[misc]
    season = filters.NumberFilter("season_id")
    since = filters.DateFilter("date", "gte")
    until = filters.DateFilter("date", "lte")


class SessionEndpoint(SubjectEndpoint[ClubSession]):
    def visible(self) -> QuerySet[ClubSession]:
        return sessions_visible_to(self.request.user)


def _arguments(body: dict[str, Any], club: Club) -> dict[str, Any]:
    if "season_id" in body:
        named = body.pop("season_id")
        body["season"] = None if named is None else referred(club.seasons.all(), named, "season")
    return body


class Sessions(ClubEndpoint):
    serializer_class = ClubSessionSerializer
    read_role = Role.MEMBER
    is_list = True
    filterset_class = SessionFilter

    def get_queryset(self) -> QuerySet[ClubSession]:
        found = ClubSession.objects.filter(club__slug=self.kwargs.get("slug"))
        return found.select_related("club").prefetch_related("tournaments")

    def get(self, request: Request, slug: str) -> Response:
        return self.page()

    @extend_schema(responses={201: ClubSessionSerializer})
    def post(self, request: Request, slug: str) -> Response:
        body = _arguments(self.valid(), self.subject)
        return self.reply(planning.create_session(self.subject, by=self.user, **body), status=201)


class Series(ClubEndpoint):
    serializer_class = PlannedSessionSerializer
    pagination_class = None

    @extend_schema(
        request=SessionSeriesSerializer, responses={201: PlannedSessionSerializer(many=True)}
    )
    def post(self, request: Request, slug: str) -> Response:
        """Recurring sessions, from `date` to `until`. A date that has this session is skipped."""
        body = _arguments(self.valid(SessionSeriesSerializer), self.subject)
        body["repeat"] = Repeat(body["repeat"])
        planned = planning.plan_sessions(self.subject, by=self.user, **body)
        context = {"request": request, "skipped": planned.skipped}
        reply = PlannedSessionSerializer(planned.sessions, many=True, context=context)
        return Response(reply.data, status=201)


class Tonight(ClubEndpoint):
    read_role = Role.MEMBER

    @extend_schema(responses=TonightSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The seasons that tonight could count for."""
        club = self.subject
        tonight = {"date": today_at(club), "seasons": seasons_for_tonight(club)}
        return self.reply(tonight, TonightSerializer)

    @extend_schema(request=OpenTonightSerializer, responses=ClubSessionSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Today's session, which is added to the current season if there was none."""
        body = _arguments(self.valid_if_sent(OpenTonightSerializer), self.subject)
        session = planning.open_tonight(self.subject, by=self.user, **body)
        return self.reply(session, ClubSessionSerializer)


class Calendar(ClubEndpoint):
    serializer_class = CalendarSerializer
    read_role = Role.MEMBER

    def get(self, request: Request, slug: str) -> Response:
        """Where a calendar program can follow the sessions."""
        feed = reverse("calendar", args=[slug, calendar_key(self.subject, self.user)])
        return self.reply({"url": request.build_absolute_uri(feed)})


class SessionDetail(SessionEndpoint):
    serializer_class = ClubSessionSerializer

    def get(self, request: Request, pk: int) -> Response:
        return self.reply(self.subject)

    @extend_schema(parameters=[FOLLOWING])
    def patch(self, request: Request, pk: int) -> Response:
        body = _arguments(self.valid(partial=True), self.subject.club)
        following = self.flag("following")
        planning.update_session(self.subject, following=following, by=self.user, **body)
        return self.reply(self.subject)

    @extend_schema(parameters=[FOLLOWING])
    def delete(self, request: Request, pk: int) -> Response:
        planning.delete_session(self.subject, following=self.flag("following"), by=self.user)
        return no_content()


urlpatterns = [
    path("clubs/<slug:slug>/sessions/", Sessions.as_view()),
    path("clubs/<slug:slug>/sessions/series/", Series.as_view()),
    path("clubs/<slug:slug>/sessions/tonight/", Tonight.as_view()),
    path("clubs/<slug:slug>/calendar/", Calendar.as_view()),
    path("sessions/<int:pk>/", SessionDetail.as_view()),
]
