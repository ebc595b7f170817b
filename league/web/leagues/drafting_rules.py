"""A league's rules, as a form of several parts.

Each part's name begins with the rule book that filled it. So once another book is chosen, what was
posted for the last one is passed over, and the new one's own values count.
"""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from gameplugins.contract import Json, Problem
from league.engine.formats.round_robin import RoundRobinSettings
from league.models import Club, Tournament
from league.queries.games import game_name, games_for, over_preset, preset_of
from league.services.leagues.leagues import LeagueRules
from league.services.stages import OPEN_TO_CHANGE
from league.web.shared.values_forms import ValuesForm, data_for
from league.web.tournaments.card_forms import CardEditor
from league.web.tournaments.points_forms import ResultPointsForm

SETTINGS = {"cycles", "squad_limit", "forfeit_score", "on_withdrawal", "tiebreaks"}


class RulesForm(forms.Form):
    game = forms.ChoiceField()

    def __init__(
        self,
        club: Club,
        rules: LeagueRules,
        data: QueryDict | None,
        *,
        book: str = "own",
        has_begun: bool = False,
    ) -> None:
        super().__init__(data_for(book, data), prefix=book, initial=rules.fields)
        self.rules, self.has_begun = rules, has_begun
        games = {game.key: game for game in games_for(club.pk)}
        self.fields["game"] = forms.ChoiceField(
            label=_("Game"),
            choices=[(key, game_name(key)) for key in dict.fromkeys([*games, rules.game])],
            disabled=has_begun,
        )
        self.fields["visibility"] = forms.ChoiceField(
            label=_("Who can see it"), choices=Tournament.Visibility
        )
        self.key = self["game"].value()
        prefix = f"{book}-points"
        self.points = ResultPointsForm(
            data_for(prefix, data), current=rules.settings.get("result_points"), prefix=prefix
        )
        shown = SETTINGS & (OPEN_TO_CHANGE - {"cycles"}) if has_begun else SETTINGS
        prefix = f"{book}-settings"
        self.settings = ValuesForm(
            RoundRobinSettings,
            data_for(prefix, data),
            current=rules.settings,
            leave_out=set(RoundRobinSettings.model_fields) - shown,
            prefix=prefix,
        )
        self._use_a_leagues_words()
        self.options, self.card = None, None
        if not has_begun and self.key in games:
            prefix = f"{book}-options-{self.key}"
            self.options = ValuesForm(
                games[self.key].options_type,
                data_for(prefix, data),
                current=rules.options if self.key == rules.game else preset_of(self.key),
                online=False,
                prefix=prefix,
            )
            card = rules.settings.get("card")
            self.card = CardEditor(
                data, card, prefix=f"{book}-card", games=games, usual_game=self.key
            )

    def _use_a_leagues_words(self) -> None:
        """The settings' own are about tables and entries."""
        fields = self.points.fields | self.settings.fields
        walkover = _("Such as 6–0. Left empty, the team that turned up gets its average score.")
        for name, label, hint in (
            ("per_score", _("Extra points for each game won"), _("The losers get them too.")),
            ("forfeit_score", _("The score for a forfeit"), walkover),
            ("cycles", _("Times that teams meet"), _("Twice is at home and away.")),
            ("on_withdrawal", _("When a team withdraws"), ""),
        ):
            if name in fields:
                fields[name].label, fields[name].help_text = label, hint
        if score := fields["forfeit_score"].initial:
            fields["forfeit_score"].initial = "–".join(map(str, score))

    @property
    def parts(self) -> list[forms.Form]:
        own = [self, self.points, self.settings, *([self.options] if self.options else [])]
        return [*own, *(self.card.parts if self.card else ())]

    def chosen(self) -> Json:
        """For the service, once no part has errors."""
        settings = self.settings.values | {"result_points": self.points.chosen}
        return {
            "game": self.key,
            "visibility": self["visibility"].value(),
            "options": over_preset(self.key, self.options.values)
            if self.options
            else self.rules.options,
            "settings": settings | ({"card": self.card.card} if self.card else {}),
        }

    def form_for(self, problem: Problem) -> forms.Form | None:
        match problem.path:
            case ("settings", "card", *inside) if self.card:
                return self.card.form_for(inside)
            case ("settings", "result_points", *_rest):
                return self.points
            case ("settings", *_rest):
                return self.settings
            case ("options", *_rest):
                return self.options
        return None
