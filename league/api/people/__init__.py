"""Ratings, players' histories, looking after people, and downloads."""

from league.api.people import downloads, hall_of_fame, history, merging_and_privacy, ratings

urlpatterns = [
    *ratings.urlpatterns,
    *history.urlpatterns,
    *hall_of_fame.urlpatterns,
    *merging_and_privacy.urlpatterns,
    *downloads.urlpatterns,
]
