"""One entry's page, where each of the evening's accidents is one action."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from league.models import Entry, Role
from league.queries.access import Actor, entries_visible_to
from league.queries.advancing import Prospect, can_be_kept_apart, prospect_of
from league.queries.entries import (
    coming_byes,
    entry_names,
    entry_sort_names,
    separations_of,
    with_players,
)
from league.queries.matches import match_in_words
from league.queries.progress import latest_number
from league.services import entry_changes, withdrawals
from league.services.changes import rehearsal
from league.services.entries import check_removal, keep_apart, remove_entry, update_entry
from league.services.fixtures.deductions import check_deduction, deduct_points, take_back_deduction
from league.services.permissions import require_role
from league.services.typed_names import substitute_by_name
from league.services.withdrawals import (
    Departure,
    Forfeits,
    places_lost,
    places_to_give_back,
    would_play_again,
)
from league.web.shared.offers import allows, ask_first
from league.web.shared.problems import problems_on, reporting
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import shows_a_form, whole_number
from league.web.tournaments.entry_forms import (
    ByeForm,
    CategoriesForm,
    DeductionForm,
    DetailsForm,
    SubstituteForm,
    free_players,
)
from league.web.tournaments.entry_words import (
    counted,
    departure_effects,
    departure_report,
    joined_the_club,
    return_report,
    substitution_report,
    why_it_stands,
)


@shows_a_form
def entry(request: HttpRequest, pk: int) -> HttpResponse:
    entry = _entry_for(request, pk)
    sent = request.POST.get("form", "")
    initial = {
        name: getattr(entry, name) for name in DetailsForm.base_fields | CategoriesForm.base_fields
    }
    shown: dict[str, forms.Form] = {
        "details": DetailsForm(request.POST if sent == "details" else None, initial=initial),
        "categories": CategoriesForm(
            request.POST if sent == "categories" else None, initial=initial
        ),
        "bye": ByeForm(request.POST if sent == "bye" else None),
        "deduction": DeductionForm(request.POST if sent == "deduction" else None),
        "substitute": SubstituteForm(entry, request.POST if sent == "substitute" else None),
    }
    if (form := shown.get(sent)) and form.is_valid():
        with problems_on(form):
            messages.success(request, _SAVE[sent](_entry_for(request, pk), form, request.user))
            if sent == "deduction":
                return redirect("entry", pk)
            return redirect("entries", entry.tournament_id)

    is_team = entry.club_team_id is not None
    tournament = entry.tournament
    names = entry_names(tournament)
    pairs = separations_of(tournament).filter(Q(first=entry) | Q(second=entry))
    apart = {each for pair in pairs.values_list("first", "second") for each in pair} - {pk}
    order = entry_sort_names(tournament)
    others = sorted(((e, n) for e, n in names.items() if e != pk), key=lambda e: order[e[0]])
    return tournament_page(
        request,
        "league/tournaments/entry.html",
        tournament,
        tab="entries",
        entry=entry,
        forms=shown,
        offers_bye=allows(entry_changes.check_bye, entry),
        offers_substitute=not (entry.bot or is_team)
        and allows(entry_changes.check_substitute, entry),
        offers_withdrawal=withdrawals.can_still_leave(entry),
        offers_folding=is_team and allows(withdrawals.check_folding, entry),
        offers_deduction=is_team and allows(check_deduction, entry),
        deductions=entry.deductions.all(),
        offers_removal=allows(check_removal, entry),
        awarded_bye=entry.is_active and coming_byes().filter(entry=entry, is_awarded=True).first(),
        **_ways_back(entry),
        apart=[each for each in others if each[0] in apart],
        others=can_be_kept_apart(entry) and [each for each in others if each[0] not in apart],
        roster=free_players(tournament),
    )


@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    return _take_out(request, pk, withdrawals.withdraw, _("Withdraw %(entry)s?"), _("Withdraw"))


@require_POST
def fold(request: HttpRequest, pk: int) -> HttpResponse:
    folding = partial(withdrawals.fold, voids=request.POST.get("results") == "void")
    return _take_out(request, pk, folding, _("Withdraw %(entry)s?"), _("Withdraw"))


@require_POST
def give_points_back(request: HttpRequest, pk: int, deduction: int) -> HttpResponse:
    entry = _entry_for(request, pk)
    take_back_deduction(get_object_or_404(entry.deductions, pk=deduction), by=request.user)
    message = ngettext(
        "%(entry)s has those points back.",
        "%(entry)s have those points back.",
        entry.people_named,
    )
    messages.success(request, message % {"entry": entry})
    return redirect("entry", pk)


@require_POST
def disqualify(request: HttpRequest, pk: int) -> HttpResponse:
    question = _("Disqualify %(entry)s?")
    return _take_out(request, pk, withdrawals.disqualify, question, _("Disqualify"))


@require_POST
def come_back(request: HttpRequest, pk: int) -> HttpResponse:
    entry = _entry_for(request, pk)
    forfeits = {each.value: each for each in Forfeits}.get(request.POST.get("forfeits", ""))
    with reporting(request):
        done = withdrawals.reinstate(entry, forfeits=forfeits, by=request.user)
        level = messages.WARNING if done.prospect is Prospect.NOTHING else messages.SUCCESS
        messages.add_message(request, level, return_report(done))
    return redirect("entries", entry.tournament_id)


@require_POST
def cancel_bye(request: HttpRequest, pk: int) -> HttpResponse:
    entry = _entry_for(request, pk)
    names = {"entry": entry}
    if entry_changes.cancel_bye(entry, by=request.user):
        message = ngettext(
            "%(entry)s plays the next round after all.",
            "%(entry)s play the next round after all.",
            entry.people_named,
        )
        messages.success(request, message % names)
    else:
        message = ngettext(
            "%(entry)s has no bye that can still be cancelled.",
            "%(entry)s have no bye that can still be cancelled.",
            entry.people_named,
        )
        messages.warning(request, message % names)
    return redirect("entries", entry.tournament_id)


@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    entry = _entry_for(request, pk)
    done = ngettext(
        "%(entry)s is no longer entered.", "%(entry)s are no longer entered.", entry.people_named
    ) % {"entry": entry}
    with reporting(request):
        had_draft = remove_entry(entry, by=request.user)
        messages.success(request, f"{done} {_('The draft is discarded.')}" if had_draft else done)
    return redirect("entries", entry.tournament_id)


@require_POST
def separate(request: HttpRequest, pk: int) -> HttpResponse:
    entry = _entry_for(request, pk)
    apart = "together" not in request.POST
    other = whole_number(request.POST.get("other" if apart else "together"))
    if can_be_kept_apart(entry):
        done = _("Saved. It counts from the next draw.")
    else:
        done = _("Saved, but no draw that is still to come leaves a choice.")
    with reporting(request, done):
        second = get_object_or_404(entry.tournament.entries, pk=other)
        keep_apart(entry, second, apart=apart, by=request.user)
    return redirect("entry", pk)


def _entry_for(request: HttpRequest, pk: int) -> Entry:
    entry = get_object_or_404(with_players(entries_visible_to(request.user)), pk=pk)
    require_role(request.user, entry.tournament.club_id, Role.ORGANISER)
    return entry


def _take_out(
    request: HttpRequest, pk: int, service: Callable[..., Departure], question: str, button: str
) -> HttpResponse:
    entry = _entry_for(request, pk)
    with reporting(request):
        with rehearsal():
            effects = departure_effects(service(_entry_for(request, pk), by=request.user))
        if asking := ask_first(
            request,
            entry.tournament,
            question=question % {"entry": entry},
            effects=effects,
            way_back=_("You can bring them back, until the others have played on."),
            button=button,
            back=reverse("entry", args=[pk]),
        ):
            return asking
        messages.success(request, departure_report(service(entry, by=request.user)))
    return redirect("entries", entry.tournament_id)


def _ways_back(entry: Entry) -> dict[str, Any]:
    """What Return would reopen, and what it could if it were all a mistake."""
    if entry.is_active:
        return {}
    usual, undone, kept = (
        [match_in_words(match) for match in places_to_give_back(entry, forfeits)]
        for forfeits in (None, Forfeits.UNDO, Forfeits.KEEP)
    )
    plays_anyway = bool(kept) or prospect_of(entry) is not Prospect.NOTHING
    return {
        "reopens": counted(entry, usual, _("%(count)s fixtures")),
        "lost": [why_it_stands(*each) for each in places_lost(entry)],
        "could_reopen": counted(entry, undone, _("%(count)s fixtures")) if undone != usual else [],
        "could_keep": len(kept) < len(usual) and plays_anyway,
        "plays_again": would_play_again(entry),
    }


def _save_details(entry: Entry, form: forms.Form, by: Actor) -> str:
    update_entry(entry, by=by, **form.cleaned_data)
    message = ngettext("%(entry)s is saved.", "%(entry)s are saved.", entry.people_named)
    return message % {"entry": entry}


def _award_bye(entry: Entry, form: forms.Form, by: Actor) -> str:
    points = form.cleaned_data["points"]
    entry_changes.award_bye(entry, points=None if points is None else Decimal(str(points)), by=by)
    number = latest_number(entry.tournament) + 1
    message = ngettext(
        "%(entry)s sits out round %(number)s.",
        "%(entry)s sit out round %(number)s.",
        entry.people_named,
    )
    return message % {"entry": entry, "number": number}


def _deduct(entry: Entry, form: forms.Form, by: Actor) -> str:
    points, reason = Decimal(str(form.cleaned_data["points"])), form.cleaned_data["reason"]
    deduct_points(entry, points=points, reason=reason, by=by)
    return _("The points are deducted from %(entry)s.") % {"entry": entry}


def _substitute(entry: Entry, form: forms.Form, by: Actor) -> str:
    roster, asked = entry.tournament.club.players, form.cleaned_data
    leaving = roster.get(pk=asked["leaving"])
    about_the_name = []
    if asked["coming"]:
        coming = get_object_or_404(roster, pk=asked["coming"])
        done = entry_changes.substitute(entry, leaving, coming, by=by)
    else:
        named, done = substitute_by_name(entry, leaving, asked["newcomer"], by=by)
        coming, about_the_name = named.players[0], joined_the_club(named) + named.warnings
    return " ".join([substitution_report(done, coming=coming, leaving=leaving), *about_the_name])


_SAVE: dict[str, Callable[[Entry, forms.Form, Actor], str]] = {
    "details": _save_details,
    "categories": _save_details,
    "bye": _award_bye,
    "deduction": _deduct,
    "substitute": _substitute,
}
