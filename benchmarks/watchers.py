"""A hall whose phones follow a tournament as `live.js` does, while a result comes every second.

    python -m benchmarks.watchers [--postgres URL --redis URL]

With both URLs it also runs scaled out, with two web processes, which the targets are not for.
"""

import argparse
import asyncio
import gzip
import json
import random
import re
import time
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import cycle
from statistics import median, quantiles

from benchmarks.client import Connection, Refused, Request, send
from benchmarks.served_site import (
    add_scaling_options,
    memory_and_threads,
    new_server,
    scaled_out,
)
from benchmarks.timing import exit_status
from tests.support.site import Site

PAUSE, SPREAD, PATIENCE = 0.7, (0.75, 1.25), 15  # as in live.js
SHORTEST_PAUSE = PAUSE * SPREAD[0]
PAGES = ("standings/", "where/", "standings/", "where/", "")
TABLE_SIZE, ROUNDS_PLAYED = 4, 2
RESULTS_A_TURN, TURNS = 15, 2
MEMORY_TARGET_MB = 50
PHONES_CHECKED = 30  # against the page as Django renders it for that phone
GZIP_MARK = b"\x1f\x8b"


@dataclass(frozen=True)
class Case:
    watchers: int  # and players
    median_target: float
    slowest_target: float | None = None
    has_old_script: bool = False


CASES = (Case(300, 1.5, 5), Case(300, 1.5, 5, has_old_script=True), Case(1000, 2))


@dataclass
class Phone:
    page: Request
    events: Request
    ports: tuple[int, int]  # for the page, and for the events
    has_old_script: bool
    heard: int = 0
    shown: list[tuple[int, float]] = field(default_factory=list)  # each version, and when
    offline: int = 0
    etag: str = ""
    body: bytes = b""

    async def watch(self) -> None:
        with closing(await Connection.to(self.ports[1])) as stream:
            await stream.send(self.events)
            owed = asyncio.Event()
            fetching = asyncio.create_task(self._keep_fetching(owed))
            try:
                async for line in stream.reader:
                    if line.startswith(b"data: "):
                        self.heard = json.loads(line[6:])["version"]
                        owed.set()
            finally:
                fetching.cancel()

    async def _keep_fetching(self, owed: asyncio.Event) -> None:
        while True:
            with closing(await Connection.to(self.ports[0])) as connection:
                while await owed.wait() and connection.is_open:
                    owed.clear()
                    started = time.perf_counter()
                    await self._fetch(connection)
                    await asyncio.sleep(self._pause_after(time.perf_counter() - started))

    async def _fetch(self, connection: Connection) -> None:
        version, headers = self.heard, {**self.page.headers, "X-Live": "1"}
        if self.etag:
            headers |= {"If-None-Match": self.etag, "X-Live-Version": str(version)}
        try:
            async with asyncio.timeout(PATIENCE):
                body = await connection.send(Request("GET", self.page.path, headers))
        except (Refused, OSError, EOFError):
            self.offline += 1
            connection.close()
            return
        self.body = body or self.body
        self.etag = "" if self.has_old_script else connection.header("ETag")
        self.shown.append((version, time.perf_counter()))

    def _pause_after(self, took: float) -> float:
        if self.etag:
            return SHORTEST_PAUSE - took
        return min(10, PAUSE + 5 * took) * random.uniform(*SPREAD)

    def shown_at(self, version: int) -> float:
        """When the first fetch ended that began after this version was announced."""
        index = bisect_left(self.shown, (version, 0))
        return self.shown[index][1] if index < len(self.shown) else float("inf")


@dataclass(frozen=True)
class Saved:
    version: int
    at: float
    took: float


