"""One entry's page, where each of the evening's accidents is one action."""

from collections.abc import Callable
from decimal import Decimal

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.engine.names import sort_name
from league.models import Entry, Role
from league.queries.access import Actor, entries_visible_to
from league.queries.entries import entry_names, separations_of, with_players
from league.queries.progress import current_stage
from league.services import entry_changes
from league.services.entries import keep_apart, remove_entry, update_entry
from league.services.permissions import require_role
from league.services.typed_names import substitute_by_name
from league.web.shared.problems import problems_on, reporting
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import shows_a_form, whole_number
from league.web.tournaments.entry_forms import ByeForm, DetailsForm, SubstituteForm, free_players


@shows_a_form
def entry(request: HttpRequest, pk: int) -> HttpResponse:
    entry = _entry_for(request, pk)
    sent = request.POST.get("form", "")
    initial = {name: getattr(entry, name) for name in DetailsForm.base_fields}
    shown: dict[str, forms.Form] = {
        "details": DetailsForm(request.POST if sent == "details" else None, initial=initial),
        "bye": ByeForm(request.POST if sent == "bye" else None),
        "substitute": SubstituteForm(entry, request.POST if sent == "substitute" else None),
    }
    if (form := shown.get(sent)) and form.is_valid():
        with problems_on(form):
            messages.success(request, _SAVE[sent](_entry_for(request, pk), form, request.user))
            return redirect("entries", entry.tournament_id)

    tournament = entry.tournament
    stage = current_stage(tournament)
    names = entry_names(tournament)
    pairs = separations_of(tournament).filter(Q(first=entry) | Q(second=entry))
    apart = {each for pair in pairs.values_list("first", "second") for each in pair} - {pk}
    others = sorted(((e, n) for e, n in names.items() if e != pk), key=lambda e: sort_name(e[1]))
    coming = Q(round=None) | Q(round__published_at=None)
    return tournament_page(
        request,
        "league/tournaments/entry.html",
        tournament,
        tab="entries",
        entry=entry,
        forms=shown,
        offers_bye=entry.is_active and stage is not None and not stage.is_bracket,
        awarded_bye=entry.byes.filter(coming, is_awarded=True).first(),
        has_been_drawn=entry.seats.exclude(side__match__round__published_at=None).exists(),
        apart=[each for each in others if each[0] in apart],
        others=[each for each in others if each[0] not in apart],
        roster=free_players(tournament),
    )


@require_POST
def act(request: HttpRequest, pk: int, action: str) -> HttpResponse:
    entry = _entry_for(request, pk)
    service, done = {
        "withdraw": (entry_changes.withdraw, _("%(entry)s has withdrawn.")),
        "return": (entry_changes.reinstate, _("%(entry)s is back from the next draw.")),
        "disqualify": (entry_changes.disqualify, _("%(entry)s is disqualified.")),
        "cancel-bye": (entry_changes.cancel_bye, _("%(entry)s plays the next round after all.")),
        "remove": (remove_entry, _("%(entry)s is no longer entered.")),
    }[action]
    with reporting(request, done % {"entry": entry}):
        service(entry, by=request.user)
    return redirect("entries", entry.tournament_id)


@require_POST
def separate(request: HttpRequest, pk: int) -> HttpResponse:
    entry = _entry_for(request, pk)
    apart = "together" not in request.POST
    other = whole_number(request.POST.get("other" if apart else "together"))
    with reporting(request, _("Saved. It counts from the next draw.")):
        second = get_object_or_404(entry.tournament.entries, pk=other)
        keep_apart(entry, second, apart=apart, by=request.user)
    return redirect("entry", pk)


def _entry_for(request: HttpRequest, pk: int) -> Entry:
    entry = get_object_or_404(with_players(entries_visible_to(request.user)), pk=pk)
    require_role(request.user, entry.tournament.club_id, Role.ORGANISER)
    return entry


def _save_details(entry: Entry, form: forms.Form, by: Actor) -> str:
    update_entry(entry, by=by, **form.cleaned_data)
    return _("%(entry)s is saved.") % {"entry": entry}


def _award_bye(entry: Entry, form: forms.Form, by: Actor) -> str:
    points = form.cleaned_data["points"]
    entry_changes.award_bye(entry, points=None if points is None else Decimal(str(points)), by=by)
    return _("%(entry)s sits out the next round.") % {"entry": entry}


def _substitute(entry: Entry, form: forms.Form, by: Actor) -> str:
    roster, asked = entry.tournament.club.players, form.cleaned_data
    leaving = roster.get(pk=asked["leaving"])
    if asked["coming"]:
        coming = get_object_or_404(roster, pk=asked["coming"])
        entry_changes.substitute(entry, leaving, coming, by=by)
    else:
        coming = substitute_by_name(entry, leaving, asked["newcomer"], by=by)
    return _("%(coming)s takes the seat of %(leaving)s.") % {"coming": coming, "leaving": leaving}


_SAVE: dict[str, Callable[[Entry, forms.Form, Actor], str]] = {
    "details": _save_details,
    "bye": _award_bye,
    "substitute": _substitute,
}
