"""How fast a Swiss round is drawn, beside other matchings of the same weights.

python -m benchmarks.swiss

networkx and py4swiss come from requirements/compare.txt. Times are CPU seconds. Ours include
working out the weights; the others are handed theirs. Exits with 1 if a target is missed.
"""

import multiprocessing
import random
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

import rustworkx

from benchmarks.timing import exit_status, timed
from league.engine.formats.base import Draw, DrawInput, Entrant, Pair, PastRound, TableRules
from league.engine.formats.swiss import Swiss, SwissSettings
from league.engine.formats.swiss_pairs import PairingGraph
from league.engine.formats.tables import meetings, pair, partnerships

T = TypeVar("T")
ROUNDS = 9
PY4SWISS_SECONDS = 600


def draw(field: DrawInput, table_size: int = 2) -> Draw:
    return Swiss().draw(SwissSettings(rounds=ROUNDS, table_size=table_size), field)


def new_field(entries: int) -> DrawInput:
    entrants = tuple(Entrant(seed, seed) for seed in range(1, entries + 1))
    return DrawInput(entrants, TableRules(range(2, 5)), "benchmark")


def placings(table: list[int], round: int) -> list[int]:
    """Best first, by chance, and the same whenever it is asked."""
    return random.Random(f"{round}:{table}").sample(table, len(table))


def played(field: DrawInput, drawn: Draw) -> DrawInput:
    won: dict[int, Fraction] = {}
    for table in drawn.tables:
        worst_first = placings([side[0] for side in table], len(field.history))[::-1]
        for side in table:
            won |= dict.fromkeys(side, Fraction(worst_first.index(side[0]), len(table) - 1))
    entrants = [replace(each, points=each.points + won[each.id]) for each in field.entrants]
    return replace(
        field,
        entrants=tuple(sorted(entrants, key=lambda each: (-each.points, each.seed))),
        history=(*field.history, PastRound(drawn.tables)),
    )


@cache
def before_round_seven(entries: int) -> DrawInput:
    field = new_field(entries)
    for _round in range(6):
        field = played(field, draw(field))
    return field


def by_networkx(weights: dict[Pair, int]) -> tuple[set[Pair], float]:
    import networkx  # type: ignore[import-untyped]

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*each, weight) for each, weight in weights.items())
    return timed(lambda: networkx.max_weight_matching(graph, maxcardinality=True))


def by_rustworkx(weights: dict[Pair, int]) -> tuple[set[Pair], float]:
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(*each, weight) for each, weight in weights.items()])
    return timed(lambda: rustworkx.max_weight_matching(graph, True, weight_fn=int))


def race(
    entries: int, rival: Callable[[dict[Pair, int]], tuple[set[Pair], float]]
) -> tuple[float, float, bool]:
    """Our seconds, the rival's on the full graph, and whether the total costs are equal."""
    field = before_round_seven(entries)
    drawn, ours = timed(lambda: draw(field))
    pairing = PairingGraph(field)
    costs = pairing.edges(band=entries)
    ceiling = max(costs.values()) + 1
    matching, theirs = rival({each: ceiling - cost for each, cost in costs.items()})
    vertex = {entry: index for index, entry in enumerate(pairing.line)}
    our_cost = sum(costs[pair(vertex[one], vertex[other])] for (one,), (other,) in drawn.tables)
    return ours, theirs, our_cost == sum(costs[pair(*each)] for each in matching)


def as_trf(field: DrawInput) -> str:
    """The same event as a FIDE tournament report, with the first seat as white."""
    games = dict.fromkeys((each.id for each in field.entrants), "")
    for round, past in enumerate(field.history):
        for (white,), (black,) in past.tables:
            winner = placings([white, black], round)[0]
            games[white] += f"  {black:4} w {int(winner == white)}"
            games[black] += f"  {white:4} b {int(winner == black)}"
    lines = {
        each.id: f"001 {each.id:4}".ljust(80) + f"{float(each.points):4.1f} {rank:4}"
        for rank, each in enumerate(field.entrants, 1)
    }
    return "\n".join([*(lines[entry] + games[entry] for entry in sorted(lines)), f"XXR {ROUNDS}"])


def by_py4swiss(field: DrawInput) -> float:
    from py4swiss.engines import DutchEngine  # type: ignore[import-untyped]
    from py4swiss.trf import TrfParser  # type: ignore[import-untyped]

    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "event.trf")
        report.write_text(as_trf(field), encoding="utf-8")
        parsed = TrfParser.parse(report)
    return timed(lambda: DutchEngine.generate_pairings(parsed))[1]


