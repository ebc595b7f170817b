"""Online matches. It lists what it shows, and the state, the secret and the moves are not on it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes, ClubAdmin, GameFilter, named_game, own
from league.admin.site import site
from league.engine.online_settings import LONGEST_TURN
from league.models import PlayState
from league.queries.access import Actor
from league.queries.matches import fresh_match, match_in_words
from league.queries.online import occupants_of, views
from league.services.online import refereeing


class RefereeForm(forms.ModelForm[PlayState]):
    extra_seconds = forms.IntegerField(
        label=_("Give more time (seconds)"), required=False, min_value=1, max_value=LONGEST_TURN
    )
    seat_for_bot = forms.TypedChoiceField(
        label=_("Let a bot play for"), required=False, coerce=int, empty_value=None
    )
    side_to_forfeit = forms.TypedChoiceField(
        label=_("End it with a forfeit by"), required=False, coerce=int, empty_value=None
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        match = fresh_match(self.instance.match_id)
        choices = {
            "seat_for_bot": [(each.seat, each.name) for each in occupants_of(match)],
            "side_to_forfeit": [(side.index, str(side)) for side in match.playing_sides],
        }
        for name, named in choices.items():
            self.fields[name].choices = [("", "–"), *named]  # type: ignore[attr-defined]


@admin.register(PlayState, site=site)
class PlayAdmin(ClubAdmin[PlayState]):
    club_path = "match__club"
    form = RefereeForm
    list_display = ("__str__", "tournament", named_game, "status", "seq", "deadline")
    list_filter = (own("match__club"), own("match__tournament"), "status", ("game", GameFilter))
    readonly_fields = ("match", "game", "seats", "status", "seq", "turn", "deadline", "proof")
    fields = (*readonly_fields, "extra_seconds", "seat_for_bot", "side_to_forfeit")
    sortable_by = (named_game, "status", "seq", "deadline")  # type: ignore[assignment]
    actions = ("pause", "resume", "restart", "settle")

    def get_queryset(self, request: HttpRequest) -> QuerySet[PlayState]:
        return super().get_queryset(request).select_related("match__tournament").defer("state")

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Django allows a filter on any field, with which a secret could be guessed bit by bit."""
        shown = ("match__club", "match__tournament", "status", "game")
        return lookup.removesuffix("__exact").removesuffix("__isnull").removesuffix("__id") in shown

    @admin.display(description=_("tournament"))
    def tournament(self, play: PlayState) -> object:
        return play.match.tournament

    @admin.display(description=_("seats"))
    def seats(self, play: PlayState) -> str:
        return ", ".join(each.name for each in occupants_of(play.match, play))

    @admin.display(description=_("seats to move"))
    def turn(self, play: PlayState) -> str:
        seated = occupants_of(play.match, play)
        return ", ".join(each.name for each in seated if each.seat in play.to_move) or "–"

    @admin.display(description=_("hash of the seed"))
    def proof(self, play: PlayState) -> str:
        return views.seed_hash(play)

    def update(self, stored: PlayState, changes: Changes, inlines: Any, by: Actor) -> None:
        if "extra_seconds" in changes:
            refereeing.give_time(stored.match, changes["extra_seconds"], by=by)
        if "seat_for_bot" in changes:
            refereeing.replace_by_bot(stored.match, changes["seat_for_bot"], by=by)
        if "side_to_forfeit" in changes:
            refereeing.settle_match(stored.match, forfeit=[changes["side_to_forfeit"]], by=by)

    @admin.action(description=_("Pause"))
    def pause(self, request: HttpRequest, chosen: QuerySet[PlayState]) -> None:
        self.for_each(request, chosen, partial(_on_match, refereeing.pause_match))

    @admin.action(description=_("Resume"))
    def resume(self, request: HttpRequest, chosen: QuerySet[PlayState]) -> None:
        self.for_each(request, chosen, partial(_on_match, refereeing.resume_match))

    @admin.action(description=_("Restart with new deals"))
    def restart(self, request: HttpRequest, chosen: QuerySet[PlayState]) -> HttpResponse | None:
        loss = gettext("%(match)s starts again, and the play so far is lost.")
        return self._cut_short(
            request, chosen, refereeing.restart_match, loss, gettext("Start again")
        )

    @admin.action(description=_("End it, ranked by the finished hands"))
    def settle(self, request: HttpRequest, chosen: QuerySet[PlayState]) -> HttpResponse | None:
        loss = gettext("%(match)s ends now, and the hand that is being played is lost.")
        return self._cut_short(request, chosen, refereeing.settle_match, loss, gettext("End it"))

    def _cut_short(
        self,
        request: HttpRequest,
        chosen: QuerySet[PlayState],
        service: Callable[..., object],
        loss: str,
        button: str,
    ) -> HttpResponse | None:
        def effects(play: PlayState) -> list[str]:
            service(play.match, by=request.user)
            return [loss % {"match": match_in_words(play.match)}]

        return self.for_each_once_agreed(
            request, chosen, partial(_on_match, service), effects_of=effects, button=button
        )


def _on_match(service: Callable[..., object], play: PlayState, *, by: Actor) -> None:
    service(play.match, by=by)
