"""The steps of logging a play, after its game is chosen: who played, in which teams, and how."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from league.engine.submissions import Submission
from league.errors import InvalidInput
from league.models import Player
from league.queries.games import Ruleset
from league.web.results.counter_fields import CounterBoxes
from league.web.results.hand_form import figure_box
from league.web.shared.figure_fields import date_box

ALONE, TEAMS, TOGETHER = "alone", "teams", "together"
WON, LOST = "won", "lost"


class PeopleForm(forms.Form):
    def __init__(
        self, players: Sequence[Player], data: QueryDict | None, *, ways: Sequence[str], **how: Any
    ) -> None:
        super().__init__(data, **how)
        self.players = {player.pk: player for player in players}
        self.fields["player"] = forms.TypedMultipleChoiceField(
            label=_("Who played?"),
            choices=[(player.pk, player.name) for player in players],
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": _("Tick who played.")},
        )
        labels = {
            ALONE: _("Each for themselves"),
            TEAMS: _("In teams"),
            TOGETHER: _("All together"),
        }
        self.fields["how"] = forms.ChoiceField(
            label=_("How?"),
            choices=[(way, labels[way]) for way in ways],
            initial=ways[0],
            widget=forms.RadioSelect if len(ways) > 1 else forms.HiddenInput,
        )

    @property
    def chosen(self) -> list[Player]:
        return [self.players[pk] for pk in dict.fromkeys(self.cleaned_data["player"])]


class TeamsForm(forms.Form):
    prefix = "team"

    def __init__(self, players: Sequence[Player], data: QueryDict | None) -> None:
        super().__init__(data)
        self.players = players
        numbers = range(1, max(3, len(players)))
        teams = [(number, _("Team %(number)s") % {"number": number}) for number in numbers]
        for index, player in enumerate(players):
            self.fields[str(player.pk)] = forms.TypedChoiceField(
                label=player.name, choices=teams, coerce=int, initial=1 + index % 2
            )

    @property
    def sides(self) -> list[list[Player]]:
        teams = defaultdict(list)
        for player in self.players:
            teams[self.cleaned_data[str(player.pk)]].append(player)
        return [teams[number] for number in sorted(teams)]


class ResultForm(forms.Form):
    """Scores, who won, or both. One side alone has won or lost against the game."""

    def __init__(
        self, names: Sequence[str], rules: Ruleset, day: datetime.date, data: QueryDict | None
    ) -> None:
        super().__init__(data)
        self.names = names
        for side, name in enumerate(names):
            self.fields[f"score-{side}"] = figure_box(name, required=False)
            self.fields[f"won-{side}"] = forms.BooleanField(label=_("Won"), required=False)
            self.fields[f"won-{side}"].widget.attrs["aria-label"] = f"{_('Won')}: {name}"
        if len(names) == 1:
            self.fields["score-0"].label = _("Score, if there is one")
            self.fields["outcome"] = forms.ChoiceField(
                label=_("Against the game"),
                choices=[(WON, _("Won")), (LOST, _("Lost")), ("", _("Only a score"))],
                widget=forms.RadioSelect,
                required=False,
            )
        self.counters = CounterBoxes(self, rules.counters, names, {})
        if rules.game.target(rules.options) is not None:
            self.fields["stopped"] = forms.BooleanField(label=_("Time ran out"), required=False)
        self.fields["date"] = forms.DateField(label=_("Date"), widget=date_box(), initial=day)

    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"score-{side}"], self[f"won-{side}"]) for side in range(len(self.names))]

    def submission(self) -> Submission:
        """Once the form is valid. Raises `InvalidInput` where it says too little."""
        typed, sides = self.cleaned_data, range(len(self.names))
        totals = [typed[f"score-{side}"] for side in sides]
        winners: list[int] | None = [side for side in sides if typed[f"won-{side}"]] or None
        if outcome := typed.get("outcome"):
            winners = [0] if outcome == WON else []
        written = {"counters": self.counters.typed, "stopped": typed.get("stopped", False)}
        if None not in totals:
            return Submission.parse(written | {"totals": totals, "winners": winners})
        if any(total is not None for total in totals):
            raise InvalidInput(
                _("Give a score for everyone, or for nobody."), f"score-{totals.index(None)}"
            )
        if winners is None and len(sides) == 1:
            raise InvalidInput(_("Say whether it was won or lost, or give a score."))
        if winners is None:
            raise InvalidInput(_("Give the scores, or say who won."))
        return Submission.parse(written | {"winners": winners})