def largest_draw(field: DrawInput) -> tuple[float, float | None]:
    """Seconds, and the peak megabytes of this whole process where the system tells."""
    _drawn, seconds = timed(lambda: draw(field))
    status = Path("/proc/self/status")
    lines = status.read_text().splitlines() if status.exists() else []
    peaks = (int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM"))
    return seconds, next(peaks, None)


def in_a_new_process(
    work: Callable[[DrawInput], T], field: DrawInput, seconds: int | None = None
) -> T:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply_async(work, (field,)).get(seconds)


def tables_of_four(entries: int) -> tuple[int, float]:
    """Repeated meetings, and the seconds of the slowest round."""
    field, slowest = new_field(entries), 0.0
    for _round in range(ROUNDS):
        drawn, seconds = timed(partial(draw, field, 4))
        field, slowest = played(field, drawn), max(slowest, seconds)
    met = meetings(field)
    return met.total() - len(met), slowest


def report(line: str, held: bool) -> bool:
    print(f"{'met   ' if held else 'MISSED'} {line}", flush=True)
    return held


def report_race(entries: int, rival: str, result: tuple[float, float, bool], target: int) -> bool:
    ours, theirs, equal = result
    return report(
        f"{entries} entries: {ours:.3f} s, {rival} {theirs:.2f} s, {theirs / ours:.0f} times as"
        f" fast (target {target}), total cost {'equal' if equal else 'NOT equal'}",
        equal and theirs >= target * ours,
    )


def report_py4swiss() -> None:
    try:
        seconds = in_a_new_process(by_py4swiss, before_round_seven(1024), PY4SWISS_SECONDS)
        outcome = f"{seconds:.1f} s"
    except multiprocessing.TimeoutError:
        outcome = f"stopped after {PY4SWISS_SECONDS} s on the clock"
    print(f"       1024 entries: py4swiss {outcome} (it solves the harder FIDE Dutch rules)")


def report_drawn_partners(players: int = 400) -> bool:
    """The round that compares worst with the same round for as many fixed entries."""
    settings = SwissSettings(rounds=ROUNDS, partners="drawn")
    fixed = new_field(players)
    mixed = replace(fixed, rules=TableRules(range(2, 3), seats_per_side=2))
    times = []
    for _round in range(ROUNDS):
        usual, theirs = timed(partial(draw, fixed))
        drawn, ours = timed(partial(Swiss().draw, settings, mixed))
        fixed, mixed = played(fixed, usual), played(mixed, drawn)
        times.append((ours / theirs, ours, theirs))
    ratio, ours, theirs = max(times)
    repeats = sum(count - 1 for count in partnerships(mixed).values())
    return report(
        f"{players} players: {ours:.3f} s, {ratio:.1f} times the {theirs:.3f} s for fixed entries"
        f" (target 10 or less), {repeats} repeated partners (target 0)",
        ratio <= 10 and not repeats,
    )


def main() -> int:
    print(f"{ROUNDS} rounds with drawn partners")
    held = [report_drawn_partners()]
    if missing := [name for name in ("networkx", "py4swiss") if not find_spec(name)]:
        sys.exit(f"Install {' and '.join(missing)} first: pip install -r requirements/compare.txt")
    print("Round 7 for two sides")
    held.append(report_race(256, "networkx", race(256, by_networkx), 25))
    result = race(1024, by_rustworkx)
    held.append(report_race(1024, "rustworkx on the full graph", result, 10))
    seconds, peak = in_a_new_process(largest_draw, before_round_seven(4096))
    memory = "memory not measured on this system" if peak is None else f"{peak:.0f} MB"
    line = (
        f"4096 entries: {seconds:.2f} s, {seconds / result[1]:.2f} times rustworkx at 1024"
        f" (target 2.5 or less), {memory} (target under 500)"
    )
    held.append(report(line, seconds <= 2.5 * result[1] and (peak or 0) < 500))
    report_py4swiss()
    print(f"{ROUNDS} rounds at tables of four")
    for entries in (200, 2000):
        repeats, slowest = tables_of_four(entries)
        line = f"{entries} entries: {repeats} repeats (target 0), slowest round {slowest:.2f} s"
        held.append(report(line, not repeats))
    return exit_status(held)


if __name__ == "__main__":
    sys.exit(main())
