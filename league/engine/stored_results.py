"""Reading the totals and places that are stored with a scoresheet."""

from collections.abc import Sequence
from fractions import Fraction

from gameplugins.contract import (
    Score,
    _,
)


def stored_score(number: int | float | None) -> Score | None:
    """A total as JSON holds it, exact again."""
    return Fraction(repr(number)) if isinstance(number, float) else number


def side_result(
    totals: Sequence[float | None], places: Sequence[int], forfeited: Sequence[int], side: int
) -> Score | str | None:
    """From a stored sheet: the side's total or, where the match had no figures, how it did."""
    stayed = [place for index, place in enumerate(places) if index not in forfeited]
    if totals[side] is not None or side in forfeited or (forfeited and len(stayed) < 2):
        return stored_score(totals[side])
    if len(places) == 1:
        return _("Won") if places[0] == 1 else _("Lost")
    if min(places) > 1:
        return _("No winner")
    return place_in_words(places[side], stayed)


def place_in_words(place: float, places: Sequence[float]) -> str:
    if len(places) > 2:
        return _("Place %(place)s") % {"place": place}
    return _("Lost") if place > min(places) else _("Won") if place < max(places) else _("Drew")
