"""Categories, sections and prizes."""

from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import EntryEndpoint, TournamentEndpoint, no_content
from league.api.entries import EntrySerializer
from league.api.fields import Figure, Ids, PlainSerializer, referred
from league.errors import InvalidInput
from league.models import Role, Tournament
from league.queries.access import may_see
from league.queries.categories import categories_of
from league.queries.prizes import prize_list
from league.queries.sections import sections_of
from league.services.entries import classify_entries
from league.services.prizes import set_prizes
from league.services.sections import (
    move_to_section,
    planned_sections,
    rejoin_sections,
    split_into_sections,
)


class PrizeSerializer(PlainSerializer):
    place = serializers.IntegerField(required=False, help_text="Among those who qualify.")
    category = serializers.CharField(required=False, allow_blank=True)
    rating_under = serializers.IntegerField(required=False, allow_null=True)
    consolation = serializers.BooleanField(required=False)
    share = Figure(required=False, allow_null=True, help_text="Per cent of the rest of the pot.")
    amount = Figure(required=False, allow_null=True)
    thing = serializers.CharField(required=False, allow_blank=True)


class PrizeSettingsSerializer(PlainSerializer):
    currency = serializers.CharField(required=False, allow_blank=True)
    pot = Figure(required=False, allow_null=True)
    pot_per_entry = Figure(required=False, allow_null=True, help_text="On top of `pot`.")
    prizes = PrizeSerializer(many=True)
    ties = serializers.ChoiceField(["tiebreaks", "shared"], required=False)
    one_each = serializers.BooleanField(required=False)
    withdrawn_can_win = serializers.BooleanField(required=False)
    consolation = serializers.IntegerField(
        required=False, allow_null=True, help_text="A tournament's id. Left out, it stays."
    )


def _amount(of: str) -> serializers.DecimalField:
    return serializers.DecimalField(None, 2, source=f"{of}.amount", coerce_to_string=True)


class PrizeWinnerSerializer(PlainSerializer):
    entry = serializers.IntegerField()
    name = serializers.CharField()
    amount = _amount("money")
    things = serializers.ListField(child=serializers.CharField())
    draws_lots = serializers.BooleanField(help_text="For its things, with those level with it.")


class AwardSerializer(PlainSerializer):
    title = serializers.CharField()
    prizes = Ids(help_text="Indexes in the settings: several where level entries share them.")
    amount = _amount("money")
    things = serializers.ListField(child=serializers.CharField())
    winners = PrizeWinnerSerializer(many=True)
    is_hidden = serializers.BooleanField(help_text="Won in a consolation that is for members.")


class PrizeListSerializer(PlainSerializer):
    is_final = serializers.BooleanField()
    currency = serializers.CharField(source="settings.currency", allow_blank=True)
    paying = serializers.IntegerField(help_text="The entries that count for the pot.")
    pot = _amount("pot")
    added = _amount("added")
    left = _amount("left")
    results = AwardSerializer(source="lines", many=True)


class CategoriesSerializer(PlainSerializer):
    results = serializers.ListField(child=serializers.CharField())


class ClassificationSerializer(PlainSerializer):
    entry = serializers.IntegerField()
    categories = serializers.ListField(child=serializers.CharField(), required=False)
    rating = serializers.IntegerField(required=False, allow_null=True)


class SplitSerializer(PlainSerializer):
    count = serializers.IntegerField(required=False, help_text="Sections of about one size.")
    bounds = Ids(required=False, help_text="Or the lowest rating of each section but the last.")


class DryRunQuerySerializer(serializers.Serializer[Any]):
    dry_run = serializers.BooleanField(required=False)


class SectionSerializer(PlainSerializer):
    section = serializers.CharField(help_text="Its letter.")
    tournament = serializers.IntegerField(allow_null=True, help_text="Null in a dry run.")
    entries = Ids()


class SectionsSerializer(PlainSerializer):
    results = SectionSerializer(many=True)


