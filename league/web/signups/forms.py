import secrets
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from league.models import NAME_LENGTH, Player, Signup, Tournament
from league.queries.games import players_per_entry
from league.queries.signups import free_players, known_players, lookalikes
from league.services.signups.signing_up import ANSWER_LENGTH, Sender, SignupDetails
from league.services.site import mail_is_set_up
from league.web.shared.links import shared_url


class SignupForm(forms.Form):
    """For a visitor, for a `member` who needn't give their own name, or `for_another` person."""

    key = forms.CharField(
        widget=forms.HiddenInput, required=False, max_length=64, initial=secrets.token_urlsafe
    )

    def __init__(
        self,
        request: HttpRequest,
        tournament: Tournament,
        *,
        as_member: bool = False,
        for_another: bool = False,
    ) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request, self.settings = request, tournament.signup_settings
        self.size = players_per_entry(tournament)
        if not as_member:
            label = _("Name") if for_another else _("Your name")
            self._add_name("name", label, required=True, own=not for_another)
        elif self.size > 1:
            self.fields["partner"] = forms.ModelChoiceField(
                free_players(tournament, request.user).filter(is_retired=False),
                label=_("A partner from the club"),
                required=False,
                empty_label="–",
            )
        for number in range(2, self.size + 1):
            label = _("Or a guest's name") if as_member else _("Partner's name")
            if number > 2:
                label = _("Player %(number)s") % {"number": number}
            self._add_name(f"name_{number}", label)
        if self.size > 1:
            label = _("Looking for a partner")
            self.fields["needs_partner"] = forms.BooleanField(label=label, required=False)
        self._add_questions(own=not for_another)
        if as_member:
            self.initial["email"] = getattr(request.user, "email", "")

    def _add_name(
        self, name: str, label: str, *, required: bool = False, own: bool = False
    ) -> None:
        widget = forms.TextInput({"autocomplete": "name" if own else "off"})
        self.fields[name] = forms.CharField(
            label=label, required=required, max_length=NAME_LENGTH, widget=widget
        )

    def _add_questions(self, *, own: bool) -> None:
        if categories := self.settings.categories:
            self.fields["category"] = forms.ChoiceField(
                label=_("Category"),
                required=False,
                choices=[("", "–"), *((x, x) for x in categories)],
            )
        for number, question in enumerate(self.settings.questions):
            self.fields[f"answer_{number}"] = forms.CharField(
                label=question, required=False, max_length=ANSWER_LENGTH
            )
        self.fields["email"] = forms.EmailField(
            label=_("Email address (optional)"),
            required=False,
            max_length=254,
            widget=forms.EmailInput({"autocomplete": "email" if own else "off"}),
            help_text=_("For the private link, and to hear when a place comes free.")
            if mail_is_set_up()
            else _("So that the organiser can get in touch."),
        )

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        partners = len(self._partners()) + bool(typed.get("partner"))
        if typed.get("needs_partner"):
            if partners:
                self.add_error("needs_partner", _("Name a partner or tick this, but not both."))
        elif partners >= self.size:
            self.add_error("name_2", _("Choose a partner or type a name, but not both."))
        elif partners < self.size - 1 and "name_2" not in self.errors:
            self.add_error("name_2", _("Name a partner, or tick “Looking for a partner”."))
        return typed

    def _partners(self) -> list[str]:
        names = (self.cleaned_data.get(f"name_{number}") for number in range(2, self.size + 1))
        return [name for name in names if name]

    @property
    def details(self) -> SignupDetails:
        typed = self.cleaned_data
        return SignupDetails(
            names=[*([typed["name"]] if "name" in typed else []), *self._partners()],
            needs_partner=typed.get("needs_partner", False),
            email=typed["email"],
            answers={x: typed[f"answer_{at}"] for at, x in enumerate(self.settings.questions)},
            category=typed.get("category", ""),
        )

    @property
    def sender(self) -> Sender:
        address = self.request.META.get("REMOTE_ADDR", "")
        return Sender(address, self.cleaned_data["key"], shared_url(self.request, "/"))


class MatchForm(forms.Form):
    """Which of the club's players each name is. Those with a name like it come first."""

    def __init__(self, request: HttpRequest, signup: Signup) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        tournament = signup.tournament
        self.known = known_players(tournament)
        alike = lookalikes([signup], self.known)
        for index, (name, player) in enumerate(signup.people):
            likely = alike.get((signup.pk, index), [])
            others = [each for each in self.known.values() if each not in likely]
            self.fields[f"player_{index}"] = forms.TypedChoiceField(
                label=_("Who is %(name)s?") % {"name": name},
                required=False,
                coerce=lambda pk: self.known[int(pk)],
                empty_value=None,
                initial=player.pk if player and player.pk in self.known else "",
                choices=[("", _("Someone new")), *((x.pk, x.name) for x in [*likely, *others])],
            )

    @property
    def changes(self) -> dict[int, Player | None]:
        return {int(x.removeprefix("player_")): self.cleaned_data[x] for x in self.changed_data}
