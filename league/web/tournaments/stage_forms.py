"""One stage on the page that sets up a tournament: its format, and that format's settings."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from gameplugins.contract import Game, Json
from league.engine.counters import FEWEST, MOST, counter_of
from league.engine.formats import FORMATS
from league.engine.formats.base import RoundFormat
from league.engine.formats.brackets import MATCH_OPTIONS
from league.engine.standings_settings import MAX_SIDES, OLD_RULES, StandingsSettings
from league.engine.tiebreak_names import TIEBREAKS, tiebreak_named
from league.errors import Conflict
from league.queries.games import Ruleset
from league.queries.round_games import common_table, in_place_of
from league.queries.schemas import field_schemas
from league.services.stages import StagePlan
from league.web.shared.figure_fields import RankedChoiceField
from league.web.shared.values_forms import OverridesForm, ValuesForm, data_for
from league.web.tournaments.card_forms import CardEditor
from league.web.tournaments.points_forms import PointsBySizeForm, PointsPreview, ResultPointsForm
from league.web.tournaments.round_games_form import RoundGamesForm

SELDOM_NEEDED = {
    "first_table",
    "play_by_days",
    "best_of",
    "longer_best_of",
    "longer_rounds",
    "round_minutes",
    "on_withdrawal",
    "advance_per_table",
    "pairing",
    "partners",
    "squad_limit",
}


def format_choices() -> list[tuple[str, str]]:
    by_hand_last = sorted(FORMATS.values(), key=lambda each: each.key == "manual")
    return [(each.key, _(each.name)) for each in by_hand_last]


class SettingsForm(ValuesForm):
    """New `result_points`, from their own form, take the place of any points by place."""

    def __init__(self, *args: Any, result_points: Json | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.has_new_points = bool(result_points and not self.values.get("result_points"))
        self.values["result_points"] = result_points

    def offer_counters(self, counters: dict[str, str]) -> None:
        """Each can be a tie-break, either way."""
        if (field := self.fields.get("tiebreaks")) is None:
            return
        in_use = filter(counter_of, field.initial or ())
        keys = [*TIEBREAKS, *(f"{way}:{x}" for x in counters for way in (MOST, FEWEST)), *in_use]
        self.fields["tiebreaks"] = RankedChoiceField(
            choices=[(key, _(tiebreak_named(key, counters).name)) for key in dict.fromkeys(keys)],
            label=field.label,
            help_text=field.help_text,
            initial=field.initial,
            required=False,
        )

    def clean(self) -> dict[str, Any]:
        if self.has_new_points:
            self.cleaned_data["placing_points"] = self.cleaned_data["placing_points_by_size"] = None
        if not self.cleaned_data.get("unplayed_rounds"):  # left out, it stays as it is
            self.cleaned_data.pop("unplayed_rounds", None)
        return super().clean()


def _typed_rounds(data: QueryDict | None, prefix: str) -> int | None:
    """Read ahead of the settings, whose form needs each round's game."""
    try:
        return int((data or QueryDict()).get(f"{prefix}-rounds", ""))
    except ValueError:
        return None


def _rulesets(usual: Ruleset | None, games: Sequence[str | None]) -> list[Ruleset]:
    if usual is None:
        return []
    found = [usual]
    for key in games:
        with suppress(Conflict):
            found.append(in_place_of(usual, key))
    return found


