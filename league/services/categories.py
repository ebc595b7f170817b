"""Checking the categories that entries are given."""

from collections.abc import Collection
from functools import cached_property

from django.utils.translation import gettext as _

from league.engine.names import name_key
from league.errors import InvalidInput
from league.models import NAME_LENGTH, Tournament
from league.services.input_checks import check_length, one_line

MOST_FOR_AN_ENTRY = 10
MOST_IN_A_TOURNAMENT = 50


class CategorySpelling:
    """Gives each category one spelling in a tournament: the first that was used.

    The entries in `replacing` get new categories, so their old ones no longer count.
    """

    def __init__(self, tournament: Tournament, replacing: Collection[int] = ()) -> None:
        self.tournament, self.replacing = tournament, set(replacing)

    def checked(self, given: object) -> list[str]:
        """A comma parts two categories, as it does wherever they are typed."""
        if not isinstance(given, list | tuple) or not all(isinstance(x, str) for x in given):
            raise InvalidInput(_("Give a list."), "categories")
        names = [name for text in given for part in text.split(",") if (name := one_line(part))]
        if len({name_key(name) for name in names}) > MOST_FOR_AN_ENTRY:
            message = _("An entry can be in at most %(n)s categories.")
            raise InvalidInput(message % {"n": MOST_FOR_AN_ENTRY}, "categories")
        return list(dict.fromkeys(map(self._spelt, names)))

    def _spelt(self, name: str) -> str:
        check_length(name, NAME_LENGTH, "categories")
        key = name_key(name)
        if key not in self._in_use and len(self._in_use) >= MOST_IN_A_TOURNAMENT:
            message = _("A tournament can have at most %(n)s categories.")
            raise InvalidInput(message % {"n": MOST_IN_A_TOURNAMENT}, "categories")
        return self._in_use.setdefault(key, name)

    @cached_property
    def _in_use(self) -> dict[str, str]:
        if self.tournament.pk is None:
            return {}
        stored = self.tournament.entries.values_list("id", "categories")
        kept = (names for entry, names in stored if entry not in self.replacing)
        return {name_key(name): name for names in kept for name in names}
