"""The list of who is here and has paid, and the sign at which people tick themselves off."""

from django.http import Http404
from django.urls import path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import Endpoint, TournamentEndpoint, no_content
from league.api.fields import PlainSerializer
from league.models import Role, Tournament
from league.queries.door import (
    Standing,
    counts_of,
    door_lines,
    field_change,
    holder_of,
    line_id,
    line_of,
    lines_behind_sign,
    sign_secret,
    tournament_of_sign,
)
from league.services import door


class ExpectedSerializer(PlainSerializer):
    id = serializers.CharField(help_text="`entry-12`, or `signup-5` while it has no entry.")
    name = serializers.CharField()
    players = serializers.CharField(help_text="Where the name doesn't give them.")
    has_arrived = serializers.BooleanField()
    section = serializers.CharField(help_text="An entry's letter, if the field is split.")


class DoorLineSerializer(ExpectedSerializer):
    has_paid = serializers.BooleanField()
    standing = serializers.CharField(help_text=", ".join(f"`{x}`" for x in Standing.values))


class DoorSerializer(PlainSerializer):
    entries = serializers.IntegerField(source="counts.entries")
    arrived = serializers.IntegerField(source="counts.arrived")
    paid = serializers.IntegerField(source="counts.paid")
    lines = DoorLineSerializer(many=True)
    to_leave_out = serializers.ListField(
        child=serializers.CharField(), help_text="The lines that `leave_out_absent` would."
    )
    to_let_in = serializers.ListField(
        child=serializers.CharField(), help_text="And those that it would give a place."
    )


class SignSerializer(PlainSerializer):
    path = serializers.CharField(help_text="What the sign's QR code opens. It is a secret.")


class MarksSerializer(PlainSerializer):
    has_arrived = serializers.BooleanField(required=False)
    has_paid = serializers.BooleanField(required=False)


class WalkInSerializer(PlainSerializer):
    name = serializers.CharField(max_length=300, help_text="A pair's as `Ada & Luis`.")
    has_paid = serializers.BooleanField(default=False)


class OwnLineSerializer(PlainSerializer):
    line = serializers.CharField()


class DoorDetail(TournamentEndpoint):
    serializer_class = DoorSerializer
    read_role = Role.SCORER

    def get(self, request: Request, pk: int) -> Response:
        """Everyone who is expected, whether they are here, and whether they have paid."""
        lines, change = door_lines(self.subject), field_change(self.subject)
        found = {
            "counts": counts_of(lines),
            "lines": lines,
            "to_leave_out": map(line_id, change.left_out),
            "to_let_in": map(line_id, change.let_in),
        }
        return self.reply(found)


class Sign(TournamentEndpoint):
    serializer_class = SignSerializer
    read_role = Role.SCORER
    shown_once = ("path",)
    gives_out_keys = True

    def get(self, request: Request, pk: int) -> Response:
        """The address at which people mark themselves as here."""
        door.check_sign(self.subject)
        return self.reply({"path": reverse("arrive", args=[sign_secret(self.subject)])})

    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """Makes a new address. The old sign stops working."""
        door.replace_sign(self.subject, by=self.user)
        return self.get(request, pk)


class LineEndpoint(TournamentEndpoint):
    serializer_class = DoorLineSerializer
    shown_once = ("name", "players")  # so that erasing a sign-up leaves no copy

    def authorise(self, request: Request) -> None:
        super().authorise(request)
        if "line" in self.kwargs and holder_of(self.subject, self.kwargs["line"]) is None:
            raise Http404


class WalkIns(LineEndpoint):
    @extend_schema(request=WalkInSerializer, responses={201: DoorLineSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Enters someone by name, as here."""
        entry, _named = door.add_walk_in(self.subject, by=self.user, **self.valid(WalkInSerializer))
        return self.reply(line_of(self.subject, line_id(entry)), status=201)


class LineDetail(LineEndpoint):
    write_role = Role.SCORER

    @extend_schema(request=MarksSerializer)
    def patch(self, request: Request, pk: int, line: str) -> Response:
        """Sets the marks that are sent, and leaves the other alone."""
        door.mark(self.subject, line, by=self.user, **self.valid(MarksSerializer, partial=True))
        return self.reply(line_of(self.subject, line))


class LetIn(LineEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int, line: str) -> Response:
        """Gives a place to someone who was left out or is waiting, and marks them as here."""
        entry = door.let_in(self.subject, line, by=self.user)
        return self.reply(line_of(self.subject, line_id(entry)))


class Arrivals(Endpoint):
    """The path holds the credential, which is the one on the sign."""

    authentication_classes = ()
    permission_classes = ()
    serializer_class = ExpectedSerializer
    is_list = True
    tournament: Tournament

    def writes(self) -> bool:
        """An idempotency key belongs to an account. Arriving twice counts once anyway."""
        return False

    def authorise(self, request: Request) -> None:
        found = tournament_of_sign(self.kwargs["secret"])
        if found is None:
            raise Http404
        door.check_sign(found)
        self.tournament = found

    def get(self, request: Request, secret: str) -> Response:
        """The names that the sign at the door shows."""
        return self.page(lines_behind_sign(self.tournament))

    @extend_schema(request=OwnLineSerializer, responses={204: None})
    def post(self, request: Request, secret: str) -> Response:
        """Marks one of them as here."""
        door.arrive(self.tournament, self.valid(OwnLineSerializer)["line"])
        return no_content()


urlpatterns = [
    path("tournaments/<int:pk>/door/", DoorDetail.as_view()),
    path("tournaments/<int:pk>/door/sign/", Sign.as_view()),
    path("tournaments/<int:pk>/door/walk-ins/", WalkIns.as_view()),
    path("tournaments/<int:pk>/door/lines/<str:line>/", LineDetail.as_view()),
    path("tournaments/<int:pk>/door/lines/<str:line>/let-in/", LetIn.as_view()),
    path("arrive/<str:secret>/", Arrivals.as_view()),
]
