from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.engine.seasons.recurrence import Repeat
from league.models import NAME_LENGTH, Club, ClubSession, Season, Tournament
from league.queries.dates_of_play import dated_seasons
from league.queries.games import game_name, games_for
from league.queries.sessions.planning import has_play, later_in_series
from league.queries.sessions.setups import RollLine, plain_name
from league.services.rulebooks.offering import rule_books_for
from league.web.shared.figure_fields import date_box


def game_choices(club_id: int) -> list[tuple[str, str]]:
    return [(game.key, game_name(game.key)) for game in games_for(club_id)]


class SessionForm(forms.Form):
    date = forms.DateField(label=_("Date"), widget=date_box())
    time = forms.TimeField(
        label=_("Starts at"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    repeat = forms.TypedChoiceField(
        label=_("How often"),
        choices=lambda: [("", _("Once")), *((x.value, gettext(x.label)) for x in Repeat)],
        coerce=Repeat,
        empty_value=None,
        required=False,
    )
    until = forms.DateField(
        label=_("Until"), help_text=_("If it repeats."), required=False, widget=date_box()
    )
    season = forms.ModelChoiceField(
        Season.objects.none(), label=_("Counts for"), empty_label=_("No season"), required=False
    )
    place = forms.CharField(label=_("Where"), max_length=200, required=False)
    name = forms.CharField(
        label=_("Name"),
        help_text=_("Only for a special one, such as the Christmas drive."),
        max_length=NAME_LENGTH,
        required=False,
    )
    minutes = forms.IntegerField(label=_("Length in minutes"), initial=180)
    is_cancelled = forms.BooleanField(label=_("Cancelled"), required=False)
    following = forms.BooleanField(
        label=_("Change the later sessions of this series too"), required=False
    )

    def __init__(
        self, club: Club, data: QueryDict | None, session: ClubSession | None = None, **how: Any
    ) -> None:
        super().__init__(data, **how)
        season: Any = self.fields["season"]
        season.queryset = club.seasons.filter(closed_at=None)
        dated = dated_seasons(club, season.queryset)
        season.choices = [("", season.empty_label), *((x.season.pk, x.season.name) for x in dated)]
        offered = {
            "repeat": session is None,
            "until": session is None,
            "is_cancelled": session and (session.is_cancelled or not has_play(session)),
            "following": session and later_in_series(session),
        }
        for name, is_offered in offered.items():
            if not is_offered:
                del self.fields[name]


class GuestsField(forms.CharField):
    def clean(self, value: Any) -> list[str]:
        return str(super().clean(value)).splitlines()


class StartForm(forms.Form):
    """The ticks are drawn by the template, as a widget for each would be slow in a large club."""

    players = forms.TypedMultipleChoiceField(coerce=int, required=False)
    guests = GuestsField(
        label=_("Guests"),
        help_text=_("One name a line."),
        required=False,
        widget=forms.Textarea({"rows": 2, "autocapitalize": "words"}),
    )
    rulebook = forms.ChoiceField(label=_("How does the club play?"), required=False)
    game = forms.CharField(required=False)  # from a page that was opened before an upgrade

    def __init__(
        self,
        club: Club,
        roll: Sequence[RollLine],
        line_up: Sequence[Tournament],
        data: QueryDict | None,
    ) -> None:
        super().__init__(data)
        self.roll, self.line_up, self.posted = roll, line_up, data
        players: Any = self.fields["players"]
        players.choices = [(each.player.pk, "") for each in roll]
        if line_up:
            del self.fields["game"], self.fields["rulebook"]
        else:
            rulebook: Any = self.fields["rulebook"]
            rulebook.choices = [(each.key, each.label) for each in rule_books_for(club)]

    def rows(self) -> list[tuple[RollLine, bool, list[tuple[int, str, bool]]]]:
        """Each name, whether it is ticked and, if there is a choice, what they play."""
        ticked = set(self.posted.getlist("players")) if self.posted else set()
        chosen = self.plays_in()
        offered = [(x.pk, plain_name(x)) for x in self.line_up if len(self.line_up) > 1]
        return [
            (
                each,
                str(each.player.pk) in ticked if self.posted else each.is_expected,
                [(pk, n, pk in chosen.get(each.player.pk, each.tournaments)) for pk, n in offered],
            )
            for each in self.roll
        ]

    def plays_in(self) -> dict[int, list[int]]:
        if not self.posted or len(self.line_up) < 2:
            return {}
        return {
            each.player.pk: [
                x.pk for x in self.line_up if f"plays-{each.player.pk}-{x.pk}" in self.posted
            ]
            for each in self.roll
        }


class ArrivalForm(forms.Form):
    players = forms.TypedChoiceField(label=_("Player"), coerce=int, required=False)
    guests = GuestsField(label=_("Or a guest's name"), required=False)
    tournament = forms.TypedChoiceField(label=_("Joins"), coerce=int, required=False)

    def __init__(
        self, away: Sequence[RollLine], running: Sequence[Tournament], data: QueryDict | None
    ) -> None:
        super().__init__(data)
        fields: Any = self.fields
        fields["players"].choices = [("", "–"), *((x.player.pk, x.player.name) for x in away)]
        fields["tournament"].choices = [(each.pk, plain_name(each)) for each in running]
        if len(running) < 2:
            del fields["tournament"]
