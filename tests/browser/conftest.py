"""A headless Chromium. Use it with `server`: while Playwright runs, Django refuses queries."""

import re
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.phones import PHONE
from tests.support.server import Server
from tests.support.site import Site

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Even a headless window loads the lists under its address bar, which are two heavy web pages.
UNUSED_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"]
PATIENCE_MS = 20_000


class ServerLogs:
    """What the servers of one file of tests have printed."""

    def __init__(self):
        self._checked = {}  # By process, how many characters.

    def follow(self, process):
        self._checked[process] = 0
        return process

    def check(self):
        """Fails on a traceback that was printed since the last check."""
        news = []
        for process, checked in self._checked.items():
            news.append(process.output[checked:])
            self._checked[process] += len(news[-1])
        if faults := [text for text in news if "Traceback (most recent call last)" in text]:
            pytest.fail("\n".join(["The server logged a traceback:", *faults]), pytrace=False)


@pytest.fixture(scope="module", autouse=True)
def server_logs():
    """Follows every server that a file starts, whichever fixture starts it."""
    logs, spawn = ServerLogs(), Server.spawn
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            Server, "spawn", lambda *args, **options: logs.follow(spawn(*args, **options))
        )
        yield logs
    logs.check()


@pytest.fixture(autouse=True)
def no_traceback(server_logs):
    yield
    server_logs.check()


@pytest.fixture(scope="module")
def site(new_module_server):
    """A running site with an owner, for all the tests of a file."""
    return Site(new_module_server().init().start())


@pytest.fixture(scope="session")
def chromium_options(chromium_path):
    """Chromium reads only the last `--disable-features`, so ours repeats Playwright's."""
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=chromium_path, args=QUIET)) as chromium,
    ):
        command = chromium.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    features = ",".join([*re.findall(r"--disable-features=(\S+)", command), *UNUSED_FEATURES])
    return [*QUIET, "--disable-gpu", f"--disable-features={features}"]


# Not for the whole session: Playwright's event loop would break the database tests that follow.
@pytest.fixture(scope="module")
def browser(chromium_path, chromium_options):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=chromium_path, args=chromium_options)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """`new_page(**context_options)` is another person's browser. A script error fails the test."""
    errors = []
    with ExitStack() as stack:

        def new(**options):
            context = stack.enter_context(browser.new_context(**{"locale": "en-GB", **options}))
            context.set_default_timeout(PATIENCE_MS)
            context.on("weberror", lambda event: errors.append(event.error))
            return context.new_page()

        yield new
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)
