"""A tournament's rules, to read and to pin up. An organiser saves them as a rule book here."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import NAME_LENGTH, ClubRuleBook, Role, Tournament
from league.queries.rules_in_words.tournaments import tournament_rules
from league.queries.sessions.setups import plain_name
from league.services.rulebooks.offering import checked, rules_of
from league.services.rulebooks.saving import save_rule_book, update_rule_book
from league.web.shared.offers import allows
from league.web.shared.problems import problems_on
from league.web.shared.rendering import tournament_page, viewer_in
from league.web.shared.requests import shows_a_form, tournament_for


class SavingForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name of the rule book"), max_length=NAME_LENGTH, required=False
    )
    replaces = forms.ModelChoiceField(
        ClubRuleBook.objects.none(), label=gettext_lazy("Or replace a rule book"), required=False
    )

    def __init__(self, tournament: Tournament, data: QueryDict | None) -> None:
        super().__init__(data, initial={"name": plain_name(tournament)})
        replaces: Any = self.fields["replaces"]
        replaces.queryset, replaces.empty_label = tournament.club.rule_books.all(), "–"
        replaces.required = data is not None and "replace" in data


@shows_a_form
def rules(request: HttpRequest, pk: int) -> HttpResponse:
    is_saving = request.method == "POST"
    tournament = tournament_for(request, pk, Role.ORGANISER if is_saving else None)
    viewer, form = viewer_in(request, tournament.club_id), None
    if is_saving or (viewer.organiser and allows(checked, rules_of(tournament))):
        form = SavingForm(tournament, request.POST if is_saving else None)
        if form.is_valid():
            with problems_on(form):
                messages.success(request, _save(request, tournament, **form.cleaned_data))
                return redirect("rules", pk)
    return tournament_page(
        request,
        "league/rulebooks/rules.html",
        tournament,
        viewer=viewer,
        sections=tournament_rules(tournament),
        form=form,
    )


def _save(
    request: HttpRequest, tournament: Tournament, name: str, replaces: ClubRuleBook | None
) -> str:
    if replaces and "replace" in request.POST:
        update_rule_book(replaces, source=tournament, by=request.user)
        return _("The rule book %(name)s now has these rules.") % {"name": replaces}
    book = save_rule_book(tournament, name, by=request.user)
    return _("%(name)s is saved. You can choose it for any new tournament.") % {"name": book}
