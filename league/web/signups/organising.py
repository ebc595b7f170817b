"""The organiser's list of sign-ups, and the page of one."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.downloads import table_download
from league.models import Role, Signup, Tournament
from league.queries.signups import (
    given_partners,
    known_players,
    lookalikes,
    places_of,
    repeated_names,
    signups_of,
    token_of,
)
from league.services.entries import check_entering
from league.services.signups import organising
from league.services.signups.cancelling import check_declining, decline
from league.services.signups.signing_up import add_signup
from league.services.signups.waiting_list import admit, moves_by_itself
from league.web.shared.links import reach_of_links, shared_url
from league.web.shared.offers import allows, ask_first
from league.web.shared.problems import problems_on, reporting
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import shows_a_form, tournament_for, whole_number
from league.web.signups.forms import MatchForm, SignupForm

Status = Signup.Status
DECISIONS = {"approve": organising.approve, "admit": admit, "decline": decline}


@never_cache
@require_safe
def signups(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    everyone = list(signups_of(tournament))
    alike = lookalikes(everyone, known_players(tournament)) if everyone else {}
    repeated, partners = repeated_names(everyone), given_partners(everyone)
    groups: dict[str, list[tuple[Signup, list[str], list[str], list[str]]]] = {}
    for each in everyone:
        is_looking = each.status == Status.ACCEPTED and each.entry_id is None
        maybe = [x.name for at in range(len(each.names)) for x in alike.get((each.pk, at), [])]
        group = "looking" if is_looking else each.current_status.value
        row = (each, list(dict.fromkeys(maybe)), repeated[each.pk], partners[each.pk])
        groups.setdefault(group, []).append(row)
    return tournament_page(
        request,
        "league/signups/list.html",
        tournament,
        groups=groups,
        places=places_of(tournament),
        link=shared_url(request, reverse("signup", args=[pk])),
        moves_up=moves_by_itself(tournament),
        can_enter=allows(check_entering, tournament),
        can_erase=allows(organising.check_erasing, tournament),
        **reach_of_links(request),
    )


@shows_a_form
def add(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    form = SignupForm(request, tournament, for_another=True)
    if form.is_valid():
        with problems_on(form):
            _report(request, add_signup(tournament, form.details, form.sender, by=request.user))
            return redirect("signups", pk)
    return tournament_page(request, "league/signups/add.html", tournament, form=form)


@require_POST
def pair(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    chosen = [whole_number(each) for each in request.POST.getlist("signups")]
    with reporting(request):
        entry = organising.pair_up(tournament, chosen, by=request.user)
        messages.success(request, _("%(entry)s now play together.") % {"entry": entry})
    return redirect("signups", pk)


@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    table = organising.export_signups(tournament, by=request.user)
    is_csv = request.GET.get("format") == "csv"
    return table_download(request, table, "csv" if is_csv else "xlsx", of=tournament.name)


@require_POST
def erase(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    effects = [
        _("Addresses, answers and the waiting list are gone for good, and private links stop."),
        _("Entries and results stay."),
    ]
    if asking := ask_first(
        request,
        tournament,
        question=_("Erase all sign-ups?"),
        effects=effects,
        button=_("Erase the sign-ups"),
        back=reverse("signups", args=[pk]),
    ):
        return asking
    with reporting(request):
        count = organising.erase_signups(tournament, by=request.user)
        words = ngettext("%(n)s sign-up is erased.", "%(n)s sign-ups are erased.", count)
        messages.success(request, words % {"n": count})
    return redirect("signups", pk)


@never_cache
@shows_a_form
def one_signup(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    tournament, signup = _signup_for(request, pk, number)
    form = MatchForm(request, signup)
    if form.is_valid():
        with problems_on(form), transaction.atomic():
            for index, player in form.changes.items():
                organising.match_player(signup, index, player, by=request.user)
            messages.success(request, _("Saved."))
            return redirect("signups", pk)
        tournament, signup = _signup_for(request, pk, number)
    return tournament_page(
        request,
        "league/signups/one.html",
        tournament,
        signup=signup,
        form=form,
        link=shared_url(request, reverse("signup-status", args=[token_of(signup)])),
        can_enter=allows(check_entering, tournament),
        can_decline=allows(check_declining, signup),
    )


@require_POST
def decide(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    _tournament, signup = _signup_for(request, pk, number)
    decision = request.POST.get("decision", "")
    with reporting(request):
        if decision == "erase":
            organising.erase_signup(signup, by=request.user)
            messages.success(request, _("The sign-up is erased."))
        elif decision in DECISIONS:
            DECISIONS[decision](signup, by=request.user)
            _report(request, signup)
        else:
            raise Http404
    return redirect("signups", pk)


def _signup_for(request: HttpRequest, pk: int, number: int) -> tuple[Tournament, Signup]:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    return tournament, get_object_or_404(signups_of(tournament), pk=number)


def _report(request: HttpRequest, signup: Signup) -> None:
    messages.success(request, f"{signup}: {signup.current_status.label.lower()}.")
