"""How few repeats social tables and rotating partners leave, and how long a draw takes.

python -m benchmarks.schedules
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from benchmarks.timing import timed
from league.engine.formats.base import DrawInput, Entrant, Pair, PastRound, SeasonMemory, TableRules
from league.engine.formats.rotating_partners import RotatingPartners
from league.engine.formats.schedules import planning
from league.engine.formats.social import Social
from league.engine.formats.tables import opponents_at, partners_at

BEST_KNOWN = {
    3: ((9, 4), (12, 4), (15, 7), (18, 8), (21, 10)),
    4: ((16, 5), (20, 5), (24, 7), (28, 9), (32, 10)),
    5: ((25, 6), (30, 6)),
}
OTHER_SIZES = (
    *((14, 4, 4), (23, 4, 5), (30, 4, 7), (40, 4, 9), (40, 4, 11), (50, 5, 7), (100, 4, 20)),
    *((200, 4, 9), (4096, 4, 9), (4096, 8, 12)),
)
PERFECT = (5, 8, 9, 12, 13, 16, 17, 20, 21, 24, 25, 29, 37, 41)
OTHER_DRIVES = ((6, 6), (10, 7), (14, 8), (23, 4), (23, 12), (50, 10), (200, 9), (4096, 9))


@dataclass(frozen=True)
class Run:
    rounds: tuple[PastRound, ...]
    slowest: float

    def partners(self) -> Counter[Pair]:
        return Counter(
            pair for past in self.rounds for at in past.tables for pair in partners_at(at)
        )

    def opponents(self) -> Counter[Pair]:
        return Counter(
            pair for past in self.rounds for at in past.tables for pair in opponents_at(at)
        )


def play(
    players: int,
    rounds: int,
    table_size: int | None,
    *,
    changing: bool = False,
    memory: SeasonMemory | None = None,
    seed: str = "benchmark",
) -> Run:
    """With `changing`, one player leaves and another arrives before every third round."""
    if table_size is None:
        drawer, rules, values = RotatingPartners(), TableRules(range(2, 3), 2), {}
    else:
        drawer, rules, values = Social(), TableRules(range(2, 9)), {"table_size": table_size}
    settings = drawer.settings_type.parse({"rounds": rounds, **values})
    entrants = [Entrant(number, number) for number in range(1, players + 1)]
    chance = Random(1)
    history: tuple[PastRound, ...] = ()
    slowest = 0.0
    for number in range(rounds):
        if changing and number % 3 == 2:
            leaver = chance.choice([each for each in entrants if each.active])
            entrants[leaver.id - 1] = replace(leaver, active=False)
            entrants.append(Entrant(len(entrants) + 1, len(entrants) + 1))
        planning.plan_ahead.cache_clear()  # as if another process served each draw
        field = DrawInput(tuple(entrants), rules, seed, history, memory=memory or SeasonMemory())
        draw, took = timed(partial(drawer.draw, settings, field))
        slowest = max(slowest, took)
        history += (PastRound(draw.tables, draw.byes),)
    return Run(history, slowest)


def repeats(counts: Counter[Pair], allowed: int = 1) -> int:
    return sum(max(0, count - allowed) for count in counts.values())


def social(players: int, table_size: int, rounds: int, *, changing: bool = False) -> None:
    run = play(players, rounds, table_size, changing=changing)
    print(
        f"{players:>7} {table_size:>5} {rounds:>6} {repeats(run.opponents()):>7}"
        f" {run.slowest:>10.3f} s"
    )


def partners(players: int, rounds: int, *, changing: bool = False) -> None:
    run = play(players, rounds, None, changing=changing)
    print(
        f"{players:>7} {rounds:>6} {repeats(run.partners()):>13}"
        f" {repeats(run.opponents(), 2):>15} {run.slowest:>10.3f} s"
    )


def season(players: int, rounds: int, evenings: int, *, remembered: bool) -> None:
    together: Counter[Pair] = Counter()
    against: Counter[Pair] = Counter()
    slowest = 0.0
    for evening in range(evenings):
        memory = SeasonMemory(dict(together), dict(against)) if remembered else None
        run = play(players, rounds, None, memory=memory, seed=str(evening))
        together += run.partners()
        against += run.opponents()
        slowest = max(slowest, run.slowest)
    print(
        f"{evenings} evenings of {rounds} rounds for {players},"
        f" {'with' if remembered else 'without'} memory: {repeats(together)} of"
        f" {together.total()} partnerships repeat; slowest draw {slowest:.3f} s"
    )


def main() -> None:
    print("Social tables\nplayers table rounds repeats slowest draw")
    for table_size, sizes in BEST_KNOWN.items():
        for players, rounds in sizes:
            social(players, table_size, rounds)
    print("other sizes")
    for size in OTHER_SIZES:
        social(*size)
    print("one leaves and one arrives before every third round")
    social(24, 4, 6, changing=True)
    social(38, 4, 8, changing=True)

    print("\nRotating partners\nplayers rounds partner twice opponent thrice slowest draw")
    for players in PERFECT:
        partners(players, players - 1 + players % 2)
    print("other sizes")
    for drive in OTHER_DRIVES:
        partners(*drive)
    print("one leaves and one arrives before every third round")
    partners(23, 12, changing=True)
    season(24, 4, 5, remembered=False)
    season(24, 4, 5, remembered=True)


if __name__ == "__main__":
    main()