class StageForm(forms.Form):
    """`editable` names the settings that may still change once the stage has begun.

    `card_games` are those that a card may have, and are given only for a club with teams.
    """

    format = forms.ChoiceField()

    def __init__(
        self,
        data: QueryDict | None,
        index: int,
        plan: StagePlan,
        game: Game[Any, Any] | None,
        *,
        is_last: bool,
        ruleset: Ruleset | None,
        round_games: Sequence[str] = (),
        card_games: Mapping[str, Game[Any, Any]] | None = None,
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
        self.card = None
        if card_games is None:
            fixed |= {"squad_limit"}
        elif game and "card" not in fixed:
            self.card = CardEditor(
                data,
                plan.settings.get("card"),
                prefix=f"{prefix}-card",
                games=card_games,
                usual_game=game.key,
            )
            current = current | {"card": self.card.card}
        if is_last:
            fixed, current = fixed | {"advance"}, current | {"advance": None}
        prefix = f"{prefix}-{self.engine.key}"
        self.games = RoundGamesForm(
            data_for(f"{prefix}-games", data),
            current=current.get("games", ()),
            offer=round_games,
            rounds=_typed_rounds(data, prefix) or current.get("rounds"),
            prefix=f"{prefix}-games",
        )
        if "games" in fixed:
            self.games.fields.clear()
        rulesets = _rulesets(ruleset, self.games.chosen)
        self.rules = (common_table(rulesets) or rulesets[0].table_rules) if rulesets else None
        self.by_size = PointsBySizeForm(
            data_for(f"{prefix}-by_size", data),
            current=current.get("placing_points_by_size"),
            sizes=ruleset.table_rules.sides if ruleset else range(2, MAX_SIDES + 1),
            prefix=f"{prefix}-by_size",
        )
        current = current | {
            "games": self.games.chosen,
            "placing_points_by_size": self.by_size.chosen,
        }
        points_prefix = f"{prefix}-result_points"
        self.result_points = ResultPointsForm(
            data_for(points_prefix, data),
            current=current.get("result_points"),
            prefix=points_prefix,
        )
        self.settings = SettingsForm(
            model,
            data_for(prefix, data),
            current=current,
            result_points=self.result_points.chosen,
            leave_out=fixed,
            prefix=prefix,
        )
        self.settings.offer_counters({k: x for each in rulesets for k, x in each.counters.items()})
        self.overrides = {
            name: OverridesForm(
                game.options_type,
                data,
                current=current.get(name, {}),
                prefix=f"stage{index}-{name}-{game.key}",
            )
            for name in (*MATCH_OPTIONS, "options")
            if game and name in model.model_fields and name not in fixed
        }

    @property
    def parts(self) -> list[forms.Form]:
        return [
            self,
            self.settings,
            self.result_points,
            self.by_size,
            self.games,
            *self.overrides.values(),
            *(self.card.parts if self.card else ()),
        ]

    @property
    def plan(self) -> StagePlan:
        """Once the parts are valid."""
        overrides = {name: form.values for name, form in self.overrides.items()}
        settings = self.engine.settings_type.parse(self.settings.values | overrides)
        return StagePlan(self.engine.key, settings.as_json())

    @property
    def draws_partners(self) -> bool:
        self.settings.is_valid()  # which fills in its values
        return StagePlan(self.engine.key, self.settings.values).draws_partners

    @property
    def table_size(self) -> int | None:
        """None while the game or the settings have a mistake."""
        if self.rules is None or self.settings.errors:
            return None
        settings = self.engine.settings_type.parse(self.settings.values)
        return self.engine.table_size(settings, self.rules)

    @property
    def offers_result_points(self) -> bool:
        is_in_use = self.result_points.errors or self.result_points.values
        return bool(is_in_use) or self.table_size in (2, None)

    @property
    def offers_points_by_size(self) -> bool:
        return bool(self.by_size.errors or self.by_size.values) or self.table_size != 2

    @property
    def points_preview(self) -> PointsPreview | None:
        if self.result_points.errors or (sides := self.table_size) is None:
            return None
        settings = self.engine.settings_type.parse(self.settings.values)
        if settings.why_not_scored(sides):
            return None
        return PointsPreview(settings, sides, has_byes=isinstance(self.engine, RoundFormat))

    def form_for(self, path: Sequence[str | int]) -> forms.Form | None:
        """The part that a service's problem inside this stage is about, if it is on the page."""
        match path:
            case ("settings", "games", *_rest) if self.games.fields:
                return self.games
            case ("settings", "card", *inside):
                return self.card.form_for(inside) if self.card else None
            case ("settings", str(name), *_rest):
                return self.overrides.get(name, self.settings)
        return self

    def main_fields(self) -> list[forms.BoundField]:
        folded = SELDOM_NEEDED | set(StandingsSettings.model_fields)
        shown = (field for field in self.settings if field.name not in folded)
        return sorted(shown, key=lambda field: field.name == "advance")

    def standings_fields(self) -> list[forms.BoundField]:
        return [field for field in self.settings if field.name in StandingsSettings.model_fields]

    @property
    def has_unusual_draw(self) -> bool:
        """Such a choice is not left folded away."""
        values = self.settings.values
        is_best_of = values.get("best_of") or values.get("longer_best_of")
        return self.draws_partners or values.get("pairing") == "neighbours" or bool(is_best_of)

    def seldom_fields(self) -> list[forms.BoundField]:
        return [field for field in self.settings if field.name in SELDOM_NEEDED]
