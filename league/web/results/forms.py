"""The scoresheet's other forms. Each stands for one edit of the sheet."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from gameplugins.contract import json_number
from league.engine.scoresheet_edits import (
    with_forfeit,
    with_penalty,
    with_places,
    with_totals,
    with_winners,
)
from league.engine.scoresheets import unsettled_sides
from league.engine.submissions import Submission
from league.errors import InvalidInput
from league.queries.counters import counted_in, counters_of
from league.queries.matches import outcome_of
from league.queries.results.scoresheets import ranks_singly, tiebreak_name
from league.services.results.recording import REASON_LENGTH
from league.web.results.counter_fields import CounterBoxes
from league.web.results.hand_form import figure_box
from league.web.results.scoresheet_viewer import ScoresheetViewer


class SheetForm(forms.Form):
    def __init__(
        self, sheet_viewer: ScoresheetViewer, data: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(data)
        self.match, self.written = sheet_viewer.match, sheet_viewer.written
        self.sides = list(enumerate(sheet_viewer.names))
        self.add_fields()

    def add_fields(self) -> None:
        raise NotImplementedError

    def edit(self, written: Submission) -> Submission:
        raise NotImplementedError


class TotalsForm(SheetForm):
    prefix = "totals"

    def add_fields(self) -> None:
        totals = self.written.totals
        for index, name in self.sides:
            initial = json_number(totals[index]) if totals else None
            self.fields[str(index)] = figure_box(name, initial=initial)
        self.fields["stopped"] = forms.BooleanField(
            label=_("Time ran out"), required=False, initial=self.written.stopped
        )
        counters = counters_of(self.match.game, self.match.options)
        names = [name for _index, name in self.sides]
        self.counters = CounterBoxes(self, counters, names, counted_in(self.match, self.written))
        self.tiebreak = tiebreak_name(self.match)
        figures = dict(enumerate(self.written.tiebreaks))
        for index, name in self.sides if self.tiebreak else ():
            figure = figures.get(index)
            initial = None if figure is None else json_number(figure)
            self.fields[f"tiebreak-{index}"] = figure_box(name, initial=initial, required=False)

    def clean(self) -> None:
        if self.errors or not self.tiebreak:
            return
        try:
            level = unsettled_sides(outcome_of(self.match, self.edit(self.written)))
        except InvalidInput:
            return  # saving it says why
        for index in level:
            if self.cleaned_data[f"tiebreak-{index}"] is None:
                self.add_error(f"tiebreak-{index}", _("The totals are level, so this decides."))

    @property
    def tiebreak_boxes(self) -> list[forms.BoundField]:
        """Only those of sides that are level."""
        boxes = [self[f"tiebreak-{index}"] for index, _name in self.sides if self.tiebreak]
        return [box for box in boxes if box.errors or box.value() not in (None, "")]

    @property
    def boxes(self) -> list[forms.BoundField]:
        return [self[str(index)] for index, _name in self.sides]

    def edit(self, written: Submission) -> Submission:
        totals = [self.cleaned_data[str(index)] for index, _name in self.sides]
        figures = [self.cleaned_data.get(f"tiebreak-{index}") for index, _name in self.sides]
        tiebreaks = figures if any(each is not None for each in figures) else ()
        stopped = self.cleaned_data["stopped"]
        return with_totals(
            written, totals, stopped=stopped, tiebreaks=tiebreaks, counters=self.counters.typed
        )


class PlacesForm(SheetForm):
    """Two sides have a button for each result, and more have a place to choose for each."""

    prefix = "places"

    def add_fields(self) -> None:
        if len(self.sides) == 2:
            results = [(each, each) for each in ("1 2", "2 1", "1 1")]
            self.fields["both"] = forms.ChoiceField(choices=results)
            return
        choices = [("", "–"), *((index + 1, index + 1) for index, _name in self.sides)]
        places = dict(enumerate(self.written.places or ()))
        for index, name in self.sides:
            self.fields[str(index)] = forms.ChoiceField(
                label=name, choices=choices, initial=places.get(index)
            )

    def edit(self, written: Submission) -> Submission:
        places = " ".join(self.cleaned_data[name] for name in self.fields).split()
        return with_places(written, [int(place) for place in places])


class WinnersForm(SheetForm):
    """For a play that no scores decide, such as one that is won or lost together."""

    prefix = "winners"

    def add_fields(self) -> None:
        self.fields["sides"] = forms.TypedMultipleChoiceField(
            label=_("Who won?"),
            help_text=_("This overrules any scores. Tick nobody if nobody won."),
            choices=self.sides,
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            initial=list(self.written.winners or ()),
            required=False,
        )

    def edit(self, written: Submission) -> Submission:
        is_play = self.match.tournament_id is None
        totals = outcome_of(self.match, written).totals if is_play and written.hands else None
        if totals and None not in totals:  # the hands are added up, and so are their counters
            noted = counted_in(self.match, written)
            plain = written.model_copy(update={"adjustments": ()})
            figures = [json_number(each or 0) for each in totals]
            written = with_totals(plain, figures, stopped=True, counters=noted)
        return with_winners(written, self.cleaned_data["sides"])


class PenaltyForm(SheetForm):
    prefix = "penalty"

    def add_fields(self) -> None:
        players = [
            (f"{side.index}.{seat.position}", _("%(name)s alone") % {"name": seat})
            for side in self.match.playing_sides
            for seat in side.seats.all()
            if len(side.seats.all()) > 1
        ]
        if players and not ranks_singly(self.match):
            players = []
        # A side's points are added to its total, which a sheet of places doesn't have.
        has_figures = self.written.totals or self.written.hands is not None
        is_ranked_outright = self.written.places or self.written.winners is not None
        sides = [] if is_ranked_outright and not has_figures else self.sides
        self.is_possible = bool(sides or players)
        self.fields["side"] = forms.ChoiceField(
            label=pgettext_lazy("whose penalty it is", "For"),
            choices=[("", "–"), *sides, *players],
            help_text=_("One player's penalty changes only their own score, and not who wins.")
            if players
            else "",
        )
        self.fields["points"] = figure_box(
            str(_("Points")), help_text=_("Added to their total. A minus takes points away.")
        )
        self.fields["reason"] = forms.CharField(label=_("Why"), max_length=200, required=False)

    def edit(self, written: Submission) -> Submission:
        typed = self.cleaned_data
        side, _dot, seat = typed["side"].partition(".")
        return with_penalty(
            written, int(side), typed["points"], typed["reason"], int(seat) if seat else None
        )


class ForfeitForm(SheetForm):
    prefix = "forfeit"

    def add_fields(self) -> None:
        self.fields["sides"] = forms.TypedMultipleChoiceField(
            label=_("Who gives up, or didn't come?"),
            help_text=_("To undo a forfeit, untick it and save again."),
            choices=self.sides,
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            initial=list(self.written.forfeit),
            required=not self.written.forfeit,
            error_messages={"required": _("Tick who forfeits.")},
        )

    def edit(self, written: Submission) -> Submission:
        return with_forfeit(written, self.cleaned_data["sides"])


class CorrectionForm(forms.Form):
    """Carries a previewed sheet to the moment that it is saved."""

    sheet = forms.JSONField(widget=forms.HiddenInput)
    reason = forms.CharField(
        label=_("Why is it corrected?"),
        help_text=_("Kept in the history, with your name."),
        max_length=REASON_LENGTH,
        required=False,
    )
    void_played = forms.BooleanField(label=_("I agree that these results are void"), required=False)
