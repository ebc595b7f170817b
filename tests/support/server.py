"""A real `clubnight serve` in a process of its own, on loopback, with a data folder of its own."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import httpx

PATIENCE = 90
CLUBNIGHT = (sys.executable, "-m", "league")
# Stands in for the hall's wifi, so that no test listens on a real network.
PHONE_HOST = "127.0.0.2"
OWNER = "owner@example.org"
PASSWORD = "double-six-to-start"
NOT_INHERITED = ("CLUBNIGHT_", "DATABASE_URL", "DJANGO_", "PYTHONDONTWRITE", "REDIS_URL")


def wait_until(condition, what="the condition", seconds=PATIENCE):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what}"
        time.sleep(0.02)
    return value


def bound_port():
    """A socket that holds a port on loopback and refuses whoever connects to it."""
    holder = socket.socket()
    holder.bind(("127.0.0.1", 0))
    return holder


def free_port():
    with bound_port() as holder:
        return holder.getsockname()[1]


class Process:
    """A program in the background. `output` is all that it has printed so far."""

    def __init__(self, command, **options):
        self._lines = []
        self.popen = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            **options,
        )
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with self.popen.stdout as lines:
            for line in lines:
                self._lines.append(line)

    @property
    def output(self):
        return "".join(self._lines)

    def wait_for(self, pattern, seconds=PATIENCE):
        """Returns the match, once the output has one."""

        def found():
            running = self._reader.is_alive()
            match = re.search(pattern, self.output)
            assert match or running, f"It ended without printing {pattern!r}:\n{self.output}"
            return match

        return wait_until(found, repr(pattern), seconds)

    def stop(self, how=signal.SIGINT):
        """Asks it to stop, by default as Ctrl-C does, and returns its exit status."""
        self.popen.send_signal(getattr(signal, "CTRL_BREAK_EVENT", how))
        return self.wait()

    def kill(self):
        self.popen.kill()
        self.wait()

    def wait(self):
        status = self.popen.wait(PATIENCE)
        self._reader.join(PATIENCE)
        return status


class Server:
    """A site on one data folder. Commands can run on it whether or not it is being served."""

    def __init__(self, data, *, env=None, program=CLUBNIGHT):
        self.data = Path(data)
        self.program = program
        self.env = {
            **{k: v for k, v in os.environ.items() if not k.startswith(NOT_INHERITED)},
            "CLUBNIGHT_DATA": str(data),
            "CLUBNIGHT_PHONE_ADDRESSES": PHONE_HOST,
            # No test asks this machine's own logind to keep it awake.
            "DBUS_SYSTEM_BUS_ADDRESS": "unix:path=/dev/null",
            **(env or {}),
        }
        self.url = None  # Such as "http://127.0.0.1:40123", with no closing slash.
        self.port = 0
        self.process = None
        self._arguments = ()
        self._started = []

    def start(self, *arguments):
        """Serves on a free port, or on the same one as before, and waits until it is ready."""
        self._arguments = arguments
        self.process = self.spawn("serve", "--port", self.port, *arguments)
        self.process.wait_for("Press Ctrl-C")
        self.url = (self.data / "address").read_text().rstrip("/")
        self.port = httpx.URL(self.url).port
        return self

    def stop(self, how=signal.SIGINT):
        return self.process.stop(how)

    def kill(self):
        self.process.kill()

    def restart(self):
        """Starts again on the same port, after stopping if it still runs."""
        if self.process.popen.poll() is None:
            self.stop()
        return self.start(*self._arguments)

    def close(self):
        for process in self._started:
            process.kill()

    @property
    def output(self):
        return self.process.output

    @property
    def setup_link(self):
        """The link on the console, or None once the site has an owner."""
        found = re.search(r"http\S+/setup/\S+", self.output)
        return found and found[0]

    def request(self, method, path, **options):
        """One request, on a new connection. The path may also be a whole URL."""
        url = httpx.URL(self.url).join(path)
        options = {"timeout": PATIENCE, "trust_env": False, "verify": False, **options}
        return httpx.request(method, url, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def spawn(self, *arguments):
        """Starts `clubnight ARGUMENTS` in the background."""
        command = [*self.program, *map(str, arguments)]
        self._started.append(Process(command, env=self.env, cwd=self.data.parent))
        return self._started[-1]

    def run(self, *arguments, check=True, env=None):
        """Runs `clubnight ARGUMENTS` to its end, and returns the CompletedProcess."""
        result = subprocess.run(
            [*self.program, *map(str, arguments)],
            env={**self.env, **(env or {})},
            cwd=self.data.parent,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=4 * PATIENCE,  # a command may build a whole club
        )
        assert not (check and result.returncode), result.stdout + result.stderr
        return result

    def init(self, club="Double Six", owner=OWNER, password=PASSWORD):
        self.run(
            "init", "--club", club, "--owner", owner, env={"CLUBNIGHT_OWNER_PASSWORD": password}
        )
        return self


@contextmanager
def signed_in(server, email=OWNER, password=PASSWORD):
    """A browser without scripts. It follows redirects, and sends the CSRF token by itself."""
    with browser_for(server, "/accounts/login/") as browser:
        browser.post("/accounts/login/", data={"login": email, "password": password})
        yield browser


@contextmanager
def browser_for(server, first_page):
    def add_token(request):
        request.headers["X-CSRFToken"] = browser.cookies.get("csrftoken", "")

    with httpx.Client(
        base_url=server.url,
        follow_redirects=True,
        timeout=PATIENCE,
        trust_env=False,
        headers={"Connection": "close"},  # so that it outlives a restart
        event_hooks={"request": [add_token]},
    ) as browser:
        browser.get(first_page)
        yield browser
