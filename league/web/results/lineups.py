"""The organiser says who really sat at a table."""

from collections.abc import Iterator
from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Match, Role, Tournament
from league.queries.entries import entry_names
from league.queries.figures import typeset_figure
from league.queries.matches import match_in_words
from league.queries.results.lineups import places_around, surplus_meetings
from league.services.changes import rehearsal
from league.services.permissions import require_role
from league.services.results.lineups import LineupChange, check_lineup_correction, correct_lineup
from league.web.shared.offers import ask_first, why_not
from league.web.shared.problems import problems_on
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import match_for, shows_a_form


class LineupForm(forms.Form):
    listed = forms.TypedChoiceField(
        label=gettext_lazy("Whose seat was it?"), coerce=int, widget=forms.RadioSelect
    )
    actual = forms.TypedChoiceField(label=gettext_lazy("Who really sat there?"), coerce=int)

    def __init__(self, match: Match, tournament: Tournament, data: QueryDict | None) -> None:
        super().__init__(data)
        self.names = entry_names(tournament)
        by_table: dict[str, list[tuple[int, str]]] = {}
        for entry, place in places_around(match).items():
            where = str(place.match or _("Sitting out"))
            by_table.setdefault(where, []).append((entry, self.names[entry]))
        self.fields["listed"].choices = by_table[str(match)]  # type: ignore[attr-defined]
        self.fields["actual"].choices = [("", ""), *by_table.items()]  # type: ignore[attr-defined]


@shows_a_form
def lineup(request: HttpRequest, pk: int) -> HttpResponse:
    match = match_for(request, pk)
    require_role(request.user, match.club_id, Role.ORGANISER)
    if refusal := why_not(check_lineup_correction, match):
        messages.error(request, refusal)
        return redirect(match)
    assert match.tournament is not None
    form = LineupForm(match, match.tournament, request.POST or None)
    if form.is_valid():
        with problems_on(form):
            return _correct(request, match, match.tournament, form)
    template = "league/results/lineup.html"
    return tournament_page(request, template, match.tournament, match=match, form=form)


def _correct(
    request: HttpRequest, match: Match, tournament: Tournament, form: LineupForm
) -> HttpResponse:
    # The answer holds for the effects that were shown, so a hand added meanwhile is no obstacle.
    correct = partial(
        correct_lineup,
        match,
        **form.cleaned_data,
        version=match.version,
        by=request.user,
        void_played=True,
    )
    names = {role: form.names[entry] for role, entry in form.cleaned_data.items()}
    with rehearsal(tournament):
        effects = list(_effects(correct(), form.cleaned_data["listed"], names["listed"]))
    question = ask_first(
        request,
        tournament,
        question=_("Let %(listed)s and %(actual)s change places?") % names,
        effects=effects,
        button=_("Correct the line-up"),
        back=match.get_absolute_url(),
    )
    if question:
        return question
    correct()
    messages.success(request, _("%(listed)s and %(actual)s have changed places.") % names)
    return redirect(match)


def _effects(change: LineupChange, listed: int, name: str) -> Iterator[str]:
    for match in change.matches:
        yield f"{match}: {_line(match)}"
    twice = _(
        "%(match)s is then a meeting too many, and counts as well. "
        "If its round has not begun, take that back and draw again."
    )
    for match in change.matches:
        for other in surplus_meetings(match)[-1:]:
            yield twice % {"match": match_in_words(other)}
    if not any(listed in side for match in change.matches for side in match.entry_ids):
        yield _("%(name)s sits this round out instead.") % {"name": name}
    if any(match.status in Match.AT_A_TABLE for match in change.matches):
        yield _("The codes of the two sides stop working. Print their slips again for new ones.")
    for match in change.rerouted:
        if match in change.voided:
            yield _("%(match)s gets other players, and what was played there no longer counts.") % {
                "match": match
            }
        else:
            yield _("%(match)s gets other players.") % {"match": match}


def _line(match: Match) -> str:
    if match.status != Match.Status.FINISHED:
        return " – ".join(map(str, match.playing_sides))
    return ", ".join(
        f"{side} {_('Forfeit') if side.forfeited else typeset_figure(side.result)}"
        for side in match.playing_sides
    )
