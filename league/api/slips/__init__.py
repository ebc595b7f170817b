"""Results from the tables."""

from league.api.slips import organising, reporting

urlpatterns = [*organising.urlpatterns, *reporting.urlpatterns]
