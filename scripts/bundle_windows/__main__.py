"""Builds a ZIP file that runs Clubnight on Windows, with its own Python and no install.

It runs on any system that has micromamba, and runs nothing that it downloads for Windows.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

PROJECT = Path(__file__).resolve().parents[2]
PYTHON = "3.12"
UV = (sys.executable, "-m", "uv", "--quiet")
# conda-forge installs these with Python. Time zones come from a wheel.
UNUSED_PACKAGES = {"packaging", "pip", "setuptools", "tk", "tzdata", "wheel"}
UNUSED_LIBRARY = {"ensurepip", "idlelib", "lib2to3", "test", "tkinter", "turtledemo", "venv"}


def build(archive: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        bundle = shutil.copytree(Path(__file__).parent / "files", scratch / "bundle")
        python, licences = bundle / "program/python", bundle / "licences"
        for package in download_python(scratch / "conda"):
            copy_package(package, scratch / "conda", python)
            copy_licences(package, licences)
        shutil.copy(PROJECT / "LICENSE", licences / "Clubnight.txt")
        install_wheels(python / "Lib/site-packages", scratch / "wheel")
        write_zip(bundle, archive)


def download_python(prefix: Path) -> list[dict]:
    """Returns conda's record of each package that the bundle needs."""
    channel = ["--override-channels", "--channel", "conda-forge", "--platform", "win-64"]
    run("micromamba", "create", "-qy", "--no-pyc", "--prefix", prefix, *channel, f"python={PYTHON}")
    records = [json.loads(path.read_bytes()) for path in prefix.glob("conda-meta/*.json")]
    return [record for record in records if record["name"] not in UNUSED_PACKAGES]


def copy_package(package: dict, prefix: Path, python: Path) -> None:
    for name in package["files"]:
        if place := place_of(Path(name)):
            (python / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(prefix / name, python / place)


def place_of(path: Path) -> Path | None:
    """Where a file of conda's goes, if it is needed to run Python."""
    match path.parts:
        # Beside python.exe, Windows finds a library with no help from conda's PATH.
        case [name] | ["Library", "bin", name] if path.suffix == ".dll" or name == "python.exe":
            return Path(name)
        case ["DLLs", name] if path.suffix == ".pyd" and not name.startswith(("_test", "_tk")):
            return path
        case ["Lib", name, *_] if name not in UNUSED_LIBRARY and path.suffix != ".pyc":
            return path
    return None


def copy_licences(package: dict, licences: Path) -> None:
    """A wheel keeps its licence beside its code. A conda package leaves it in the cache."""
    source = Path(package["extracted_package_dir"], "info/licenses")
    folder = licences / f"{package['name']}-{package['version']}"
    if source.is_dir():
        shutil.copytree(source, folder)
    elif package["files"]:
        folder.mkdir(parents=True)
        (folder / "LICENSE.txt").write_text(f"SPDX-License-Identifier: {package['license']}\n")


def install_wheels(target: Path, scratch: Path) -> None:
    install = [*UV, "pip", "install", "--target", target, "--no-deps", "--only-binary", ":all:"]
    install += ["--python", sys.executable, "--python-version", PYTHON]
    install += ["--python-platform", "x86_64-pc-windows-msvc"]
    run(*install, "--require-hashes", "-r", PROJECT / "requirements/base.txt")
    run(*UV, "build", "--wheel", "--python", sys.executable, "--out-dir", scratch, PROJECT)
    run(*install, *scratch.glob("*.whl"))
    # These name folders of the computer that builds.
    shutil.rmtree(target / "bin", ignore_errors=True)
    for name in ("direct_url.json", "uv_cache.json"):
        for path in target.glob(f"clubnight-*.dist-info/{name}"):
            path.unlink()


def write_zip(bundle: Path, archive: Path) -> None:
    """With no folder at the top, since Windows makes one and limits the length of a path."""
    archive.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(archive, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for path in sorted(bundle.rglob("*")):
            if path.is_file():
                zipped.write(path, path.relative_to(bundle))


def run(*command: str | Path) -> None:
    if status := subprocess.run(command).returncode:
        sys.exit(status)


def main() -> None:
    version = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    parser = argparse.ArgumentParser(prog="python -m scripts.bundle_windows", description=__doc__)
    default = PROJECT / "dist" / f"Clubnight-{version}-windows.zip"
    parser.add_argument("file", type=Path, nargs="?", default=default, help="default: %(default)s")
    archive = parser.parse_args().file
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba on PATH, to fetch Python for Windows from conda-forge.")
    build(archive)
    print(f"The bundle is in {archive} ({archive.stat().st_size / 1e6:.0f} MB).")


if __name__ == "__main__":
    main()
