"""What is fair when the stronger side always wins. It imports nothing from Clubnight."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import permutations

BY_STRENGTH = "the same opponents, so ranked by strength"
SPARED = "the weaker was spared a match"
PLAYED_FIRST = "level with a winner without having played"
NO_TITLE = "within reach of the title without turning up"
CHAMPION = "the strongest came to every match of a bracket"


@dataclass(frozen=True)
class Sitting:
    """A table, as the sides that came and the entries that didn't."""

    came: list[tuple[int, ...]]
    absent: set[int]


@dataclass(frozen=True)
class Shown:
    rank: int
    points: object
    group: int


@dataclass
class Oracle:
    """Counts how often each rule had something to say, and lists where one was broken."""

    strength: dict[int, int] = field(default_factory=dict)
    occasions: Counter = field(default_factory=Counter)
    broken: list = field(default_factory=list)

    def strength_of(self, side):
        return sum(self.strength[entry] for entry in side)

    def judge_table(self, sittings, table):
        contests = [each.came for each in sittings if len(each.came) > 1]
        played = {entry for sides in contests for side in sides for entry in side}
        won = {entry for sides in contests for entry in max(sides, key=self.strength_of)}
        for idle in table.keys() - played:
            for winner in won:
                one, other = table[idle], table[winner]
                if (one.group, one.points) == (other.group, other.points):
                    self._require(PLAYED_FIRST, one.rank > other.rank, idle, winner)

    def judge_round_robin(self, sittings, table, left):
        """Between two who met and never stayed away. That includes all who played everyone.

        The weaker may have had one match by forfeit that the stronger had to play. That can
        bring them level, but not ahead, unless a third is level too.
        """
        met = {entry: Counter() for entry in table}
        for sitting in sittings:
            for (one,), (other,) in permutations(sitting.came, 2):
                met[one][other] += 1
        level = Counter((line.group, line.points) for line in table.values())
        reliable = table.keys() - left - {entry for each in sittings for entry in each.absent}
        for strong, weak in permutations(reliable, 2):
            if self.strength[strong] > self.strength[weak] and met[strong][weak]:
                spared = (met[strong] - met[weak]).total() - met[strong][weak]
                in_order = table[strong].rank < table[weak].rank
                if not spared:
                    self._require(BY_STRENGTH, in_order, strong, weak)
                elif spared == 1 and level[table[strong].group, table[strong].points] <= 2:
                    self._require(SPARED, in_order, strong, weak)

    def judge_title(self, sittings, table, winners):
        came = {entry for each in sittings for side in each.came for entry in side}
        most = max(line.points for line in table.values())
        for entry in table.keys() - came:
            if table[entry].points == most or entry in winners:
                self._require(NO_TITLE, entry not in winners, entry)

    def judge_bracket(self, sittings, table, winners):
        """`sittings` are in order of play, and the last is the final."""
        last = {}
        for sitting in sittings:
            last |= {entry: True for side in sitting.came for entry in side}
            last |= dict.fromkeys(sitting.absent, False)
        for entry in {x for x, came in last.items() if not came} & (winners | sittings[-1].absent):
            self._require(NO_TITLE, entry not in winners and table[entry].rank > 1, entry)
        strongest = max(table, key=self.strength.get)
        if not any(strongest in each.absent for each in sittings):
            self._require(CHAMPION, winners == {strongest}, strongest)

    def _require(self, rule, holds, *entries):
        self.occasions[rule] += 1
        if not holds:
            self.broken.append((rule, entries))
