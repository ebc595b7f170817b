"""The desk: every table of the round, and the keyboard's way through a pile of slips."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from league.models import Match, Role, Round, Tournament
from league.queries.access import has_role, tournaments_visible_to
from league.queries.figures import typeset_figure
from league.queries.progress import draws_next_round, next_step, round_in_play, tables_of
from league.queries.results.reporting import reports_at
from league.queries.results.writers import Writer
from league.services.results.desk import enter_slip
from league.web.hall.clocks import clock_panel
from league.web.results.scoresheet_viewer import held_pass
from league.web.results.sheet_display import display_of
from league.web.shared.figure_fields import typed_number
from league.web.shared.problems import problems_on
from league.web.shared.rendering import tournament_page, viewer_in
from league.web.shared.requests import tournament_for, whole_number

# A dash straight after a figure separates; any other is a minus.
_BETWEEN_SCORES = re.compile(r"(?:,?\s+[-–]\s+|,?\s+|[;/+:]|(?<=[0-9½])[-–])+")


class SlipForm(forms.Form):
    table = forms.IntegerField(
        label=gettext_lazy("Table"),
        min_value=1,
        max_value=10**6,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )
    totals = forms.CharField(
        label=gettext_lazy("Scores"),
        max_length=200,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    stopped = forms.BooleanField(label=gettext_lazy("Time ran out"), required=False)

    def clean_totals(self) -> list[int | float]:
        return [typed_number(each) for each in _BETWEEN_SCORES.split(self.data["totals"]) if each]

    def focused(self) -> "SlipForm":
        at_fault = "totals" if "totals" in self.errors and "table" not in self.errors else "table"
        self.fields[at_fault].widget.attrs["autofocus"] = True
        return self


@require_http_methods(["GET", "HEAD", "POST"])
def desk(request: HttpRequest, pk: int) -> HttpResponse:
    tournament, writer = _entry(request, pk)
    if request.GET.get("since") == str(tournament.version):
        return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    rounds = tournament.rounds.exclude(published_at=None).select_related("stage")
    asked = request.POST.get("round") or request.GET.get("round")
    round_ = get_object_or_404(rounds, number=whole_number(asked)) if asked else None
    round_ = round_ or round_in_play(tournament)

    form = SlipForm(request.POST or None)
    if round_ and form.is_valid():
        with problems_on(form):
            match = enter_slip(round_, **form.cleaned_data, by=writer)
            messages.success(request, _entered(match))
            return redirect(request.get_full_path())
    viewer = viewer_in(request, tournament.club_id)
    return tournament_page(
        request,
        "league/results/desk.html",
        tournament,
        tab="hall",
        viewer=viewer,
        round=round_,
        round_clock=clock_panel(round_, controls=viewer.scorer),
        rounds=list(rounds),
        form=form.focused(),
        is_visible=tournaments_visible_to(request.user).filter(pk=pk).exists(),
        step=next_step(tournament),
        draws_itself=draws_next_round(tournament),
        **(_tables(round_) if round_ else {}),
    )


def _entry(request: HttpRequest, pk: int) -> tuple[Tournament, Writer]:
    scorer_pass = held_pass(request, pk)
    if scorer_pass and not has_role(request.user, scorer_pass.tournament.club_id, Role.SCORER):
        return scorer_pass.tournament, scorer_pass
    return tournament_for(request, pk, Role.SCORER), request.user


def _tables(round_: Round) -> dict[str, Any]:
    matches = list(tables_of(round_))
    reports = reports_at(matches)
    reported = [
        (match, [(each, display_of(match, each.sheet)) for each in reports.get(match.pk, ())])
        for match in matches
        if match.status == Match.Status.REPORTED
    ]
    done = [match for match in matches if match.status == Match.Status.FINISHED]
    return {
        "count": len(matches),
        "disputed": [(match, versions) for match, versions in reported if len(versions) > 1],
        "reported": [match for match, versions in reported if len(versions) < 2],
        "out": [m for m in matches if m.status in (Match.Status.READY, Match.Status.PLAYING)],
        "done": done,
    }


def _entered(match: Match) -> str:
    scores = ", ".join(f"{side} {typeset_figure(side.total)}" for side in match.playing_sides)
    return _("Table %(table)s: %(scores)s.") % {"table": match.table, "scores": scores}
