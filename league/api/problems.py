"""Every error as an RFC 9457 problem document."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import takewhile
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.settings import api_settings

from gameplugins.contract import IllegalMove, Problem
from league.errors import Forbidden, InvalidInput, Refused, TooOften
from league.files import FileTooLarge, UnreadableFile
from league.server.asgi import CONTENT_TYPE, problem


class ProblemSerializer(serializers.Serializer[Any]):
    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.CharField(help_text="Stable, for programs.")
    detail = serializers.CharField(help_text="For people, in the language asked for.")
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()), help_text="Messages by field."
    )


def problem_response(error: Exception, context: dict[str, Any]) -> Response | None:
    document = _document(error)
    if document is None:
        return None
    headers = {"WWW-Authenticate": "Bearer"} if document["status"] == 401 else {}
    if wait := getattr(error, "wait", None) or document.get("wait"):
        headers["Retry-After"] = str(math.ceil(wait))
    return Response(document, document["status"], headers=headers, content_type=CONTENT_TYPE)


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    return _answer(404, "not_found", _("There is no such route. Routes end with a slash."))


# Django's last resorts, which would otherwise give a program a page.


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not _is_for_the_api(request):
        return defaults.bad_request(request, exception)
    reason = _("The request is too large or damaged, or the site is not served at this address.")
    return _answer(400, "bad_request", reason)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not _is_for_the_api(request):
        return defaults.page_not_found(request, exception)
    return no_such_route(request)


def server_error(request: HttpRequest) -> HttpResponse:
    if not _is_for_the_api(request):
        return defaults.server_error(request)
    return _answer(500, "server_error", _("Something went wrong on the server. Its log says what."))


def _is_for_the_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _answer(status: int, code: str, detail: str) -> JsonResponse:
    return JsonResponse(problem(status, code, detail), status=status, content_type=CONTENT_TYPE)


def _document(error: Exception) -> dict[str, Any] | None:
    match error:
        case InvalidInput():
            return _invalid(error.problems)
        case exceptions.ValidationError():
            return _invalid(_flattened(error.detail))
        case IllegalMove():
            return problem(400, "illegal_move", str(error), errors={"move": [str(error)]})
        case FileTooLarge():
            return problem(413, "file_too_large", str(error))
        case UnreadableFile():
            where: dict[str, Any] = {"row": error.row, "question": error.question}
            if error.outline and error.outline.questions:
                where["questions"] = [asdict(each) for each in error.outline.questions]
            return (
                problem(400, "unreadable_file", str(error), errors={"file": [str(error)]}) | where
            )
        case TooOften():
            return problem(429, error.code, str(error))
        case Refused():
            status = 403 if isinstance(error, Forbidden) else 409
            return {**error.detail, **problem(status, error.code, str(error))}
        case Http404():
            return problem(404, "not_found", _("There is nothing here that you may see."))
        case exceptions.APIException():
            code = "forbidden" if error.status_code == 403 else error.default_code
            return problem(error.status_code, code, str(error.detail))
    return None


def _invalid(problems: Iterable[Problem]) -> dict[str, Any]:
    """`errors` is keyed by field, or `2.name` in a list. A deeper place leads its message."""
    errors, located = defaultdict(list), []
    for each in problems:
        depth = len(list(takewhile(lambda step: isinstance(step, int), each.path))) + 1
        field, place = _dotted(each.path[:depth]), _dotted(each.path)
        located.append(f"{place}: {each.message}" if place else each.message)
        errors[field or "body"].append(located[-1] if place != field else each.message)
    return problem(400, "invalid", " ".join(located[:10]), errors=dict(errors))


def _dotted(path: Iterable[str | int]) -> str:
    return ".".join(map(str, path))


def _flattened(detail: object, *path: str | int) -> Iterator[Problem]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            step = () if key == api_settings.NON_FIELD_ERRORS_KEY else (key,)
            yield from _flattened(inner, *path, *step)
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _flattened(inner, *path, *(() if isinstance(inner, str) else (index,)))
    else:
        yield Problem(path, str(detail))
