"""Gives each player a part in an ideal schedule."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from league.engine.formats.schedules.designs import partners_design, social_design
from league.engine.formats.schedules.meeting_prices import Ints, MeetingPrices, meetings
from league.engine.formats.schedules.schedule_input import Round, Schedule, ScheduleInput, seated

Cast = dict[int, int]  # the player in each part; at smaller tables, some parts have none


def ideal_schedule(evening: ScheduleInput, prices: MeetingPrices) -> Schedule:
    """The design for those who began the evening, played by those here now; empty if none."""
    opening = evening.played[0] if evening.played else _opening_round(evening)
    people = len(evening.attendance(0) if evening.played else evening.players)
    parts = max(people, len(opening) * evening.table_size)
    design = (
        partners_design(parts) if evening.partnered else social_design(parts, evening.table_size)
    )
    if not design:
        return ()
    cast = _read_cast(design, parts, opening, evening.players)
    if not evening.played:
        cast = _recast(cast, design, evening, prices)
    return tuple(
        tuple(tuple(cast[part] for part in seats if part in cast) for seats in tables)
        for tables in design
    )


def _opening_round(evening: ScheduleInput) -> Round:
    players = [player for player in evening.players if player not in evening.excused]
    evening.chance("cast").shuffle(players)
    tables = []
    for size in evening.sizes(len(players)):
        tables.append(tuple(players[:size]))
        del players[:size]
    return tuple(tables)


def _read_cast(design: Schedule, parts: int, opening: Round, players: Sequence[int]) -> Cast:
    """The first round shows who has which part. Newcomers take the parts that are free."""
    cast = {
        part: player
        for ideal, actual in zip(design[0], opening, strict=False)
        for part, player in zip(ideal, actual, strict=False)
        if player in players
    }
    free = [part for part in range(parts) if part not in cast]
    newcomers = [player for player in players if player not in cast.values()]
    return cast | dict(zip(free, newcomers, strict=False))


def _recast(cast: Cast, design: Schedule, evening: ScheduleInput, prices: MeetingPrices) -> Cast:
    """Changes parts so that the season's sit-outs and meetings even out, and couples stay apart."""
    rounds = design[: evening.rounds]
    # Parts that sit out come first, in the order that they do.
    resting = [part for tables in rounds for part in sorted(cast.keys() - seated(tables))]
    parts = list(dict.fromkeys(chain(resting, cast)))
    byes = Counter(dict(evening.season_byes))
    players = sorted(
        (cast[part] for part in parts),
        key=lambda player: (player not in evening.excused, byes[player] if resting else 0),
    )
    size = max(max(map(max, tables)) for tables in design) + 1
    together = np.zeros((2, size, size), dtype=np.int64)
    np.add.at(together, tuple(meetings(rounds, partnered=evening.partnered).T), 1)
    together = (together + together.transpose(0, 2, 1)).take(parts, axis=1).take(parts, axis=2)
    order = _cheapest_order(together, prices.among(players)[:, :-1, :-1], fixed=len(resting))
    return {part: players[position] for part, position in zip(parts, order, strict=True)}


def _cheapest_order(together: Ints, prices: Ints, fixed: int) -> list[int]:
    """Makes the best exchange of two parts until none helps. The first `fixed` stay as they are."""
    order = list(range(together.shape[1]))
    if not prices.any():
        return order
    prices = prices.copy()  # kept in the order of the parts
    in_part = np.einsum("kim,kjm->ij", together, prices)  # what j's player would pay in part i
    for _ in range(len(order)):
        extra = in_part - in_part.diagonal()
        change = extra + extra.T + 2 * (together * prices).sum(axis=0)
        change[:fixed] = change[:, :fixed] = 0
        one, other = divmod(int(change.argmin()), len(order))
        if change[one, other] >= 0:
            break
        in_part += (together[:, other] - together[:, one]).T @ (prices[:, one] - prices[:, other])
        both, exchanged = [one, other], [other, one]
        in_part[:, both] = in_part[:, exchanged]
        prices[:, both] = prices[:, exchanged]
        prices[:, :, both] = prices[:, :, exchanged]
        order[one], order[other] = order[other], order[one]
    return order
