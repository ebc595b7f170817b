from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from gameplugins.contract import Direction
from league.files import FileTooLarge
from league.files.limits import check_bytes, enough_of
from league.models import Season, Tournament
from league.queries.dates_of_play import latest_tournaments
from league.web.sessions.forms import game_choices


class SourceForm(forms.Form):
    file = forms.FileField(
        label=_("Choose a file"),
        help_text=_("A spreadsheet (xlsx, xls or ods), CSV or plain text."),
        required=False,
        allow_empty_file=True,
    )
    text = forms.CharField(
        label=_("Or paste it here"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "wrap": "off"}),
    )

    content = second_content = b""

    def clean(self) -> None:
        if self.cleaned_data.get("file") is not None:
            self.content = _within_limit(enough_of(self.cleaned_data["file"]))
        elif self.cleaned_data.get("text", "").strip():
            self.content = _within_limit(self.cleaned_data["text"].encode(errors="replace"))
        elif not self.errors:
            raise forms.ValidationError(_("Choose a file, or paste the list."))


class FixturesSourceForm(SourceForm):
    games = forms.FileField(
        label=_("Line-ups, if you have them"),
        help_text=_(
            "A second file, with a row for each game: "
            "date, home, away, game, home players, away players, winner."
        ),
        required=False,
    )

    def clean_games(self) -> None:
        if games := self.cleaned_data["games"]:
            self.second_content = _within_limit(enough_of(games))


class PlaysSourceForm(SourceForm):
    def __init__(self, *args: Any, **how: Any) -> None:
        super().__init__(*args, **how)
        self.fields["file"].help_text = _("The JSON file from BG Stats, a spreadsheet or CSV.")


class SeasonQuestions(forms.Form):
    """The game starts as that of the season's latest session."""

    game = forms.ChoiceField(label=_("Game"))
    winner = forms.ChoiceField(
        label=_("Which score wins"),
        choices=[
            ("", _("As usual in this game")),
            (Direction.HIGHEST.value, _("The highest")),
            (Direction.LOWEST.value, _("The lowest")),
        ],
        required=False,
    )

    def __init__(self, season: Season, data: QueryDict | None) -> None:
        super().__init__(data)
        game: Any = self.fields["game"]
        game.choices = [("", "–"), *game_choices(season.club_id)]
        played = Tournament.objects.filter(club_session__season=season)
        game.initial = (
            latest_tournaments(played, season.club).values_list("game", flat=True).first()
        )


def _within_limit(content: bytes) -> bytes:
    try:
        check_bytes(len(content))
    except FileTooLarge as error:
        raise forms.ValidationError(str(error)) from None
    return content
