"""Ratings and careers as a pure function of results in order of play."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

MODEL = PlackettLuce()
START = 1500
POINTS_PER_MU = 20
SETTLED_AFTER = 10  # matches; until then a rating is provisional
FORM_LENGTH = 10
ANONYMOUS = -1  # in place of a player. They play as a newcomer would, and get no rating

WON, DRAWN, LOST = range(3)

Teams = list[list[PlackettLuceRating]]
Moment = tuple[int, float, int, float, int]
"""A place in the order of play: day, when called to the table, round, when confirmed, match."""
Tally = tuple[Counter[int], ...]
"""How often it was won, drawn and lost, by the other player."""


class RatedResult(NamedTuple):
    moment: Moment
    sides: Sequence[Sequence[int]]  # players
    places: list[int]


def new_tally() -> Tally:
    return Counter(), Counter(), Counter()


@dataclass(slots=True)
class Career:
    """One player in one game. A match is won by a first place, and drawn if that is shared."""

    skill: PlackettLuceRating = field(default_factory=MODEL.rating)
    played: int = 0
    won: int = 0
    drawn: int = 0
    form: str = ""  # a `mark` for each match, the latest last
    run: int = 0
    best_run: int = 0
    peak: float | None = None  # the highest mu since the rating settled
    latest: Moment = (0, 0, 0, 0, 0)
    days: dict[int, float] = field(default_factory=dict)  # mu after each day of play
    partners: Tally = field(default_factory=new_tally)
    opponents: Tally = field(default_factory=new_tally)  # by who placed higher of the two

    def note(self, skill: PlackettLuceRating, outcome: int, mark: str, moment: Moment) -> None:
        self.skill, self.latest = skill, moment
        self.days[moment[0]] = mu = skill.mu
        self.played += 1
        self.form = self.form[1 - FORM_LENGTH :] + mark
        if outcome == WON:
            self.won += 1
            self.run += 1
            if self.run > self.best_run:
                self.best_run = self.run
        else:
            self.drawn += outcome == DRAWN
            self.run = 0
        if self.played >= SETTLED_AFTER and (self.peak is None or mu > self.peak):
            self.peak = mu


def points(mu: float) -> int:
    """A rating as people see it."""
    return round(START + POINTS_PER_MU * (mu - MODEL.mu))


def mark_of(outcome: int, place: int, sides: int) -> str:
    """W, D or L. At a larger table second is not last, so a one-digit place stands for L."""
    return str(place) if outcome == LOST and sides > 2 and place < 10 else "WDL"[outcome]


def rate(
    results: Iterable[RatedResult], before: dict[int, Career] | None = None
) -> dict[int, Career]:
    """Everyone's career after these results, which are in order. It carries on those `before`."""
    careers = defaultdict(Career, before or {})
    # Listed as they come and counted at the end, which is much quicker than counting one by one.
    beside: dict[int, list[list[int]]] = defaultdict(lambda: [[], [], []])
    against: dict[int, list[list[int]]] = defaultdict(lambda: [[], [], []])
    for moment, sides, places in results:
        teams = _skills_after([[careers[x].skill for x in side] for side in sides], places)
        for index, (outcome, mark, rivals) in enumerate(_verdicts(tuple(places))):
            side = sides[index]
            for seat, player in enumerate(side):
                careers[player].note(teams[index][seat], outcome, mark, moment)
                beside[player][outcome] += side
                for rival, versus in rivals:
                    against[player][versus] += sides[rival]
        careers.pop(ANONYMOUS, None)
    beside.pop(ANONYMOUS, None)
    for player in beside:
        for outcome in (WON, DRAWN, LOST):
            careers[player].opponents[outcome].update(against[player][outcome])
            careers[player].partners[outcome].update(beside[player][outcome])
            del careers[player].partners[outcome][player]
            del careers[player].partners[outcome][ANONYMOUS]
            del careers[player].opponents[outcome][ANONYMOUS]
    return dict(careers)


def comes_after(result: RatedResult, careers: dict[int, Career]) -> bool:
    """Whether it is the latest match of all who sat at it. Other tables make no difference."""
    seated = (careers[player] for side in result.sides for player in side if player in careers)
    return all(career.latest < result.moment for career in seated)


@lru_cache(maxsize=1024)
def _verdicts(places: tuple[int, ...]) -> list[tuple[int, str, list[tuple[int, int]]]]:
    """For each side: its outcome, its mark, and how it did against each of the others."""
    best, verdicts = min(places), []
    for own, place in enumerate(places):
        outcome = LOST if place > best else WON if places.count(best) == 1 else DRAWN
        rivals = [
            (other, WON if place < theirs else LOST if place > theirs else DRAWN)
            for other, theirs in enumerate(places)
            if other != own
        ]
        verdicts.append((outcome, mark_of(outcome, place, len(places)), rivals))
    return verdicts


def _skills_after(teams: Teams, places: list[int]) -> Teams:
    if len(set(places)) == len(places):
        return MODEL.rate(teams, [*places])
    # Given tied ranks, openskill rewards third place at 1, 1, 3, 4 as much as the winners. So,
    # as in the standings, level sides get the mean of the places that they share.
    outcomes = [MODEL.rate(teams, ranks) for ranks in _tie_broken(teams, places)]
    return [
        [
            MODEL.rating(fmean(x.mu for x in seat), fmean(x.sigma for x in seat))
            for seat in zip(*side, strict=True)
        ]
        for side in zip(*outcomes, strict=True)
    ]


def _tie_broken(teams: Teams, places: list[int]) -> list[list[float]]:
    """Orders in which each level side takes each of the shared places equally often."""
    level: dict[int, list[int]] = defaultdict(list)
    # By strength, so that the order of the columns on a scoresheet makes no difference.
    for side in sorted(range(len(teams)), key=lambda i: sorted((x.mu, x.sigma) for x in teams[i])):
        level[places[side]].append(side)
    orders = []
    for turn in range(math.lcm(*map(len, level.values()))):
        order = []
        for _place, group in sorted(level.items()):
            order += group[turn % len(group) :] + group[: turn % len(group)]
        orders.append([float(order.index(side)) for side in range(len(teams))])
    return orders
