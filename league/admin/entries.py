from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import FilteredSelectMultiple
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes, ClubAdmin, own
from league.admin.long_lists import SearchForSeveral, are_too_many
from league.admin.site import site
from league.models import Deduction, Entry, EntryPlayer, Player, Role, Tournament
from league.queries.access import Actor, clubs_of
from league.queries.door import line_id
from league.queries.entries import with_players
from league.queries.games import installed_games
from league.services import door, entry_changes, withdrawals
from league.services.entries import EntryDetails, add_entries, remove_entry, update_entry
from league.services.fixtures.deductions import deduct_points, take_back_deduction
from league.services.withdrawals import Departure
from league.web.shared.figure_fields import NameListField
from league.web.shared.offers import allows
from league.web.tournaments.entry_words import departure_effects, departure_report, return_report

EVENT_FIELDS = ("categories", "rating", *door.MARKS)
TOURNAMENTS_OFFERED = 5


class EntryForm(forms.ModelForm[Entry]):
    categories = NameListField(
        label=_("Categories"), help_text=_("Put a comma between two."), required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A change counts against what was shown, so a form left open undoes no tick at the door.
        for name in EVENT_FIELDS:
            self.fields[name].show_hidden_initial = True


def _bot_choices() -> list[tuple[str, str]]:
    bots = (bot for game in installed_games() if game.play for bot in game.play.bots)
    return [("", "–"), *((bot, gettext(bot)) for bot in dict.fromkeys(bots))]


class NewEntryForm(EntryForm):
    bot = forms.ChoiceField(label=_("Bot"), choices=_bot_choices, required=False)
    seed = forms.IntegerField(label=_("Seed"), required=False)
    players = forms.ModelMultipleChoiceField(
        Player.objects.none(),
        label=_("Players"),
        required=False,
        widget=FilteredSelectMultiple(_("players"), is_stacked=False),
    )


def _actions_for(entry: Entry) -> list[str]:
    if not entry.is_active:
        return ["reinstate"]
    can_work = {
        "withdraw": withdrawals.can_still_leave(entry),
        "award_bye": allows(entry_changes.check_bye, entry),
    }
    return [action for action, can in can_work.items() if can]


@admin.register(Entry, site=site)
class EntryAdmin(ClubAdmin[Entry]):
    club_path = "tournament__club"
    form = EntryForm
    add_form_template = "admin/new_entry.html"
    change_form_template = "admin/entry.html"
    list_display = ("__str__", "tournament", "seed", "team", "status")
    list_filter = (own("tournament"), "status", "has_arrived", "has_paid")
    list_select_related = ("tournament",)
    search_fields = ("name", "team", "members__player__name")
    actions = ("withdraw", "fold_and_void", "reinstate", "disqualify", "award_bye")
    fixed_once_added = ("tournament", "status")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return with_players(super().get_queryset(request))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        who = ("status",) if obj else ("players", "bot")
        return ("tournament", *who, "name", "team", "seed", "fixed_table", *EVENT_FIELDS)

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        if obj:
            return super().get_form(request, obj, *args, **kwargs)
        form = super().get_form(request, obj, *args, **kwargs | {"form": NewEntryForm})
        roster = Player.objects.filter(club__in=clubs_of(request.user, Role.ORGANISER))
        # A copy: the declared field is shared by every request.
        players: Any = deepcopy(form.base_fields["players"])
        if are_too_many(roster):
            players.widget = SearchForSeveral(EntryPlayer.player.field, self.admin_site)
        players.queryset = roster.filter(is_retired=False)
        form.base_fields["players"] = players
        return form

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        own_clubs = clubs_of(request.user, Role.ORGANISER)
        to_come = Tournament.objects.filter(club__in=own_clubs, status=Tournament.Status.OPEN)
        return super().add_view(request, form_url, {"to_come": to_come[:TOURNAMENTS_OFFERED]})

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        entry = self.get_object(request, object_id)
        names = _actions_for(entry) if entry else []
        offered = [choice for choice in self.get_action_choices(request) if choice[0] in names]
        return super().change_view(request, object_id, form_url, {"offered": offered})

    def create(self, values: Changes, inlines: Any, by: Actor) -> Entry:
        tournament = values.pop("tournament")
        values["players"] = [player.pk for player in values["players"]]
        return add_entries(tournament, [EntryDetails(**values)], by=by)[0]

    def update(self, stored: Entry, changes: Changes, inlines: Any, by: Actor) -> None:
        marks = {name: changes.pop(name) for name in door.MARKS if name in changes}
        if changes:
            update_entry(stored, by=by, **changes)
        if marks:
            door.mark(stored.tournament, line_id(stored), by=by, **marks)

    def remove(self, stored: Entry, by: Actor) -> None:
        remove_entry(stored, by=by)

    @admin.action(description=_("Withdraw"))
    def withdraw(self, request: HttpRequest, chosen: QuerySet[Entry]) -> HttpResponse | None:
        return self._take_out(request, chosen, withdrawals.withdraw, gettext("Withdraw"))

    @admin.action(description=_("Withdraw, voiding results"))
    def fold_and_void(self, request: HttpRequest, chosen: QuerySet[Entry]) -> HttpResponse | None:
        voiding = partial(withdrawals.fold, voids=True)
        return self._take_out(request, chosen, voiding, gettext("Withdraw, voiding results"))

    @admin.action(description=_("Bring back"))
    def reinstate(self, request: HttpRequest, chosen: QuerySet[Entry]) -> None:
        self.for_each(request, chosen, withdrawals.reinstate, return_report)

    @admin.action(description=_("Disqualify"))
    def disqualify(self, request: HttpRequest, chosen: QuerySet[Entry]) -> HttpResponse | None:
        return self._take_out(request, chosen, withdrawals.disqualify, gettext("Disqualify"))

    @admin.action(description=_("Award a bye in the next round"))
    def award_bye(self, request: HttpRequest, chosen: QuerySet[Entry]) -> None:
        self.for_each(request, chosen, entry_changes.award_bye)

    def _take_out(
        self,
        request: HttpRequest,
        chosen: QuerySet[Entry],
        service: Callable[..., Departure],
        button: str,
    ) -> HttpResponse | None:
        def effects(entry: Entry) -> list[str]:
            return departure_effects(service(entry, by=request.user))

        return self.for_each_once_agreed(
            request, chosen, service, departure_report, effects_of=effects, button=button
        )


@admin.register(Deduction, site=site)
class DeductionAdmin(ClubAdmin[Deduction]):
    club_path = "entry__tournament__club"
    list_display = ("reason", "entry", "points", "created_at")
    list_filter = (own("entry__tournament"),)
    search_fields = ("reason", "entry__name")
    fields = ("entry", "points", "reason")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deduction]:
        return super().get_queryset(request).prefetch_related("entry__members__player")

    def create(self, values: Changes, inlines: Any, by: Actor) -> Deduction:
        return deduct_points(by=by, **values)

    def remove(self, stored: Deduction, by: Actor) -> None:
        take_back_deduction(stored, by=by)
