"""The short form on which a club names a game. The admin uses it too."""

from django import forms
from django.utils.translation import gettext_lazy as _

from gameplugins.contract import Direction
from league.services.club_games import TOGETHER
from league.web.shared.figure_fields import FigureField, NameListField


class GameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    winner = forms.ChoiceField(
        label=_("Who wins"),
        choices=[
            (Direction.HIGHEST.value, _("The highest score")),
            (Direction.LOWEST.value, _("The lowest score")),
            (TOGETHER, _("Everyone wins or loses together")),
        ],
        initial=Direction.HIGHEST.value,
        widget=forms.RadioSelect,
    )
    target = FigureField(
        label=_("Play to"),
        help_text=_("The score that ends a game, if one does."),
        required=False,
    )
    fewest_players = FigureField(whole=True, label=_("Fewest players"), required=False)
    most_players = FigureField(whole=True, label=_("Most players"), required=False)
    counters = NameListField(
        label=_("Also count"),
        help_text=_("What you keep count of beside the score, with commas between: mars, slam."),
        required=False,
    )
