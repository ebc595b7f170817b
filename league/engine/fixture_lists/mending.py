"""Clearing the clashes that whole rounds leave, by moving single fixtures and turning them round.

On the way a team may be at home or away three times running, but no such list is ever returned.
"""

import random
from collections.abc import Callable, Collection, Sequence
from functools import partial

from league.engine.fixture_lists.base import LONGEST_RUN, LeagueInput, Meeting
from league.engine.fixture_lists.venues import Venues, as_bits

STEPS = 150  # for each team that shares
LEAST_STEPS = 3000
SETBACK = 0.01  # the chance of taking a step that adds one fault
HOME, AWAY, FREE = "H", "A", ""


def mend(
    league: LeagueInput, venues: Venues, lists: list[list[Meeting]], chance: random.Random
) -> tuple[int, list[list[Meeting]]]:
    """How many clashes are left, beyond the unavoidable ones, and the lists."""
    return _Search(league, venues, lists, chance).run()


class _Search:
    def __init__(
        self,
        league: LeagueInput,
        venues: Venues,
        lists: Sequence[Sequence[Meeting]],
        chance: random.Random,
    ) -> None:
        self.league, self.venues, self.chance = league, venues, chance
        self.nights = range(league.nights)
        teams = [team for division in league.divisions for team in division.teams]
        self.opponents = {team: [team] * len(self.nights) for team in teams}  # itself when free
        self.where = {team: [FREE] * len(self.nights) for team in teams}
        for meetings in lists:
            for night, home, away in meetings:
                self.opponents[home][night], self.opponents[away][night] = away, home
                self.where[home][night], self.where[away][night] = HOME, AWAY
        self.homes: dict[int, int] = {}
        self.clashing: dict[int, int] = {}  # venues, with their clashes
        self.lopsided: dict[int, int] = {}  # teams, with their faults
        self._count(teams)

    def run(self) -> tuple[int, list[list[Meeting]]]:
        fewest = self._faults()
        since_best: list[Callable[[], None]] = []
        for _step in range(max(LEAST_STEPS, STEPS * len(self.venues.of))):
            if not fewest:
                break
            before = self._faults()
            step = self._any_step()
            step()
            if self.chance.random() >= SETBACK ** max(0, self._faults() - before):
                step()  # each step undoes itself
            elif not self.lopsided and self._faults() < fewest:
                fewest, since_best = self._faults(), []
            else:
                since_best.append(step)
        for step in reversed(since_best):
            step()
        return fewest, [self._meetings(division.teams) for division in self.league.divisions]

    def _any_step(self) -> Callable[[], None]:
        chance = self.chance
        if chance.randrange(len(self.lopsided) + len(self.clashing)) < len(self.lopsided):
            team = chance.choice(list(self.lopsided))
        else:
            team = chance.choice(self.venues.teams[chance.choice(list(self.clashing))])
        clashes = self.homes[team] & self.venues.full_nights(team, self.homes)
        played = [night for night in self.nights if self.where[team][night]]
        suspects = [night for night in played if clashes >> night & 1]
        night = chance.choice(suspects if suspects and chance.random() < 0.7 else played)
        if chance.random() < 0.25:
            return partial(self._turn_round, team, self._legs(team, night))
        return partial(self._exchange, team, night, chance.choice(self.nights))

    def _legs(self, team: int, night: int) -> list[int]:
        """This fixture and a return, unless it is an odd one out, which may be at either's."""
        opponents, where = self.opponents[team], self.where[team]
        legs = [at for at in self.nights if opponents[at] == opponents[night]]
        returns = [at for at in legs if where[at] != where[night]]
        return [night] if 2 * len(returns) < len(legs) else [night, self.chance.choice(returns)]

    def _turn_round(self, team: int, nights: Sequence[int]) -> None:
        other = self.opponents[team][nights[0]]
        ours, theirs = self.where[team], self.where[other]
        for night in nights:
            ours[night], theirs[night] = theirs[night], ours[night]
        self._count([team, other])

    def _exchange(self, team: int, one: int, other: int) -> None:
        """Its fixtures of two nights change places, with as few of others' as must follow."""
        chain = [team]
        for member in chain:
            for night in (one, other):
                if self.opponents[member][night] not in chain:
                    chain.append(self.opponents[member][night])
        for member in chain:
            opponents, where = self.opponents[member], self.where[member]
            opponents[one], opponents[other] = opponents[other], opponents[one]
            where[one], where[other] = where[other], where[one]
        self._count(chain)

    def _count(self, teams: Collection[int]) -> None:
        for team in teams:
            where = self.where[team]
            self.homes[team] = as_bits(at for at, side in enumerate(where) if side == HOME)
            _note(self.lopsided, team, _faults_in("".join(where)))
        for venue in self.venues.used_by(teams):
            _note(self.clashing, venue, self.venues.clashes(venue, self.homes))

    def _faults(self) -> int:
        return sum(self.clashing.values()) + sum(self.lopsided.values())

    def _meetings(self, teams: Sequence[int]) -> list[Meeting]:
        return [
            Meeting(night, team, self.opponents[team][night])
            for night in self.nights
            for team in teams
            if self.where[team][night] == HOME
        ]


def _faults_in(sides: str) -> int:
    runs = sum(sides.count(side * (LONGEST_RUN + 1)) for side in (HOME, AWAY))
    return runs + abs(sides.count(HOME) - sides.count(AWAY)) // 2


def _note(counts: dict[int, int], key: int, count: int) -> None:
    if count:
        counts[key] = count
    else:
        counts.pop(key, None)
