"""Results: scoresheets, and reporting them from the tables."""

from league.api.results import lineups, reporting, scoresheets, slips

urlpatterns = [
    *scoresheets.urlpatterns,
    *lineups.urlpatterns,
    *reporting.urlpatterns,
    *slips.urlpatterns,
]
