from django.urls import path, re_path

from league.web.people import downloads, fame, player, ratings

urlpatterns = [
    path("players/<int:pk>/", player.player_page, name="player"),
    path("clubs/<slug:slug>/ratings/", ratings.ratings_page, name="ratings"),
    path("clubs/<slug:slug>/hall-of-fame/", fame.hall_of_fame, name="hall-of-fame"),
    # {% url "export" "players" club.slug "xlsx" %}, {% url "export" "results" tournament.pk "csv" %}
    re_path(
        r"^export/(?P<kind>players|results|standings)/(?P<key>[-\w]+)\.(?P<format>csv|xlsx|json)$",
        downloads.export,
        name="export",
    ),
]
