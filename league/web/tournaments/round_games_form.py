"""The part of a stage's form that gives each round a game of its own."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from league.engine.settings import MAX_ROUND_GAMES
from league.queries.games import game_name

USUAL_ROUNDS = 6


class RoundGamesForm(forms.Form):
    """It has no fields unless there are games to `offer`, or some round has one already."""

    def __init__(
        self,
        data: QueryDict | None,
        *,
        current: Sequence[str | None],
        offer: Sequence[str],
        rounds: int | None,
        prefix: str,
    ) -> None:
        super().__init__(data, prefix=prefix)
        self.current = list(current)
        keys = dict.fromkeys([*offer, *filter(None, current)])
        choices = [("", _("The tournament's game")), *((key, game_name(key)) for key in keys)]
        chosen = dict(enumerate(current))
        posted = [n for n in range(MAX_ROUND_GAMES) if self.data.get(self.add_prefix(str(n)))]
        count = max(rounds or USUAL_ROUNDS, len(current) + (not rounds), *(n + 1 for n in posted))
        for index in range(min(count, MAX_ROUND_GAMES) if keys else 0):
            self.fields[str(index)] = forms.ChoiceField(
                label=_("Round %(number)s") % {"number": index + 1},
                choices=choices,
                initial=chosen.get(index),
                required=False,
            )

    @property
    def chosen(self) -> list[str | None]:
        if not (self.fields and self.is_valid()):
            return self.current
        games = [self.cleaned_data[name] or None for name in self.fields]
        while games and games[-1] is None:
            games.pop()
        return games
