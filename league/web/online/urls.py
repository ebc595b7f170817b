from django.urls import include, path

from league.web.online import friendlies, lobby, mine, replay, stylesheets, table

of_a_match = [
    path("play/", table.table, name="play"),
    path("play/move/", table.move, name="play-move"),
    path("play/check-in/", lobby.check_in, name="play-check-in"),
    path("play/call-off/", friendlies.call_off, name="play-call-off"),
    path("replay/", replay.replay, name="replay"),
]

urlpatterns = [
    path("my-matches/", mine.mine, name="my-matches"),
    path("games/<slug:game>/board.css", stylesheets.board_stylesheet, name="board-stylesheet"),
    path("clubs/<slug:slug>/play/", friendlies.new_friendly, name="friendly-new"),
    path("matches/<int:pk>/", include(of_a_match)),
]
