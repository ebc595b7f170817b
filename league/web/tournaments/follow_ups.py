"""A new tournament for some of this one's entries, such as a consolation event."""

from django import forms
from django.db.models import Max
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import NAME_LENGTH, Entry, Match, Role, Tournament
from league.queries.advancing import entries_out_of
from league.queries.standings import standings_of
from league.services.follow_ups import settings_like, tournament_from_entries
from league.services.stages import StagePlan
from league.web.shared.problems import problems_on
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import shows_a_form, tournament_for
from league.web.tournaments.entry_forms import TickedField
from league.web.tournaments.stage_forms import format_choices


class FollowUpForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=NAME_LENGTH)
    format = forms.ChoiceField(
        label=gettext_lazy("Format"),
        help_text=gettext_lazy("The game stays the same. You can change the rest afterwards."),
        choices=format_choices,
    )
    ticked = TickedField(error_messages={"required": gettext_lazy("Tick at least one entry.")})

    def __init__(self, source: Tournament, data: QueryDict | None) -> None:
        self.lines = standings_of(source)
        out = entries_out_of(source)
        active = [line.entry for line in self.lines if line.status == Entry.Status.ACTIVE]
        name = _("%(tournament)s, consolation") if out else _("%(tournament)s, again")
        initial = {
            "name": (name % {"tournament": source})[:NAME_LENGTH],
            "format": source.stages.get(number=1).format,
            "ticked": [str(entry) for entry in active if entry in out or not out],
        }
        super().__init__(data, initial=initial)

    def roster(self) -> list[tuple[int, str, bool]]:
        ticked = set(self["ticked"].value() or ())
        return [(line.entry, line.name, str(line.entry) in ticked) for line in self.lines]


@shows_a_form
def follow_up(request: HttpRequest, pk: int) -> HttpResponse:
    source = tournament_for(request, pk, Role.ORGANISER)
    form = FollowUpForm(source, request.POST or None)
    if form.is_valid():
        with problems_on(form):
            asked = form.cleaned_data
            settings = settings_like(source, asked["format"])
            settings["first_table"] = _first_free_table(source)
            stages = [StagePlan(asked["format"], settings)]
            return redirect(
                tournament_from_entries(
                    source, asked["ticked"], name=asked["name"], stages=stages, by=request.user
                )
            )
    template = "league/tournaments/follow_up.html"
    return tournament_page(request, template, source, tab="entries", form=form)


def _first_free_table(tournament: Tournament) -> int:
    """So that two events in one hall don't call people to the same table."""
    playing = tournament.matches.filter(status__in=Match.AT_A_TABLE)
    return int(playing.aggregate(last=Max("table"))["last"] or 0) + 1
