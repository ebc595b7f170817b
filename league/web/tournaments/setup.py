"""A new tournament, and the settings of one that exists."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.errors import Conflict, InvalidInput
from league.models import EntryPlayer, Role, Tournament
from league.queries.access import visibility_in
from league.queries.progress import current_stage, draft_of, latest_stage
from league.queries.seasons.visibility import visibility_warnings
from league.queries.sections import sections_of
from league.services.rulebooks.offering import rule_books_for
from league.services.stages import check_closing, check_reopening
from league.services.tournaments import (
    create_tournament,
    delete_tournament,
    plans_of,
    update_tournament,
)
from league.web.shared.offers import allows
from league.web.shared.problems import warn
from league.web.shared.rendering import club_page, tournament_page
from league.web.shared.requests import club_for, shows_a_form, tournament_for, whole_number
from league.web.tournaments.rulebook_choice import RuleBookChoice
from league.web.tournaments.setup_forms import TournamentSetup


@shows_a_form
def new(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.ORGANISER)
    session = None
    if asked := request.GET.get("session"):
        session = get_object_or_404(club.sessions, pk=whole_number(asked))
    choice = RuleBookChoice(
        club,
        rule_books_for(club),
        visibility_in(session.season if session else None),
        request.POST or None,
        asked=request.GET.get("rulebook"),
    )
    setup = choice.setup

    def create() -> HttpResponse:
        tournament = create_tournament(
            club, stages=setup.plans(), club_session=session, by=request.user, **setup.fields()
        )
        warn(request, visibility_warnings(tournament))
        warn(request, setup.warnings())
        return redirect("entries", tournament.pk)

    template = "league/tournaments/new.html"
    return _handle(setup, create) or club_page(
        request, template, club, setup=setup, choice=choice, session=session
    )


@shows_a_form
def settings(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    before, shown_to = plans_of(tournament), tournament.visibility
    people = EntryPlayer.objects.filter(tournament=tournament).count() or None
    setup = TournamentSetup(tournament, before, request.POST or None, people=people)

    def save() -> HttpResponse:
        # Setting the stages drops a draft, which a new name is no reason for.
        stages = None if setup.plans() == before else setup.plans()
        changing = Tournament.objects.get(pk=pk)  # a refusal must not show in the page's heading
        update_tournament(changing, stages=stages, by=request.user, **setup.fields())
        messages.success(request, _("The settings are saved."))
        if changing.visibility != shown_to:
            warn(request, visibility_warnings(changing))
        warn(request, setup.warnings())
        return redirect(tournament)

    return _handle(setup, save) or tournament_page(
        request,
        "league/tournaments/settings.html",
        tournament,
        tab="tournament-settings",
        setup=setup,
        has_draft=draft_of(tournament) is not None,
        has_results=tournament.matches.exclude(sheet=None).exists(),
        sections=sections_of(tournament),
        stage_to_end=allows(check_closing, tournament) and current_stage(tournament),
        stage_to_reopen=allows(check_reopening, tournament) and latest_stage(tournament),
    )


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    if "sure" not in request.POST:
        messages.error(request, _("Tick the box to say that you are sure."))
        return redirect("tournament-settings", pk)
    delete_tournament(tournament, by=request.user)
    messages.success(request, _("%(tournament)s is deleted.") % {"tournament": tournament})
    return redirect(tournament.club)


def _handle(setup: TournamentSetup, save: Callable[[], HttpResponse]) -> HttpResponse | None:
    """Does what the pressed button asks. None means that the page is shown again."""
    if setup.data is None:
        return None
    setup.keep_planner()
    reshape = {
        "refresh": lambda: None,
        "add-stage": setup.add_stage,
        "remove-stage": setup.remove_stage,
        "suggest": setup.suggest,
    }
    if "take" in setup.data:
        setup.take(str(setup.data["take"]))
    elif action := reshape.get(str(setup.data.get("do"))):
        action()
    else:
        return None if setup.has_errors else _saved(setup, save)
    setup.basics.errors.clear()  # a name that is still blank is no mistake yet
    return None


def _saved(setup: TournamentSetup, save: Callable[[], HttpResponse]) -> HttpResponse | None:
    try:
        return save()
    except InvalidInput as invalid:
        setup.show(invalid)
    except Conflict as conflict:
        setup.basics.add_error(None, str(conflict))
    return None
