"""Results: scoresheets, and reporting them from the tables."""

from league.api.results import reporting, scoresheets, slips

urlpatterns = [*scoresheets.urlpatterns, *reporting.urlpatterns, *slips.urlpatterns]
