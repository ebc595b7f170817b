"""Ratings, players' histories, looking after people, and downloads."""

from league.api.people import care, downloads, fame, history, ratings

urlpatterns = [
    *ratings.urlpatterns,
    *history.urlpatterns,
    *fame.urlpatterns,
    *care.urlpatterns,
    *downloads.urlpatterns,
]
