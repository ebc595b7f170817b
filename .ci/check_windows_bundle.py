"""Runs a club's evening on the Windows bundle, under Wine, through the bundle's own batch files."""

import re
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import httpx
from check_install import check_installed_files, check_pages, files_in

from tests.support.server import OWNER, PASSWORD, Process, Server, wait_until
from tests.support.site import CLUB, Site

NAMES = ["Zoë Müller", "Łukasz Wójcik", "Renée de Vries", "陈美"]
WINE = {
    "WINEDEBUG": "-all",
    # Wine 8 aborts in its own ucrtbase and wbemprox, and would offer to fetch Mono and Gecko.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;wbemprox,mscoree,mshtml,winemenubuilder.exe=d",
    "LC_ALL": "C.UTF-8",
    "BROWSER": "cmd /c echo A browser opens %s",
    # The bundle must not mind another Python's settings.
    "PYTHONHOME": r"C:\elsewhere",
}
# Windows has this function, which Rust's extensions call, and Wine 8 doesn't.
PROCESS_PRNG = """
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *to, unsigned long long size) {
    return SystemFunction036(to, size);
}
"""


class Laptop(Server):
    """A Wine prefix of its own, with the bundle unpacked on drive C."""

    def __init__(self, prefix: Path):
        self.drive = prefix / "drive_c"
        self.bundle = self.drive / "Café Zoë" / "Clubnight (1)"
        super().__init__(self.drive / "unused", env={**WINE, "WINEPREFIX": str(prefix)})
        del self.env["CLUBNIGHT_DATA"]

    def boot(self) -> None:
        self.drive.parent.mkdir()
        self.switch_on()
        library = self.drive / "windows/system32/bcryptprimitives.dll"
        compiler = ["x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-ladvapi32"]
        self._call(*compiler, "-o", library, input=PROCESS_PRNG.encode())
        [local] = self.drive.glob("users/*/AppData/Local")
        self.data = local / "clubnight"

    def switch_on(self) -> None:
        """Wine would otherwise start its server and services again for each command."""
        # Debian's picks a folder for its socket on first use, and two at once would pick two.
        self._call("wineserver", "--wait")
        Process(["wineserver", "--foreground", "--persistent"], env=self.env)
        probe = ["wineserver", "--kill=0"]  # Signal 0 only asks whether it is there.
        wait_until(lambda: subprocess.run(probe, env=self.env).returncode == 0, "Wine's server")
        # The first command starts the services, which keep its output open.
        self._call("wine", "winecfg", "-v", "win10")

    def batch(self, name: str) -> list[str]:
        path = "\\".join(("C:", *self.bundle.relative_to(self.drive).parts, name))
        return ["wine", "cmd", "/c", "call", path]

    def run(self, *arguments, **options):
        self.program = self.batch(r"program\clubnight.bat")
        return super().run(*arguments, **options)

    def start(self):
        command = [*self.batch("Start Clubnight.bat"), "--port", "0"]
        self.process = Process(command, env=self.env, cwd=self.bundle)
        self.url = self.process.wait_for(r"running at (\S+)/\s[\s\S]*Ctrl-C", seconds=300)[1]
        return self

    def stop(self, how=None):
        """As when the laptop is switched off: everything in this prefix ends at once."""
        self.close()
        self.process.wait()
        assert "Traceback" not in self.output, self.output

    def close(self):
        subprocess.run(["wineserver", "--kill"], env=self.env)
        self._call("wineserver", "--wait")

    def _call(self, *command, **options) -> None:
        subprocess.run(command, env=self.env, check=True, timeout=600, **options)


def check_contents(bundle: Path) -> None:
    packages = bundle / "program/python/Lib/site-packages"
    check_installed_files(packages)
    for record in packages.glob("*.dist-info"):
        assert re.search("licen|copying", str(files_in(record)), re.I), f"No licence in {record}"
    assert list(bundle.glob("licences/python-*/LICENSE"))
    # Windows allows 260 characters, and the folder that it is unpacked in needs some.
    assert max(len(str(path)) for path in files_in(bundle)) < 160


