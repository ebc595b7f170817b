"""Splitting the field into sections by rating, moving an entry between them, and undoing it."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from league.models import Entry, Role, Tournament
from league.queries.entries import entry_names
from league.queries.progress import draft_of
from league.queries.sections import ratings_for_sections, sections_of
from league.services.sections import (
    check_rejoining,
    check_splitting,
    move_to_section,
    planned_sections,
    rejoin_sections,
    split_into_sections,
)
from league.web.shared.figure_fields import FigureListField
from league.web.shared.offers import allows, ask_first, why_not
from league.web.shared.problems import problems_on, reporting
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import shows_a_form, tournament_for, whole_number


class SplitForm(forms.Form):
    count = forms.IntegerField(
        label=gettext_lazy("Number of sections"),
        help_text=gettext_lazy("They are about the same size."),
        required=False,
    )
    bounds = FigureListField(
        label=gettext_lazy("Or the ratings to split at"),
        help_text=gettext_lazy("1800 1500 makes three: from 1800, from 1500, and the rest."),
        required=False,
    )

    def clean_bounds(self) -> list[int]:
        bounds = self.cleaned_data["bounds"] or []
        if not all(isinstance(bound, int) for bound in bounds):
            raise forms.ValidationError(_("Put a space between the figures."))
        return bounds


@shows_a_form
def sections(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    form = SplitForm(request.POST or None)
    if form.is_valid():
        with problems_on(form):
            if asking := ask_first(
                request,
                tournament,
                question=_("Split the field like this?"),
                effects=list(
                    _effects(tournament, planned_sections(tournament, **form.cleaned_data))
                ),
                way_back=_("You can undo it until a section's first round is out."),
                button=_("Split the field"),
                back=reverse("sections", args=[pk]),
            ):
                return asking
            made = split_into_sections(tournament, **form.cleaned_data, by=request.user)
            messages.success(request, _("There are now %(n)s sections.") % {"n": len(made)})
            return redirect("sections", pk)
    parts = [_listed(section) for section in sections_of(tournament)]
    return tournament_page(
        request,
        "league/prizes/sections.html",
        tournament,
        tab="entries",
        form=form,
        parts=parts,
        undrawn=[x for x in parts if x["section"].status == Tournament.Status.OPEN],
        why_not="" if parts else why_not(check_splitting, tournament),
        can_rejoin=allows(check_rejoining, tournament),
    )


@require_POST
def move(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    entries = Entry.objects.filter(tournament__in=[tournament, *sections_of(tournament)])
    entry = get_object_or_404(entries, pk=whole_number(request.POST.get("entry")))
    letter = request.POST.get("section", "")
    done = ngettext(
        "%(entry)s plays in section %(letter)s.",
        "%(entry)s play in section %(letter)s.",
        entry.people_named,
    ) % {"entry": entry, "letter": letter}
    with reporting(request, done):
        move_to_section(entry, letter, by=request.user)
    return redirect("sections", pk)


@require_POST
def rejoin(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    with reporting(request):
        top = rejoin_sections(tournament, by=request.user)
        messages.success(request, _("Everyone is in one field again."))
        return redirect("entries", top.pk)
    return redirect("sections", pk)


def _listed(section: Tournament) -> dict[str, Any]:
    names = entry_names(section)
    ratings = ratings_for_sections(section).items()
    return {"section": section, "entries": [(pk, names[pk], rating) for pk, rating in ratings]}


def _effects(tournament: Tournament, plan: dict[str, list[int]]) -> Iterator[str]:
    names, ratings = entry_names(tournament), ratings_for_sections(tournament)
    for letter, entries in plan.items():
        listed = ", ".join(
            f"{names[x]} ({_('no rating') if ratings[x] is None else ratings[x]})" for x in entries
        )
        words = _("Section %(letter)s has %(n)s entries: %(names)s.")
        yield words % {"letter": letter, "n": len(entries), "names": listed}
    if draft_of(tournament):
        yield _("The draft is discarded.")
    if tournament.signup_settings.open:
        yield _("Sign-up closes, and the waiting list stands still. Private links keep working.")
    if tournament.prize_settings.prizes:
        yield _("Each section gets a copy of the prizes, so fixed amounts are paid in each.")
    if _earns_season_points_by_place(tournament):
        yield _("In the season, a place earns the same points in every section.")


def _earns_season_points_by_place(tournament: Tournament) -> bool:
    season = tournament.club_session.season if tournament.club_session else None
    tables = [season.config, *(x.config for x in season.extra_tables.all())] if season else []
    return any(table.points_by == "place" for table in tables)
