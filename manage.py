#!/usr/bin/env python
"""Django's own command line, for developers. Organisers use `clubnight`."""

import os

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.config.settings")
    execute_from_command_line()
