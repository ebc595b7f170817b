"""How any request is read: its token, its page, and JSON that a database can store."""

import json
import math
import re
from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, ParseError
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import BaseParser
from rest_framework.request import Request

from league.models import ApiToken, User
from league.services.accounts import token_with

REPEATABLE_METHODS = ("POST", "PUT", "PATCH")  # with an Idempotency-Key
MAX_BYTES = 2 * 2**20
MAX_DEPTH = 16
MAX_LIST_LENGTH = 10_000
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(MAX_BYTES + 1)
        if len(body) > MAX_BYTES:
            raise ParseError(_("The body is larger than %(n)s MB.") % {"n": MAX_BYTES // 2**20})
        try:
            data = json.loads(body)
        except RecursionError:
            raise _too_deep() from None
        except ValueError as error:
            raise ParseError(_("This is not valid JSON: %(why)s") % {"why": error}) from None
        _check(data, depth=1)
        return data


def _check(value: object, depth: int) -> None:
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise _too_deep()
        if len(value) > MAX_LIST_LENGTH:
            raise ParseError(_("A list holds at most %(n)s items.") % {"n": MAX_LIST_LENGTH})
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, depth + 1)
    elif isinstance(value, str) and _UNSTORABLE.search(value):
        raise ParseError(_("Text can't hold a null character or half of a surrogate pair."))
    elif isinstance(value, int | float) and not (abs(value) < 2**63 and math.isfinite(value)):
        raise ParseError(_("A number is too large."))


def _too_deep() -> ParseError:
    return ParseError(_("JSON may be nested at most %(n)s levels deep.") % {"n": MAX_DEPTH})


def bearer_secret(request: Request) -> str | None:
    scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def has_read_only_token(request: Request) -> bool:
    """Also on a route that needs no login, and so has not looked at the token."""
    secret = bearer_secret(request)
    token = request.auth or (secret and token_with(secret))
    return isinstance(token, ApiToken) and token.is_read_only


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        secret = bearer_secret(request)
        if secret is None:
            return None
        token = token_with(secret)
        if token is None:
            raise AuthenticationFailed(_("This token is unknown or has been revoked."))
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class Pagination(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000
