from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import Endpoint, no_content
from league.api.fields import PlainSerializer
from league.models import ApiToken, Role, SiteSettings
from league.services.accounts import create_token, rename_account, revoke_token
from league.services.permissions import require_an_owner
from league.services.site import allow_phones


class OwnPlayerSerializer(PlainSerializer):
    id = serializers.IntegerField()
    club = serializers.CharField(source="club.slug")
    name = serializers.CharField()


class OwnRoleSerializer(PlainSerializer):
    club = serializers.CharField(source="club.slug")
    role = serializers.ChoiceField(Role.choices)


class MeSerializer(PlainSerializer):
    email = serializers.EmailField()
    name = serializers.CharField(allow_blank=True)
    players = OwnPlayerSerializer(many=True)
    memberships = OwnRoleSerializer(many=True)


class NameSerializer(PlainSerializer):
    name = serializers.CharField()


class TokenSerializer(PlainSerializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(required=False, allow_blank=True)
    read_only = serializers.BooleanField(  # type: ignore[assignment]
        source="is_read_only", required=False, help_text="Its writes get 403."
    )
    created_at = serializers.DateTimeField(read_only=True)
    token = serializers.CharField(read_only=True, allow_null=True, help_text="Shown only once.")


class SiteSerializer(PlainSerializer):
    allow_phones = serializers.BooleanField()


class OwnEndpoint(Endpoint):
    permission_classes = (IsAuthenticated,)


class Me(OwnEndpoint):
    serializer_class = MeSerializer

    def get(self, request: Request) -> Response:
        """The caller's account, with its players and roles."""
        user = self.user
        players = user.players.select_related("club")
        roles = user.memberships.select_related("club")
        return self.reply(
            {"email": user.email, "name": user.name, "players": players, "memberships": roles}
        )

    @extend_schema(request=NameSerializer)
    def patch(self, request: Request) -> Response:
        rename_account(self.user, self.valid(NameSerializer)["name"], by=self.user)
        return self.get(request)


class Tokens(OwnEndpoint):
    serializer_class = TokenSerializer
    is_list = True
    shown_once = ("token",)

    def get_queryset(self) -> QuerySet[ApiToken]:
        return ApiToken.objects.filter(user=self.user.pk, revoked_at=None)

    def get(self, request: Request) -> Response:
        return self.page()

    @extend_schema(responses={201: TokenSerializer})
    def post(self, request: Request) -> Response:
        token, secret = create_token(self.user, by=self.user, **self.valid())
        return self.reply(vars(token) | {"token": secret}, status=201)


class Token(OwnEndpoint):
    serializer_class = TokenSerializer

    def delete(self, request: Request, pk: int) -> Response:
        """Revokes it."""
        revoke_token(get_object_or_404(self.user.api_tokens.all(), pk=pk), by=self.user)
        return no_content()


class Site(OwnEndpoint):
    """The switches that an owner works."""

    serializer_class = SiteSerializer

    def authorise(self, request: Request) -> None:
        require_an_owner(request.user)

    def get(self, request: Request) -> Response:
        return self.reply(SiteSettings.load())

    def put(self, request: Request) -> Response:
        allow_phones(self.valid()["allow_phones"], by=self.user)
        return self.reply(SiteSettings.load())


urlpatterns = [
    path("me/", Me.as_view()),
    path("me/tokens/", Tokens.as_view()),
    path("me/tokens/<int:pk>/", Token.as_view()),
    path("site/", Site.as_view()),
]
