from django.urls import include, path

from league.web.online import (
    controls,
    friendlies,
    lobby,
    mine,
    replay,
    steering,
    stylesheets,
    table,
)

at_a_table = [
    path("", table.table, name="play"),
    path("move/", table.move, name="play-move"),
    path("check-in/", lobby.check_in, name="play-check-in"),
    path("propose/", lobby.propose, name="play-propose"),
    path("agree/", lobby.agree, name="play-agree"),
    path("call-off/", friendlies.call_off, name="play-call-off"),
    path("pause/", controls.pause, name="play-pause"),
    path("resume/", controls.resume, name="play-resume"),
    path("restart/", controls.restart, name="play-restart"),
    path("give-time/", controls.give_time, name="play-give-time"),
    path("bot/", controls.replace_by_bot, name="play-bot"),
    path("settle/", controls.settle, name="play-settle"),
]

of_a_tournament = [
    path("", steering.settings, name="online-settings"),
    path("enter/", lobby.enter, name="online-enter"),
    path("leave/", lobby.leave, name="online-leave"),
    path("pause/", steering.pause, name="online-pause"),
    path("resume/", steering.resume, name="online-resume"),
    path("rounds/<int:number>/", steering.play_by, name="online-play-by"),
]

urlpatterns = [
    path("my-matches/", mine.mine, name="my-matches"),
    path("games/<slug:game>/board.css", stylesheets.board_stylesheet, name="board-stylesheet"),
    path("clubs/<slug:slug>/play/", friendlies.new_friendly, name="friendly-new"),
    path("matches/<int:pk>/play/", include(at_a_table)),
    path("matches/<int:pk>/replay/", replay.replay, name="replay"),
    path("tournaments/<int:pk>/online/", include(of_a_tournament)),
]
