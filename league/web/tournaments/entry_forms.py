"""Naming people for an entry: ticked off the roster, or typed on the spot."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.engine.names import name_key
from league.engine.settings import MAX_ENTRIES
from league.errors import InvalidInput
from league.models import NAME_LENGTH, Club, Entry, Tournament
from league.queries.access import Actor
from league.queries.games import players_per_entry
from league.services.entries import EntryDetails, add_entries
from league.services.players import PlayerDetails, add_players
from league.web.shared.fields import FigureField


def free_players(tournament: Tournament) -> list[tuple[int, str]]:
    """Those on the roster who could still be entered."""
    players = tournament.club.players.filter(is_retired=False)
    return list(players.exclude(entered__tournament=tournament).values_list("id", "name"))


def players_named(club: Club, names: Sequence[str], *, by: Actor) -> dict[str, int]:
    """Finds each name on the roster, and adds those that are new. Call it in a transaction."""
    roster: dict[str, list[int]] = {}
    for player, name in club.players.values_list("id", "name"):
        roster.setdefault(name_key(name), []).append(player)
    for name in names:
        if len(roster.get(name_key(name), ())) > 1:
            message = _("Several players are called %(name)s. Choose one from the list.")
            raise InvalidInput(message % {"name": name})
    new = {name_key(name): PlayerDetails(name) for name in names if name_key(name) not in roster}
    added = add_players(club, list(new.values()), by=by)
    roster |= {key: [player.pk] for key, player in zip(new, added, strict=True)}
    return {name: roster[name_key(name)][0] for name in names}


class TickedField(forms.Field):
    """Ids from boxes that the template writes itself, as a widget is slow for thousands."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        each = forms.IntegerField()
        return [each.clean(item) for item in value or ()]


class EnterForm(forms.Form):
    ticked = TickedField(required=False)
    typed = forms.CharField(
        label=gettext_lazy("Type names"),
        help_text=gettext_lazy("One on each line. New people join the club's list."),
        required=False,
        widget=forms.Textarea({"rows": 2, "autocapitalize": "words"}),
    )
    team = forms.CharField(
        label=gettext_lazy("Team"),
        help_text=gettext_lazy("Teams are spread over the groups, and get a table of their own."),
        max_length=NAME_LENGTH,
        required=False,
    )

    def __init__(self, tournament: Tournament, data: QueryDict | None) -> None:
        super().__init__(data)
        self.tournament = tournament
        self.size = players_per_entry(tournament)
        if self.size > 1:
            hint = _(
                "A pair on each line, with & between the two. New people join the club's list."
            )
            self.fields["typed"].help_text = hint

    def roster(self) -> list[tuple[int, str, bool]]:
        ticked = set(self["ticked"].value() or ())
        return [(pk, name, str(pk) in ticked) for pk, name in free_players(self.tournament)]

    def clean_typed(self) -> list[list[str]]:
        """Each line's people."""
        lines = self.cleaned_data["typed"].splitlines()
        if len(lines) > MAX_ENTRIES:
            message = _("A tournament takes at most %(n)s entries.")
            raise forms.ValidationError(message % {"n": MAX_ENTRIES})
        split = (line.split("&") if self.size > 1 else [line] for line in lines)
        people = ([name.strip() for name in line if name.strip()] for line in split)
        return [line for line in people if line]

    @transaction.atomic
    def save(self, *, by: Actor) -> list[Entry]:
        lines = self.cleaned_data["typed"]
        ids = players_named(self.tournament.club, [n for line in lines for n in line], by=by)
        lineups = [[ids[name] for name in line] for line in lines if len(line) > 1]
        typed = [ids[line[0]] for line in lines if len(line) == 1]
        singles = list(dict.fromkeys([*self.cleaned_data["ticked"], *typed]))
        if self.size == 1:
            lineups += [[player] for player in singles]
        elif len(singles) == self.size:
            lineups.append(singles)
        elif singles:
            raise InvalidInput(_("Tick or type the players of one pair at a time."))
        if not lineups:
            raise InvalidInput(_("Tick or type at least one name."))
        details = [EntryDetails(lineup, team=self.cleaned_data["team"]) for lineup in lineups]
        return add_entries(self.tournament, details, by=by)


class DetailsForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Plays as"),
        help_text=gettext_lazy("Left empty, it is the players' own names."),
        max_length=NAME_LENGTH,
        required=False,
    )
    team = forms.CharField(label=gettext_lazy("Team"), max_length=NAME_LENGTH, required=False)
    fixed_table = forms.IntegerField(
        label=gettext_lazy("Always at table"),
        help_text=gettext_lazy("For someone who can't easily move. It counts from the next draw."),
        required=False,
    )


class ByeForm(forms.Form):
    points = FigureField(
        label=gettext_lazy("Points"),
        help_text=gettext_lazy("Left empty, it is worth what any bye is."),
        required=False,
    )


class SubstituteForm(forms.Form):
    coming = forms.IntegerField(required=False)
    newcomer = forms.CharField(
        label=gettext_lazy("Or type a new name"), max_length=NAME_LENGTH, required=False
    )

    def __init__(self, entry: Entry, data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["leaving"] = forms.TypedChoiceField(
            label=_("Who leaves"), choices=[(e.pk, e.name) for e in entry.players], coerce=int
        )

    def clean(self) -> dict[str, Any]:
        named = [self.cleaned_data.get("coming"), self.cleaned_data.get("newcomer")]
        if not self.errors and all(named) == any(named):
            raise forms.ValidationError(_("Choose someone from the list, or type a new name."))
        return self.cleaned_data
