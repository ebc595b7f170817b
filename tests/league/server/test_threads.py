"""Who waits for whom, with a stand-in for Django whose pages answer when the test says so."""

import asyncio
from threading import Event

from league.server import threads
from league.server.asgi import whole_answer
from league.server.threads import DjangoThreads


class Site:
    def __init__(self):
        self.begun, self.may_answer = [], Event()
        self._threads = DjangoThreads(self._django)

    def _django(self, environ, start_response):
        self.begun.append(environ["PATH_INFO"])
        if environ["PATH_INFO"].endswith("slow"):
            assert self.may_answer.wait(60)
        start_response("200 OK", [])
        return [b"done"]

    def ask(self, method, path, *, live=False, hangs_up=None):
        async def receive():
            await (hangs_up or asyncio.Event()).wait()
            return {"type": "http.disconnect"}

        headers = [(b"x-live", b"1")] if live else []
        scope = {"type": "http", "http_version": "1.1", "query_string": b"", "headers": headers}
        scope |= {"method": method, "path": path}
        return asyncio.create_task(whole_answer(self._threads, scope, receive))


def test_a_write_and_a_board_pass_any_number_of_readers_and_those_who_left_are_skipped():
    async def evening():
        site, hangs_up = Site(), asyncio.Event()
        crowd = [site.ask("GET", "/slow", live=bool(each % 2)) for each in range(40)]
        crowd.append(site.ask("GET", "/left", live=True, hangs_up=hangs_up))

        await site.ask("PUT", "/result")
        await site.ask("GET", "/matches/1/play/", live=True)
        assert not any(each.done() for each in crowd)

        hangs_up.set()
        await asyncio.sleep(0.01)
        site.may_answer.set()
        await asyncio.gather(*crowd)
        return site.begun

    begun = asyncio.run(evening())

    assert (begun.count("/slow"), "/left" in begun) == (40, False)


def test_a_watcher_waits_for_a_write_that_is_under_way(monkeypatch):
    monkeypatch.setattr(threads, "HEAD_START_SECONDS", 60)

    async def evening():
        site = Site()
        write, watcher = site.ask("POST", "/slow"), site.ask("GET", "/watcher", live=True)
        await site.ask("GET", "/reader")
        assert "/watcher" not in site.begun

        site.may_answer.set()
        await asyncio.gather(write, watcher)

    asyncio.run(evening())
