"""What every route shares: finding its subject, checking the caller's role, idempotency, paging.

A route subclasses the endpoint of what its path names, such as `TournamentEndpoint`, and then
has it as `self.subject`. Its handlers validate with `self.valid(...)`, call one service and
answer with `self.reply(...)`.
"""

import json
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any, Generic, TypeVar, cast

from django.core.files.uploadedfile import UploadedFile
from django.db.models import Model, QuerySet
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework.exceptions import MethodNotAllowed, UnsupportedMediaType
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import SAFE_METHODS
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer, Serializer

from league.api.requests import REPEATABLE_METHODS, has_read_only_token
from league.errors import Forbidden
from league.models import Club, Entry, Match, Player, Role, Round, Tournament, User
from league.queries import access
from league.queries.matches import with_sides
from league.services.idempotency import claiming_key, keep_answer
from league.services.input_checks import relocated
from league.services.permissions import require_role

SubjectT = TypeVar("SubjectT", bound=Model)


class Endpoint(GenericAPIView[Any]):
    is_list = False  # GET answers with a page of `get_queryset()`
    thinks = False  # does slow work, which must stay outside any transaction
    shown_once: tuple[str, ...] = ()  # secrets in the reply, which a repeat doesn't get
    gives_out_keys = False  # its reply has a code or a link with which anyone could write

    @property
    def user(self) -> User:
        """The caller, in a handler that needs a login, as every write does."""
        return cast(User, self.request.user)

    @cached_property
    def shows_reasons(self) -> bool:
        return False

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        method = str(request.method).lower()
        if method == "options" or not hasattr(self, method):
            raise MethodNotAllowed(str(request.method))
        super().initial(request, *args, **kwargs)
        can_write = request.method not in SAFE_METHODS or self.gives_out_keys
        if can_write and has_read_only_token(request):
            raise Forbidden(
                _("This token is read-only. It can't write, or fetch a code or link that can.")
            )
        self.authorise(request)
        key = request.headers.get("Idempotency-Key")
        if key and request.method in REPEATABLE_METHODS and self.writes():
            setattr(self, method, partial(self._once, key, getattr(self, method)))

    def authorise(self, request: Request) -> None:
        """Refuses a caller before any stored answer is looked up."""

    def writes(self) -> bool:
        return True

    def flag(self, name: str) -> bool:
        return self.request.query_params.get(name, "").lower() in ("true", "1")

    def valid(self, shape: type[BaseSerializer[Any]] | None = None, **how: Any) -> Any:
        """The body, checked against a serializer: by default the route's own."""
        serializer = (shape or self.get_serializer_class())(data=self.request.data, **how)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def valid_if_sent(self, shape: type[Serializer[Any]]) -> Any:
        """For a route that needs no body. It ignores one that has none of its fields."""
        try:
            body = self.request.data
        except UnsupportedMediaType:
            return {}
        is_meant = isinstance(body, dict) and any(name in body for name in shape().get_fields())
        return self.valid(shape) if is_meant else {}

    def query(self, shape: type[BaseSerializer[Any]]) -> Any:
        """The same for the query string."""
        serializer = shape(data=self.request.query_params)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def reply(
        self, found: Any, shape: type[BaseSerializer[Any]] | None = None, *, status: int = 200
    ) -> Response:
        serializer = (shape or self.get_serializer_class())(
            found, many=isinstance(found, list), context=self.get_serializer_context()
        )
        return Response(serializer.data, status)

    def page(self, found: Iterable[Any] | None = None) -> Response:
        rows = self.filter_queryset(self.get_queryset()) if found is None else list(found)
        shown = self.get_serializer(self.paginate_queryset(rows), many=True)
        return self.get_paginated_response(shown.data)

    def create_all(
        self, create: Callable[[list[Any]], list[Any]], shape: type[BaseSerializer[Any]]
    ) -> Response:
        """For a POST that takes one object or a list, and answers in kind."""
        if isinstance(self.request.data, list):
            return self.reply(create(self.valid(shape, many=True)), status=201)
        one = self.valid(shape)
        with relocated(lambda path: path[1:]):  # there is no list to have an index in
            return self.reply(create([one])[0], status=201)

    def _once(
        self, key: str, handler: Callable[..., Response], request: Request, /, **kwargs: Any
    ) -> HttpResponseBase:
        scope = f"{request.method} {request.path} {key}"
        body = json.dumps([request.GET.urlencode(), request.data], sort_keys=True, default=_content)
        with claiming_key(self.user, scope, body, is_slow=self.thinks) as claim:
            if claim.status:
                return HttpResponse(claim.reply, "application/json", claim.status)
            response = handler(request, **kwargs)
            kept = response.data
            if self.shown_once:
                kept = kept | {name: None for name in self.shown_once if name in kept}
            keep_answer(claim, response.status_code, JSONRenderer().render(kept))
        return response


class SubjectEndpoint(Endpoint, Generic[SubjectT]):
    """A route about one thing in a club. What the caller may not see is not found."""

    subject: SubjectT
    read_role: Role | None = None
    write_role: Role = Role.ORGANISER

    def visible(self) -> QuerySet[SubjectT]:
        raise NotImplementedError

    def club_id(self) -> int:
        holder: Any = getattr(self.subject, "tournament", None) or self.subject
        return int(holder.pk if isinstance(holder, Club) else holder.club_id)

    @cached_property
    def shows_reasons(self) -> bool:
        return access.sees_everything(self.request.user, self.club_id())

    def authorise(self, request: Request) -> None:
        named = {key: value for key, value in self.kwargs.items() if key in ("pk", "slug")}
        self.subject = get_object_or_404(self.visible(), **named)
        if self.read_role and access.role_in(request.user, self.club_id()) is None:
            raise Http404
        if least := self.read_role if request.method in SAFE_METHODS else self.write_role:
            require_role(request.user, self.club_id(), least)


class ClubEndpoint(SubjectEndpoint[Club]):
    def visible(self) -> QuerySet[Club]:
        return Club.objects.all()


class PlayerEndpoint(SubjectEndpoint[Player]):
    read_role: Role | None = Role.MEMBER

    def visible(self) -> QuerySet[Player]:
        return access.players_visible_to(self.request.user)


class TournamentEndpoint(SubjectEndpoint[Tournament]):
    def visible(self) -> QuerySet[Tournament]:
        return access.tournaments_visible_to(self.request.user)


class EntryEndpoint(SubjectEndpoint[Entry]):
    def visible(self) -> QuerySet[Entry]:
        return access.entries_visible_to(self.request.user)


class RoundEndpoint(SubjectEndpoint[Round]):
    def visible(self) -> QuerySet[Round]:
        return access.rounds_visible_to(self.request.user)


class MatchEndpoint(SubjectEndpoint[Match]):
    write_role = Role.MEMBER  # the services know who may do what at a table

    def visible(self) -> QuerySet[Match]:
        return with_sides(access.matches_visible_to(self.request.user))


def no_content() -> Response:
    return Response(status=204)


def _content(upload: "UploadedFile[bytes]") -> str:
    content = upload.read().decode("latin-1")
    upload.seek(0)
    return str(content)
