"""The editor for a team fixture's card: a row for each kind of game, and an empty one to add."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from gameplugins.contract import Game, Json
from league.engine.fixtures import MAX_GAMES, CardPart
from league.queries.games import game_name, pairs_switches
from league.web.shared.values_forms import OverridesForm, ValuesForm, data_for

EMPTY_ROW: Json = {"name": "", "count": None}


class PartForm(ValuesForm):
    """With no games it is left off the card."""

    def __init__(
        self,
        data: QueryDict | None,
        *,
        current: Json,
        prefix: str,
        games: Mapping[str, Game[Any, Any]],
        usual_game: str,
    ) -> None:
        super().__init__(CardPart, data_for(prefix, data), current=current, prefix=prefix)
        self.fields["name"].help_text = _("Such as Singles.")
        self.fields["count"].help_text = _("Enter 0 to take them off the card.")
        self.fields["most_per_player"].help_text = _("Left empty, there is no limit.")
        self.fields["players"] = forms.TypedChoiceField(
            label=_("Played by"),
            choices=[(1, _("Single players")), (2, _("Pairs"))],
            coerce=int,
            initial=current.get("players", 1),
        )
        self.fields["game"] = forms.ChoiceField(
            label=_("Game"),
            choices=[("", _("As usual")), *((key, game_name(key)) for key in games)],
            initial=current.get("game"),
            required=False,
        )
        chosen = self["game"].value() or ""
        game = games.get(chosen or usual_game)
        own = current.get("options", {}) if chosen == (current.get("game") or "") else {}
        settled = pairs_switches(game) if game else set()  # by "Played by"
        self.overrides = game and OverridesForm(
            game.options_type,
            data,
            current={name: value for name, value in own.items() if name not in settled},
            leave_out=settled,
            prefix=f"{prefix}-options-{game.key}",
        )

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("count") == 0 or not (self.errors or given["name"] or given["count"]):
            self.values = EMPTY_ROW
            return given
        if "name" in given and not given["name"]:
            given["name"] = _("Pairs") if given.get("players") == 2 else _("Singles")
        return super().clean()

    @property
    def part(self) -> Json | None:
        if self.errors or self.values == EMPTY_ROW:
            return None
        if self.overrides and not self.overrides.errors:
            return self.values | {"options": self.overrides.values}
        return self.values

    @property
    def is_empty(self) -> bool:
        return not self.errors and self.values == EMPTY_ROW


class CardEditor:
    def __init__(
        self,
        data: QueryDict | None,
        card: Sequence[Json] | None,
        *,
        prefix: str,
        games: Mapping[str, Game[Any, Any]],
        usual_game: str,
    ) -> None:
        self.prefix, card = prefix, card or ()
        self.wants_more = data is not None and data.get("do") == "more-games"

        def row(index: int) -> PartForm:
            current = card[index] if index < len(card) else EMPTY_ROW
            own = f"{prefix}-{index}"
            return PartForm(data, current=current, prefix=own, games=games, usual_game=usual_game)

        shown = takewhile(lambda index: data_for(f"{prefix}-{index}", data), range(MAX_GAMES))
        self.rows = [row(index) for index in range(len(list(shown)) or len(card))]
        if not self.rows or not self.rows[-1].is_empty:
            self.rows.append(row(len(self.rows)))

    @property
    def parts(self) -> list[forms.Form]:
        return [*self.rows, *(row.overrides for row in self.rows if row.overrides)]

    @property
    def card(self) -> list[Json] | None:
        return [row.part for row in self.rows if row.part] or None

    @property
    def is_open(self) -> bool:
        return self.wants_more or any(part.errors for part in self.parts)

    @property
    def summary(self) -> str:
        parts = self.card or ()
        return ", ".join(f"{each.get('count', 1)} × {each['name']}" for each in parts)

    def form_for(self, path: Sequence[str | int]) -> forms.Form:
        """The one that a service's problem inside the card is about."""
        filled = [row for row in self.rows if row.part]
        row = filled[path[0]] if path and isinstance(path[0], int) else self.rows[0]
        return row.overrides if "options" in path and row.overrides else row
