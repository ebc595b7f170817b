"""Checks on input that every way in gets, whichever form or serializer it came through."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db.models import Model, TextField
from django.utils.translation import gettext as _

from gameplugins.contract import Problem
from gameplugins.contract.values import all_of
from league.errors import InvalidInput

ProblemPath = tuple[str | int, ...]

_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def one_line(text: str) -> str:
    """A name as we store it: one line, single spaces, and accents in one spelling."""
    return " ".join(unicodedata.normalize("NFC", _CONTROL_CHARACTERS.sub(" ", text)).split())


def paragraphs(text: str) -> str:
    """As `one_line`, for text that keeps its line breaks."""
    return "\n".join(map(one_line, text.splitlines())).strip()


def check_length(text: str, most: int, *path: str | int) -> None:
    if len(text) > most:
        message = _("Use at most %(max_length)s characters.")
        raise InvalidInput(message % {"max_length": most}, *path)


def check_fields(instance: Model) -> None:
    """Runs the fields' own validators, apart from those that would query the database."""
    skipped = [f.name for f in instance._meta.fields if f.is_relation or not f.editable]
    try:
        instance.clean_fields(exclude=skipped)
    except ValidationError as error:
        raise all_of(Problem((f,), texts[0]) for f, texts in error.message_dict.items()) from None


def assign(instance: Model, changes: Mapping[str, object], allowed: set[str]) -> list[str]:
    """Sets and checks plain fields, and returns the names of those that really changed."""
    changed = []
    for field, given in changes.items():
        if field not in allowed:
            raise InvalidInput(_("This can't be changed."), field)
        tidy = paragraphs if isinstance(instance._meta.get_field(field), TextField) else one_line
        value = tidy(given) if isinstance(given, str) else given
        if getattr(instance, field) != value:
            setattr(instance, field, value)
            changed.append(field)
    check_fields(instance)
    return changed


@contextmanager
def inside(*path: str | int) -> Iterator[None]:
    """Says where in a larger input any problem raised here lies."""
    try:
        yield
    except InvalidInput as invalid:
        raise invalid.inside(*path) from None


@contextmanager
def relocated(move: Callable[[ProblemPath], ProblemPath]) -> Iterator[None]:
    """For a caller whose input has another shape than that of the service it calls."""
    try:
        yield
    except InvalidInput as invalid:
        raise all_of(Problem(move(each.path), each.message) for each in invalid.problems) from None


def no_such_player(field: str) -> InvalidInput:
    """Also for another club's, of which the caller must learn nothing."""
    return InvalidInput(_("There is no such player in this club."), field)
