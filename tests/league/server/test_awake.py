"""Against stand-ins for the system's own programs, which note what they are asked."""

import ctypes
import os
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from league.queries.access import SYSTEM
from league.queries.hall.activity import is_any_round_running
from league.server.awake import BREAK_SECONDS, SleepGuard
from league.services.hall import start_clock
from tests.support import factories, online
from tests.support.server import wait_until
from tests.support.site import Site

STAND_IN = """#!/bin/sh
echo "held $*" >> "${0%/*}/asked"
for last; do :; done
"$last"
echo released >> "${0%/*}/asked"
"""


@pytest.fixture
def asked(tmp_path, monkeypatch):
    """Gives the lines that the stand-ins have noted so far."""
    for name in ("systemd-inhibit", "caffeinate"):
        (tmp_path / name).write_text(STAND_IN)
        (tmp_path / name).chmod(0o755)
    (tmp_path / "asked").touch()
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return lambda: (tmp_path / "asked").read_text().splitlines()


@pytest.fixture
def cup(club):
    tournament = factories.new_tournament(club, "swiss")
    factories.enter(tournament, 4)
    return tournament


@pytest.fixture
def hours_pass(monkeypatch):
    def move_on(hours):
        later = timezone.now() + timedelta(hours=hours)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return move_on


def test_a_draft_is_no_running_round(cup):
    factories.draw(cup, publish=False)

    assert not is_any_round_running()


def test_a_round_is_abandoned_after_two_quiet_hours_until_a_result_comes(cup, hours_pass):
    factories.draw(cup)
    hours_pass(1.9)
    assert is_any_round_running()

    hours_pass(0.2)
    assert not is_any_round_running()

    factories.let_top_seed_win(factories.ready_matches(cup)[0])
    assert is_any_round_running()


def test_a_long_round_runs_as_long_as_its_clock(cup, hours_pass):
    start_clock(factories.draw(cup), minutes=180, by=SYSTEM)

    hours_pass(2.9)
    assert is_any_round_running()
    hours_pass(0.2)
    assert not is_any_round_running()


def test_a_move_keeps_an_online_round_running(club, hours_pass):
    match = online.running_match(club, turn_seconds=86_400)
    hours_pass(3)
    assert not is_any_round_running()

    online.move_on(match)

    assert is_any_round_running()


@pytest.mark.parametrize(("system", "asks"), [("linux", "--what=idle:sleep"), ("darwin", "-i")])
def test_sleep_is_held_off_until_a_break_after_the_round(cup, asked, monkeypatch, system, asks):
    monkeypatch.setattr("league.server.awake.sys", SimpleNamespace(platform=system))
    with closing(SleepGuard()) as guard:
        guard.look(0)
        factories.draw(cup)
        guard.look(1)
        guard.look(2)
        [held] = wait_until(asked)
        assert asks in held.split()

        for match in factories.ready_matches(cup):
            factories.let_top_seed_win(match)
        guard.look(1 + BREAK_SECONDS)
        assert asked() == [held]
        guard.look(2 + BREAK_SECONDS)
        assert asked() == [held, "released"]


def test_windows_is_asked_to_keep_the_system_on_and_then_let_go(cup, monkeypatch):
    states = []
    kernel = SimpleNamespace(SetThreadExecutionState=lambda state: states.append(state.value))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr("league.server.awake.sys", SimpleNamespace(platform="win32"))
    factories.draw(cup)

    with closing(SleepGuard()) as guard:
        guard.look(0)

    assert states == [0x80000001, 0x80000000]


@pytest.mark.parametrize("program", [None, "#!/bin/sh\necho Access denied >&2; exit 1"])
def test_a_system_that_cannot_or_will_not_says_nothing(cup, tmp_path, monkeypatch, capfd, program):
    monkeypatch.setenv("PATH", str(tmp_path))
    if program:
        (tmp_path / "systemd-inhibit").write_text(program)
        (tmp_path / "systemd-inhibit").chmod(0o755)
    factories.draw(cup)

    with closing(SleepGuard()) as guard:
        guard.look(0)

    assert capfd.readouterr() == ("", "")


@pytest.mark.slow
def test_a_server_holds_during_a_round_and_no_longer_than_it_lives(asked, new_server):
    site = Site(new_server().init().start())
    assert asked() == []
    site.draw(site.tournament(entries=4))
    site.server.restart()  # It looks at once, and otherwise only now and then.
    wait_until(lambda: asked() and asked()[-1].startswith("held"), "the hold")

    site.server.kill()

    wait_until(lambda: asked()[-1] == "released", "the release")
