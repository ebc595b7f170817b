"""Keeping the admin's pages small when a club has thousands of something."""

from functools import cached_property
from typing import Any

from django.contrib.admin.widgets import AutocompleteMixin
from django.core.paginator import Page
from django.db.models import Model, QuerySet
from django.forms import BaseInlineFormSet, Select, SelectMultiple
from django.http import HttpRequest
from django.urls import reverse

from league.admin.site import site
from league.web.shared.rendering import page_of

ROWS_A_PAGE = 100
MOST_CHOICES = 300


class PageOfRows(BaseInlineFormSet[Any, Any, Any]):
    """An inline's rows to read. They can't be changed, so what is posted for them is ignored."""

    request: HttpRequest

    def __init__(self, data: Any = None, files: Any = None, **how: Any) -> None:
        super().__init__(**how)

    def is_valid(self) -> bool:
        return True

    @cached_property
    def page(self) -> "Page[Any]":
        rows: Any = super().get_queryset()
        return page_of(self.request, rows, ROWS_A_PAGE, str)

    def get_queryset(self) -> Any:
        return self.page

    def search_url(self) -> str:
        """The same rows in their own list, which has a search box and actions."""
        model = self.fk.model
        return (
            list_of(model, **{self.fk.name: self.instance.pk}) if site.is_registered(model) else ""
        )


def list_of(model: type[Model], **belonging_to: int) -> str:
    """The address of the admin's list, filtered."""
    query = {f"{name}__id__exact": pk for name, pk in belonging_to.items()}
    return reverse(f"admin:league_{model._meta.model_name}_changelist", query=query)


def are_too_many(choices: QuerySet[Any]) -> bool:
    return choices.order_by()[MOST_CHOICES:].exists()


class _Searching(AutocompleteMixin):
    def optgroups(self, name: str, value: Any, attr: Any = None) -> Any:
        """Django looks up whatever was posted, and fails on what is no id."""
        return super().optgroups(name, [each for each in value if each.isdecimal()], attr)


class SearchForOne(_Searching, Select):
    """In place of a list that is too long: it fetches what matches the letters typed."""


class SearchForSeveral(_Searching, SelectMultiple):
    pass
