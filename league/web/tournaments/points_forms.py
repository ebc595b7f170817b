"""A stage's points on the set-up page: those for a win, a draw and a loss, and what each pays."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from gameplugins.contract import Json
from league.engine.result_points import ResultPoints
from league.engine.standings.payouts import payouts
from league.engine.standings_settings import StandingsSettings
from league.errors import InvalidInput
from league.queries.figures import plain_figure
from league.web.shared.figure_fields import FigureListField
from league.web.shared.problems import add_problems
from league.web.shared.values_forms import ValuesForm


class ResultPointsForm(ValuesForm):
    """Left blank as a whole, it leaves the stage to points by place."""

    def __init__(self, data: QueryDict | None, *, current: Json | None, prefix: str) -> None:
        super().__init__(ResultPoints, data, current=current, prefix=prefix)

    def clean(self) -> dict[str, Any]:
        if self.errors or any(value is not None for value in self.cleaned_data.values()):
            return super().clean()
        self.values = {}
        return self.cleaned_data

    @property
    def chosen(self) -> Json | None:
        return None if self.errors else self.values or None


class PointsBySizeForm(forms.Form):
    """A box for each size of table that the game allows, the largest first."""

    def __init__(
        self, data: QueryDict | None, *, current: Json | None, sizes: range, prefix: str
    ) -> None:
        super().__init__(data, prefix=prefix)
        self.values = dict(current or {})
        for size in sorted({*map(str, sizes), *self.values}, reverse=True):
            self.fields[size] = FigureListField(
                label=_("At a table of %(n)s") % {"n": size},
                initial=self.values.get(size),
                required=False,
            )

    def clean(self) -> None:
        self.values = {size: points for size, points in self.cleaned_data.items() if points}
        try:
            StandingsSettings.parse({"placing_points_by_size": self.values})
        except InvalidInput as invalid:
            add_problems(self, invalid)

    @property
    def chosen(self) -> Json | None:
        return None if self.errors else self.values or None


@dataclass(frozen=True)
class PointsPreview:
    """What each outcome at a full table will pay."""

    settings: StandingsSettings
    sides: int
    has_byes: bool

    @property
    def is_customised(self) -> bool:
        settings = self.settings
        return bool(
            settings.placing_points or settings.placing_points_by_size or settings.result_points
        )

    @property
    def lines(self) -> list[tuple[str, Fraction | None]]:
        """None stands for the entry's own average."""
        pays = payouts(self.settings, self.sides)
        lines: list[tuple[str, Fraction | None]]
        if self.sides == 2:
            win, loss = pays.places
            near = [] if pays.near_loss is None else [(_("A near loss"), pays.near_loss)]
            lines = [(_("A win"), win), (_("A draw"), pays.draw), *near, (_("A loss"), loss)]
        else:
            lines = [
                (_("Place %(number)s") % {"number": place}, points)
                for place, points in enumerate(pays.places, start=1)
            ]
        if self.has_byes:
            lines.append((_("A bye"), pays.bye))
        return [
            *lines,
            (_("The opponent forfeits"), pays.walkover),
            (_("Not turning up"), pays.forfeit),
        ]

    @property
    def warning(self) -> str:
        """Whoever types 3 1 0 for tables of two means a win, a draw and a loss."""
        if self.sides != 2 or len(self.settings.placing_points or ()) <= 2:
            return ""
        pays = payouts(self.settings, self.sides)
        (win, loss), draw = map(plain_figure, pays.places), plain_figure(pays.draw)
        return _(
            "A table of two has only two places, so a win pays %(win)s, a draw %(draw)s and a "
            "loss %(loss)s. To choose all three, fill in “Points for a win, a draw and a loss” "
            "in the settings."
        ) % {"win": win, "draw": draw, "loss": loss}
