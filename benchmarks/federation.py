"""A federation's day: 2,000 players, 500 tables reporting within a minute, and 1,000 watchers.

    python -m benchmarks.federation [--postgres URL --redis URL]

With both URLs it also runs scaled out, in a database and under a key prefix of its own.
"""

import argparse
import asyncio
import json
import random
import statistics
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from benchmarks.client import Connection, Refused, Request, send
from benchmarks.served_site import (
    BARE_VIEW,
    add_scaling_options,
    memory_and_threads,
    new_server,
    scaled_out,
)
from benchmarks.timing import exit_status
from tests.support.site import Site

PLAYERS, TABLE_SIZE, WATCHERS, MINUTE = 2000, 4, 1000, 60
READERS, READ_SECONDS, TURNS = 8, 1, 7
RATE_TARGET, MEMORY_TARGET_MB = 0.3, 50


class Day:
    def __init__(self, site: Site) -> None:
        self.site, self.port = site, site.server.port
        self.cup = site.tournament(entries=PLAYERS, settings={"table_size": TABLE_SIZE})
        self.matches = site.draw(self.cup)["matches"]
        self.events, self.standings = (f"/api/v1/{self.cup}{x}/" for x in ("events", "standings"))
        self.heard = [0] * WATCHERS
        self.errors = 0

    async def run(self) -> bool:
        pid = self.site.server.process.popen.pid
        await self.rate(Request("HEAD", self.events))  # so that every thread has its connection
        memory_before, threads_before = memory_and_threads(pid)
        watchers = [await self.open_stream() for _watcher in range(WATCHERS)]
        following = [asyncio.create_task(self.follow(*each)) for each in enumerate(watchers)]
        await asyncio.sleep(2)
        memory, threads = memory_and_threads(pid)
        grown = memory - memory_before
        print(f"  {WATCHERS} watchers: {grown:.0f} MB more (target {MEMORY_TARGET_MB}),", end=" ")
        print(f"{threads - threads_before} more threads")

        started = time.perf_counter()
        reading = asyncio.create_task(self.keep_reading())
        waits = sorted(await asyncio.gather(*map(self.report, self.matches)))
        reading.cancel()
        took = time.perf_counter() - started
        await asyncio.sleep(2)
        version = self.site.call("GET", self.cup)["version"]
        current = self.heard.count(version)
        print(f"  {len(waits)} results in {took:.0f} s, with {self.errors} errors:", end=" ")
        print(f"median {statistics.median(waits):.3f} s, slowest {waits[-1]:.2f} s")
        print(f"  {current} watchers had the last change")

        ways = {
            "revalidated": {"If-None-Match": self.site.server.get(self.standings).headers["ETag"]},
            "sent whole": {},
            "sent whole, compressed": {"Accept-Encoding": "gzip"},
        }
        requests = [BARE_VIEW, *(Request("GET", self.standings, each) for each in ways.values())]
        turns = [[await self.rate(each) for each in requests] for _turn in range(TURNS)]
        bare = statistics.median(rates[0] for rates in turns)
        ratios = {
            how: statistics.median(rates[at] / rates[0] for rates in turns)
            for at, how in enumerate(ways, start=1)
        }
        print(f"  The bare view: {bare:.0f} a second. Unchanged standings (target {RATE_TARGET}):")
        for how, ratio in ratios.items():
            print(f"    {how}: {ratio:.2f}")
        for task, watcher in zip(following, watchers, strict=True):
            task.cancel()
            watcher.close()
        all_well = not self.errors and current == WATCHERS and took < MINUTE + 5
        return all_well and grown < MEMORY_TARGET_MB and min(ratios.values()) >= RATE_TARGET

    @contextmanager
    def counting_errors(self) -> Iterator[None]:
        try:
            yield
        except Refused:
            self.errors += 1

    async def open_stream(self) -> Connection:
        connection = await Connection.to(self.port)
        await connection.send(Request("GET", self.events))
        return connection

    async def follow(self, number: int, stream: Connection) -> None:
        async for line in stream.reader:
            if line.startswith(b"data: "):
                self.heard[number] = json.loads(line[6:])["version"]

    async def report(self, match: dict) -> float:
        rng = random.Random(match["id"])
        await asyncio.sleep(rng.uniform(0, MINUTE - 1))
        sheet = {"version": match["version"], "totals": rng.sample(range(50), TABLE_SIZE)}
        started = time.perf_counter()
        path = f"/api/v1/matches/{match['id']}/scoresheet/"
        with self.counting_errors():
            await send(self.port, Request("PUT", path, self.site.headers, sheet))
        return time.perf_counter() - started

    async def keep_reading(self) -> None:
        """As the big screen would, so that the standings are rebuilt while results come in."""
        with closing(await Connection.to(self.port)) as screen:
            while True:
                with self.counting_errors():
                    await screen.send(Request("GET", self.standings))
                await asyncio.sleep(2)

    async def rate(self, request: Request) -> float:
        ends = time.perf_counter() + READ_SECONDS

        async def read() -> int:
            answered = 0
            with closing(await Connection.to(self.port)) as reader:
                while time.perf_counter() < ends:
                    with self.counting_errors():
                        await reader.send(request)
                    answered += 1
            return answered

        return sum(await asyncio.gather(*(read() for _reader in range(READERS)))) / READ_SECONDS


def measure(title: str, env: dict[str, str]) -> bool:
    print(title)
    with new_server(env) as server:
        site = Site(server.init().start())
        for command in ("worker", "beat") if env else ():
            server.spawn(command)
        return asyncio.run(Day(site).run())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_scaling_options(parser)
    arguments = parser.parse_args()
    met = [measure("Embedded", {})]
    if arguments.postgres and arguments.redis:
        with scaled_out(arguments.postgres, arguments.redis) as environment:
            met.append(measure("PostgreSQL and Redis, one web process", environment))
    raise SystemExit(exit_status(met))
