"""CPU time. Things that are compared take turns, so that a busy spell weighs on all alike."""

import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import TypeVar

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """What the work returns, and the seconds that it took."""
    start = time.process_time()
    return work(), time.process_time() - start


def seconds(work: Callable[[], object]) -> float:
    return timed(work)[1]


def mean_seconds(job: Callable[[int], object], times: int) -> float:
    """The job is given the number of each call."""

    def repeat() -> None:
        for number in range(times):
            job(number)

    return seconds(repeat) / times


def best_ms(*jobs: Callable[[int], object], times: int) -> list[float]:
    """The mean cost of each job in its best of five rounds."""
    rounds = [[mean_seconds(job, times) for job in jobs] for _ in range(5)]
    return [1000 * min(costs) for costs in zip(*rounds, strict=True)]


def print_growth(label: str, pairs: Sequence[Sequence[float]]) -> float:
    """From pairs of a quick and a slow time, prints both medians. Returns the median ratio."""
    times = "".join(f"{1000 * median(each):7.0f} ms" for each in zip(*pairs, strict=True))
    ratio = median(slow / quick for quick, slow in pairs)
    print(f"{label:40}{times}{ratio:8.2f}")
    return ratio


def is_at_most(ratio: float, target: float) -> bool:
    print(f"Target of at most {target}: {'met' if ratio <= target else 'MISSED'}")
    return ratio <= target


def exit_status(met: Sequence[bool]) -> int:
    print("Every target is met." if all(met) else "A target is missed.")
    return int(not all(met))
