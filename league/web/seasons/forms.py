from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.engine.formats import get_format
from league.engine.seasons.presets import PRESETS
from league.models import NAME_LENGTH, Club, Player, Season
from league.queries.seasons.table import SeasonLine
from league.services.seasons.play_offs import Partners
from league.web.shared.figure_fields import FigureField, date_box

PLAY_OFF_FORMATS = ("single_elimination", "double_elimination", "round_robin")
LIKE_LAST = "last"


class SeasonForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    is_public = forms.BooleanField(
        label=_("Anyone may see the table"), initial=True, required=False
    )
    table_name = forms.CharField(
        label=_("Name of the first table"),
        help_text=_("The settings below are this table's."),
        max_length=NAME_LENGTH,
        required=False,
    )


class TableForm(forms.Form):
    name = forms.CharField(label=_("Name of the table"), max_length=NAME_LENGTH)


class NewSeasonForm(SeasonForm):
    preset = forms.ChoiceField(choices=[(x.key, x.key) for x in PRESETS], initial=PRESETS[0].key)
    with_planned_sessions = forms.BooleanField(
        label=_("The sessions that are already planned count for it"), initial=True, required=False
    )

    def __init__(self, last: Season | None, data: QueryDict | None, **how: Any) -> None:
        super().__init__(data, **how)
        del self.fields["table_name"]
        if last:
            preset: Any = self.fields["preset"]
            preset.choices, preset.initial = [(LIKE_LAST, last.name), *preset.choices], LIKE_LAST


class AdjustmentForm(forms.Form):
    player = forms.ModelChoiceField(Player.objects.none(), label=_("Player"), empty_label="–")
    points = FigureField(
        label=_("Points"),
        help_text=_("They are added to the total. Write a minus sign to take some off."),
        widget=forms.TextInput({"class": "figure"}),  # a phone's number pad may have no minus
    )
    reason = forms.CharField(
        label=_("Reason"), help_text=_("Whoever sees the table can read it."), max_length=200
    )
    date = forms.DateField(label=_("Date"), widget=date_box())

    def __init__(self, club: Club, data: QueryDict | None, **how: Any) -> None:
        super().__init__(data, **how)
        player: Any = self.fields["player"]
        player.queryset = club.players.all()

    def clean_points(self) -> Decimal:
        return Decimal(str(self.cleaned_data["points"]))


class PlayOffForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    format = forms.ChoiceField(
        label=_("Format"),
        choices=lambda: [(key, gettext(get_format(key).name)) for key in PLAY_OFF_FORMATS],
    )
    players = forms.MultipleChoiceField(
        label=_("Who plays"),
        help_text=_("They are seeded in the order of the table."),
        widget=forms.CheckboxSelectMultiple,
    )
    partners = forms.ChoiceField(
        label=_("Who plays together"), required=False, widget=forms.RadioSelect
    )

    def __init__(
        self,
        lines: Sequence[SeasonLine],
        partners: Sequence[Partners],
        data: QueryDict | None,
        **how: Any,
    ) -> None:
        super().__init__(data, **how)
        if partners:
            field: Any = self.fields["partners"]
            field.choices, field.initial = [(x.value, x.label) for x in partners], partners[0].value
        else:
            del self.fields["partners"]
        players: Any = self.fields["players"]
        players.choices = [(self.value_of(line), _placed(line)) for line in lines]

    @staticmethod
    def value_of(line: SeasonLine) -> str:
        return "-".join(map(str, line.players))

    def clean_players(self) -> list[int]:
        return [int(pk) for each in self.cleaned_data["players"] for pk in each.split("-")]


def _placed(line: SeasonLine) -> str:
    text = f"{line.rank}. {line.name}" if line.rank else line.name
    return f"{text} ({line.season_class})" if line.season_class else text
