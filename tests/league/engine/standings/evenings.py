"""Records written the way a scorer would, and random ones."""

import random
from fractions import Fraction
from itertools import count

from gameplugins.contract import Direction, places_by
from league.engine.records import ByeResult, Record, Result, SideResult
from league.engine.standings import standings
from league.engine.standings_settings import StandingsSettings

A, B, C, D, E, F, G, H = range(1, 9)
HIGHEST, LOWEST = Direction.HIGHEST, Direction.LOWEST


def evening(*rounds, direction=HIGHEST, entries=None, finished=None, seed="seed"):
    """One text for each round, such as "A:100 B:58, CD:7 EF:3, G:forfeit H:-, I:bye".

    A side that resigned has its total before the word, as in "A:40resigned", or none.
    """
    results, byes, seen, ids = [], [], set(), count(1)
    for number, tables in enumerate(rounds, 1):
        for table in filter(None, tables.split(",")):
            sides = [side.split(":") for side in table.split()]
            sides = [(tuple(ord(c) - ord("A") + 1 for c in who), what) for who, what in sides]
            seen.update(entry for who, _ in sides for entry in who)
            if sides[0][1] == "bye":
                byes.append(ByeResult(sides[0][0][0], number))
            else:
                results.append(result(next(ids), number, sides, direction))
    finished = range(1, len(rounds) + 1) if finished is None else finished
    entries = tuple(entries or sorted(seen))
    return Record(entries, tuple(results), tuple(byes), tuple(finished), direction, seed)


def result(match, number, sides, direction):
    figures = [str(what).removesuffix("resigned") for _, what in sides]
    totals = [None if each in ("forfeit", "-", "") else Fraction(each) for each in figures]
    resigned = [str(what).endswith("resigned") for _, what in sides]
    forfeited = [what == "forfeit" or x for (_, what), x in zip(sides, resigned, strict=True)]
    merits = [
        (False, 0) if is_out else (True, direction.sign * (total or 0))
        for is_out, total in zip(forfeited, totals, strict=True)
    ]
    entries = [who for who, _ in sides]
    return Result(
        match,
        number,
        tuple(map(SideResult, entries, totals, places_by(merits), forfeited, resigned)),
    )


def settings(**values):
    return StandingsSettings.parse({"tiebreaks": [], **values})


def table(record, **values):
    """Rows by entry, best first."""
    return {row.entry: row for row in standings(record, settings(**values))}


def column(record, name, **values):
    return {entry: getattr(row, name) for entry, row in table(record, **values).items()}


def tiebreak(record, key, **values):
    rows = table(record, tiebreaks=[key], **values)
    return {entry: row.tiebreaks[key] for entry, row in rows.items()}


def random_evening(seed, *, accidents=True):
    """Tables of 2 to 8, sometimes with partners, with many level scores."""
    rng = random.Random(seed)
    direction = rng.choice([HIGHEST, LOWEST])
    entries = tuple(rng.sample(range(1, 100), rng.randint(2, 24)))
    seats, largest = rng.choice([(1, 2), (1, 2), (2, 2), (1, 4), (1, 8), (2, 3)])
    rounds = tuple(range(3, 3 + rng.randint(1, 6)))
    results, byes = [], []
    for number in rounds:
        waiting = [entry for entry in entries if not accidents or rng.random() > 0.08]
        rng.shuffle(waiting)
        while len(waiting) >= 2 * seats:
            size = rng.randint(2, min(largest, len(waiting) // seats))
            sides = [
                (
                    tuple(waiting.pop() for _ in range(seats)),
                    "forfeit" if accidents and rng.random() < 0.07 else rng.randint(-2, 9) / 2,
                )
                for _ in range(size)
            ]
            results.append(result(len(results), number, sides, direction))
        byes += [ByeResult(entry, number) for entry in waiting]
    return Record(entries, tuple(results), tuple(byes), rounds, direction, str(seed))
