"""The organiser's form for an event's details and its sign-up."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.engine.signup_settings import SignupSettings
from league.models import NAME_LENGTH, Role, Tournament
from league.queries.access import is_public
from league.queries.signups import places_of
from league.services.tournaments import update_tournament
from league.web.shared.figure_fields import LinesField, moment_field
from league.web.shared.problems import problems_on
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import shows_a_form, tournament_for

DETAILS = ("starts_at", "place", "fee", "description")


class EventForm(forms.Form):
    """Its times are by the clock of the time zone that is active."""

    starts_at = moment_field(_("Starts at"), required=False)
    place = forms.CharField(
        label=_("Where"),
        help_text=_("The venue and its address."),
        max_length=200,
        required=False,
    )
    fee = forms.CharField(
        label=_("Fee"),
        help_text=_("Such as “€6 a pair, paid at the door”. Clubnight takes no payments."),
        max_length=NAME_LENGTH,
        required=False,
    )
    description = forms.CharField(
        label=_("Description"),
        help_text=_("The rules and the prizes are added for you."),
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 5}),
    )
    open = forms.BooleanField(label=_("People can sign up"), required=False)
    limit = forms.IntegerField(
        label=_("Places"),
        help_text=_("A pair takes one place. When they are all taken, people join a waiting list."),
        required=False,
    )
    closes_at = moment_field(
        _("Sign-up closes"), help_text=_("If blank, it closes when play begins."), required=False
    )
    needs_approval = forms.BooleanField(
        label=_("An organiser approves each sign-up"), required=False
    )
    questions = LinesField(
        label=_("Questions to ask"),
        help_text=_("One on each line, and five at most. Only organisers see the answers."),
        required=False,
    )
    categories = LinesField(
        label=_("Categories to choose from"),
        help_text=_("One on each line, such as Juniors or Veterans."),
        required=False,
    )

    def __init__(self, tournament: Tournament, data: QueryDict | None) -> None:
        details = {name: getattr(tournament, name) for name in DETAILS}
        super().__init__(data, initial=details | dict(tournament.signup_settings))

    def changes(self) -> dict[str, Any]:
        typed = self.cleaned_data
        signup = {name: typed[name] for name in SignupSettings.model_fields}
        signup["closes_at"] = typed["closes_at"] and typed["closes_at"].isoformat()
        return {name: typed[name] for name in DETAILS} | {"signup": signup}

    def has_extras(self) -> bool:
        return any(self[name].value() for name in ("needs_approval", "questions", "categories"))


@shows_a_form
def settings(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    form = EventForm(tournament, request.POST or None)
    with timezone.override(tournament.club.time_zone):
        is_valid = form.is_valid()
    if is_valid:
        with problems_on(form):
            changing = Tournament.objects.get(pk=pk)  # a refusal must not show around the form
            update_tournament(changing, by=request.user, **form.changes())
            messages.success(request, gettext("The settings are saved."))
            if obstacle := _obstacle_to_signing_up(changing):
                messages.warning(request, obstacle)
            return redirect("event" if changing.is_event else "tournament", pk)
    template = "league/event_page/settings.html"
    return tournament_page(request, template, tournament, tab="tournament-settings", form=form)


def _obstacle_to_signing_up(tournament: Tournament) -> str:
    if not tournament.signup_settings.open or tournament.status != Tournament.Status.OPEN:
        return ""
    if not is_public(tournament):
        return gettext("This tournament is for members only, so nobody else can sign up.")
    return places_of(tournament).closed_because
