"""Arranges some of a bracket's matches in columns, one for each round, without overlap."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from league.engine.formats.base import BracketMatch, Link

BOX_WIDTH = 180  # at least
CAPTION_HEIGHT = 18  # the strip at the top of a box, for its number and table
SIDE_HEIGHT = 26
HEADING_HEIGHT = 32  # above the boxes, for the columns' titles
COLUMN_GAP = 32
CROSSING_GAP = 96  # between columns whose lines cross, to keep them apart
BOX_GAP = 14
MARGIN = 4  # so that outlines are not clipped


class BracketColumns:
    """The matches with the given indexes. Links to any other match are ignored."""

    def __init__(
        self, matches: Sequence[BracketMatch], members: Iterable[int], box_width: int = BOX_WIDTH
    ) -> None:
        self.matches = matches
        self.box_width = box_width
        self.members = sorted(members)
        self.rounds = sorted({matches[index].round for index in self.members})
        self.columns = [[i for i in self.members if matches[i].round == n] for n in self.rounds]
        self.links: dict[int, list[tuple[int, Link]]] = {index: [] for index in self.members}
        self.feeds: dict[int, set[int]] = {index: set() for index in self.members}
        for index in self.members:
            for side, link in enumerate(matches[index].sides):
                if isinstance(link, Link) and link.match in self.feeds:
                    self.links[index].append((side, link))
                    self.feeds[link.match].add(index)
        # It is no tree where the best of one table go on to different tables.
        self.is_tree = all(len(targets) <= 1 for targets in self.feeds.values())
        self.gap = COLUMN_GAP if self.is_tree else CROSSING_GAP
        self.lefts = {n: MARGIN + i * (box_width + self.gap) for i, n in enumerate(self.rounds)}
        self.width = self.lefts[self.rounds[-1]] + box_width + MARGIN

    def part(self, members: Iterable[int]) -> "BracketColumns":
        return BracketColumns(self.matches, members)

    def widened(self, box_width: int, room: int) -> "BracketColumns":
        """With boxes as near to `box_width` as the room allows, and never narrower than now."""
        widest = self.box_width + (room - self.width) // len(self.rounds)
        chosen = max(self.box_width, min(box_width, widest))
        return BracketColumns(self.matches, self.members, chosen)

    def box_height(self, index: int) -> int:
        return CAPTION_HEIGHT + SIDE_HEIGHT * len(self.matches[index].sides)

    def outlet(self, index: int) -> int:
        """How far below the top of a box its lines leave: midway down its sides."""
        return (CAPTION_HEIGHT + self.box_height(index)) // 2

    def path(self, source: int, target: int, side: int) -> str:
        """An SVG path from the right of one box to a side of another, clear of all boxes."""
        first, last = self.matches[source].round, self.matches[target].round
        y, end_y = self.tops[source] + self.outlet(source), self.tops[target] + _inlet(side)
        end_x = self.lefts[last]
        path = f"M{self.lefts[first] + self.box_width} {y}"
        if self.is_tree and len(self.links[target]) <= 2:
            return f"{path}H{end_x - self.gap // 2}V{end_y}H{end_x}"
        # Curves, as square corners would run several lines along one upright.
        for number, column in zip(self.rounds, self.columns, strict=True):
            if first < number < last:
                lane = y if self.is_tree else self._lane(column, y)
                path += f"{self._curve(y, self.lefts[number], lane)}h{self.box_width}"
                y = lane
        return path + self._curve(y, end_x, end_y)

    def _curve(self, y: int, end_x: int, end_y: int) -> str:
        bend = end_x - self.gap // 2
        return f"C{bend} {y} {bend} {end_y} {end_x} {end_y}"

    def _lane(self, column: Sequence[int], y: int) -> int:
        """The nearest height at which a line passes between the boxes of a column."""
        lanes = [self.tops[index] - BOX_GAP // 2 for index in column]
        return min(lanes, key=lambda lane: abs(lane - y))

    @cached_property
    def height(self) -> int:
        return max(top + self.box_height(index) for index, top in self.tops.items()) + MARGIN

    @cached_property
    def tops(self) -> dict[int, int]:
        if not self.is_tree:
            return self._spread_evenly()
        tops: dict[int, int] = {}
        free = HEADING_HEIGHT
        for root in self._roots():
            free = self._place_branch(root, free, tops)
        return tops

    def branches(self) -> list[list[int]]:
        """The sets of matches that lines join, from the top."""
        found = []
        seen: set[int] = set()
        for root in self._roots():
            branch, waiting = [], [root]
            while waiting:
                if (index := waiting.pop()) not in seen:
                    seen.add(index)
                    branch.append(index)
                    waiting += [*self._feeders(index), *self.feeds[index]]
            if branch:
                found.append(branch)
        return found

    def _roots(self) -> list[int]:
        return [index for index in self.members if not self.feeds[index]]

    def _feeders(self, index: int) -> list[int]:
        return list(dict.fromkeys(link.match for _, link in self.links[index]))

    def _place_branch(self, index: int, top: int, tops: dict[int, int]) -> int:
        """Gives a match and all that feed it a band of their own. Returns where the next starts."""
        branch: dict[int, int] = {}
        free = top
        for feeder in self._feeders(index):
            free = self._place_branch(feeder, free, branch)
        # Each feeder would like this box where its line runs straight into its side.
        wishes = [
            branch[link.match] + self.outlet(link.match) - _inlet(side)
            for side, link in self.links[index]
        ]
        branch[index] = sum(wishes) // len(wishes) if wishes else top
        shift = max(0, top - branch[index])
        tops.update({each: y + shift for each, y in branch.items()})
        return max(free, branch[index] + self.box_height(index) + BOX_GAP) + shift

    def _spread_evenly(self) -> dict[int, int]:
        needs = [sum(self.box_height(i) + BOX_GAP for i in column) for column in self.columns]
        tops = {}
        for column, need in zip(self.columns, needs, strict=True):
            slack = (max(needs) - need) // len(column)
            top = HEADING_HEIGHT + slack // 2
            for index in column:
                tops[index] = top
                top += self.box_height(index) + BOX_GAP + slack
        return tops


def _inlet(side: int) -> int:
    return CAPTION_HEIGHT + SIDE_HEIGHT * side + SIDE_HEIGHT // 2
