"""Rule books: those that the games offer, and those that a club has saved."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubEndpoint, Endpoint, SubjectEndpoint, TournamentEndpoint, no_content
from league.api.fields import Document, PlainSerializer, referred
from league.models import Club, ClubRuleBook, Role
from league.queries.rules_in_words.tournaments import tournament_rules
from league.services.rulebooks.offering import games_rule_books, key_of
from league.services.rulebooks.saving import remove_rule_book, save_rule_book, update_rule_book

BODY = "A body for `POST clubs/{slug}/tournaments/`, once it has a `name`."


class RuleBookSerializer(PlainSerializer):
    key = serializers.CharField()
    name = serializers.CharField()
    tournament = Document(source="setup.as_json", help_text=BODY)


class ClubRuleBookSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    key = serializers.SerializerMethodField()
    name = serializers.CharField()
    from_tournament = serializers.IntegerField(
        write_only=True, help_text="The id of the tournament whose set-up is saved."
    )
    tournament = Document(source="setup", read_only=True, help_text=BODY)

    def get_key(self, book: ClubRuleBook) -> str:
        return key_of(book)


class RulesSectionSerializer(PlainSerializer):
    heading = serializers.CharField()
    sentences = serializers.ListField(child=serializers.CharField())
    is_numbered = serializers.BooleanField(help_text="Whether they are steps, taken in order.")


class TournamentRulesSerializer(PlainSerializer):
    sections = RulesSectionSerializer(many=True)


def _arguments(body: dict[str, Any], club: Club) -> dict[str, Any]:
    if "from_tournament" in body:
        named = body.pop("from_tournament")
        body["source"] = referred(club.tournaments.all(), named, "from_tournament")
    return body


class RuleBooks(Endpoint):
    serializer_class = RuleBookSerializer
    is_list = True

    def get(self, request: Request) -> Response:
        """The ways of playing that the installed games offer."""
        return self.page(games_rule_books())


class ClubRuleBooks(ClubEndpoint):
    serializer_class = ClubRuleBookSerializer
    read_role = Role.ORGANISER
    is_list = True

    def get_queryset(self) -> QuerySet[ClubRuleBook]:
        return ClubRuleBook.objects.filter(club__slug=self.kwargs.get("slug"))

    def get(self, request: Request, slug: str) -> Response:
        """Those that the club has saved."""
        return self.page()

    @extend_schema(responses={201: ClubRuleBookSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Saves the set-up of one of the club's tournaments."""
        book = save_rule_book(by=self.user, **_arguments(self.valid(), self.subject))
        return self.reply(book, status=201)


class ClubRuleBookDetail(SubjectEndpoint[ClubRuleBook]):
    serializer_class = ClubRuleBookSerializer
    read_role = Role.ORGANISER

    def visible(self) -> QuerySet[ClubRuleBook]:
        return ClubRuleBook.objects.all()

    def get(self, request: Request, pk: int) -> Response:
        return self.reply(self.subject)

    def patch(self, request: Request, pk: int) -> Response:
        """With `from_tournament`, that tournament's set-up replaces the saved one."""
        changes = _arguments(self.valid(partial=True), self.subject.club)
        update_rule_book(self.subject, by=self.user, **changes)
        return self.reply(self.subject)

    def delete(self, request: Request, pk: int) -> Response:
        remove_rule_book(self.subject, by=self.user)
        return no_content()


class TournamentRules(TournamentEndpoint):
    serializer_class = TournamentRulesSerializer

    def get(self, request: Request, pk: int) -> Response:
        """Its rules in plain sentences, in the caller's language."""
        return self.reply({"sections": tournament_rules(self.subject)})


urlpatterns = [
    path("rulebooks/", RuleBooks.as_view()),
    path("rulebooks/<int:pk>/", ClubRuleBookDetail.as_view()),
    path("clubs/<slug:slug>/rulebooks/", ClubRuleBooks.as_view()),
    path("tournaments/<int:pk>/rules/", TournamentRules.as_view()),
]
