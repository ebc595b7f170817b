"""What a view says of its reader, so that their page's next fetches can do without Django."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import resolve
from django.utils.translation import get_language

from league.models import Role, Tournament
from league.queries.access import AnyMember, account_of, has_role, is_public
from league.queries.live import Login

# Those that choose a page. A chat app adds others to a link, which differ for each who taps it.
PARAMETERS = ("stage", "category", "page", "lang")
# Makes the page for each of some readers, such as players' ids. It may leave one out.
Render = Callable[[Tournament, Collection[Any]], Mapping[Any, str]]


class SharedPage(NamedTuple):
    tournament: int
    language: str | None
    render: Render


class Watcher(NamedTuple):
    page: SharedPage
    reader: Hashable  # None where the page is the same for all
    login: Login | None  # checked at each fetch, if the tournament is for members


@dataclass
class Introduction:
    """Travels with a request, as `scope["introduction"]`, for the view to fill in."""

    watcher: Watcher | None = None


def shared(
    request: HttpRequest,
    tournament: Tournament,
    *,
    render: Render | None = None,
    reader: Hashable = None,
) -> HttpResponse | None:
    """For a view whose live regions show a member just what they show a visitor.

    Call it once the reader is known to have access. If it gives a response, return that: the
    server sends the shared page in its place. That page is made without the request, by `render`
    or by the same view, so it can't hold anything of the reader's own.
    """
    introduction = request.META.get("asgi.scope", {}).get("introduction")
    # Officials have buttons, and a search is one person's.
    if not introduction or "q" in request.GET:
        return None
    if has_role(request.user, tournament.club_id, Role.SCORER):
        return None
    query = {name: request.GET[name] for name in PARAMETERS if name in request.GET}
    render = render or _AsNobody(request.path_info, urlencode(query))
    user = account_of(request.user)
    login = Login(request.session.session_key, user.pk, user.password) if user else None
    page = SharedPage(tournament.pk, get_language(), render)
    introduction.watcher = Watcher(page, reader, login)
    return HttpResponse(status=204) if "X-Live" in request.headers else None


@dataclass(frozen=True)
class _AsNobody:
    """Calls a page's view for someone with no account, session or cookies."""

    path: str
    query: str

    def __call__(self, tournament: Tournament, readers: Collection[None]) -> dict[None, str]:
        request = HttpRequest()
        request.method, request.path, request.GET = "GET", self.path, QueryDict(self.query)
        request.META["HTTP_X_LIVE"] = "1"
        request.user = AnonymousUser() if is_public(tournament) else AnyMember(tournament.club_id)
        view, arguments, keywords = resolve(self.path)
        response = view(request, *arguments, **keywords)
        return {None: response.content.decode()} if response.status_code == 200 else {}
