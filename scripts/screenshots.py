"""Makes the pictures in docs/images/ from the demo club: `python -m scripts.screenshots`.

Name some pictures to make only those.
Needs the development requirements, and `chromium` on the PATH.
"""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.server import Server

PROJECT = Path(__file__).resolve().parent.parent
FOLDER = PROJECT / "docs" / "images"
PREPARE = "from tests.browser.demo_site import prepare; prepare(long_names=False)"
MOST_BYTES = 150_000
PHONE = {"viewport": {"width": 390, "height": 760}, "device_scale_factor": 1.5}
LAPTOP = {"viewport": {"width": 1180, "height": 760}}
WINDOW = {"viewport": {"width": 900, "height": 640}}
TALL_WINDOW = {"viewport": {"width": 900, "height": 900}}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
# Where it is installed, Inter is nearer to a phone's font than a Linux machine's own.
ARGUMENTS = ["--system-font-family=Inter", "--disable-background-networking"]


class Shot(NamedTuple):
    name: str
    device: dict[str, Any]
    path: str
    who: str = ""
    ready: str = "body"


SHOTS = [
    Shot("scoresheet", PHONE, "/t/{code}/"),
    Shot("domino", PHONE, "/matches/{domino}/play/", "member"),
    Shot("round", LAPTOP, "/tournaments/{cup}/", "owner"),
    Shot("standings", LAPTOP, "/tournaments/{finished}/standings/"),
    Shot("big-screen", PROJECTOR, "/tournaments/{cup}/screen/", ready=".screen.idle"),
    Shot("players", WINDOW, "/clubs/{club}/players/", "owner"),
    Shot("new-tournament", WINDOW, "/clubs/{club}/tournaments/new/", "owner"),
    Shot("draft", TALL_WINDOW, "/tournaments/{drafted}/rounds/1/", "owner"),
    Shot("desk", TALL_WINDOW, "/tournaments/{cup}/desk/", "owner"),
    Shot("slips", TALL_WINDOW, "/tournaments/{cup}/print/slips/", "owner"),
    Shot("start-session", TALL_WINDOW, "/sessions/{tonight}/start/", "owner"),
    Shot("season", WINDOW, "/seasons/{season}/", "owner"),
    Shot("player", TALL_WINDOW, "/players/{regular}/", "owner"),
]


def main(names: list[str]) -> None:
    if unknown := set(names) - {shot.name for shot in SHOTS}:
        sys.exit(f"There is no picture called {', '.join(sorted(unknown))}.")
    shots = [shot for shot in SHOTS if shot.name in names or not names]
    chromium = shutil.which("chromium") or sys.exit("This needs chromium on the PATH.")
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        server = Server(Path(scratch) / "data", env={"PYTHONPATH": str(PROJECT)})
        try:
            server.start()
            demo = json.loads(server.run("shell", "-v0", "-c", PREPARE).stdout)
            browser = playwright.chromium.launch(executable_path=chromium, args=ARGUMENTS)
            phones = _open(browser, server.url, demo, Shot("", LAPTOP, "/phones/", "owner"))
            phones.get_by_role("button", name="Allow phones").click()  # for the screen's QR code
            for shot in shots:
                page = _open(browser, server.url, demo, shot)
                _save(page.screenshot(), FOLDER / f"{shot.name}.png")
                page.context.close()
        finally:
            server.close()


def _open(browser: Browser, address: str, demo: dict[str, Any], shot: Shot) -> Page:
    context = browser.new_context(locale="en-GB", **shot.device)
    if session := demo["sessions"].get(shot.who):
        context.add_cookies([{"name": "sessionid", "value": session, "url": address}])
    page = context.new_page()
    response = page.goto(address + shot.path.format(**demo["blanks"]))
    if not (response and response.ok) or "/login/" in page.url:
        sys.exit(f"{shot.path} did not open:\n{page.inner_text('body')}")
    page.locator(shot.ready).wait_for()
    return page


def _save(png: bytes, path: Path) -> None:
    path.write_bytes(png)
    print(f"{path.relative_to(PROJECT)}: {len(png) // 1000} kB")
    if len(png) > MOST_BYTES:
        sys.exit(f"That is over {MOST_BYTES // 1000} kB.")


if __name__ == "__main__":
    main(sys.argv[1:])
