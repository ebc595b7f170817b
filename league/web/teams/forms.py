from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.models import NAME_LENGTH, Team, Venue
from league.models.seasons import PLAUSIBLE_DATES
from league.web.shared.figure_fields import date_box

LONGEST_LIST = 100_000  # letters


class TeamsForm(forms.Form):
    teams = forms.CharField(
        label=_("Teams"),
        help_text=_(
            "A line for each team: its name, its venue and its players, with commas between. "
            "Put (c) after a captain. You can also paste such columns from a spreadsheet."
        ),
        max_length=LONGEST_LIST,
        strip=False,
        widget=forms.Textarea(
            {"rows": 6, "placeholder": _("Crown A, The Crown, Ann Price (c), Tom Hale")}
        ),
    )


class TeamForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    venue = forms.CharField(
        label=_("Plays at"),
        help_text=_("Its home fixtures that are still to be played move along."),
        max_length=NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "venues", "autocomplete": "off"}),
    )


class SigningForm(forms.Form):
    names = forms.CharField(
        label=_("Names"),
        help_text=_("One player a line. Put (c) after a captain."),
        max_length=LONGEST_LIST,
        widget=forms.Textarea({"rows": 3}),
    )
    on = forms.DateField(
        label=_("May play from"),
        help_text=_("Only for a late signing, who must not count in earlier fixtures."),
        required=False,
        validators=PLAUSIBLE_DATES,
        widget=date_box(),
    )


class LeavingForm(forms.Form):
    to = forms.ModelChoiceField(
        Team.objects.none(), label=_("Goes to"), empty_label=_("No other team"), required=False
    )
    on = forms.DateField(
        label=_("From"),
        help_text=_("Left empty, it is today, or tomorrow if they have played today."),
        required=False,
        validators=PLAUSIBLE_DATES,
        widget=date_box(),
    )

    def __init__(self, *args: Any, team: Team) -> None:
        super().__init__(*args)
        others: Any = self.fields["to"]
        others.queryset = team.club.teams.exclude(pk=team.pk)


class VenueForm(forms.ModelForm[Venue]):
    """Only for its fields. A service saves the venue."""

    class Meta:
        model = Venue
        fields = ("name", "address", "capacity")
        help_texts = {"capacity": _("How many it has room for at once.")}
