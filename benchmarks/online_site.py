"""The settings and routes of the site that `benchmarks.online` measures: the real ones, and two
views to compare a move with."""

from league.config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.online_routes"