class SectionChoiceSerializer(PlainSerializer):
    section = serializers.CharField(help_text="Its letter.")


class Prizes(TournamentEndpoint):
    serializer_class = PrizeListSerializer

    def get(self, request: Request, pk: int) -> Response:
        """Who wins what as things stand. Amounts are text, so that they stay exact."""
        return self.reply(prize_list(self.subject))


class PrizeRules(TournamentEndpoint):
    serializer_class = PrizeSettingsSerializer
    read_role = Role.ORGANISER

    def get(self, request: Request, pk: int) -> Response:
        """The pot, the prizes and their rules."""
        tournament = self.subject
        stored = tournament.prize_settings.as_json()
        return Response(stored | {"consolation": tournament.consolation_id})

    def put(self, request: Request, pk: int) -> Response:
        """Replaces them all, at any time."""
        tournament, body = self.subject, self.valid()
        named = body.pop("consolation", tournament.consolation_id)
        others = tournament.club.tournaments.all()
        consolation = None if named is None else referred(others, named, "consolation")
        set_prizes(tournament, body, consolation=consolation, by=self.user)
        return self.get(request, pk)


class Categories(TournamentEndpoint):
    serializer_class = CategoriesSerializer

    def get(self, request: Request, pk: int) -> Response:
        """Those that an entry has."""
        return self.reply({"results": categories_of(self.subject)})

    @extend_schema(request=ClassificationSerializer(many=True))
    def post(self, request: Request, pk: int) -> Response:
        """Sets the categories or the rating of many entries, all or nothing."""
        rows = self.valid(ClassificationSerializer, many=True)
        changes = {row.pop("entry"): row for row in rows}
        if len(changes) < len(rows):
            raise InvalidInput(_("Name entries of this tournament, each once."))
        classify_entries(self.subject, changes, by=self.user)
        return self.get(request, pk)


class Sections(TournamentEndpoint):
    serializer_class = SectionsSerializer

    def writes(self) -> bool:
        return not self.flag("dry_run")

    def get(self, request: Request, pk: int) -> Response:
        """Empty unless the field is split."""
        return self._listed([x for x in sections_of(self.subject) if may_see(request.user, x)])

    @extend_schema(request=SplitSerializer, parameters=[DryRunQuerySerializer])
    def post(self, request: Request, pk: int) -> Response:
        """Splits the field by rating. This tournament keeps section A."""
        asked = self.valid(SplitSerializer)
        if self.writes():
            return self._listed(split_into_sections(self.subject, **asked, by=self.user))
        plan = planned_sections(self.subject, **asked).items()
        rows = [{"section": x, "tournament": None, "entries": entries} for x, entries in plan]
        return self.reply({"results": rows})

    def delete(self, request: Request, pk: int) -> Response:
        """Undoes the split, while no section has a published round."""
        rejoin_sections(self.subject, by=self.user)
        return no_content()

    def _listed(self, sections: list[Tournament]) -> Response:
        rows = [
            {
                "section": each.section,
                "tournament": each.pk,
                "entries": each.entries.values_list("id", flat=True),
            }
            for each in sections
        ]
        return self.reply({"results": rows})


class EntrySection(EntryEndpoint):
    serializer_class = EntrySerializer

    @extend_schema(request=SectionChoiceSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """Moves it to another section, while neither has a published round."""
        letter = self.valid(SectionChoiceSerializer)["section"]
        move_to_section(self.subject, letter, by=self.user)
        return self.reply(self.subject)


urlpatterns = [
    path("tournaments/<int:pk>/prizes/", Prizes.as_view()),
    path("tournaments/<int:pk>/prizes/settings/", PrizeRules.as_view()),
    path("tournaments/<int:pk>/categories/", Categories.as_view()),
    path("tournaments/<int:pk>/sections/", Sections.as_view()),
    path("entries/<int:pk>/section/", EntrySection.as_view()),
]
