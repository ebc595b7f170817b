"""Turns away what no view should have to think about."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from league.server.refusals import refusal

PAGE_METHODS = ("GET", "HEAD", "POST")


class Screening(MiddlewareMixin):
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
            return HttpResponse(*refusal(request.path, 400, "parse_error", reason), 400)
        return None
