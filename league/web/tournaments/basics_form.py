"""The first part of a tournament's set-up: its name, its game, and where it is played."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gameplugins.contract import Game
from league.models import NAME_LENGTH, Mode, Tournament
from league.queries.games import game_name


class BasicsForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=NAME_LENGTH)
    game = forms.ChoiceField(label=gettext_lazy("Game"), widget=forms.RadioSelect)
    mode = forms.ChoiceField(
        label=gettext_lazy("Where it is played"), choices=Mode, widget=forms.RadioSelect
    )
    visibility = forms.ChoiceField(
        label=gettext_lazy("Who can see it"),
        choices=Tournament.Visibility,
        widget=forms.RadioSelect,
    )
    team_best = forms.IntegerField(
        label=gettext_lazy("Entries that count for a team"),
        help_text=gettext_lazy("If entries have teams, a team's best ones are added up."),
    )

    def __init__(
        self, tournament: Tournament, games: Mapping[str, Game[Any, Any]], data: QueryDict | None
    ) -> None:
        initial = {name: getattr(tournament, name) for name in self.base_fields}
        super().__init__(data, initial=initial)
        self.fields["game"] = forms.ChoiceField(
            label=_("Game"),
            choices=[(key, game_name(key)) for key in games],
            widget=forms.RadioSelect,
        )
        is_open = tournament.status == Tournament.Status.OPEN
        if not is_open:
            del self.fields["game"], self.fields["mode"]
        self.chosen_game = games.get(self["game"].value() if is_open else tournament.game)
        if self.chosen_game and self.chosen_game.play is None:
            self.fields.pop("mode", None)
