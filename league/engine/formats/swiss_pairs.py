"""A Swiss round for two sides: the cheapest perfect matching that leaves later rounds possible."""

from collections import Counter
from itertools import takewhile

from league.engine.formats.banded_matching import band_edges, cheapest_in_band
from league.engine.formats.base import Draw, DrawInput, Pair, Table
from league.engine.formats.swiss_costs import SwissCosts, score_groups
from league.engine.formats.swiss_lookahead import LARGEST_SEARCHED, UnmetPairs, perfect_matchings
from league.engine.formats.tables import (
    bye_queue,
    present,
    table_of,
    turn_to_sit_out,
)

SEAT_CLASH = 5  # two entries due the same seat cost a little more than moving two boards


def draw_pairs(field: DrawInput, rounds_after: int, *, neighbours: bool = False) -> Draw:
    pairing = PairingGraph(field, neighbours=neighbours)
    pairs = pairing.cheapest()
    if rounds_after > 0 and sum(each.active for each in field.entrants) <= LARGEST_SEARCHED:
        pairs = pairing.farsighted(pairs, UnmetPairs(field), rounds_after)
    return pairing.as_draw(pairs)


class PairingGraph:
    """The graph of one round. Its vertices are places in `line`, and one more for a bye."""

    def __init__(self, field: DrawInput, *, neighbours: bool = False) -> None:
        entrants = present(field)
        queue = _due_a_bye(field) if len(entrants) % 2 else []
        groups = [[each.id] for each in entrants] if neighbours else score_groups(entrants)
        self.boards = _ideal_boards(groups, queue[0] if queue else None)
        self._neighbours = neighbours
        self.line = sorted(self.boards, key=self.boards.__getitem__)
        self.size = len(self.line) + len(self.line) % 2
        self._rank = {each.id: rank for rank, each in enumerate(entrants)}
        self._claim = _claims_to_sit_first(field)
        places = {entry: 2 * board + half for entry, (board, half) in self.boards.items()}
        least = self.size + SEAT_CLASH + 1
        self._costs = SwissCosts(
            field, entrants, self.size // 2, least, places if neighbours else None
        )
        place = {entry: index for index, entry in enumerate(self.line)}
        self._bye_edges = {
            (place[entry], len(self.line)): turn * self._costs.bye
            for turn, entry in enumerate(queue)
        }

    def edges(self, band: int) -> dict[Pair, int]:
        return self._bye_edges | band_edges(len(self.line), self._cost, self._costs.clash, band)

    def cheapest(self) -> list[Pair]:
        """With no clash and no bye out of turn, if a wider band can help that."""
        return cheapest_in_band(self.size, self.edges, self._costs.team)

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

    def _cost(self, higher: int, lower: int) -> int:
        one, other = self.line[higher], self.line[lower]
        (board, half), (other_board, other_half) = self.boards[one], self.boards[other]
        if self._neighbours:  # of two equal disturbances, the one further down
            return self._costs.between(one, other) + (board != other_board) * (self.size - higher)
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
