"""Seasons, their tables, and club sessions."""

from league.api.seasons import night, seasons, sessions, tables

urlpatterns = [*seasons.urlpatterns, *tables.urlpatterns, *sessions.urlpatterns, *night.urlpatterns]
