"""How long a result waits while a file is imported, on a served site with the embedded default.

    python -m benchmarks.imports [season] [dates] [largest] [--shape NAME]

Without a choice it measures all three, which takes about ten minutes.
"""

import argparse
import asyncio
import datetime
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from statistics import median

from benchmarks.client import Refused, Request, send
from benchmarks.served_site import new_server, server_cpu_seconds
from benchmarks.timing import exit_status, is_at_most
from league.files.limits import MAX_BYTES, MAX_ROWS
from tests.support.site import CLUB, Site

SEASON_DATES, SEASON_ROUNDS, SEASON_TABLES, MEMBERS = 120, 4, 5, 60  # which makes 4,800 rows
MOST_DATES = 1000
SLOWEST_TARGET, DATED_TARGET, PAIRS = 20, 1.5, 5
STATIC_FILE = Request("GET", "/static/league/css/clubnight.css")


def log(
    dates: int,
    rounds: int,
    tables: int,
    *,
    members: int | None,
    sides: int = 2,
    wide: bool = False,
    dated: bool = True,
    first_round: int = 1,
) -> str:
    """A club's results. Without a number of `members`, everyone comes only once."""
    rng = random.Random(1)
    seats = tables * sides
    figures = [f"player {n},score {n}" for n in range(1, sides + 1)] if wide else ["player,score"]
    lines = [",".join(["date"] * dated + ["round", "table", *figures])]
    for day in range(dates):
        date = datetime.date(2010, 1, 1) + datetime.timedelta(days=3 * day)
        present = (
            rng.sample(range(members), seats) if members else range(day * seats, (day + 1) * seats)
        )
        for number in range(first_round, first_round + rounds):
            order = random.Random(day * rounds + number)
            seated = iter(order.sample(present, seats))
            when = f"{date},{number}" if dated else day * rounds + number
            for table in range(1, tables + 1):
                cells = [f"M{each},{order.randrange(100)}" for each in islice(seated, sides)]
                lines += [f"{when},{table},{x}" for x in ([",".join(cells)] if wide else cells)]
    return "\n".join(lines)


def members_list(emails: bool) -> str:
    rows = (f"Member N{n},{f'm{n}@example.org' * emails}" for n in range(MAX_ROWS))
    return "\n".join(["name,email", *rows])


@dataclass
class Waits:
    results: list[float] = field(default_factory=list)
    static_files: list[float] = field(default_factory=list)
    refused: int = 0


class Hall:
    """A club in which tables keep reporting."""

    def __init__(self, site: Site) -> None:
        self.site, self.port = site, site.server.port
        self.waiting: list[dict] = []
        self.numbers = count(1)

    def season(self) -> str:
        season = self.site.call("POST", f"{CLUB}seasons/", {"name": f"S{next(self.numbers)}"})
        return f"seasons/{season['id']}/results/import/?game=points"

    def tournament(self) -> str:
        return f"{self.site.tournament('manual')}results/import/?"

    def upload(self, path: str, text: str) -> float:
        assert len(text) <= MAX_BYTES
        assert text.count("\n") <= MAX_ROWS
        headers = self.site.headers | {"Content-Type": "text/csv"}
        began = time.perf_counter()
        response = self.site.server.request(
            "POST", f"/api/v1/{path}", content=text, headers=headers, timeout=900
        )
        assert response.status_code == 200, response.text[:300]
        return time.perf_counter() - began

    def during(self, work: Callable[[], object], *, pause: float, tables: int) -> Waits:
        """A result and a static file are asked for after each pause, until the work is done."""
        while len(self.waiting) < tables:
            self.waiting += self.site.draw(self.site.tournament(entries=100))["matches"]
        return asyncio.run(self._during(work, pause))

    async def _during(self, work: Callable[[], object], pause: float) -> Waits:
        waits = Waits()
        working = asyncio.create_task(asyncio.to_thread(work))

        async def keep_asking(requests: Iterator[Request], took: list[float]) -> None:
            while not working.done():
                began = time.perf_counter()
                try:
                    await send(self.port, next(requests))
                except Refused:
                    waits.refused += 1
                took.append(time.perf_counter() - began)
                await asyncio.wait([working], timeout=pause)

        await asyncio.gather(
            working,
            keep_asking(iter(self._next_result, None), waits.results),
            keep_asking(iter(lambda: STATIC_FILE, None), waits.static_files),
        )
        return waits

    def _next_result(self) -> Request:
        match = self.waiting.pop()
        sheet = {"version": match["version"], "totals": [3, 1]}
        return Request(
            "PUT", f"/api/v1/matches/{match['id']}/scoresheet/", self.site.headers, sheet
        )


