"""One stage on the page that sets up a tournament: its format, and that format's settings."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from gameplugins.contract import Game, Json
from gameplugins.contract.values import Values
from league.engine.formats import FORMATS
from league.engine.settings import OLD_RULES, StandingsSettings
from league.services.stages import StagePlan
from league.web.shared.values_forms import ValuesForm, field_schemas

USUAL_FORMAT = "swiss"
SELDOM_NEEDED = {"first_table", "round_minutes", "on_withdrawal", "advance_per_table"}


def data_for(prefix: str, data: QueryDict | None) -> QueryDict | None:
    """What was posted, if this part was on the page. A box never shown is not one left unticked."""
    return data if data is not None and prefix in data.getlist("shown") else None


def format_choices() -> list[tuple[str, str]]:
    by_hand_last = sorted(FORMATS.values(), key=lambda each: each.key == "manual")
    return [(each.key, _(each.name)) for each in by_hand_last]


class OverridesForm(ValuesForm):
    """A game's options where each may be left as the tournament has it."""

    def __init__(
        self, model: type[Values], data: QueryDict | None, *, current: Json, prefix: str
    ) -> None:
        super().__init__(model, data_for(prefix, data), current=current, prefix=prefix)
        unchanged = ("", _("Unchanged"))
        for name, field in self.fields.items():
            if isinstance(field, forms.BooleanField):
                self.fields[name] = forms.TypedChoiceField(
                    label=field.label,
                    choices=[unchanged, ("True", _("Yes")), ("False", _("No"))],
                    coerce="True".__eq__,
                    required=False,
                )
            elif isinstance(field, forms.ChoiceField):
                field.choices = [unchanged, *(c for c in field.widget.choices if c[0] != "")]
            self.fields[name].initial = current.get(name)
            self.fields[name].help_text = ""

    def clean(self) -> dict[str, Any]:
        """They make sense only on top of the tournament's options, so the service checks them."""
        merged = self.values | self.cleaned_data
        self.values = {name: value for name, value in merged.items() if value not in (None, "", [])}
        return self.cleaned_data


class StageForm(forms.Form):
    """`editable` names the settings that may still change once the stage has begun."""

    format = forms.ChoiceField()

    def __init__(
        self,
        data: QueryDict | None,
        index: int,
        plan: StagePlan,
        game: Game[Any, Any] | None,
        *,
        is_last: bool,
        editable: set[str] | None = None,
    ) -> None:
        prefix = f"stage{index}"
        super().__init__(data_for(prefix, data), prefix=prefix, initial={"format": plan.format})
        self.has_begun = editable is not None
        self.is_last = is_last
        self.fields["format"] = forms.ChoiceField(
            label=_("Format"), choices=format_choices(), disabled=self.has_begun
        )
        self.engine = FORMATS.get(self["format"].value(), FORMATS[plan.format])
        self.fields["format"].help_text = _(self.engine.description)

        model = self.engine.settings_type
        current = plan.settings if self.engine.key == plan.format else {}
        fixed = set() if editable is None else set(field_schemas(model)) - editable
        if current.get("unplayed_rounds") != OLD_RULES:
            fixed |= {"unplayed_rounds"}  # only a stage that began under the old rules has a choice
        if is_last:
            fixed, current = fixed | {"advance"}, current | {"advance": None}
        prefix = f"{prefix}-{self.engine.key}"
        self.settings = ValuesForm(
            model, data_for(prefix, data), current=current, leave_out=fixed, prefix=prefix
        )
        self.kept = {"unplayed_rounds": current.get("unplayed_rounds", "fair")}
        self.overrides = {
            name: OverridesForm(
                game.options_type,
                data,
                current=current.get(name, {}),
                prefix=f"stage{index}-{name}-{game.key}",
            )
            for name in ("final_options", "options")
            if game and name in model.model_fields and name not in fixed
        }

    @property
    def parts(self) -> list[forms.Form]:
        return [self, self.settings, *self.overrides.values()]

    @property
    def plan(self) -> StagePlan:
        """Once the parts are valid."""
        overrides = {name: form.values for name, form in self.overrides.items()}
        settings = self.engine.settings_type.parse(self.kept | self.settings.values | overrides)
        return StagePlan(self.engine.key, settings.as_json())

    def main_fields(self) -> list[forms.BoundField]:
        folded = SELDOM_NEEDED | set(StandingsSettings.model_fields)
        shown = (field for field in self.settings if field.name not in folded)
        return sorted(shown, key=lambda field: field.name == "advance")

    def standings_fields(self) -> list[forms.BoundField]:
        return [field for field in self.settings if field.name in StandingsSettings.model_fields]

    def seldom_fields(self) -> list[forms.BoundField]:
        return [field for field in self.settings if field.name in SELDOM_NEEDED]
