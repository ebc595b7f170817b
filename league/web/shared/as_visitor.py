"""Lets someone who is signed in look at any page as a visitor would.

The choice is in the address, as `?as=visitor`, and passes from one page to the next. So it holds
for one tab, while the desk and the big screen carry on in others, and no cache can mix the two.
"""

from collections.abc import Callable
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme

Handler = Callable[[HttpRequest], HttpResponse]

PARAMETER, VISITOR, ONESELF = "as", "visitor", "me"


def looking_as_visitor(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD") or request.path.startswith("/api/"):
            return get_response(request)
        who = request.GET.get(PARAMETER)
        if who not in (VISITOR, ONESELF):
            address = request.get_full_path()
            if _came_as_visitor(request) and _is_ours(request, address):
                return HttpResponseRedirect(_seen_as(VISITOR, address))
            return get_response(request)
        # Views build links from the query, and those must not lead into the mode again.
        query = request.META["QUERY_STRING"] = _query_of(request.get_full_path())
        request.GET = QueryDict(query)
        is_pretending = who == VISITOR and request.user.is_authenticated
        response = _signed_out(request, get_response) if is_pretending else get_response(request)
        if "Location" in response and _is_ours(request, response["Location"]):
            response["Location"] = _seen_as(who, response["Location"])
        return response

    return middleware


def _signed_out(request: HttpRequest, get_response: Handler) -> HttpResponse:
    """Without the session too, which may hold a scorer's pass."""
    user, session = request.user, request.session
    request.user, request.session = AnonymousUser(), type(session)()
    request.META["AS_VISITOR"] = True
    try:
        return get_response(request)
    finally:
        request.user, request.session = user, session


def _came_as_visitor(request: HttpRequest) -> bool:
    page = request.headers.get("Referer", "")
    if not _is_ours(request, page) or (PARAMETER, VISITOR) not in parse_qsl(urlsplit(page).query):
        return False
    return request.user.is_authenticated


def _is_ours(request: HttpRequest, address: str) -> bool:
    return url_has_allowed_host_and_scheme(address, request.get_host())


def _query_of(address: str, *more: tuple[str, str]) -> str:
    pairs = parse_qsl(urlsplit(address).query, keep_blank_values=True)
    return urlencode([*(pair for pair in pairs if pair[0] != PARAMETER), *more])


def _seen_as(who: str, address: str) -> str:
    return urlsplit(address)._replace(query=_query_of(address, (PARAMETER, who))).geturl()