class Hall:
    def __init__(self, site: Site, ports: Sequence[int], case: Case) -> None:
        self.site, self.ports, self.case = site, ports, case
        settings = {"table_size": TABLE_SIZE, "rounds": 7, "round_minutes": 45}
        self.cup = site.tournament(entries=case.watchers, settings=settings)
        self.version = 0
        for _round in range(ROUNDS_PLAYED):
            site.draw(self.cup)
            self._prepare("results/")
        drawn = site.draw(self.cup)
        site.call("POST", f"rounds/{drawn['id']}/clock/start/", {})
        self.matches = iter(drawn["matches"])
        self.phones = [self._phone(*each) for each in enumerate(self._prepare("cookies/"))]

    def _prepare(self, what: str) -> list[dict[str, str]]:
        return self.site.server.get(f"/prepare/{self.cup}{what}", timeout=600).json()

    def _phone(self, number: int, cookies: dict[str, str]) -> Phone:
        """A third are signed in, half read Dutch, and each has its own cookies."""
        page, is_member = PAGES[number % len(PAGES)], number % 3 == 0
        headers = {
            "Cookie": f"csrftoken={number:032}; {cookies['member' if is_member else 'visitor']}",
            "Accept-Language": "nl" if number % 2 else "en",
            "Accept-Encoding": "gzip",
        }
        only = "?only=standings" if page == "standings/" and not self.case.has_old_script else ""
        return Phone(
            Request("GET", f"/{self.cup}{page}", headers),
            Request("GET", f"/api/v1/{self.cup}events/{only}", headers),
            (random.choice(self.ports), random.choice(self.ports)),
            self.case.has_old_script,
        )

    async def save_results(self) -> list[Saved]:
        """One in each second, at any moment of it, so that some fall in the thick of a refresh."""
        saved, began = [], time.perf_counter()
        for second, port in zip(range(RESULTS_A_TURN), cycle(self.ports)):
            await asyncio.sleep(began + second + random.random() - time.perf_counter())
            match = next(self.matches)
            sheet = {"version": match["version"], "totals": random.sample(range(50), TABLE_SIZE)}
            path, started = f"/api/v1/matches/{match['id']}/scoresheet/", time.perf_counter()
            await send(port, Request("PUT", path, self.site.headers, sheet))
            self.version += 1
            saved.append(Saved(self.version, time.perf_counter(), time.perf_counter() - started))
        return saved

    async def with_watchers(self, pids: Sequence[int]) -> tuple[list[Saved], float]:
        """Also gives the megabytes that the servers use while they all watch."""
        watching = []
        for phone in self.phones:
            fetches = len(phone.shown)
            watching.append(asyncio.create_task(phone.watch()))
            while len(phone.shown) == fetches and len(watching) % 50 == 0:
                await asyncio.sleep(0.02)  # they arrive in fifties
        await asyncio.sleep(2)
        saved = await self.save_results()
        megabytes = _megabytes(pids)
        await asyncio.sleep(5)
        for task in watching:
            assert task.cancel(), task.exception() or "A stream has ended."
        assert self.version == self.site.call("GET", self.cup)["version"]
        for phone in self.phones[:PHONES_CHECKED]:
            assert _figures(phone.body) == _figures(await send(phone.ports[0], phone.page))
        await asyncio.sleep(1)
        return saved, megabytes

    async def run(self, pids: Sequence[int]) -> bool:
        """Spells with and without watchers take turns, so a busy spell weighs on both alike."""
        self.version = self.site.call("GET", self.cup)["version"]
        for phone in self.phones[: 2 * len(PAGES)]:  # loads the templates and translations
            await send(phone.ports[0], phone.page)
        alone, watched, before, most = [], [], 0.0, 0.0
        for _turn in range(TURNS):
            alone += await self.save_results()
            before = before or _megabytes(pids)
            saved, megabytes = await self.with_watchers(pids)
            watched, most = watched + saved, max(most, megabytes)
        return self._report(median(each.took for each in alone), watched, most - before)

    def _report(self, idle: float, watched: list[Saved], megabytes: float) -> bool:
        case, times = self.case, [each.took / idle for each in watched]
        delays = [
            quantiles([phone.shown_at(each.version) - each.at for phone in self.phones], n=20)[-1]
            for each in watched
        ]
        offline = sum(bool(phone.offline) for phone in self.phones)
        script = "the script of 0.1.0" if case.has_old_script else "today's script"
        print(f"  {case.watchers} watchers with {script}. A result with none: {idle:.3f} s")
        met = [
            _within("a result, median, times that", median(times), case.median_target),
            _within("a result, slowest, times that", max(times), case.slowest_target),
            _within("pages shown as offline", offline, 0),
            _within("megabytes more", megabytes, MEMORY_TARGET_MB),
        ]
        limit = None if case.has_old_script else 2 * SHORTEST_PAUSE
        met.append(_within("seconds to 95% of pages, median", median(delays), limit))
        met.append(_within("seconds to 95% of pages, slowest", max(delays), None))
        return all(met)


def _figures(body: bytes) -> list[bytes]:
    """What a result changes on any of the pages: a rank, a total or a figure in the table."""
    page = gzip.decompress(body) if body.startswith(GZIP_MARK) else body
    found = re.findall(rb'(?:<b>|class="(?:rank|large|number large)"[^>]*>)([^<]*)', page)
    assert found
    return found


def _megabytes(pids: Sequence[int]) -> float:
    return sum(memory_and_threads(pid)[0] for pid in pids)


def _within(what: str, figure: float, target: float | None) -> bool:
    is_met = target is None or figure <= target
    verdict = "" if target is None else f" (target {target:.3g}{'' if is_met else ', MISSED'})"
    print(f"    {what}: {figure:.2f}{verdict}")
    return is_met


def measure(title: str, env: dict[str, str], case: Case) -> bool:
    print(title)
    with new_server(env) as server:
        site = Site(server.init().start())
        ports, pids = [server.port], [server.process.popen.pid]
        if env:
            second = server.spawn("serve", "--port", 0)
            ports.append(int(second.wait_for(r"running at http://\S+:(\d+)")[1]))
            pids.append(second.popen.pid)
            server.spawn("worker")
            server.spawn("beat")
        return asyncio.run(Hall(site, ports, case).run(pids))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_scaling_options(parser)
    arguments = parser.parse_args()
    random.seed(1)
    results = [measure("Embedded", {}, case) for case in CASES]
    if arguments.postgres and arguments.redis:
        with scaled_out(arguments.postgres, arguments.redis) as environment:
            measure("PostgreSQL and Redis, two web processes", environment, CASES[-1])
    raise SystemExit(exit_status(results))
