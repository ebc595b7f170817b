"""Signing up with no account, and an organiser's list of sign-ups."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import Endpoint, TournamentEndpoint, no_content
from league.api.entries import EntrySerializer
from league.api.fields import Ids, PlainSerializer, referred
from league.api.people.downloads import FILES, Download, DownloadQuerySerializer
from league.models import Role, Signup
from league.queries.signups import places_of, position_of, signup_of_token, signups_of, token_of
from league.services.signups import organising
from league.services.signups.cancelling import cancel_signup, decline
from league.services.signups.members import enter_myself, leave_tournament
from league.services.signups.signing_up import (
    Sender,
    SignupDetails,
    add_signup,
    sign_up,
)
from league.services.signups.waiting_list import admit


class AnswersSerializer(PlainSerializer):
    needs_partner = serializers.BooleanField(required=False)
    email = serializers.CharField(required=False, allow_blank=True)
    answers = serializers.DictField(
        child=serializers.CharField(allow_blank=True), required=False, help_text="By question."
    )
    category = serializers.CharField(required=False, allow_blank=True)


class NewSignupSerializer(AnswersSerializer):
    names = serializers.ListField(
        child=serializers.CharField(),
        help_text="One for each player of the entry, or one with `needs_partner`.",
    )


class PartnerSerializer(AnswersSerializer):
    partner = serializers.IntegerField(required=False, help_text="A player, where pairs enter.")


class OwnSignupSerializer(PlainSerializer):
    token = serializers.SerializerMethodField(help_text="Secret. It shows and cancels the sign-up.")
    tournament = serializers.IntegerField(source="tournament_id")
    status = serializers.ChoiceField(Signup.Status.choices, source="current_status")
    position = serializers.SerializerMethodField(help_text="On the waiting list, from 1.")
    names = serializers.ListField(child=serializers.CharField())
    needs_partner = serializers.BooleanField()
    category = serializers.CharField()

    def get_token(self, signup: Signup) -> str | None:
        """A read-only caller doesn't get it, since it cancels."""
        caller = self.context["request"].auth
        return None if caller and caller.is_read_only else token_of(signup)

    def get_position(self, signup: Signup) -> int | None:
        return position_of(signup)


class SignupSerializer(OwnSignupSerializer):
    id = serializers.IntegerField()
    email = serializers.CharField()
    answers = serializers.DictField(child=serializers.CharField())
    entry = serializers.IntegerField(source="entry_id", allow_null=True)
    players = serializers.SerializerMethodField(help_text="Whom each name stands for, if anyone.")
    created_at = serializers.DateTimeField()

    @cached_property
    def _positions(self) -> dict[int, int]:
        waiting = self.context["view"].subject.signups.filter(status=Signup.Status.WAITING)
        return {pk: at for at, pk in enumerate(waiting.values_list("pk", flat=True), start=1)}

    def get_position(self, signup: Signup) -> int | None:
        return self._positions.get(signup.pk)

    @extend_schema_field(serializers.ListField(child=serializers.IntegerField(allow_null=True)))
    def get_players(self, signup: Signup) -> list[int | None]:
        return [player.pk if player else None for _name, player in signup.people]


class PlacesSerializer(PlainSerializer):
    limit = serializers.IntegerField(allow_null=True)
    taken = serializers.IntegerField()
    left = serializers.IntegerField(allow_null=True)
    waiting = serializers.IntegerField()
    is_open = serializers.BooleanField()
    closed_because = serializers.CharField()


class PairingSerializer(PlainSerializer):
    signups = Ids()


class KnownPlayerSerializer(PlainSerializer):
    index = serializers.IntegerField(default=0, help_text="Of the name, from 0.")
    player = serializers.IntegerField(allow_null=True, help_text="Null for someone new.")


def sender_of(request: Request) -> Sender:
    return Sender(
        address=request.META.get("REMOTE_ADDR", ""),
        key=request.headers.get("Idempotency-Key", ""),
        site=request.build_absolute_uri("/"),
    )


class PlacesDetail(TournamentEndpoint):
    serializer_class = PlacesSerializer

    def get(self, request: Request, pk: int) -> Response:
        """How many places are left, and whether people can sign up."""
        return self.reply(places_of(self.subject))


class ForOrganisers(TournamentEndpoint):
    read_role = Role.ORGANISER
    serializer_class = SignupSerializer
    # So that erasing leaves no copy.
    shown_once: tuple[str, ...] = ("token", "names", "email", "answers")

    def signup(self) -> Signup:
        return get_object_or_404(signups_of(self.subject), pk=self.kwargs["signup"])


