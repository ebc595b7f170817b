"""Middleware that stands between any request and the app."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseNotAllowed,
)
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from league.queries.club_games import remembering_games
from league.server.asgi import refusal
from league.server.database import is_disk_full
from league.services.throttling import count_in_window

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'"
)
THIS_COMPUTER = ("127.0.0.1", "::1")
PAGE_METHODS = ("GET", "HEAD", "POST")
READS = ("GET", "HEAD")
CORS_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Content-Disposition, ETag, Retry-After",
}
PREFLIGHT_HEADERS = {
    "Access-Control-Allow-Methods": ", ".join(READS),
    "Access-Control-Allow-Headers": "Cache-Control, Content-Type, If-None-Match, Last-Event-ID",
    "Access-Control-Max-Age": "7200",
}


def content_security_policy(get_response: Handler) -> Handler:
    """No inline script or style, and nothing from another host."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        may_be_framed = getattr(response, "xframe_options_exempt", False)
        policy = POLICY if may_be_framed else f"{POLICY}; frame-ancestors 'none'"
        response.headers.setdefault("Content-Security-Policy", policy)
        return response

    return middleware


def open_to_other_sites(get_response: Handler) -> Handler:
    """CORS: a page on any site may read from the API what a visitor may, and nothing else."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/"):
            return get_response(request)
        asks_for = request.headers.get("Access-Control-Request-Method")
        if request.method == "OPTIONS" and asks_for in READS:
            return HttpResponse(status=204, headers=CORS_HEADERS | PREFLIGHT_HEADERS)
        response = get_response(request)
        has_login = (
            "Authorization" in request.headers or settings.SESSION_COOKIE_NAME in request.COOKIES
        )
        if request.method in READS and not has_login:
            for name, value in CORS_HEADERS.items():
                response[name] = value
        return response

    return middleware


def club_games(get_response: Handler) -> Handler:
    return remembering_games()(get_response)


def rate_limit(get_response: Handler) -> Handler:
    """Counts each address's requests by the minute, in the cache that all processes share."""

    def middleware(request: HttpRequest) -> HttpResponse:
        address = request.META.get("REMOTE_ADDR")
        if address in THIS_COMPUTER:
            return get_response(request)
        count, wait = count_in_window(f"requests:{address}", 60)
        if count <= settings.REQUESTS_A_MINUTE:
            return get_response(request)
        reason = _("This address has made more than %(n)s requests in a minute. Wait a moment.")
        response = _refuse(
            request, 429, "too_many_requests", reason % {"n": settings.REQUESTS_A_MINUTE}
        )
        response["Retry-After"] = str(wait)
        return response

    return middleware


class StorageFailures(MiddlewareMixin):
    """Says so when the disk is full or the database is away. The transaction has rolled back."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if is_disk_full(error):
            logger.error("The disk is full or failing, so changes are refused: %s", error)
            reason = _("This was not saved: the server's disk is full or failing. Free some space.")
            return _refuse(request, 507, "disk_full", reason)
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database failed: %s", error)
            reason = _("The database is not answering. Try again in a moment.")
            return _refuse(request, 503, "database_unavailable", reason)
        return None


def _refuse(request: HttpRequest, status: int, code: str, reason: str) -> HttpResponse:
    """Not a page: rendering one would need the database."""
    return HttpResponse(*refusal(request.path, status, code, reason), status)


class RefuseMalformed(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Sequence[Any], kwargs: Any
    ) -> HttpResponse | None:
        is_page = not request.path.startswith("/api/")
        if is_page and request.method not in PAGE_METHODS:
            return HttpResponseNotAllowed(PAGE_METHODS)
        # PostgreSQL can't even look for one. The API's parser checks its bodies.
        fields = [*request.GET.lists(), *(request.POST.lists() if is_page else ())]
        texts = [request.path, *(text for name, values in fields for text in (name, *values))]
        if any("\x00" in text for text in texts):
            reason = _("Text can't hold a null character.")
            return _refuse(request, 400, "parse_error", reason)
        return None
