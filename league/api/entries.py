from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import EntryEndpoint, TournamentEndpoint, no_content
from league.api.fields import Ids, PlainSerializer, one_or_many, referred
from league.errors import InvalidInput
from league.models import Entry, Role, Separation
from league.queries.access import has_role
from league.queries.advancing import Prospect
from league.queries.entries import entries_of, separations_of, with_players
from league.services import entry_changes, withdrawals
from league.services.entries import (
    EntryDetails,
    add_entries,
    keep_apart,
    remove_entry,
    update_entry,
)
from league.services.seeding import seed_at_random, seed_in_order
from league.services.team_entries import add_teams
from league.services.withdrawals import Forfeits


class EntryChangeSerializer(PlainSerializer):
    name = serializers.CharField(required=False, allow_blank=True, help_text="Blank: its players'.")
    team = serializers.CharField(required=False, allow_blank=True)
    seed = serializers.IntegerField(required=False)
    fixed_table = serializers.IntegerField(required=False, allow_null=True)
    categories = serializers.ListField(child=serializers.CharField(), required=False)
    rating = serializers.IntegerField(required=False, allow_null=True)
    has_arrived = serializers.BooleanField(required=False)
    has_paid = serializers.BooleanField(required=False)


class NewEntrySerializer(EntryChangeSerializer):
    players = Ids(required=False)
    bot = serializers.CharField(required=False, allow_blank=True)
    club_team = serializers.IntegerField(required=False, help_text="A team's id, on its own.")


class EntrySerializer(PlainSerializer):
    id = serializers.IntegerField()
    tournament = serializers.IntegerField(source="tournament_id")
    name = serializers.CharField(source="__str__")
    players = serializers.SerializerMethodField()
    bot = serializers.CharField(allow_blank=True)
    team = serializers.CharField(allow_blank=True)
    club_team = serializers.IntegerField(source="club_team_id", allow_null=True)
    seed = serializers.IntegerField()
    status = serializers.ChoiceField(Entry.Status.choices)
    fixed_table = serializers.IntegerField(allow_null=True)
    categories = serializers.ListField(child=serializers.CharField())
    rating = serializers.IntegerField(allow_null=True, help_text="As given, not the club's own.")
    has_arrived = serializers.BooleanField(required=False, help_text="For scorers and above.")
    has_paid = serializers.BooleanField(required=False, help_text="For scorers and above.")

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        view = self.context.get("view")
        # The schema is made from views that have no subject, and describes every field.
        if (
            view
            and hasattr(view, "subject")
            and not has_role(view.request.user, view.club_id(), Role.SCORER)
        ):
            del fields["has_arrived"], fields["has_paid"]
        return fields

    def get_players(self, entry: Entry) -> list[int]:
        return [player.pk for player in entry.players]


class ReturnRequestSerializer(PlainSerializer):
    forfeits = serializers.ChoiceField(
        [each.value for each in Forfeits],
        required=False,
        help_text="Without it, they are undone unless the others have played on.",
    )


class ReturnedEntrySerializer(EntrySerializer):
    reopened = Ids(read_only=True, help_text="Matches that are as they were before it left.")
    standing = Ids(read_only=True, help_text="Matches that stay as its leaving left them.")
    prospect = serializers.ChoiceField([each.value for each in Prospect], read_only=True)


class FoldSerializer(PlainSerializer):
    results = serializers.ChoiceField(["keep", "void"], help_text="Of what it has played.")


class SeedingSerializer(PlainSerializer):
    entries = Ids(required=False, help_text="Best first. Without it, by lot from `draw_seed`.")


class ByeSerializer(PlainSerializer):
    points = serializers.DecimalField(14, 4, allow_null=True, default=None)


class SubstitutionSerializer(PlainSerializer):
    leaving = serializers.IntegerField()
    coming = serializers.IntegerField()


class SeparationSerializer(PlainSerializer):
    first = serializers.IntegerField(source="first_id")
    second = serializers.IntegerField(source="second_id")


class Entries(TournamentEndpoint):
    serializer_class = EntrySerializer
    is_list = True
    filterset_fields = ("status",)

    def get_queryset(self) -> QuerySet[Entry]:
        return with_players(Entry.objects.filter(tournament=self.kwargs.get("pk")))

    def get(self, request: Request, pk: int) -> Response:
        return self.page()

    @extend_schema(
        request=one_or_many(NewEntrySerializer), responses={201: one_or_many(EntrySerializer)}
    )
    def post(self, request: Request, pk: int) -> Response:
        """One entry, or a list that is all or nothing. A late one joins as soon as it can."""
        return self.create_all(self._enter, NewEntrySerializer)

    def _enter(self, rows: list[dict[str, Any]]) -> list[Entry]:
        if not any("club_team" in row for row in rows):
            made = add_entries(self.subject, [EntryDetails(**row) for row in rows], by=self.user)
        elif all(set(row) == {"club_team"} for row in rows):
            made = add_teams(self.subject, [row["club_team"] for row in rows], by=self.user)
        else:
            raise InvalidInput(_("Enter teams by `club_team` alone, and nobody else with them."))
        return list(entries_of(self.subject).filter(pk__in=[e.pk for e in made]).order_by("id"))


