"""What the double-click launchers run: installs Clubnight if need be, then serves and opens it.

Only the standard library is used here, since nothing else is installed yet.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
ENVIRONMENT = PROJECT / ".venv-launcher"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = ENVIRONMENT / "installed"
REQUIREMENTS = PROJECT / "requirements" / "base.txt"


def fingerprint() -> str:
    """Changes with anything that calls for a new install: an update, a move or another Python."""
    digest = hashlib.sha256(os.fsencode(PROJECT) + sys.version.encode())
    catalogues = sorted([*PROJECT.glob("league/**/*.po"), *PROJECT.glob("gameplugins/**/*.po")])
    for path in [PROJECT / "pyproject.toml", REQUIREMENTS, *catalogues]:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def is_installed() -> bool:
    return PYTHON.exists() and INSTALLED.exists() and INSTALLED.read_text() == fingerprint()


def install() -> None:
    print("Installing Clubnight. This needs the internet, and takes a few minutes.", flush=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    subprocess.run([sys.executable, "-m", "venv", "--clear", ENVIRONMENT], check=True)
    subprocess.run(
        [*pip, "--only-binary=:all:", "--require-hashes", "-r", REQUIREMENTS], check=True
    )
    subprocess.run([*pip, "--editable", PROJECT], check=True)
    INSTALLED.write_text(fingerprint())


def serve() -> int:
    command = [PYTHON, "-m", "league", "serve", "--open", *sys.argv[1:]]
    with subprocess.Popen(command, cwd=PROJECT) as server:
        # Ctrl-C reaches the server too, which needs a moment to stop.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda number, frame: server.terminate())
        return server.wait()


def main() -> int:
    try:
        if not is_installed():
            install()
    except KeyboardInterrupt:
        return 130
    except (subprocess.CalledProcessError, OSError):
        print(
            "\nClubnight could not be installed. Check that this computer is online and that you"
            f"\ncan save files in {PROJECT}, then try again."
            "\nIf it says above that no matching version was found, install Python 3.13.",
            file=sys.stderr,
        )
        return 1
    return serve()


if __name__ == "__main__":
    sys.exit(main())