def set_up_club(laptop: Laptop) -> Site:
    link = laptop.process.wait_for(r"A browser opens (\S+)")[1]
    assert link == laptop.setup_link
    form = {"club": "Double Six", "name": "Wim", "email": OWNER, "password": PASSWORD}
    with httpx.Client(trust_env=False, timeout=90) as browser:
        token = browser.get(link).cookies["csrftoken"]
        form |= {"csrfmiddlewaretoken": token, "time_zone": "Europe/Amsterdam"}
        answer = browser.post(link, data=form)
        assert answer.is_redirect, answer.text
    return Site(laptop)


def import_roster(site: Site) -> list[dict]:
    (site.server.drive / "Café Zoë/leden één.csv").write_text("\n".join(["Name", *NAMES]), "utf-8")
    site.server.run("import", "players", r"C:\Café Zoë\leden één.csv", "--club", "double-six")
    players = site.call("GET", f"{CLUB}players/")["results"]
    assert {player["name"] for player in players} >= set(NAMES)
    return [player for player in players if player["name"] in NAMES]


def play_round(site: Site, players: list[dict]) -> str:
    cup = site.tournament("swiss")
    site.call("POST", f"{cup}entries/", [{"players": [player["id"]]} for player in players])
    for match in site.draw(cup)["matches"]:
        site.report(match, totals=[12, 9])
    assert [line["points"] for line in standings(site, cup)] == [1, 1, 0, 0]
    assert ">Stand<" in site.server.get(f"/{cup}", headers={"Accept-Language": "nl"}).text
    return cup


def standings(site: Site, cup: str) -> list[dict]:
    return site.call("GET", f"{cup}standings/")["results"]


def miss_a_turn(site: Site) -> None:
    friendly = {"game": "domino", "settings": {"turn_seconds": 2, "bot_delay_seconds": 0}}
    match = f"matches/{site.call('POST', f'{CLUB}friendlies/', friendly)['id']}/"
    site.call("POST", f"{match}check-in/", {})

    def was_missed() -> bool:
        return "Time runs out for" in site.send("GET", f"{match}play/").text

    wait_until(was_missed, "the turn's time to run out")


def restore_in_a_new_version(site: Site, cup: str) -> None:
    laptop, backup = site.server, r"C:\Café Zoë\reserve één.zip"
    before = standings(site, cup)
    laptop.run("backup", backup)
    site.call("POST", f"{CLUB}players/", {"name": "After the backup"})
    assert laptop.run("restore", backup, "--overwrite", check=False).returncode, "It still runs"
    laptop.stop()

    laptop.switch_on()
    laptop.bundle = laptop.bundle.rename(laptop.bundle.with_name("Clubnight (2)"))
    assert "What was there is kept" in laptop.run("restore", backup, "--overwrite").stdout
    laptop.start()
    assert standings(site, cup) == before
    assert "After the backup" not in site.send("GET", f"{CLUB}players/").text


def check(archive: str, prefix: Path) -> None:
    with closing(Laptop(prefix)) as laptop:
        laptop.boot()
        with ZipFile(archive) as zipped:
            zipped.extractall(laptop.bundle)
        check_contents(laptop.bundle)
        unpacked = files_in(laptop.bundle)

        check_pages(laptop.start())
        site = set_up_club(laptop)
        cup = play_round(site, import_roster(site))
        miss_a_turn(site)
        restore_in_a_new_version(site, cup)
        laptop.stop()

        assert (laptop.data / "clubnight.sqlite3").exists()
        assert {path.suffix for path in files_in(laptop.bundle) - unpacked} == {".pyc"}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(sys.argv[1], Path(folder, "wine"))
    print("Under Wine, the bundle ran an evening, and restored its backup.")
