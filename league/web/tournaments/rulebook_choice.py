"""The choice that a new tournament starts with, and what it does to the rest of the form."""

from collections.abc import Iterable

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from league.models import Club, Tournament
from league.services.rulebooks.offering import Offer
from league.services.setups import Setup
from league.web.tournaments.setup_forms import TournamentSetup

SHOWN = "shown:"
Posted = dict[str, str]


class RuleBookChoice:
    """The form says which rule book it was filled from, since a tap may not have redrawn it."""

    def __init__(
        self,
        club: Club,
        offers: list[Offer],
        visibility: str,
        data: QueryDict | None,
        asked: str | None,
    ) -> None:
        self.offers = {offer.key: offer for offer in offers}
        self.club, self.visibility = club, visibility
        if data is None:
            self.key = asked if asked in self.offers else next(iter(self.offers), "")
            self.setup = self._form(self.key, None)
            return
        filled_from = data.get("filled_from", "")
        self.key = data.get("rulebook", filled_from)
        is_gone = self.key != filled_from and self.key not in self.offers
        if is_gone:
            self.key = filled_from
        elif self.key != filled_from:
            data = self._refilled(data, filled_from)
        self.setup = self._form(self.key, data)
        if is_gone:
            self.setup.basics.add_error(None, _("There is no such rule book. Choose another."))

    @property
    def usual(self) -> list[Offer]:
        return [each for each in self.offers.values() if not each.is_rare or each.key == self.key]

    @property
    def rare(self) -> list[Offer]:
        return [each for each in self.offers.values() if each.is_rare and each.key != self.key]

    def _form(self, key: str | None, data: QueryDict | None) -> TournamentSetup:
        setup = self._setup(key)
        blank = Tournament(club=self.club, visibility=self.visibility, **setup.fields)
        return TournamentSetup(blank, setup.stages, data)

    def _setup(self, key: str | None) -> Setup:
        if key in self.offers:
            return self.offers[key].setup
        return Setup(next((each.setup.game for each in self.offers.values()), ""))

    def _refilled(self, data: QueryDict, filled_from: str) -> QueryDict:
        """The form as the chosen rule book fills it, with what was typed on top of that.

        A tap that asks to see the rule book gets it, wherever it differs from the one before.
        """
        old = _as_posted(self._form(filled_from, None).parts)
        new = _as_posted(self._form(self.key, None).parts)
        typed = _as_posted(self._form(filled_from, data).parts)
        kept = {name for name in {*old, *typed} if typed.get(name) != old.get(name)}
        if data.get("do") == "refresh":
            kept = {name for name in kept if old.get(name) == new.get(name)}
            if self._setup(filled_from).stages != self._setup(self.key).stages:
                kept = {name for name in kept if not name.removeprefix(SHOWN).startswith("stage")}
        merged = {name: value for name, value in new.items() if name not in kept}
        merged |= {name: value for name, value in typed.items() if name in kept}

        refilled = data.copy()
        for name in {*old, *typed, "shown"}:
            refilled.pop(name, None)
        for name, value in merged.items():
            if name.startswith(SHOWN):
                refilled.appendlist("shown", value)
            else:
                refilled[name] = value
        return refilled


def _as_posted(parts: Iterable[forms.Form]) -> Posted:
    """What a browser would send for these, with each part's mark under a name of its own."""
    posted: Posted = {}
    for part in parts:
        if part.prefix:
            posted[SHOWN + part.prefix] = part.prefix
        for field in (part[name] for name in part.fields):
            widget, value = field.field.widget, field.value()
            if isinstance(widget, forms.CheckboxInput):
                posted |= {field.html_name: "on"} if value else {}
            elif isinstance(widget, forms.MultiWidget):
                chosen = [each for each in value or () if each]
                slots = range(len(widget.widgets))
                posted |= {f"{field.html_name}_{n}": "".join(chosen[n : n + 1]) for n in slots}
            else:
                value = field.field.prepare_value(field.initial) if value is None else value
                posted[field.html_name] = "" if value is None else str(value)
    return posted
