"""Counts a simple club's taps and controls. With a folder, it counts the release unpacked there."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.conftest import QUIET
from tests.browser.simple_club import SimpleClub
from tests.support.phones import PHONE
from tests.support.server import Server


def main(source: str | None = None) -> None:
    env = {"PYTHONPATH": str(Path(source).resolve())} if source else {}
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder) / "data", env=env)
        try:
            server.start()
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=QUIET
            )
            club = SimpleClub(server, browser.new_page(locale="en-GB", **PHONE)).walk()
        finally:
            server.close()
    for errand, taps in club.taps.items():
        print(f"{errand}: {taps} taps")
    for title, screen in club.screens.items():
        print(f"{title}: {len(screen.shown)} shown, {len(screen.folded)} folded")


if __name__ == "__main__":
    main(*sys.argv[1:])
