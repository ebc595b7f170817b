from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.contrib.auth.forms import SetPasswordForm
from django.utils.translation import gettext_lazy as _

from league.models import NAME_LENGTH
from league.services.clubs import time_zones

PASSWORD_HELP = _("At least 8 characters. A few words together are easy to remember.")


def name_field() -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "name"})
    return forms.CharField(label=_("Your name"), max_length=NAME_LENGTH, widget=widget)


def password_field(label: Any, *, new: bool, help_text: Any = "") -> forms.CharField:
    attrs = {"autocomplete": "new-password" if new else "current-password"}
    widget = forms.PasswordInput(attrs)
    return forms.CharField(label=label, help_text=help_text, strip=False, widget=widget)


class NewAccountForm(forms.Form):
    name = name_field()
    email = forms.EmailField(
        label=_("Email address"),
        help_text=_("You sign in with it. It is never public."),
        widget=forms.EmailInput({"autocomplete": "username"}),
    )
    password = password_field(_("Password"), new=True, help_text=PASSWORD_HELP)


class BrowserTimeZoneField(forms.CharField):
    """Filled in by a script. It is no reason to refuse a form, since the settings can change it."""

    def __init__(self) -> None:
        super().__init__(required=False, widget=forms.HiddenInput({"data-time-zone": True}))

    def clean(self, value: Any) -> str:
        return str(value) if value in time_zones() else "UTC"


class FoundClubForm(forms.Form):
    club = forms.CharField(label=_("Name of the club"), max_length=NAME_LENGTH)
    time_zone = BrowserTimeZoneField()


class SetupForm(NewAccountForm, FoundClubForm):
    field_order = ["club"]


class NameForm(forms.Form):
    name = name_field()


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=NAME_LENGTH, required=False)
    is_read_only = forms.BooleanField(label=_("It may only read"), required=False)


class SignInForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        widget = forms.EmailInput({"autocomplete": "username"})
        self.fields["login"] = forms.EmailField(label=_("Email address"), widget=widget)
        self.fields["password"] = password_field(_("Password"), new=False)


class ChangePasswordForm(allauth.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["oldpassword"] = password_field(_("Current password"), new=False)
        _reword(self.fields["password1"], self.fields["password2"])


class ResetPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self.fields["new_password1"], self.fields["new_password2"])


def _reword(new: Any, again: Any) -> None:
    new.label, new.help_text = _("New password"), PASSWORD_HELP
    again.label, again.help_text = _("The same again"), ""
    for field in (new, again):
        field.strip = False
        field.widget.attrs.pop("placeholder", None)
