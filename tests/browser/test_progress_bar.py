import pytest
from playwright.sync_api import expect

from tests.support.server import signed_in

pytestmark = pytest.mark.slow

# Every file counts as large, and its work stands at a quarter until a file named "go" appears.
SLOW_IMPORTS = """
import os, pathlib, time, django
os.environ["DJANGO_SETTINGS_MODULE"] = "league.config.settings"
django.setup()
from league.cli import main
from league.services.jobs import asking, running

def slowly(job, progress, work=running.WORK["players"]):
    progress(1, 4)
    go = pathlib.Path(os.environ["CLUBNIGHT_DATA"], "go")
    while not go.exists():
        time.sleep(0.05)
    go.unlink()
    work(job, progress)

asking.SMALL_BYTES = asking.PATIENCE_SECONDS = 0
running.WORK["players"] = slowly
main()
"""


def test_the_bar_moves_and_the_page_goes_on_by_itself_with_and_without_scripts(
    new_server, new_page
):
    server = new_server().init()
    server.program = (server.program[0], "-c", SLOW_IMPORTS)
    with signed_in(server.start()) as browser:
        session = {"name": "sessionid", "value": browser.cookies["sessionid"], "url": server.url}

    for name, has_scripts in (("Ada Okafor", True), ("Mei Tan", False)):
        page = new_page(java_script_enabled=has_scripts)
        page.context.add_cookies([session])
        page.goto(f"{server.url}/clubs/double-six/players/import/")
        page.get_by_label("Or paste it here").fill(name)
        for button, doing in (("Preview", "Reading the file"), ("Import", "Importing")):
            page.get_by_role("button", name=button).click()
            expect(page.get_by_label(doing)).to_have_attribute("max", "4")
            expect(page.get_by_text("waiting for its turn")).to_be_hidden()
            (server.data / "go").touch()
        expect(page.get_by_text("Imported. New players: 1.")).to_be_visible()
