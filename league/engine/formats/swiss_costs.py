"""What it costs to put two entries at one table of a Swiss round."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from math import lcm

from league.engine.formats.base import DrawInput, Entrant
from league.engine.formats.tables import meetings, pair, teams_to_part

SCORE_STEPS = 1000  # finer differences in score than this share of the range are rounded away
MOST_REMEMBERED = 15


class SwissCosts:
    """Whole numbers, scaled so that no sum of lesser concerns outweighs one greater.

    From the greatest: a rematch, a pair to be kept apart, a bye out of turn, team-mates, the
    squared gap in score, meetings earlier in the season, and what the caller adds below `least`.
    """

    def __init__(
        self,
        field: DrawInput,
        entrants: Sequence[Entrant],
        pairs: int,
        least: int,
        places: Mapping[int, int] | None = None,
    ) -> None:
        """`pairs` is how many costs one draw adds up.

        Where neighbours meet, their `places` stand in for the scores, and the season has no say.
        """
        self._met = meetings(field)
        self._apart = field.apart
        self._teams = teams_to_part(field)
        self._season = {} if places else field.memory.opponents
        self._level = places or score_levels(entrants)
        widest = max(self._level.values(), default=0)
        self.memory = least * pairs + 1
        self.gap = self.memory * (MOST_REMEMBERED * pairs + 1)
        self.team = self.gap * (widest**2 * pairs + 1)
        self.bye = self.team * (pairs + 1 if self._teams else 1)
        self.apart = self.bye * (len(entrants) + 1)
        self.rematch = self.apart * (pairs + 1)
        self.clash = self.team if self._teams else self.apart  # from here, worth a long search

    def between(self, one: int, other: int) -> int:
        both = pair(one, other)
        return (
            self.rematch * self._met.get(both, 0)
            + self.apart * (both in self._apart)
            + self.team * (one in self._teams and self._teams[one] == self._teams.get(other))
            + self.gap * (self._level[one] - self._level[other]) ** 2
            + self.memory * min(self._season.get(both, 0), MOST_REMEMBERED)
        )


def score_levels(entrants: Sequence[Entrant]) -> dict[int, int]:
    """Each entry's points as a whole number from 0 to `SCORE_STEPS`, exactly where they fit."""
    scores = {each.points for each in entrants}
    if not scores:
        return {}
    lowest, width = min(scores), max(scores) - min(scores)
    exact = lcm(*((score - lowest).denominator for score in scores))
    scale = exact if width * exact <= SCORE_STEPS else SCORE_STEPS / width
    levels = {score: round((score - lowest) * scale) for score in scores}
    return {each.id: levels[each.points] for each in entrants}


def score_groups(entrants: Sequence[Entrant]) -> list[list[int]]:
    """Entries on equal points, from the top, each group in the order given."""
    ranked = sorted(entrants, key=lambda each: each.points, reverse=True)
    return [[each.id for each in level] for _, level in groupby(ranked, lambda each: each.points)]
