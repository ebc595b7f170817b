from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from league.engine.names import telling_words
from league.models import NAME_LENGTH, Player, Role
from league.services.clubs import time_zones

NAMES_AT_MOST = 500


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Names"), help_text=_("One player a line."), widget=forms.Textarea({"rows": 3})
    )

    def clean_names(self) -> list[str]:
        names = str(self.cleaned_data["names"]).splitlines()
        if sum(bool(line.strip()) for line in names) > NAMES_AT_MOST:
            message = _("For more than %(limit)s names, import a list.")
            raise forms.ValidationError(message % {"limit": NAMES_AT_MOST})
        return names


class PlayerForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    surname = forms.CharField(
        label=_("Sorted under"),
        help_text=_("The surname, or both surnames, by which lists are sorted."),
        max_length=NAME_LENGTH,
        required=False,
    )
    email = forms.EmailField(
        label=_("Email address"), help_text=_("Only organisers see it."), required=False
    )
    is_guest = forms.BooleanField(label=_("A guest of the club"), required=False)
    is_retired = forms.BooleanField(
        label=_("Retired"),
        help_text=_("Their results stay, and they are no longer offered for new tournaments."),
        required=False,
    )

    def __init__(self, data: QueryDict | None, player: Player) -> None:
        super().__init__(data, initial={name: getattr(player, name) for name in self.base_fields})
        if len(telling_words(player.name)) < 3:  # there is nothing to get wrong
            del self.fields["surname"]

    def clean_surname(self) -> str:
        """One that was left as it stood must not hold back a change of name."""
        return str(self.cleaned_data["surname"]) if "surname" in self.changed_data else ""


class ClubForm(forms.Form):
    name = forms.CharField(label=_("Name of the club"), max_length=NAME_LENGTH)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
    )


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role)