def season_log(*, dated: bool = True) -> str:
    return log(SEASON_DATES, SEASON_ROUNDS, SEASON_TABLES, members=MEMBERS, dated=dated)


def results_during_a_season(hall: Hall) -> bool:
    text = season_log()
    idle = median(hall.during(lambda: time.sleep(4), pause=0.1, tables=50).results)
    print(f"A result on an idle server: {1000 * idle:.0f} ms")
    slowest = 0.0
    for name, flag in (("preview", "&dry_run=true"), ("import", "")):
        paths = [hall.season() + flag for _time in range(3)]
        waits = hall.during(lambda: [hall.upload(x, text) for x in paths], pause=0.1, tables=200)  # noqa: B023
        usual, worst = median(waits.results) / idle, max(waits.results) / idle
        print(f"  During a season's {name}: median {usual:.1f} times, slowest {worst:.1f} times")
        slowest = max(slowest, float("inf") if waits.refused else worst)
    return is_at_most(slowest, SLOWEST_TARGET)


def dated_against_plain(hall: Hall) -> bool:
    plain, dated = season_log(dated=False), season_log()
    pairs = []
    for _pair in range(PAIRS):
        pair = []
        for path, text in ((hall.tournament(), plain), (hall.season(), dated)):
            wait_until_quiet(hall)
            pair.append(hall.upload(path, text))
        pairs.append(pair)
    ratio = median(slow / quick for quick, slow in pairs)
    quick, slow = map(median, zip(*pairs, strict=True))
    print(
        f"4,800 rows: plain {quick:.2f} s, on {SEASON_DATES} dates {slow:.2f} s, {ratio:.2f} times"
    )
    return is_at_most(ratio, DATED_TARGET)


def wait_until_quiet(hall: Hall) -> None:
    """The ratings are rebuilt after an import, which would weigh on the next one."""
    before, now = -1.0, 0.0
    while now - before > 0.05:
        time.sleep(0.3)
        before, now = now, asyncio.run(server_cpu_seconds(hall.port))


def players(hall: Hall) -> str:
    return f"{CLUB}players/import/"


# Where each goes, and its files. Only the last of them is measured.
LARGEST: dict[str, tuple[Callable[[Hall], str], Callable[[], list[str]]]] = {
    "players": (players, lambda: [members_list(emails=True)]),
    "addresses": (players, lambda: [members_list(emails=False), members_list(emails=True)]),
    "tournament": (
        Hall.tournament,
        lambda: [log(1, 50, 2000, members=4000, wide=True, dated=False)],
    ),
    "dates": (Hall.season, lambda: [log(MOST_DATES, 5, 10, members=200)]),
    "dates-again": (
        Hall.season,
        lambda: [log(MOST_DATES, n, 10, members=200, first_round=n) for n in (1, 5)],
    ),
    "strangers": (Hall.season, lambda: [log(MOST_DATES, 1, 50, members=None)]),
    "seats": (Hall.season, lambda: [log(MOST_DATES, 10, 10, members=200, sides=8, wide=True)]),
}


def results_during_the_largest(hall: Hall, shape: str) -> bool:
    place, files = LARGEST[shape]
    path, (*earlier, text) = place(hall), files()
    for each in earlier:
        hall.upload(path, each)
        wait_until_quiet(hall)
    took = []

    def work() -> None:
        took.append(hall.upload(path, text))
        time.sleep(10)  # for the ratings

    waits = hall.during(work, pause=0.5, tables=400)
    print(
        f"The largest file, {shape}: {len(text) / 2**20:.1f} MB in {took[0]:.0f} s."
        f" {waits.refused} refused, slowest result {max(waits.results):.1f} s,"
        f" slowest static file {max(waits.static_files):.1f} s"
    )
    return not waits.refused


def on_a_new_site(measure: Callable[..., bool], *arguments: str) -> bool:
    with new_server() as server:
        return measure(Hall(Site(server.init().start())), *arguments)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["season", "dates", "largest"])
    parser.add_argument("--shape", choices=LARGEST, action="append", help="of the largest file")
    given = parser.parse_args()
    usual = {"season": results_during_a_season, "dates": dated_against_plain}
    if unknown := set(given.parts) - {*usual, "largest"}:
        parser.error(f"There is no part called {min(unknown)}.")
    met = [on_a_new_site(measure) for name, measure in usual.items() if name in given.parts]
    if "largest" in given.parts:
        met += [on_a_new_site(results_during_the_largest, x) for x in given.shape or LARGEST]
    return exit_status(met)


if __name__ == "__main__":
    raise SystemExit(main())
