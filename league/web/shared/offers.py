"""Offering an action only where it can work, and asking first where it costs something."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any, ParamSpec

from django.http import HttpRequest, HttpResponse

from league.errors import InvalidInput, Refused
from league.models import Club, Tournament
from league.web.shared.rendering import club_page, tournament_page

P = ParamSpec("P")

ANSWER = "agreed"


def why_not(check: Callable[P, Any], *args: P.args, **kwargs: P.kwargs) -> str:
    """The words in which a service's check refuses, or none if it doesn't.

    A check is a function beside the service, named `check_…` or `require_…`. It only reads, and
    the service itself calls it once it holds the lock.
    """
    try:
        check(*args, **kwargs)
    except (Refused, InvalidInput) as refusal:
        return str(refusal)
    return ""


def allows(check: Callable[P, Any], *args: P.args, **kwargs: P.kwargs) -> bool:
    return not why_not(check, *args, **kwargs)


def ask_first(
    request: HttpRequest,
    within: Club | Tournament,
    *,
    question: str,
    effects: Sequence[str],
    button: str,
    back: str,
    way_back: str = "",
    instead: tuple[str, str] | None = None,
) -> HttpResponse | None:
    """The page that asks, whose button posts the same form again. None means go ahead.

    With no `effects` there is nothing to ask. An answer holds only for the effects that were
    shown, so if they have changed in the meantime, it asks again. `way_back` says how to undo it.
    `instead` is the name and the label of a second button, for going on without the effects.
    """
    answer = hashlib.sha256("\n".join(effects).encode()).hexdigest()[:16]
    if not effects or request.POST.get(ANSWER) == answer:
        return None
    posted = [
        (name, value)
        for name, values in request.POST.lists()
        if name not in {ANSWER, "csrfmiddlewaretoken"}
        for value in values
    ]
    context: dict[str, Any] = {
        "question": question,
        "effects": effects,
        "way_back": way_back,
        "button": button,
        "instead": instead,
        "back": back,
        "has_changed": ANSWER in request.POST,
        "hidden": [*posted, (ANSWER, answer)],
    }
    template = "league/ask_first.html"
    if isinstance(within, Tournament):
        return tournament_page(
            request, template, within, frame="league/in_tournament.html", **context
        )
    return club_page(request, template, within, frame="league/in_club.html", **context)
