"""The settings of one of a season's tables, with only those choices that this season has."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from league.engine.counters import FEWEST, MOST
from league.engine.seasons.settings import TIEBREAK_NAMES, SeasonSettings
from league.models import Season
from league.queries.schemas import field_schemas
from league.queries.seasons.counters import season_counters, tiebreak_name
from league.web.shared.figure_fields import RankedChoiceField
from league.web.shared.values_forms import ValuesForm


class RulesForm(ValuesForm):
    def __init__(
        self, season: Season, shown: SeasonSettings, data: QueryDict | None, *, is_extra: bool
    ) -> None:
        is_idle = {
            "by_class": shown.by_class and not season.classes.exists(),
            "count_bonuses": shown.count_bonuses and not (is_extra or season.extra_tables.exists()),
        }
        left_out = [x for x in SeasonSettings.model_fields if season.is_closed or is_idle.get(x)]
        super().__init__(SeasonSettings, data, current=shown.as_json(), leave_out=left_out)
        if season.is_closed:
            return
        if counters := {name: name for name in shown.counters_used} | season_counters(season):
            self._offer(counters, shown)
        else:
            source: Any = self.fields["points_by"]
            source.choices = [each for each in source.choices if each[0] != "counters"]

    def _offer(self, counters: dict[str, str], shown: SeasonSettings) -> None:
        keys = [*TIEBREAK_NAMES, *(f"{way}:{name}" for name in counters for way in (MOST, FEWEST))]
        self.fields["tiebreaks"] = RankedChoiceField(
            choices=[(key, tiebreak_name(key, counters)) for key in keys],
            **_described("tiebreaks", shown),
        )
        self.fields["counters"] = forms.MultipleChoiceField(
            choices=list(counters.items()),
            widget=forms.CheckboxSelectMultiple,
            **_described("counters", shown),
        )
        self.order_fields(list(SeasonSettings.model_fields))


def _described(name: str, shown: SeasonSettings) -> dict[str, Any]:
    schema = field_schemas(SeasonSettings)[name]
    title, description = schema["title"], schema["description"]
    return {
        "label": _(title),
        "help_text": _(description),
        "initial": list(getattr(shown, name)),
        "required": False,
    }