class Signups(ForOrganisers):
    permission_classes = (AllowAny,)
    is_list = True

    def authorise(self, request: Request) -> None:
        if request.method == "POST":
            self.subject = get_object_or_404(self.visible(), pk=self.kwargs["pk"])
        else:
            super().authorise(request)

    def writes(self) -> bool:
        return False  # no stored answer needs an account: the service knows a repeat by its key

    def get_queryset(self) -> QuerySet[Signup]:
        return signups_of(self.subject) if hasattr(self, "subject") else Signup.objects.none()

    def get(self, request: Request, pk: int) -> Response:
        """For organisers, in the order of signing up."""
        return self.page()

    @extend_schema(request=NewSignupSerializer, responses={201: OwnSignupSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Needs no login. Keep the `token`."""
        details = SignupDetails(**self.valid(NewSignupSerializer))
        signup = sign_up(self.subject, details, sender_of(request))
        return self.reply(signup, OwnSignupSerializer, status=201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Erases them all, once sign-up has closed. Entries stay."""
        organising.erase_signups(self.subject, by=self.user)
        return no_content()


class OwnSignup(Endpoint):
    authentication_classes = ()
    permission_classes = (AllowAny,)
    serializer_class = OwnSignupSerializer

    def authorise(self, request: Request) -> None:
        found = signup_of_token(self.kwargs["token"])
        if found is None:
            raise Http404
        self.signup = found

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Any:
        response["Cache-Control"] = "no-store"
        return super().finalize_response(request, response, *args, **kwargs)

    def get(self, request: Request, token: str) -> Response:
        """Needs no login."""
        return self.reply(self.signup)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, token: str) -> Response:
        """Cancels it, and needs no login."""
        cancel_signup(self.signup)
        return no_content()


class MyEntry(TournamentEndpoint):
    write_role = Role.MEMBER
    shown_once = ("token", "names")  # of a sign-up, so that erasing it leaves no copy

    @extend_schema(
        request=PartnerSerializer, responses={201: EntrySerializer, 202: OwnSignupSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Enters the caller's own player. 202 is a sign-up that has no entry yet."""
        body = self.valid(PartnerSerializer)
        named, players = body.pop("partner", None), self.subject.club.players.all()
        made = enter_myself(
            self.subject,
            partner=None if named is None else referred(players, named, "partner"),
            details=SignupDetails(**body),
            sender=sender_of(request),
            by=self.user,
        )
        if isinstance(made, Signup):
            return self.reply(made, OwnSignupSerializer, status=202)
        return self.reply(made, EntrySerializer, status=201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Takes back the caller's entry or sign-up, until play begins."""
        leave_tournament(self.subject, by=self.user)
        return no_content()


class AddSignup(ForOrganisers):
    @extend_schema(request=NewSignupSerializer, responses={201: SignupSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """An organiser signs someone up, even while sign-up is closed. The limit holds."""
        details = SignupDetails(**self.valid(NewSignupSerializer))
        made = add_signup(self.subject, details, sender_of(request), by=self.user)
        return self.reply(made, status=201)


class PairSignups(ForOrganisers):
    shown_once = ()

    @extend_schema(request=PairingSerializer, responses={201: EntrySerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Makes an entry of people who were looking for a partner."""
        entry = organising.pair_up(self.subject, by=self.user, **self.valid(PairingSerializer))
        return self.reply(entry, EntrySerializer, status=201)


class SignupsDownload(Download, ForOrganisers):
    @extend_schema(parameters=[DownloadQuerySerializer], responses=FILES)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """With addresses and answers."""
        self.query(DownloadQuerySerializer)
        table = organising.export_signups(self.subject, by=self.user)
        return self.file(table, of=self.subject.name)


class SignupDetail(ForOrganisers):
    def get(self, request: Request, pk: int, signup: int) -> Response:
        """For organisers."""
        return self.reply(self.signup())

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, signup: int) -> Response:
        """Erases it. Its entry stays."""
        organising.erase_signup(self.signup(), by=self.user)
        return no_content()


class Approve(ForOrganisers):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int, signup: int) -> Response:
        """It gets a place, or joins the waiting list."""
        organising.approve(self.signup(), by=self.user)
        return self.reply(self.signup())


class Admit(ForOrganisers):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int, signup: int) -> Response:
        """Gives it a place out of turn, even beyond the limit."""
        admit(self.signup(), by=self.user)
        return self.reply(self.signup())


class Decline(ForOrganisers):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int, signup: int) -> Response:
        """Cancels it, and removes its entry."""
        decline(self.signup(), by=self.user)
        return self.reply(self.signup())


class MatchPlayer(ForOrganisers):
    @extend_schema(request=KnownPlayerSerializer)
    def post(self, request: Request, pk: int, signup: int) -> Response:
        """Says which of the club's players one of its names is."""
        found, body = self.signup(), self.valid(KnownPlayerSerializer)
        players = self.subject.club.players.all()
        player = None if body["player"] is None else referred(players, body["player"], "player")
        organising.match_player(found, body["index"], player, by=self.user)
        return self.reply(self.signup())


urlpatterns = [
    path("signups/<str:token>/", OwnSignup.as_view()),
    path("tournaments/<int:pk>/my-entry/", MyEntry.as_view()),
    path("tournaments/<int:pk>/places/", PlacesDetail.as_view()),
    path("tournaments/<int:pk>/signups/", Signups.as_view()),
    path("tournaments/<int:pk>/signups/add/", AddSignup.as_view()),
    path("tournaments/<int:pk>/signups/pair/", PairSignups.as_view()),
    path("tournaments/<int:pk>/signups/export/", SignupsDownload.as_view()),
    path("tournaments/<int:pk>/signups/<int:signup>/", SignupDetail.as_view()),
    path("tournaments/<int:pk>/signups/<int:signup>/approve/", Approve.as_view()),
    path("tournaments/<int:pk>/signups/<int:signup>/admit/", Admit.as_view()),
    path("tournaments/<int:pk>/signups/<int:signup>/decline/", Decline.as_view()),
    path("tournaments/<int:pk>/signups/<int:signup>/match/", MatchPlayer.as_view()),
]
