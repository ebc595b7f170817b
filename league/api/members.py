from django.db.models import QuerySet
from django.http import Http404
from django.urls import path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubEndpoint, Endpoint, SubjectEndpoint, no_content
from league.api.clubs import ClubSerializer
from league.api.fields import PlainSerializer, referred
from league.models import Invitation, Membership, Role
from league.queries.access import clubs_of
from league.services import invitations
from league.services.clubs import change_role, remove_member


class MembershipSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(source="user", read_only=True)
    email = serializers.EmailField(source="user.email", read_only=True)
    role = serializers.ChoiceField(Role.choices)


class InvitationSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    role = serializers.ChoiceField(Role.choices, default=Role.MEMBER.value)
    player = serializers.IntegerField(source="player_id", allow_null=True, default=None)
    expires_at = serializers.DateTimeField(read_only=True)
    secret = serializers.CharField(read_only=True, allow_null=True, help_text="Shown only once.")
    url = serializers.CharField(read_only=True, allow_null=True, help_text="Shown only once.")


class AcceptanceSerializer(PlainSerializer):
    secret = serializers.CharField()


class Members(ClubEndpoint):
    serializer_class = MembershipSerializer
    read_role = Role.ORGANISER
    is_list = True

    def get_queryset(self) -> QuerySet[Membership]:
        return Membership.objects.filter(club__slug=self.kwargs.get("slug")).select_related("user")

    def get(self, request: Request, slug: str) -> Response:
        return self.page()


class Member(SubjectEndpoint[Membership]):
    serializer_class = MembershipSerializer
    write_role = Role.MEMBER  # anyone may leave

    def visible(self) -> QuerySet[Membership]:
        return Membership.objects.filter(club__in=clubs_of(self.request.user))

    def put(self, request: Request, pk: int) -> Response:
        change_role(self.subject, Role(self.valid()["role"]), by=self.user)
        return self.reply(self.subject)

    def delete(self, request: Request, pk: int) -> Response:
        remove_member(self.subject, by=self.user)
        return no_content()


class Invitations(ClubEndpoint):
    serializer_class = InvitationSerializer
    read_role = Role.ORGANISER
    is_list = True
    shown_once = ("secret", "url")

    def get_queryset(self) -> QuerySet[Invitation]:
        return invitations.open_invitations().filter(club__slug=self.kwargs.get("slug"))

    def get(self, request: Request, slug: str) -> Response:
        return self.page()

    @extend_schema(responses={201: InvitationSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """A single-use link that gives a role and, if one is named, a player."""
        club, body = self.subject, self.valid()
        named = body["player_id"]
        player = None if named is None else referred(club.players.all(), named, "player")
        invitation, secret = invitations.invite(
            club, Role(body["role"]), player=player, by=self.user
        )
        url = request.build_absolute_uri(reverse("invitation", args=[secret]))
        return self.reply(vars(invitation) | {"secret": secret, "url": url}, status=201)


class InvitationDetail(SubjectEndpoint[Invitation]):
    serializer_class = InvitationSerializer

    def visible(self) -> QuerySet[Invitation]:
        return Invitation.objects.filter(club__in=clubs_of(self.request.user, Role.ORGANISER))

    def delete(self, request: Request, pk: int) -> Response:
        invitations.revoke_invitation(self.subject, by=self.user)
        return no_content()


class Acceptance(Endpoint):
    @extend_schema(request=AcceptanceSerializer, responses=ClubSerializer)
    def post(self, request: Request) -> Response:
        """The caller's account takes up an invitation."""
        invitation = invitations.invitation_for(self.valid(AcceptanceSerializer)["secret"])
        if invitation is None:
            raise Http404
        invitations.accept_invitation(invitation, self.user)
        return self.reply(invitation.club, ClubSerializer)


urlpatterns = [
    path("clubs/<slug:slug>/members/", Members.as_view()),
    path("members/<int:pk>/", Member.as_view()),
    path("clubs/<slug:slug>/invitations/", Invitations.as_view()),
    path("invitations/<int:pk>/", InvitationDetail.as_view()),
    path("invitations/accept/", Acceptance.as_view()),
]
