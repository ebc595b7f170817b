"""The organiser's buttons on a round or a stage."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.errors import Conflict, InvalidInput
from league.models import Role, Round, Stage
from league.queries.access import is_public
from league.queries.entries import entry_names
from league.services.draws import draw_round
from league.services.manual_seating import swap_seats
from league.services.rounds import check_take_back, publish_round, take_back_round
from league.services.stages import (
    break_ties_at_cut,
    close_stage,
    reopen_stage,
    settle_cut,
)
from league.web.door.first_draw import (
    draw_after_the_door,
    remind_of_left_out,
    remind_of_those_alone,
)
from league.web.shared.offers import ask_first
from league.web.shared.problems import reporting
from league.web.shared.requests import tournament_for, whole_number
from league.web.tournaments.round_words import closing_effects, take_back_effects


def round_to_change(request: HttpRequest, pk: int, number: int) -> Round:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    round_ = tournament.rounds.select_related("stage").filter(number=number).first()
    if round_ is None:
        raise Conflict("stale_version", _("This round has already been taken back."))
    return round_


@require_POST
def draw(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    with reporting(request):
        drawn = draw_after_the_door(request, tournament)
        if isinstance(drawn, HttpResponse):
            return drawn
        draft = drawn or draw_round(tournament, ahead="ahead" in request.POST, by=request.user)
        remind_of_those_alone(request, draft)
        return redirect(draft)
    return redirect(tournament)


@require_POST
def publish(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    round_ = round_to_change(request, pk, number)
    if is_public(round_.tournament):
        done = _("Published. Everyone can see where they sit.")
    else:
        done = _("Published. Members can see where they sit.")
    with reporting(request, done):
        publish_round(round_, by=request.user)
    return redirect(round_.tournament)


@require_POST
def take_back(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    round_ = round_to_change(request, pk, number)
    done = _("The draft is discarded.") if round_.is_draft else _("The draw is taken back.")
    with reporting(request):
        check_take_back(round_)
        if asking := ask_first(
            request,
            round_.tournament,
            question=_("Take back this draw?"),
            effects=take_back_effects(round_),
            way_back=_("You can draw it again."),
            button=_("Take it back"),
            back=round_.get_absolute_url(),
        ):
            return asking
        take_back_round(round_, by=request.user)
        messages.success(request, done)
        remind_of_left_out(request, round_.tournament)
    return redirect(round_.tournament)


@require_POST
def swap(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    round_ = round_to_change(request, pk, number)
    chosen = [whole_number(each) for each in request.POST.getlist("entry")]
    with reporting(request):
        if len(chosen) != 2:
            raise InvalidInput(_("Choose two different entries from this draw."))
        swap_seats(round_, chosen[0], chosen[1], by=request.user)
        first, second = map(entry_names(round_.tournament).get, chosen)
        done = _("%(first)s and %(second)s have changed places.")
        messages.success(request, done % {"first": first, "second": second})
    return redirect(round_)


@require_POST
def end_stage(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    with reporting(request):
        if asking := ask_first(
            request,
            tournament,
            question=_("End this stage?"),
            effects=closing_effects(tournament),
            way_back=_("Until the next stage begins, you can reopen it under Settings."),
            button=_("End it"),
            back=tournament.get_absolute_url(),
        ):
            return asking
        stage = close_stage(tournament, by=request.user)
        messages.success(request, _("This stage has ended: %(stage)s.") % {"stage": stage})
    return redirect(tournament)


@require_POST
def reopen(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    with reporting(request):
        if reopen_stage(tournament, by=request.user).status == Stage.Status.FINISHED:
            messages.warning(request, _("That stage has no round left to play."))
        else:
            messages.success(request, _("The stage is open again."))
    return redirect(tournament)


@require_POST
def choose_at_cut(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """`number` is the stage that has ended. With `again`, the earlier choice is forgotten."""
    tournament = tournament_for(request, pk, Role.ORGANISER)
    stage = get_object_or_404(tournament.stages, number=number)
    chosen = [whole_number(each) for each in request.POST.getlist("entry")]
    with reporting(request):
        if "again" in request.POST:
            settle_cut(stage, [], by=request.user)
        else:
            break_ties_at_cut(stage, chosen, by=request.user)
    return redirect(tournament)
