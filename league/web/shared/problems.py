"""Showing a service's refusal where the person is looking."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from league.errors import Conflict, Forbidden, InvalidInput, Refused

NAMES_SHOWN = 10


@contextmanager
def problems_on(form: BaseForm) -> Iterator[None]:
    """Puts a refusal on the form, beside the field that it names, and carries on after the block.

    with problems_on(form):
        add_players(...)
        return redirect(...)
    return render(...)
    """
    try:
        yield
    except InvalidInput as invalid:
        add_problems(form, invalid)
    except Conflict as conflict:
        form.add_error(None, str(conflict))


def add_problems(form: BaseForm, invalid: InvalidInput) -> None:
    for problem in invalid.problems:
        field = next(
            (str(step) for step in reversed(problem.path) if str(step) in form.fields), None
        )
        form.add_error(field, problem.message)


def in_words(refusal: InvalidInput | Refused) -> str:
    """Without the paths, such as `options.target`, which are for programs."""
    if isinstance(refusal, InvalidInput):
        return " ".join(problem.message for problem in refusal.problems)
    return str(refusal)


@contextmanager
def reporting(request: HttpRequest, success: str = "") -> Iterator[None]:
    """For a button with no form to go back to: how it went shows on the next page."""
    try:
        yield
    except (InvalidInput, Conflict) as refusal:
        messages.error(request, in_words(refusal))
    else:
        if success:
            messages.success(request, success)


def show_notes(request: HttpRequest, notes: Iterable[str], warnings: Iterable[str]) -> None:
    """What a service says it did, and what it left for the organiser."""
    for note in notes:
        messages.success(request, note)
    warn(request, warnings)


def warn(request: HttpRequest, warnings: Iterable[str]) -> None:
    for warning in warnings:
        messages.warning(request, warning)


def some_names(named: Sequence[object]) -> str:
    """As many as suit a message."""
    names, more = ", ".join(map(str, named[:NAMES_SHOWN])), len(named) - NAMES_SHOWN
    if more <= 0:
        return names
    return _("%(names)s and %(count)s more") % {"names": names, "count": more}


class RefusalMiddleware(MiddlewareMixin):
    """A page for any refusal that a view lets through."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Forbidden) and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
        if not isinstance(error, Refused | InvalidInput):
            return None
        status = (
            403 if isinstance(error, Forbidden) else 409 if isinstance(error, Conflict) else 400
        )
        return render(request, "league/refused.html", {"reason": str(error)}, status=status)
