"""Seasons and their tables."""

from league.api.seasons import seasons, tables

urlpatterns = [*seasons.urlpatterns, *tables.urlpatterns]
