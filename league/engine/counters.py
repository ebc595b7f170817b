"""Counters: what a game or a club keeps count of beside the score, such as a mars."""

from collections.abc import Mapping, Sequence
from typing import Any

from gameplugins.contract import Game, InvalidInput, Json, Options, _

MOST, FEWEST = "most", "fewest"  # with a colon and a counter's name, each is a tie-break

Counted = dict[str, tuple[int, ...]]
"""A figure for each side, by the counter's name."""


def counter_of(tiebreak: str) -> str:
    """Empty for a tie-break that goes by no counter."""
    way, _colon, counter = tiebreak.partition(":")
    return counter if way in (MOST, FEWEST) else ""


def counted_on(game: Game[Any, Any], options: Options, written: Json, sides: int) -> Counted:
    """Adds up a stored sheet. It has every counter of the game, and 0 where nothing was noted."""
    totals = {name: [0] * sides for name in game.counters(options)}
    hands = (game.count(options, game.hand_type.parse(x)) for x in written.get("hands") or ())
    for noted in (written.get("counters", {}), *hands):
        for name in totals.keys() & noted.keys():
            for side, figure in enumerate(noted[name]):
                totals[name][side] += figure
    return {name: tuple(figures) for name, figures in totals.items()}


def check_counters(
    known: Mapping[str, str], noted: Mapping[str, Sequence[int]], sides: int
) -> None:
    for name, figures in noted.items():
        if name not in known:
            raise InvalidInput(_("This game has no such counter."), "counters", name)
        if len(figures) != sides:
            message = _("Give one figure for each of %(n)s sides.")
            raise InvalidInput(message % {"n": sides}, "counters", name)
