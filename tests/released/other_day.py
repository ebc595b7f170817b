"""The `clubnight` command, on a day that lies SECONDS_AHEAD from today."""

import os
import runpy
from datetime import timedelta

from django.utils import timezone

if __name__ == "__main__":
    real_now, shift = timezone.now, timedelta(seconds=float(os.environ["SECONDS_AHEAD"]))
    timezone.now = lambda: real_now() + shift
    runpy.run_module("league", run_name="__main__")
