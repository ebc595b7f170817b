"""Forms with a row for each class, or for each player."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from league.engine.names import name_key
from league.errors import Conflict, InvalidInput
from league.models import NAME_LENGTH, Player, Season, SeasonPlayer
from league.queries.seasons.roster import class_of
from league.services.seasons.roster import MOST_CLASSES
from league.web.shared.figure_fields import FigureField

BLANK_CLASSES = 4


class AverageField(FigureField):
    def prepare_value(self, value: Any) -> Any:
        return f"{value.normalize():f}" if isinstance(value, Decimal) else value

    def clean(self, value: Any) -> Decimal | None:
        number = super().clean(value)
        return None if number is None else Decimal(str(number))


class RowsForm(forms.Form):
    """Its fields are named `column-row`. `saved` says which row each item of `items` is from."""

    saved: list[int]

    def add_cell(self, column: str, row: int, field: forms.Field, of: object) -> None:
        field.required = False
        field.widget.attrs["aria-label"] = f"{field.label}: {of}"
        self.fields[f"{column}-{row}"] = field

    def cells(self, row: int, *columns: str) -> list[forms.BoundField]:
        return [self[name] for column in columns if (name := f"{column}-{row}") in self.fields]

    @contextmanager
    def showing_problems(self) -> Iterator[None]:
        """As `problems_on`, for a service that names an item of its list."""
        try:
            yield
        except InvalidInput as invalid:
            for problem in invalid.problems:
                _list, index, column = (*problem.path, "", "", "")[:3]
                name = f"{column}-{self.saved[index]}" if isinstance(index, int) else ""
                self.add_error(name if name in self.fields else None, problem.message)
        except Conflict as conflict:
            self.add_error(None, str(conflict))


class ClassesForm(RowsForm):
    def __init__(self, season: Season, data: QueryDict | None) -> None:
        super().__init__(data)
        self.stored = dict(enumerate(season.classes.all()))
        self.numbers = range(min(len(self.stored) + BLANK_CLASSES, MOST_CLASSES))
        for row in self.numbers:
            own, of = self.stored.get(row), _("Class %(number)s") % {"number": row + 1}
            name = forms.CharField(
                label=_("Name"), max_length=NAME_LENGTH, initial=own and own.name
            )
            least = AverageField(
                label=_("From a starting average of"), initial=own and own.least_average
            )
            self.add_cell("name", row, name, of)
            self.add_cell("least_average", row, least, of)

    def rows(self) -> list[tuple[int, list[forms.BoundField]]]:
        return [(row + 1, self.cells(row, "name", "least_average")) for row in self.numbers]

    def items(self) -> list[dict[str, Any]]:
        """A name that moves to another row takes its players along. A new name is a renaming."""
        typed = {row: self.cleaned_data[f"name-{row}"] for row in self.numbers}
        self.saved = [row for row, name in typed.items() if name]
        before = {name_key(each.name) for each in self.stored.values()}
        after = set(map(name_key, typed.values()))
        renamed = {
            row: own.pk
            for row, own in self.stored.items()
            if name_key(own.name) not in after and name_key(typed[row]) not in before
        }
        return [
            {
                "id": renamed.get(row),
                "name": typed[row],
                "least_average": self.cleaned_data[f"least_average-{row}"],
            }
            for row in self.saved
        ]


class RosterForm(RowsForm):
    COLUMNS = ("season_class", "starting_average", "couple")

    def __init__(self, season: Season, players: Sequence[Player], data: QueryDict | None) -> None:
        super().__init__(data)
        self.players = players
        classes = list(season.classes.all())
        roster = {each.player_id: each for each in season.roster.all()}
        for player in players:
            noted = roster.get(player.pk, SeasonPlayer())
            if classes:
                reached = class_of(SeasonPlayer(starting_average=noted.starting_average), classes)
                blank = _("%(name)s, by average") % {"name": reached} if reached else "–"
                choice = forms.TypedChoiceField(
                    label=_("Class"),
                    choices=[("", blank), *((each.pk, each.name) for each in classes)],
                    coerce=int,
                    empty_value=None,
                    initial=noted.season_class_id,
                )
                self.add_cell("season_class", player.pk, choice, player)
            average = AverageField(label=_("Starting average"), initial=noted.starting_average)
            couple = forms.IntegerField(
                label=_("Couple"),
                min_value=1,
                max_value=9999,
                initial=noted.couple,
                widget=forms.TextInput({"inputmode": "numeric", "class": "figure"}),
            )
            self.add_cell("starting_average", player.pk, average, player)
            self.add_cell("couple", player.pk, couple, player)

    def rows(self) -> list[tuple[Player, list[forms.BoundField]]]:
        return [(player, self.cells(player.pk, *self.COLUMNS)) for player in self.players]

    def items(self) -> list[dict[str, Any]]:
        """Only what was on the page when it was sent."""
        self.saved = [player.pk for player in self.players]
        return [
            {"player": pk}
            | {
                x: self.cleaned_data[name]
                for x in self.COLUMNS
                if (name := f"{x}-{pk}") in self.data and name in self.fields
            }
            for pk in self.saved
        ]
