"""The list on which scorers and organisers tick off who is here and who has paid."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.models import Entry, Role, Tournament
from league.queries.door import (
    DoorLine,
    Standing,
    counts_of,
    door_lines,
    holder_of,
    line_id,
    section_with,
)
from league.queries.games import players_per_entry
from league.queries.late_entries import late_start
from league.queries.signups import places_of
from league.services import door as services
from league.services.entries import check_entering
from league.web.shared.offers import allows
from league.web.shared.problems import problems_on, reporting, show_notes, some_names
from league.web.shared.rendering import page_of, tournament_page, viewer_in
from league.web.shared.requests import shows_a_form, tournament_for
from league.web.tournaments.entry_words import joined_the_club

LINES_A_PAGE = 300
SELECTIONS: dict[str, Callable[[DoorLine], bool]] = {
    "": lambda line: True,
    "absent": lambda line: not line.has_arrived and line.standing != Standing.WITHDRAWN,
    "unpaid": lambda line: not line.has_paid and line.standing != Standing.WITHDRAWN,
}


class WalkInForm(forms.Form):
    typed = forms.CharField(label=gettext_lazy("Name"), max_length=300)
    has_paid = forms.BooleanField(label=gettext_lazy("Paid"), required=False)

    def __init__(self, request: HttpRequest, tournament: Tournament) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        if allows(players_per_entry, tournament) and players_per_entry(tournament) > 1:
            self.fields["typed"].help_text = _("Both players, as in “Ada & Luis”.")


def searched_text(line: DoorLine) -> str:
    return f"{line.name} / {line.players}"


@never_cache
@shows_a_form
def door(request: HttpRequest, pk: int) -> HttpResponse:
    """`?line=` shows one line alone. That is where the code on someone's phone leads."""
    is_adding = request.method == "POST"
    tournament = tournament_for(request, pk, Role.ORGANISER if is_adding else Role.SCORER)
    viewer = viewer_in(request, tournament.club_id)
    can_enter = viewer.organiser and allows(check_entering, tournament)
    takes_players = not tournament.is_for_teams()
    form = WalkInForm(request, tournament) if is_adding or (can_enter and takes_players) else None
    if form and form.is_valid():
        with problems_on(form):
            name, has_paid = form.cleaned_data["typed"], form.cleaned_data["has_paid"]
            entry, named = services.add_walk_in(
                tournament, name, has_paid=has_paid, by=request.user
            )
            _report_places(request, tournament, [entry])
            show_notes(request, joined_the_club(named), named.warnings)
            return redirect("door", pk)

    lines = door_lines(tournament)
    selection = request.GET.get("show", "") if request.GET.get("show") in SELECTIONS else ""
    shown = list(filter(SELECTIONS[selection], lines))
    if scanned := request.GET.get("line"):
        if (section := section_with(tournament, scanned)) != tournament:
            return redirect(reverse("door", args=[section.pk], query={"line": scanned}))
        holder = holder_of(tournament, scanned)
        shown = [line for line in lines if holder and line.id == line_id(holder)]
    page = page_of(request, shown, LINES_A_PAGE, searched_text)
    return tournament_page(
        request,
        "league/door/door.html",
        tournament,
        tab="hall",
        viewer=viewer,
        form=form,
        page=page,
        counts=counts_of(lines),
        selection=selection,
        selections=[("", _("Everyone")), ("absent", _("Not here")), ("unpaid", _("Not paid"))],
        is_scanned=bool(scanned),
        is_whole=not page.has_other_pages() and not request.GET.get("q"),
        may_let_in=[Standing.LEFT_OUT, Standing.WAITING] if can_enter else [],
        has_sign=allows(services.check_sign, tournament),
    )


@require_POST
def mark(request: HttpRequest, pk: int) -> HttpResponse:
    """The button sends the value that it wants, as `entry-12:has_paid=yes`, and never "toggle"."""
    tournament = tournament_for(request, pk, Role.SCORER)
    name = next((name for name in request.POST if ":" in name), "")
    line, _colon, which = name.partition(":")
    if which not in services.MARKS:
        raise Http404
    marks = {which: request.POST[name] == "yes"}
    if "X-Live" in request.headers:
        services.mark(tournament, line, by=request.user, **marks)
        return HttpResponse(status=204)
    with reporting(request):
        services.mark(tournament, line, by=request.user, **marks)
        query = f"?{request.GET.urlencode()}" if request.GET else ""
        return redirect(f"{reverse('door', args=[pk])}{query}#{line}")
    return redirect("door", pk)


@require_POST
def let_in(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    with reporting(request):
        if "left_out" in request.POST:
            entries = services.bring_back_left_out(tournament, by=request.user)
        else:
            entries = [services.let_in(tournament, request.POST.get("line", ""), by=request.user)]
        if entries:
            _report_places(request, tournament, entries)
    return redirect("door", pk)


@never_cache
@require_safe
def printed(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.SCORER)
    lines = door_lines(tournament)
    return tournament_page(request, "league/door/printed.html", tournament, tab="hall", lines=lines)


def _report_places(request: HttpRequest, tournament: Tournament, entries: list[Entry]) -> None:
    messages.success(request, _("Given a place: %(names)s.") % {"names": some_names(entries)})
    start = late_start(tournament, entries)
    show_notes(request, start.notes, start.warnings)
    places = places_of(tournament)
    if places.limit is not None and places.taken > places.limit:
        message = _("That makes %(taken)s entries, and the limit is %(limit)s.")
        messages.warning(request, message % {"taken": places.taken, "limit": places.limit})
    if tournament.rounds.filter(published_at=None).exists():
        messages.warning(request, _("They are not in the draft, so draw it again."))
