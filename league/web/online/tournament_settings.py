"""How an organiser runs a tournament online: its clocks, its dates, and pausing it."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from league.engine.online_settings import DAY, HOUR, MINUTE, OnlineSettings
from league.models import Match, Mode, Role, Tournament
from league.services.online import scheduling, tournament_clocks
from league.web.online.times import durations, typed_time
from league.web.shared.problems import problems_on, reporting
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import SignedInRequest, tournament_for
from league.web.shared.values_forms import ValuesForm

TURNS = (15, 30, MINUTE, 2 * MINUTE, 5 * MINUTE, HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY)
GRACES = (2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR, DAY)


class SettingsForm(ValuesForm):
    """With its seconds in words, since nobody should have to know what 259200 is."""

    def __init__(self, tournament: Tournament, data: QueryDict | None) -> None:
        super().__init__(OnlineSettings, data, current=tournament.online)
        self._offer("turn_seconds", TURNS, _("Time for a turn"))
        self._offer("grace_seconds", GRACES, _("Time to check in"))
        self.fields["turn_seconds"].help_text = _("When it is up, a move is made for the player.")

    def _offer(self, name: str, usual: tuple[int, ...], label: str) -> None:
        field = self.fields[name]
        field.label, field.widget = label, forms.Select(choices=durations(*usual, field.initial))


@login_required
def settings(request: SignedInRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    if tournament.mode != Mode.ONLINE:
        return redirect("tournament-settings", pk)
    form = SettingsForm(tournament, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with problems_on(form):
            reached = tournament_clocks.change_settings(tournament, form.values, by=request.user)
            messages.success(request, _saved(reached))
            return redirect(tournament)
    dated = tournament.rounds.filter(
        online__play_by__isnull=False, matches__status__in=Match.STILL_OUT
    )
    is_cup = not OnlineSettings.parse(tournament.online).is_live
    return tournament_page(
        request,
        "league/online/settings.html",
        tournament,
        tab="tournament-settings",
        form=form,
        dates=dated.values_list("number", "online__play_by").distinct() if is_cup else (),
    )


def _saved(matches: int) -> str:
    if not matches:
        return _("Saved.")
    return ngettext(
        "Saved. %(count)s match that has begun gets the new time from its next turn.",
        "Saved. %(count)s matches that have begun get the new time from their next turn.",
        matches,
    ) % {"count": matches}


@require_POST
@login_required
def play_by(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    round_ = get_object_or_404(tournament.rounds, number=number)
    with reporting(request, _("The date has been changed.")):
        time = typed_time(request.POST.get("time"), tournament.club)
        scheduling.set_play_by(round_, time, by=request.user)
    return redirect("online-settings", pk)


@require_POST
@login_required
def pause(request: SignedInRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    with reporting(request):
        tournament_clocks.pause_tournament(tournament, by=request.user)
    return redirect(tournament)


@require_POST
@login_required
def resume(request: SignedInRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    with reporting(request):
        tournament_clocks.resume_tournament(tournament, by=request.user)
    return redirect(tournament)
