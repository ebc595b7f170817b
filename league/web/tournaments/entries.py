"""Who is entered, entering more, and the order of the seeds."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from league.errors import Conflict
from league.live.watchers import shared
from league.models import Mode, Role, Tournament
from league.queries.access import has_role
from league.queries.entries import entry_names
from league.queries.games import tournament_ruleset
from league.queries.late_entries import late_start
from league.queries.progress import draft_of
from league.services.draws import check_draw
from league.services.entries import EntryDetails, add_entries, check_entering
from league.services.imports.fixtures import check_fixture_import
from league.services.seeding import (
    check_seeding,
    check_seeding_by_rating,
    seed_at_random,
    seed_in_order,
)
from league.services.typed_names import enter_by_name
from league.web.shared.offers import allows, why_not
from league.web.shared.problems import problems_on, reporting, show_notes
from league.web.shared.rendering import page_of, tournament_page, viewer_in
from league.web.shared.requests import shows_a_form, tournament_for
from league.web.shared.typed_numbers import NumberRow, typed_numbers
from league.web.tournaments.entry_forms import EnterForm
from league.web.tournaments.entry_words import joined_the_club
from league.web.tournaments.team_entries import teams_on_offer

ENTRIES_A_PAGE = 200


@dataclass(frozen=True, slots=True)
class EntryLine:
    id: int
    name: str
    seed: int
    team: str
    status: str
    fixed_table: int | None
    categories: list[str]
    rating: int | None


@shows_a_form
def entries(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER if request.method == "POST" else None)
    if response := shared(request, tournament):
        return response
    form, bots = None, []
    if request.method == "POST" or _offers_entry(request, tournament):
        try:
            form, bots = EnterForm(tournament, request.POST or None), _bots(tournament)
        except Conflict as unavailable:  # the list outlives the game's plugin
            messages.error(request, str(unavailable))
    if form and form.is_valid():
        with problems_on(form):
            added, named = enter_by_name(tournament, **form.cleaned_data, by=request.user)
            done = ngettext("%(n)s entry added.", "%(n)s entries added.", len(added))
            messages.success(request, done % {"n": len(added)})
            show_notes(request, joined_the_club(named), named.warnings)
            start = late_start(tournament, added)
            show_notes(request, start.notes, start.warnings)
            return redirect("entries", pk)
    lines, viewer = _lines(tournament), viewer_in(request, tournament.club_id)
    can_seed = viewer.organiser and len(lines) > 1 and allows(check_seeding, tournament)
    return tournament_page(
        request,
        "league/tournaments/entries.html",
        tournament,
        tab="entries",
        viewer=viewer,
        can_seed_by_rating=can_seed and allows(check_seeding_by_rating, tournament),
        why_no_draw=why_not(check_draw, tournament) if can_seed else "",
        form=form,
        teams=teams_on_offer(tournament) if form else [],
        can_import_fixtures=form
        and tournament.club.teams.exists()
        and allows(check_fixture_import, tournament),
        is_for_teams=form and tournament.is_for_teams(),
        bots=bots,
        draft=draft_of(tournament),
        entry_count=len(lines),
        has_classes=any(line.categories or line.rating is not None for line in lines),
        page=page_of(request, lines, ENTRIES_A_PAGE, lambda line: f"{line.name} / {line.team}"),
    )


@require_POST
def add_bot(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    with reporting(request, _("The bot is entered.")):
        add_entries(tournament, [EntryDetails(bot=request.POST.get("bot", ""))], by=request.user)
    return redirect("entries", pk)


@shows_a_form
def seeding(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    if refusal := why_not(check_seeding, tournament):
        messages.error(request, refusal)
        return redirect("entries", pk)
    lines = enumerate(_lines(tournament), start=1)
    rows = [NumberRow(line.id, line.name, str(seed)) for seed, line in lines]
    if request.method == "POST":
        with reporting(request):
            if "random" in request.POST:
                seed_at_random(tournament, by=request.user)
            else:
                seed_in_order(tournament, _order(rows, request), by=request.user)
            messages.success(request, _("The seeds are saved."))
            return redirect("entries", pk)
    template = "league/tournaments/seeding.html"
    return tournament_page(request, template, tournament, tab="entries", rows=rows)


def _order(rows: list[NumberRow], request: HttpRequest) -> list[int]:
    """Whoever was given a new number gets that seed, and the others close up around them."""
    before = {row.entry: seed for seed, row in enumerate(rows, start=1)}
    typed = typed_numbers(rows, request.POST)
    moved = {entry: seed for entry, seed in typed.items() if seed != before[entry]}
    order = [entry for entry in before if entry not in moved]
    place = 0
    for entry in sorted(moved, key=moved.__getitem__):
        place = max(place + 1, moved[entry])
        order.insert(place - 1, entry)
    return order


def _lines(tournament: Tournament) -> list[EntryLine]:
    names = entry_names(tournament)
    rows = tournament.entries.values_list(
        "id", "seed", "team", "status", "fixed_table", "categories", "rating"
    )
    return [EntryLine(row[0], names[row[0]], *row[1:]) for row in rows]


def _offers_entry(request: HttpRequest, tournament: Tournament) -> bool:
    is_organiser = has_role(request.user, tournament.club_id, Role.ORGANISER)
    return is_organiser and allows(check_entering, tournament)


def _bots(tournament: Tournament) -> list[str]:
    play = tournament_ruleset(tournament).game.play
    return list(play.bots) if play and tournament.mode == Mode.ONLINE else []
