"""A league's nights and divisions, on the pages that set it up."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import NAME_LENGTH, Club
from league.services.leagues.checks import MOST_DIVISIONS, DivisionPlan
from league.services.leagues.cups import CupKind
from league.web.shared.figure_fields import date_box

USUAL_DIVISIONS = 6  # to choose from
DAY_FIRST = ["%Y-%m-%d", "%d-%m-%Y", "%d/%m/%Y", "%d.%m.%Y", "%d-%m-%y", "%d/%m/%y", "%d.%m.%y"]


class DatesField(forms.Field):
    widget = forms.Textarea({"rows": 3})

    def __init__(self, **kwargs: Any) -> None:
        hint = gettext_lazy("Such as 24-12-2026, one on each line.")
        super().__init__(**{"required": False, "help_text": hint, **kwargs})

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list):
            return "\n".join(f"{date.fromisoformat(day):%d-%m-%Y}" for day in value)
        return value

    def to_python(self, value: Any) -> list[date]:
        one = forms.DateField(input_formats=[*DAY_FIRST, "%d %b %Y", "%d %B %Y"])
        days = []
        for typed in re.findall(r"\d+ [A-Za-z]+ \d+|[^\s,;]+", value or ""):
            try:
                days.append(one.clean(typed))
            except forms.ValidationError:
                message = _("“%(text)s” is not a date. Give its day, month and year as figures.")
                raise forms.ValidationError(message % {"text": typed[:40]}) from None
        return days


class CalendarForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=NAME_LENGTH)
    first_date = forms.DateField(label=gettext_lazy("First night"), widget=date_box())
    skip_dates = DatesField(label=gettext_lazy("Dates to skip"))
    every_days = forms.IntegerField(label=gettext_lazy("Days from one night to the next"))
    promoted = forms.IntegerField(label=gettext_lazy("Teams that go up and down"), min_value=0)


class DivisionsForm(forms.Form):
    """Each team's division. One that gets no team is left out, unless all wait for an import."""

    def __init__(
        self,
        club: Club,
        plans: Sequence[DivisionPlan],
        data: QueryDict | None,
        notes: Mapping[int, str] | None = None,
    ) -> None:
        super().__init__(data)
        self.order = [team for plan in plans for team in plan.teams]
        self.levels = range(1, min(MOST_DIVISIONS, max(USUAL_DIVISIONS, len(plans) + 1)) + 1)
        usual = [_("Division %(number)s") % {"number": level} for level in self.levels]
        self.names = [plan.name for plan in plans] + usual[len(plans) :]
        for level, label, name in zip(self.levels, usual, self.names, strict=True):
            self.fields[f"division-{level}"] = forms.CharField(
                label=label, initial=name, max_length=NAME_LENGTH, required=False
            )
        level_of = {team: n for n, plan in enumerate(plans, start=1) for team in plan.teams}
        place = {team: index for index, team in enumerate(self.order)}
        self.teams = sorted(
            club.teams.select_related("venue"), key=lambda team: place.get(team.pk, len(place))
        )
        for team in self.teams:
            venue = str(team.venue or _("No venue"))
            self.fields[f"team-{team.pk}"] = forms.TypedChoiceField(
                label=team.name,
                help_text=" · ".join(filter(None, [(notes or {}).get(team.pk), venue])),
                choices=[*zip(self.levels, self.names, strict=True), ("", _("Not playing"))],
                coerce=int,
                initial=level_of.get(team.pk, "") if plans else 1,
                required=False,
            )
        self.fields["to_import"] = forms.IntegerField(
            label=_("Number of divisions"),
            help_text=_("You then import each division's list, which also adds its teams."),
            min_value=1,
            max_value=len(self.levels),
            required=False,
        )

    def team_fields(self) -> list[forms.BoundField]:
        return [self[f"team-{team.pk}"] for team in self.teams]

    def name_fields(self) -> list[forms.BoundField]:
        return [self[f"division-{level}"] for level in self.levels]

    def plans(self) -> list[DivisionPlan]:
        """Once it is valid."""
        given = self.cleaned_data
        every = (
            DivisionPlan(
                given[f"division-{level}"] or name,
                [team.pk for team in self.teams if given[f"team-{team.pk}"] == level],
            )
            for level, name in zip(self.levels, self.names, strict=True)
        )
        if given["to_import"]:
            return [DivisionPlan(plan.name, []) for plan in every][: given["to_import"]]
        return [plan for plan in every if plan.teams]


class MoveForm(forms.Form):
    date = forms.DateField(label=gettext_lazy("New date"), widget=date_box())


class CupForm(forms.Form):
    kind = forms.ChoiceField(
        label=gettext_lazy("Who plays in it"),
        choices=CupKind,
        initial=CupKind.TEAMS,
        widget=forms.RadioSelect,
    )
    name = forms.CharField(
        label=gettext_lazy("Name"),
        help_text=gettext_lazy("Left empty, it is named after the league."),
        max_length=NAME_LENGTH,
        required=False,
    )
