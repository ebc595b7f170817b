"""A Swiss round for two sides: the cheapest perfect matching that leaves later rounds possible."""

from collections import Counter
from itertools import takewhile

from league.engine.formats.base import Draw, DrawInput, Pair, Table
from league.engine.formats.swiss_costs import SwissCosts, score_groups
from league.engine.formats.swiss_lookahead import LARGEST_SEARCHED, UnmetPairs, perfect_matchings
from league.engine.formats.tables import (
    bye_queue,
    cheapest_matching,
    present,
    table_of,
    turn_to_sit_out,
)

FIRST_BAND = 12  # how many possible opponents further down the line each entry is offered
WHOLE_GRAPH = 64  # up to this many entries a band saves nothing
MOST_EDGES = 300_000  # widening stops here, which is the whole graph up to 547 entries
SEAT_CLASH = 5  # two entries due the same seat cost a little more than moving two boards


def draw_pairs(field: DrawInput, rounds_after: int) -> Draw:
    pairing = PairingGraph(field)
    pairs = pairing.cheapest()
    if rounds_after > 0 and sum(each.active for each in field.entrants) <= LARGEST_SEARCHED:
        pairs = pairing.farsighted(pairs, UnmetPairs(field), rounds_after)
    return pairing.as_draw(pairs)


class PairingGraph:
    """The graph of one round. Its vertices are places in `line`, and one more for a bye."""

    def __init__(self, field: DrawInput) -> None:
        entrants = present(field)
        queue = _due_a_bye(field) if len(entrants) % 2 else []
        self.boards = _ideal_boards(score_groups(entrants), queue[0] if queue else None)
        self.line = sorted(self.boards, key=self.boards.__getitem__)
        self.size = len(self.line) + len(self.line) % 2
        self._rank = {each.id: rank for rank, each in enumerate(entrants)}
        self._claim = _claims_to_sit_first(field)
        self._costs = SwissCosts(field, entrants, self.size // 2, least=self.size + SEAT_CLASH + 1)
        place = {entry: index for index, entry in enumerate(self.line)}
        self._bye_edges = {
            (place[entry], len(self.line)): turn * self._costs.bye
            for turn, entry in enumerate(queue)
        }

    def edges(self, band: int) -> dict[Pair, int]:
        """Each entry's cost against those below it, as far as the `band`th that it may meet."""
        found = dict(self._bye_edges)
        for one, entry in enumerate(self.line):
            wanted = band
            for other in range(one + 1, len(self.line)):
                found[one, other] = cost = self._cost(entry, self.line[other])
                wanted -= cost < self._costs.clash
                if not wanted:
                    break
        return found

    def cheapest(self) -> list[Pair]:
        """Widens the band for as long as the draw has a clash, or a bye out of turn."""
        band = self.size if self.size <= WHOLE_GRAPH else FIRST_BAND
        while True:
            edges = self.edges(band)
            pairs = cheapest_matching(self.size, edges)
            whole = 2 * len(pairs) == self.size
            clean = all(edges[each] < self._costs.team for each in pairs)
            widest = band >= self.size or 2 * len(edges) > MOST_EDGES
            if whole and (clean or widest):
                return pairs
            band *= 2

    def farsighted(self, cheapest: list[Pair], future: UnmetPairs, rounds: int) -> list[Pair]:
        """The cheapest draw without a rematch that leaves most of `rounds` without one too."""
        if future.allows(rounds, after=self._entries(cheapest)):
            return cheapest
        edges = self.edges(self.size)
        fresh = [each for each, cost in edges.items() if cost < self._costs.rematch]
        draws = sorted(
            perfect_matchings(self.size, fresh), key=lambda draw: sum(map(edges.__getitem__, draw))
        )
        for horizon in range(min(rounds, future.most_rounds), 0, -1):
            for draw in draws:
                if future.allows(horizon, after=self._entries(draw)):
                    return draw
        return cheapest

    def as_draw(self, pairs: list[Pair]) -> Draw:
        drawn = self._entries(pairs)
        matches = [
            sorted((one, other), key=self._rank.__getitem__)
            for one, other in drawn
            if other is not None
        ]
        matches.sort(key=lambda match: self._rank[match[0]])
        return Draw(
            tuple(self._seated(index, *match) for index, match in enumerate(matches)),
            tuple(one for one, other in drawn if other is None),
        )

    def _entries(self, pairs: list[Pair]) -> list[tuple[int, int | None]]:
        line = self.line
        return [(line[one], line[other] if other < len(line) else None) for one, other in pairs]

    def _cost(self, one: int, other: int) -> int:
        (board, half), (other_board, other_half) = self.boards[one], self.boards[other]
        return (
            self._costs.between(one, other)
            + 2 * abs(board - other_board)
            + (half == other_half)
            + SEAT_CLASH * (self._claim[one] * self._claim[other] > 0)
        )

    def _seated(self, index: int, higher: int, lower: int) -> Table:
        lead = self._claim[higher] - self._claim[lower]
        in_order = lead > 0 if lead else index % 2 == 0
        return table_of((higher, lower) if in_order else (lower, higher))


def _due_a_bye(field: DrawInput) -> list[int]:
    """Among them, someone who has missed a round sits out only to spare a rematch."""
    turn, queue = turn_to_sit_out(field), bye_queue(field)
    return list(takewhile(lambda entry: turn[entry][:2] == turn[queue[0]][:2], queue))


def _ideal_boards(groups: list[list[int]], bye: int | None) -> dict[int, tuple[int, int]]:
    """Each entry's board and half if nobody had met.

    The top half of a score group faces its bottom half, and one left over faces the top of the
    next group. Likely opponents are then neighbours, which is what lets a narrow band do.
    """
    boards: dict[int, tuple[int, int]] = {}
    seats = 0
    for group in groups:
        playing = [entry for entry in group if entry != bye]
        head, rest = playing[: seats % 2], playing[seats % 2 :]
        half = len(rest) // 2
        facing = [each for both in zip(rest[:half], rest[half:], strict=False) for each in both]
        for entry in (*head, *facing, *rest[2 * half :]):
            boards[entry] = divmod(seats, 2)
            seats += 1
        if bye is not None and bye in group:
            boards[bye] = divmod(seats, 2)
    return boards


def _claims_to_sit_first(field: DrawInput) -> Counter[int]:
    """Above zero for an entry that has sat second more often or, failing that, last time."""
    claims: Counter[int] = Counter()
    latest: dict[int, int] = {}
    for past in field.history:
        for table in past.tables:
            for seat, side in enumerate(table):
                for entry in side:
                    latest[entry] = 1 if seat else -1
                    claims[entry] += 2 * latest[entry]
    claims.update(latest)
    return claims
