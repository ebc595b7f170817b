import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.config.settings")
    execute_from_command_line(
        [*sys.argv[:1], *(a.replace("-", "_") for a in sys.argv[1:2]), *sys.argv[2:]]
    )
