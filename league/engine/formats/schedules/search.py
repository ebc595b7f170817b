"""Tabu search over several rounds at once. A move swaps two players within a round."""

from functools import lru_cache
from random import Random

import numpy as np

from league.engine.formats.schedules.meeting_prices import (
    OPPONENTS,
    PARTNERS,
    RISE,
    Ints,
    MeetingPrices,
    relation,
)
from league.engine.formats.schedules.schedule_input import Schedule, seated

SWAPS_WEIGHED = 768  # in one step
LONGEST_BAN = 6  # steps for which a player who has moved stays put
NEVER = 2**60


def improve(
    schedule: Schedule, prices: MeetingPrices, chance: Random, steps: int, *, partnered: bool
) -> tuple[int, Schedule]:
    """The cheapest schedule found from this one, and its cost. Those who sit out still do."""
    if not any(schedule):
        return 0, schedule
    board = _Board(schedule, prices, partnered=partnered)
    dice = np.random.RandomState(chance.getrandbits(32))  # its stream is fixed across versions
    banned_until = np.zeros((len(schedule), board.empty + 1), dtype=np.int64)
    banned_until[:, board.empty] = NEVER
    lowest, best = board.cost, board.seating.copy()
    patience = give_up_at = _patience(len(schedule), board.empty)
    for step in range(steps):
        if lowest == 0 or step > give_up_at:
            break
        rounds, seats, changes = board.weigh_swaps(dice)
        others = board.seating[rounds]
        banned = banned_until[rounds[:, None], others] > step
        banned |= banned[np.arange(len(seats)), seats, None]
        changes[banned & (changes >= lowest - board.cost)] = NEVER
        cheapest = changes.min()
        if cheapest == NEVER:
            continue
        ties = np.flatnonzero(changes == cheapest)
        row, other = divmod(int(ties[chance.randrange(len(ties))]), changes.shape[1])
        for player in others[row, seats[row]], others[row, other]:
            banned_until[rounds[row], player] = step + 1 + chance.randint(1, LONGEST_BAN)
        board.swap(rounds[row], seats[row], other, int(cheapest))
        if board.cost < lowest:
            lowest, best, give_up_at = board.cost, board.seating.copy(), step + patience
    return lowest, board.read(best)


def _patience(rounds: int, players: int) -> int:
    """How many steps without progress end the search: few where there is little to try."""
    return max(4, rounds * players * players // 8)


@lru_cache(maxsize=64)
def _layout(tables: int, width: int, partnered: bool) -> tuple[Ints, Ints]:
    """For each seat, the other seats at its table, and how it relates to each."""
    others = [[other for other in range(width) if other != seat] for seat in range(width)]
    kinds = [
        [relation(seat, other, partnered=partnered) for other in others[seat]]
        for seat in range(width)
    ]
    mates = np.arange(tables)[:, None, None] * width + np.array(others)
    return mates.reshape(-1, width - 1), np.tile(kinds, (tables, 1))


class _Board:
    """A schedule as `seating[round, seat]`, with prices that count its own meetings too."""

    def __init__(self, schedule: Schedule, prices: MeetingPrices, *, partnered: bool) -> None:
        self.players = sorted(set().union(*map(seated, schedule)))
        self.empty = len(self.players)
        self.partnered = partnered
        self.width = max(len(seats) for tables in schedule for seats in tables)
        table_count = max(map(len, schedule))
        self.mates, self.kinds = _layout(table_count, self.width, partnered)
        self.seating = self._seat(schedule, table_count)
        self.prices = prices.among(self.players)
        self.cost = self._price_own_meetings()

    def _seat(self, schedule: Schedule, table_count: int) -> Ints:
        position = {player: index for index, player in enumerate(self.players)}
        seating = np.full((len(schedule), table_count, self.width), self.empty, dtype=np.int64)
        for number, tables in enumerate(schedule):
            for table, seats in enumerate(tables):
                seating[number, table, : len(seats)] = [position[player] for player in seats]
        return seating.reshape(len(schedule), -1)

    def _price_own_meetings(self) -> int:
        counts = np.zeros_like(self.prices)
        np.add.at(counts, (self.kinds, self.seating[:, :, None], self.seating[:, self.mates]), 1)
        counts[:, self.empty] = counts[:, :, self.empty] = 0
        rise = np.tensordot(RISE, counts, 1)
        each_repeat = (rise - RISE.diagonal()[:, None, None]) // 2
        cost = (counts * (self.prices + each_repeat)).sum() // 2
        self.prices += rise
        return int(cost)

    def weigh_swaps(self, dice: np.random.RandomState) -> tuple[Ints, Ints, Ints]:
        """Some costly seats, as rounds and seats, and the change in cost of each swap for them."""
        size = self.empty + 1
        prices = self.prices.reshape(-1)
        # Adding a player's position to `company` finds their price with each neighbour of a seat.
        company = (self.kinds * size + self.seating[:, self.mates]) * size
        paid = prices.take(company + self.seating[:, :, None]) - RISE.diagonal()[self.kinds]
        saved = np.maximum(paid, 0).sum(axis=2)

        costly = np.flatnonzero(saved)
        wanted = max(1, SWAPS_WEIGHED // saved.shape[1])
        if len(costly) > wanted:
            urgency = saved.take(costly) * dice.random_sample(len(costly)) ** 2
            costly = costly[np.argsort(-urgency, kind="stable")[:wanted]]
        rounds, seats = np.divmod(costly, saved.shape[1])

        movers, others = self.seating[rounds, seats], self.seating[rounds]
        going = prices.take(company[rounds] + movers[:, None, None])
        coming = prices.take(company[rounds, seats][:, None, :] + others[:, :, None])
        changes = (going + coming).sum(axis=2) - saved[rounds] - saved[rounds, seats][:, None]
        self._weigh_within_tables(changes, seats, movers, others)
        changes[others == self.empty] = NEVER
        return rounds, seats, changes

    def _weigh_within_tables(self, changes: Ints, seats: Ints, movers: Ints, others: Ints) -> None:
        """At one table, a swap only matters between opponents who thereby exchange partners."""
        rows = np.arange(len(seats))[:, None]
        changes[rows, seats[:, None]] = NEVER
        if not self.partnered:
            changes[rows, self.mates[seats]] = NEVER
            return
        changes[rows, seats[:, None] ^ 1] = NEVER
        across = seats[:, None] ^ np.array([2, 3])
        still_opposed = self.prices[OPPONENTS, movers[:, None], others[rows, across]]
        changes[rows, across] += (
            2 * (still_opposed - RISE[OPPONENTS, OPPONENTS]) - 4 * RISE[OPPONENTS, PARTNERS]
        )

    def swap(self, number: int, seat: int, other: int, change: int) -> None:
        row = self.seating[number]
        self._reprice(row, seat, other, -1)
        row[seat], row[other] = row[other], row[seat]
        self._reprice(row, seat, other, 1)
        self.cost += change

    def _reprice(self, row: Ints, seat: int, other: int, sign: int) -> None:
        both = [seat, other]
        mates = self.mates[both]
        real = (row[mates] != self.empty) & (mates != seat) & (mates != other)
        movers, met = row[both][np.nonzero(real)[0]], row[mates[real]]
        rise = sign * RISE[:, self.kinds[both][real]]
        self.prices[:, movers, met] += rise
        self.prices[:, met, movers] += rise

    def read(self, seating: Ints) -> Schedule:
        return tuple(
            tuple(
                tuple(self.players[position] for position in seats if position != self.empty)
                for seats in tables
                if seats[0] != self.empty
            )
            for tables in seating.reshape(len(seating), -1, self.width).tolist()
        )
