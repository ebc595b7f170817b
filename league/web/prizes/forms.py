"""The prizes as a volunteer types them: a pot, a row for each prize, and the rules."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gameplugins.contract import Json
from league.engine.prize_settings import LONGEST_CURRENCY, LONGEST_TEXT, MAX_PRIZES
from league.errors import InvalidInput
from league.models import Tournament
from league.queries.categories import categories_of
from league.queries.prizes import possible_consolations
from league.web.shared.figure_fields import SuggestingInput, typed_number

SPARE_ROWS = 3
# Three decimals are refused, since 1.000 is a thousand in half the world.
_AMOUNT = re.compile(r"[€$£]?\s*([0-9]+(?:[.,][0-9]{1,2})?)\s*[€$£]?")


def _amount(text: str) -> int | float:
    if found := _AMOUNT.fullmatch(text.strip()):
        return typed_number(found[1])
    raise forms.ValidationError(_("Write an amount like 1500 or 12.50."))


def _as_typed(amount: float | None) -> str:
    if amount is None:
        return ""
    return number_format(amount, 0 if amount == int(amount) else 2, force_grouping=False)


class AmountField(forms.CharField):
    widget = forms.TextInput({"inputmode": "decimal", "class": "figure"})

    def clean(self, value: Any) -> int | float | None:
        text = super().clean(value)
        return _amount(text) if text else None


class PrizeRow(forms.Form):
    place = forms.IntegerField(label=gettext_lazy("Place"), min_value=1, required=False)
    money = forms.CharField(label=gettext_lazy("Money or %"), max_length=20, required=False)
    thing = forms.CharField(label=gettext_lazy("Thing"), max_length=LONGEST_TEXT, required=False)
    category = forms.CharField(
        label=gettext_lazy("Only for this category"), max_length=LONGEST_TEXT, required=False
    )
    rating_under = forms.IntegerField(label=gettext_lazy("Only for ratings under"), required=False)
    consolation = forms.BooleanField(
        label=gettext_lazy("It is won in the consolation"), required=False
    )

    def clean_money(self) -> Json:
        text = self.cleaned_data["money"]
        if text.endswith("%"):
            return {"share": _amount(text.removesuffix("%"))}
        return {"amount": _amount(text)} if text else {}

    @property
    def is_for_some(self) -> bool:
        return any(self[name].value() for name in ("category", "rating_under", "consolation"))

    @property
    def is_used(self) -> bool:
        """Emptying what a prize is takes it off the list."""
        return bool(self.cleaned_data["money"] or self.cleaned_data["thing"])

    def prize(self) -> Json:
        typed = dict(self.cleaned_data)
        money: Json = typed.pop("money")
        return typed | money | {"place": typed["place"] or 1}


class PrizesForm(forms.Form):
    pot_per_entry = AmountField(label=gettext_lazy("From each entry"), required=False)
    pot = AmountField(label=gettext_lazy("Fixed amount"), required=False)
    currency = forms.CharField(
        label=gettext_lazy("Currency"),
        max_length=LONGEST_CURRENCY,
        required=False,
        widget=SuggestingInput(["€", "£", "$"], {"class": "figure"}),
    )
    ties = forms.ChoiceField(
        label=gettext_lazy("When entries finish level on points"),
        choices=[
            ("tiebreaks", gettext_lazy("The tie-breaks decide")),
            ("shared", gettext_lazy("They share the money equally")),
        ],
        widget=forms.RadioSelect,
    )
    one_each = forms.BooleanField(
        label=gettext_lazy("One prize each"),
        help_text=gettext_lazy("Whoever wins two takes the better, and the other passes down."),
        required=False,
    )
    withdrawn_can_win = forms.BooleanField(
        label=gettext_lazy("An entry that withdraws can still win a prize"), required=False
    )

    def __init__(self, tournament: Tournament, data: QueryDict | None) -> None:
        stored = tournament.prize_settings.as_json()
        pots = {name: _as_typed(stored[name]) for name in ("pot", "pot_per_entry")}
        super().__init__(data, initial=stored | pots | {"played_as": tournament.consolation_id})
        self.tournament = tournament
        if any(prize["consolation"] for prize in stored["prizes"]):
            self._offer_consolations()
        typed = [_row_of(prize) for prize in stored["prizes"]]
        if data is None:
            spare = (
                [{}] * SPARE_ROWS if typed else [{"place": n + 1} for n in range(SPARE_ROWS + 1)]
            )
        else:
            shown = len(data.getlist("row")) + SPARE_ROWS * ("more" in data)
            typed, spare = [], [{}] * shown
        self.rows = [
            PrizeRow(data, initial=initial, prefix=f"prize{index}")
            for index, initial in enumerate([*typed, *spare][:MAX_PRIZES])
        ]
        known = dict.fromkeys([*categories_of(tournament), *tournament.signup_settings.categories])
        for row in self.rows:
            row.fields["category"].widget = SuggestingInput(list(known), {})

    def _offer_consolations(self) -> None:
        later = possible_consolations(self.tournament)
        if later.exists():
            self.fields["played_as"] = forms.ModelChoiceField(
                later, label=_("The consolation is"), empty_label="–", required=False
            )

    @property
    def has_room(self) -> bool:
        return len(self.rows) < MAX_PRIZES

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(row.is_valid() for row in self.rows)])

    def settings(self) -> Json:
        rules = {name: self.cleaned_data[name] for name in self.base_fields}
        return rules | {"prizes": [row.prize() for row in self.rows if row.is_used]}

    def consolation(self) -> Tournament | None:
        """One that was made while this form was open is not undone by it."""
        is_asked = "played_as" in self.fields and "played_as" in self.data
        return self.cleaned_data["played_as"] if is_asked else self.tournament.consolation

    def show(self, invalid: InvalidInput) -> None:
        """Puts each of the service's problems beside the box that it is about."""
        used = [row for row in self.rows if row.is_used]
        for problem in invalid.problems:
            match problem.path:
                case ("prizes", int(index), str(field)):
                    box = field if field in PrizeRow.base_fields else "money"
                    used[index].add_error(box, problem.message)
                case (str(field), *_rest) if field in self.fields:
                    self.add_error(field, problem.message)
                case _:
                    self.add_error(None, problem.message)


def _row_of(prize: Json) -> Json:
    money = f"{_as_typed(prize['share'])}%" if prize["share"] else _as_typed(prize["amount"])
    return prize | {"money": money}