class Seeding(TournamentEndpoint):
    @extend_schema(request=SeedingSerializer, responses=EntrySerializer(many=True))
    def post(self, request: Request, pk: int) -> Response:
        order = self.valid(SeedingSerializer).get("entries")
        if order is None:
            seed_at_random(self.subject, by=self.user)
        else:
            seed_in_order(self.subject, order, by=self.user)
        return self.reply(list(entries_of(self.subject)), EntrySerializer)


class Separations(TournamentEndpoint):
    serializer_class = SeparationSerializer
    queryset = Separation.objects.none()
    read_role = Role.ORGANISER
    is_list = True

    def get(self, request: Request, pk: int) -> Response:
        """The pairs of entries that are kept apart."""
        return self.page(separations_of(self.subject))


class OneEntry(EntryEndpoint):
    serializer_class = EntrySerializer


class EntryDetail(OneEntry):
    def get(self, request: Request, pk: int) -> Response:
        return self.reply(self.subject)

    @extend_schema(request=EntryChangeSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        update_entry(self.subject, by=self.user, **self.valid(EntryChangeSerializer))
        return self.reply(self.subject)

    def delete(self, request: Request, pk: int) -> Response:
        """Only an entry that is in no published round."""
        remove_entry(self.subject, by=self.user)
        return no_content()


def _action(service: Callable[..., object]) -> Callable[..., Any]:
    class Action(OneEntry):
        @extend_schema(request=None, description=service.__doc__)
        def post(self, request: Request, pk: int) -> Response:
            service(self.subject, by=self.user)
            return self.reply(self.subject)

    return Action.as_view()


class Returning(OneEntry):
    @extend_schema(request=ReturnRequestSerializer, responses=ReturnedEntrySerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Undoes what its leaving did, except where the others have played on without it."""
        chosen = self.valid_if_sent(ReturnRequestSerializer).get("forfeits")
        forfeits = Forfeits(chosen) if chosen else None
        done = withdrawals.reinstate(self.subject, forfeits=forfeits, by=self.user)
        reply = self.reply(self.subject)
        reply.data |= {
            "reopened": [match.pk for match in (*done.reopened, *done.unvoided)],
            "standing": [match.pk for match, _obstacle in done.standing],
            "prospect": done.prospect.value,
        }
        return reply


class Folding(OneEntry):
    @extend_schema(request=FoldSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """It leaves a round robin, and either forfeits the rest or has all its matches voided."""
        voids = self.valid(FoldSerializer)["results"] == "void"
        withdrawals.fold(self.subject, voids=voids, by=self.user)
        return self.reply(self.subject)


class AwardedBye(OneEntry):
    @extend_schema(request=ByeSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """The entry sits out the next round to be published."""
        entry_changes.award_bye(self.subject, by=self.user, **self.valid(ByeSerializer))
        return self.reply(self.subject)

    def delete(self, request: Request, pk: int) -> Response:
        entry_changes.cancel_bye(self.subject, by=self.user)
        return no_content()


class Substitution(OneEntry):
    @extend_schema(request=SubstitutionSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """An entry that had withdrawn returns with its substitute."""
        players = self.subject.tournament.club.players.all()
        body = self.valid(SubstitutionSerializer)
        leaving, coming = (referred(players, body[name], name) for name in ("leaving", "coming"))
        entry_changes.substitute(self.subject, leaving, coming, by=self.user)
        return self.reply(self.subject)


class Apart(OneEntry):
    """Keeps two entries off each other's table, where the format leaves any choice."""

    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, pk: int, other: int) -> Response:
        return self._set(other, apart=True)

    def delete(self, request: Request, pk: int, other: int) -> Response:
        return self._set(other, apart=False)

    def _set(self, other: int, *, apart: bool) -> Response:
        second = referred(self.subject.tournament.entries.all(), other, "other")
        keep_apart(self.subject, second, apart=apart, by=self.user)
        return no_content()


urlpatterns = [
    path("tournaments/<int:pk>/entries/", Entries.as_view()),
    path("tournaments/<int:pk>/seeding/", Seeding.as_view()),
    path("tournaments/<int:pk>/separations/", Separations.as_view()),
    path("entries/<int:pk>/", EntryDetail.as_view()),
    path("entries/<int:pk>/withdraw/", _action(withdrawals.withdraw)),
    path("entries/<int:pk>/fold/", Folding.as_view()),
    path("entries/<int:pk>/return/", Returning.as_view()),
    path("entries/<int:pk>/disqualify/", _action(withdrawals.disqualify)),
    path("entries/<int:pk>/bye/", AwardedBye.as_view()),
    path("entries/<int:pk>/substitute/", Substitution.as_view()),
    path("entries/<int:pk>/apart/<int:other>/", Apart.as_view()),
]
