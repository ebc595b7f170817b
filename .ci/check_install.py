"""Checks that an installed Clubnight serves, away from the checkout and with all of its files."""

import argparse
import signal
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.server import Process, Server

PROJECT = Path(__file__).resolve().parent.parent


def files_in(folder: Path, pattern: str = "*") -> set[Path]:
    found = folder.rglob(pattern)
    return {path.relative_to(folder) for path in found if path.is_file()}


def check_files(site: Server) -> None:
    find = "import league; print(league.__path__[0])"
    installed = Path(site.run("shell", "--no-imports", "-c", find).stdout.strip()).parent
    assert installed != PROJECT, "The checkout was imported, and not the installed package"
    check_installed_files(installed)


def check_installed_files(installed: Path) -> None:
    assert files_in(installed / "league/templates") == files_in(PROJECT / "templates")
    for package in ("league", "gameplugins"):
        sources = {p for p in files_in(PROJECT / package) if "__pycache__" not in p.parts}
        compiled = {path.with_suffix(".mo") for path in files_in(PROJECT / package, "*.po")}
        absent = (sources | compiled) - files_in(installed / package)
        assert not absent, f"Not installed: {sorted(map(str, absent))}"


def check_pages(site: Server) -> None:
    static = PROJECT / "league/static"
    for path in files_in(static):
        assert site.get(f"/static/{path.as_posix()}").content == (static / path).read_bytes(), path
    for path in ("/healthz", "/accounts/login/", "/static/admin/css/base.css", site.setup_link):
        assert site.get(path).status_code == 200, f"{path}\n{site.output}"


def check_command(program: str, data: Path) -> None:
    with closing(Server(data, program=[program])) as site:
        check_files(site)
        check_pages(site.start())
        assert site.stop(signal.SIGTERM) == 0, site.output


def check_launcher(program: str, data: Path) -> None:
    site = Server(data)
    site.process = Process([program, "--port", "0"], env=site.env, cwd=data.parent)
    try:
        site.url = site.process.wait_for(r"running at (\S+)[\s\S]*Ctrl-C", seconds=900)[1]
        check_pages(site)
        assert site.stop(signal.SIGTERM) == 0, site.output
    finally:
        site.stop(signal.SIGTERM)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--launcher", action="store_true", help="the program is a launcher")
    arguments = parser.parse_args()
    check = check_launcher if arguments.launcher else check_command
    with tempfile.TemporaryDirectory() as folder:
        check(arguments.program, Path(folder, "data"))
    print("It serves its pages and static files.")
