from django.urls import path, re_path

from league.web.people import downloads, hall_of_fame, merging, player, privacy, ratings

urlpatterns = [
    path("players/<int:pk>/", player.player_page, name="player"),
    path("players/<int:pk>/retire/", player.retire, name="player-retire"),
    path("players/<int:pk>/merge/", merging.merge, name="player-merge"),
    path("players/<int:pk>/data/", privacy.personal_data, name="player-data"),
    path("players/<int:pk>/anonymise/", privacy.anonymise, name="player-anonymise"),
    path("clubs/<slug:slug>/duplicates/", merging.duplicates, name="duplicates"),
    path("clubs/<slug:slug>/ratings/", ratings.ratings_page, name="ratings"),
    path("clubs/<slug:slug>/ratings/rebuild/", ratings.rebuild, name="ratings-rebuild"),
    path("clubs/<slug:slug>/hall-of-fame/", hall_of_fame.hall_of_fame, name="hall-of-fame"),
    path("tournaments/<int:pk>/seed-by-rating/", ratings.seed, name="seed-by-rating"),
    # The key is a club's slug for players, and otherwise a tournament's id.
    re_path(
        r"^export/(?P<kind>players|results|standings|fixtures|games)/"
        r"(?P<key>[-\w]+)\.(?P<format>csv|xlsx|json)$",
        downloads.export,
        name="export",
    ),
]
