"""What can be checked without the internet. CI also installs with the macOS launcher."""

import os
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[3]


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_a_computer_with_only_an_old_python_is_told_where_to_get_one(tmp_path):
    for name in ("python3", "python3.11", "python3.12", "python3.13", "python3.14", "open"):
        (tmp_path / name).write_text("#!/bin/sh\nexit 1\n")
        (tmp_path / name).chmod(0o755)

    result = subprocess.run(
        [PROJECT / "Start Clubnight.command"],
        env={"PATH": f"{tmp_path}:{os.defpath}"},
        capture_output=True,
        text=True,
    )

    assert result.returncode == 1
    assert "https://www.python.org/downloads/" in result.stdout
    assert result.stderr == ""


def test_the_windows_launcher_has_the_line_ends_that_cmd_needs():
    script = (PROJECT / "Start Clubnight.bat").read_bytes()

    assert script.isascii()
    assert script.count(b"\n") == script.count(b"\r\n") > 0
