"""Seasons and their tables."""

from league.api.seasons import play_offs, seasons, setup, tables

urlpatterns = [
    *seasons.urlpatterns,
    *setup.urlpatterns,
    *play_offs.urlpatterns,
    *tables.urlpatterns,
]
