"""Long lists, a page at a time and narrowed by name."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

from league.engine.names import name_key

Item = TypeVar("Item")


def page_of(
    request: HttpRequest, items: Sequence[Item], size: int, text: Callable[[Item], str]
) -> "Page[Item]":
    """`?q=` keeps the items whose text has any of its comma-separated parts."""
    if wanted := [part for part in map(_plain, request.GET.get("q", "")[:200].split(",")) if part]:
        texts = ((item, _plain(text(item))) for item in items)
        items = [item for item, plain in texts if any(part in plain for part in wanted)]
    return Paginator(items, size).get_page(request.GET.get("page"))


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", name_key(text))
    return "".join(each for each in letters if not unicodedata.combining(each))
