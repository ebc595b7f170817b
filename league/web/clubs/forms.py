from django import forms
from django.utils.translation import gettext_lazy as _

from league.models import NAME_LENGTH, Role
from league.services.clubs import time_zones

NAMES_AT_MOST = 500


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Names"), help_text=_("One player a line."), widget=forms.Textarea({"rows": 3})
    )

    def clean_names(self) -> list[str]:
        names = [line for line in map(str.strip, self.cleaned_data["names"].splitlines()) if line]
        if len(names) > NAMES_AT_MOST:
            message = _("For more than %(limit)s names, import a list.")
            raise forms.ValidationError(message % {"limit": NAMES_AT_MOST})
        for name in names:
            if len(name) > NAME_LENGTH:
                message = _('"%(start)s…" is too long for a name. Put each player on a new line.')
                raise forms.ValidationError(message % {"start": name[:30]})
            if "@" in name or "\t" in name:
                message = _('"%(line)s" is more than a name. For that, import a list.')
                raise forms.ValidationError(message % {"line": name})
        return names


class PlayerForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    email = forms.EmailField(
        label=_("Email address"), help_text=_("Only organisers see it."), required=False
    )
    is_guest = forms.BooleanField(label=_("A guest of the club"), required=False)
    is_retired = forms.BooleanField(
        label=_("Retired"),
        help_text=_("Their results stay, and they are no longer offered for new tournaments."),
        required=False,
    )


class ClubForm(forms.Form):
    name = forms.CharField(label=_("Name of the club"), max_length=NAME_LENGTH)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
    )


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role)
