from django.urls import path

from league.web.club_games import games, plays

urlpatterns = [
    path("clubs/<slug:slug>/games/", games.games, name="club-games"),
    path("clubs/<slug:slug>/games/new/", games.new_game, name="club-game-new"),
    path("games/<int:pk>/", games.game, name="club-game"),
    path("games/<int:pk>/assign/", games.assign, name="club-game-assign"),
    path("games/<int:pk>/delete/", games.delete, name="club-game-delete"),
    path("clubs/<slug:slug>/plays/", plays.plays, name="plays"),
    path("clubs/<slug:slug>/plays/new/", plays.new_play, name="play-new"),
]
