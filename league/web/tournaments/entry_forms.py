"""Naming people for an entry: ticked off the roster, or typed on the spot."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.engine.settings import MAX_ENTRIES
from league.models import NAME_LENGTH, Entry, Tournament
from league.queries.entries import groups_entries_in_teams
from league.queries.games import players_per_entry
from league.web.shared.figure_fields import FigureField, NameListField


def free_players(tournament: Tournament) -> list[tuple[int, str]]:
    """Those on the roster who could still be entered."""
    players = tournament.club.players.filter(is_retired=False)
    return list(players.exclude(entered__tournament=tournament).values_list("id", "name"))


class TickedField(forms.Field):
    """Ids from boxes that the template writes itself, as a widget is slow for thousands."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        each = forms.IntegerField()
        return [each.clean(item) for item in value or ()]


class EnterForm(forms.Form):
    ticked = TickedField(required=False)
    typed = forms.CharField(
        label=gettext_lazy("Type names"),
        help_text=gettext_lazy("One on each line. New people join the club's list."),
        required=False,
        widget=forms.Textarea({"rows": 2, "autocapitalize": "words"}),
    )
    team = forms.CharField(
        label=gettext_lazy("Team"),
        help_text=gettext_lazy("Teams are spread over the groups, and get standings of their own."),
        max_length=NAME_LENGTH,
        required=False,
    )

    def __init__(self, tournament: Tournament, data: QueryDict | None) -> None:
        super().__init__(data)
        self.tournament = tournament
        self.size = players_per_entry(tournament)
        self.offers_team = self["team"].value() or groups_entries_in_teams(tournament.club_id)
        if self.size > 1:
            hint = _(
                "A pair on each line, with & between the two. New people join the club's list."
            )
            self.fields["typed"].help_text = hint

    def roster(self) -> list[tuple[int, str, bool]]:
        ticked = set(self["ticked"].value() or ())
        return [(pk, name, str(pk) in ticked) for pk, name in free_players(self.tournament)]

    def clean_typed(self) -> list[str]:
        lines = str(self.cleaned_data["typed"]).splitlines()
        if len(lines) > MAX_ENTRIES:
            message = _("A tournament takes at most %(n)s entries.")
            raise forms.ValidationError(message % {"n": MAX_ENTRIES})
        return lines


class DetailsForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Plays as"),
        help_text=gettext_lazy("Left empty, it is the players' own names."),
        max_length=NAME_LENGTH,
        required=False,
    )
    team = forms.CharField(label=gettext_lazy("Team"), max_length=NAME_LENGTH, required=False)
    fixed_table = forms.IntegerField(
        label=gettext_lazy("Always at table"),
        help_text=gettext_lazy("For someone who can't easily move. It counts from the next draw."),
        required=False,
    )


class CategoriesForm(forms.Form):
    categories = NameListField(
        label=gettext_lazy("Categories"),
        help_text=gettext_lazy("Put a comma between two."),
        required=False,
    )
    rating = forms.IntegerField(label=gettext_lazy("Rating"), required=False)


class ByeForm(forms.Form):
    points = FigureField(
        label=gettext_lazy("Points"),
        help_text=gettext_lazy("Left empty, it is worth what any bye is."),
        required=False,
    )


class DeductionForm(forms.Form):
    prefix = "deduction"
    points = FigureField(label=gettext_lazy("Points to deduct"))
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        help_text=gettext_lazy("The club's members can read it."),
        max_length=200,
    )


class SubstituteForm(forms.Form):
    coming = forms.IntegerField(required=False)
    newcomer = forms.CharField(
        label=gettext_lazy("Or type a new name"), max_length=NAME_LENGTH, required=False
    )

    def __init__(self, entry: Entry, data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["leaving"] = forms.TypedChoiceField(
            label=_("Who leaves"), choices=[(e.pk, e.name) for e in entry.players], coerce=int
        )

    def clean(self) -> dict[str, Any]:
        named = [self.cleaned_data.get("coming"), self.cleaned_data.get("newcomer")]
        if not self.errors and all(named) == any(named):
            raise forms.ValidationError(_("Choose someone from the list, or type a new name."))
        return self.cleaned_data
