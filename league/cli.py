"""The `clubnight` command: the app's management commands, with plain help and plain failures."""

import gc
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib.metadata import version
from io import TextIOWrapper

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connections
from django.utils.translation import gettext as _

from league.errors import InvalidInput, Refused
from league.server.database import is_disk_full, prepare_for_command
from league.services.migrating import checking_keys_between_steps

# These need no database, or migrate it for themselves.
UNPREPARED = {"beat", "games", "serve", "simulate", "worker"}
DJANGO_OPTIONS = {
    "--force-color",
    "--no-color",
    "--pythonpath",
    "--settings",
    "--verbosity",
    "--version",
}
# At Python's own 700, looking for cycles is a large part of starting and of migrating.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.config.settings")
    _write_utf8()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    """Runs one command line and returns its exit status."""
    try:
        django.setup()
        gc.freeze()  # Otherwise Python takes all that is loaded apart again as it exits.
        _dispatch(list(arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        if "--traceback" in arguments:
            raise
        print(_explain(error), file=sys.stderr)
        return error.returncode if isinstance(error, CommandError) else 1
    return 0


def _write_utf8() -> None:
    """Windows would write a pipe or a file in a code page that lacks most players' names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)


def _dispatch(arguments: list[str]) -> None:
    match arguments:
        case [] | ["help" | "--help" | "-h"]:
            print(_overview())
        case ["version" | "--version"]:
            print(version("clubnight"))
        case ["help", name]:
            _dispatch([name, "--help"])
        case [typed, *options]:
            name = typed.replace("-", "_")
            if name in _own_commands():
                _run_own(name, options)
            elif name == "migrate":
                with checking_keys_between_steps():
                    execute_from_command_line(["clubnight", name, *options])
            elif name in get_commands():
                execute_from_command_line(["clubnight", name, *options])
            else:
                raise CommandError(_no_such_command(typed), returncode=2)


def _own_commands() -> list[str]:
    return sorted(name for name, app in get_commands().items() if app == "league")


def _as_typed(name: str) -> str:
    return name.replace("_", "-")


def _run_own(name: str, arguments: list[str]) -> None:
    command = load_command_class("league", name)
    # System checks find programming mistakes, and load every view to do so.
    command.requires_system_checks = []
    options = _parse(command, name, arguments)
    try:
        if name not in UNPREPARED:
            prepare_for_command()
        command.execute(**options)
    finally:
        connections.close_all()


def _parse(command: BaseCommand, name: str, arguments: list[str]) -> dict[str, object]:
    command.suppressed_base_arguments = DJANGO_OPTIONS
    parser = command.create_parser("clubnight", _as_typed(name))
    try:
        return vars(parser.parse_args(arguments))
    except CommandError as error:
        raise CommandError(f"{parser.format_usage()}{error}", returncode=2) from error


def _overview() -> str:
    lines = [
        _("Clubnight runs a club's tournaments and leagues. Start it with: clubnight serve"),
        "",
        _("Commands:"),
    ]
    for name in _own_commands():
        summary = str(load_command_class("league", name).help).split(". ")[0].rstrip(".")
        lines.append(f"  {_as_typed(name):<16}{summary}")
    return "\n".join(
        [
            *lines,
            "",
            _("For a command's options: clubnight COMMAND --help"),
            _("Django's own commands work too, such as check, migrate and shell."),
        ]
    )


def _no_such_command(typed: str) -> str:
    known = [_as_typed(name) for name in _own_commands()]
    if close := get_close_matches(typed, known, n=1):
        message = _('There is no command "%(typed)s". Did you mean "%(close)s"?')
        return message % {"typed": typed, "close": close[0]}
    return _('There is no command "%(typed)s". To list them: clubnight --help') % {"typed": typed}


def _explain(error: Exception) -> str:
    """Not translated, since the failure may be that Django could not start."""
    match error:
        case CommandError() | ImproperlyConfigured() | InvalidInput() | Refused():
            return str(error)
        case DatabaseError() | OSError(filename=None) if is_disk_full(error):
            return (
                f"The disk is full or failing ({str(error).strip()}). Free some space and try "
                f"again. Clubnight's data is in {settings.DATA_FOLDER}."
            )
        case DatabaseError():
            return f"Clubnight cannot use its database: {str(error).strip()}"
        case OSError(strerror=str(reason), filename=str(filename)):
            return f"{filename}: {reason}"
    return f"Clubnight failed: {type(error).__name__}: {error}\nAdd --traceback to see where."
