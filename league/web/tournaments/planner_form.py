"""The part of a tournament's set-up that asks which formats would suit the evening."""

from django import forms
from django.utils.translation import gettext_lazy

from gameplugins.contract import Json
from league.engine.planner import Suggestion
from league.queries.games import suggestions
from league.web.shared.problems import problems_on


class PlannerForm(forms.Form):
    prefix = "planner"
    use_required_attribute = False

    people = forms.IntegerField(label=gettext_lazy("People"), min_value=2)
    minutes = forms.IntegerField(
        label=gettext_lazy("Minutes to play"), min_value=1, max_value=7 * 24 * 60, initial=180
    )

    def suggest(self, game: str, options: Json, club_id: int) -> list[Suggestion] | None:
        """None if the form has a problem to show."""
        if self.is_valid():
            with problems_on(self):
                return suggestions(game=game, options=options, club_id=club_id, **self.cleaned_data)
        return None
