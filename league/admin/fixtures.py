from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes, ClubAdmin, own
from league.admin.site import site
from league.models import Fixture, Seat
from league.queries.access import Actor
from league.queries.fixtures.card_display import shown_card
from league.queries.fixtures.cards import has_card
from league.queries.matches import fresh_match
from league.services.fixtures.dates import move_fixture, postpone_fixture


class MoveForm(forms.ModelForm[Fixture]):
    reverse = forms.BooleanField(label=_("Swap home and away"), required=False)
    despite_clashes = forms.BooleanField(label=_("Move it even if that clashes"), required=False)


def _postpone(fixture: Fixture, *, by: Actor) -> None:
    postpone_fixture(fresh_match(fixture.pk), by=by)


@admin.register(Fixture, site=site)
class FixtureAdmin(ClubAdmin[Fixture]):
    """Between teams. A fixture's score is its match's."""

    club_path = "match__club"
    form = MoveForm
    list_display = ("__str__", "match__tournament", "date", "venue", "is_postponed")
    list_filter = (own("match__tournament"), own("venue"), "is_postponed")
    readonly_fields = ("match", "card", "is_postponed")
    fields = (*readonly_fields, "date", "venue", "reverse", "despite_clashes")
    actions = ("postpone",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Fixture]:
        of_teams = Seat.objects.exclude(entry__club_team=None).values("side__match")
        fixtures = super().get_queryset(request).filter(match__part_of=None, pk__in=of_teams)
        seats = Prefetch("match__sides__seats", Seat.objects.select_related("entry", "player"))
        return fixtures.select_related("match__tournament", "venue").prefetch_related(seats)

    @admin.display(description=_("The card"))
    def card(self, fixture: Fixture) -> str:
        match = fresh_match(fixture.pk)
        games = shown_card(match, match.sheet).games if match.sheet and has_card(match) else []
        lines = format_html_join("", "{}<br>", ((game,) for game in games))
        link = reverse("admin:league_match_change", args=[fixture.pk])
        return format_html('{}<a href="{}">{}</a>', lines, link, _("Open the card"))

    def update(self, stored: Fixture, changes: Changes, inlines: Any, by: Actor) -> None:
        if changes:
            move_fixture(fresh_match(stored.pk), by=by, **changes)

    @admin.action(description=_("Postpone, with no new date"))
    def postpone(self, request: HttpRequest, chosen: QuerySet[Fixture]) -> None:
        self.for_each(request, chosen, _postpone)
