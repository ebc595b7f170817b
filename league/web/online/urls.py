from django.urls import include, path

from league.web.online import (
    boards,
    friendlies,
    lobby,
    my_matches,
    play,
    player_actions,
    refereeing,
    reviews,
    tournament_settings,
)

at_a_table = [
    path("", play.play_page, name="play"),
    path("move/", play.move, name="play-move"),
    path("remark/", player_actions.remark, name="play-remark"),
    path("mute/", player_actions.mute, name="play-mute"),
    path("resign/", player_actions.resign, name="play-resign"),
    path("rematch/", player_actions.rematch, name="play-rematch"),
    path("check-in/", lobby.check_in, name="play-check-in"),
    path("propose/", lobby.propose, name="play-propose"),
    path("agree/", lobby.agree, name="play-agree"),
    path("call-off/", friendlies.call_off, name="play-call-off"),
    path("pause/", refereeing.pause, name="play-pause"),
    path("resume/", refereeing.resume, name="play-resume"),
    path("restart/", refereeing.restart, name="play-restart"),
    path("give-time/", refereeing.give_time, name="play-give-time"),
    path("bot/", refereeing.replace_by_bot, name="play-bot"),
    path("settle/", refereeing.settle, name="play-settle"),
    path("seat-back/", refereeing.give_seat_back, name="play-seat-back"),
    path("reopen/", refereeing.reopen, name="play-reopen"),
]

of_a_tournament = [
    path("", tournament_settings.settings, name="online-settings"),
    path("enter/", lobby.enter, name="online-enter"),
    path("leave/", lobby.leave, name="online-leave"),
    path("pause/", tournament_settings.pause, name="online-pause"),
    path("resume/", tournament_settings.resume, name="online-resume"),
    path("rounds/<int:number>/", tournament_settings.play_by, name="online-play-by"),
]

urlpatterns = [
    path("my-matches/", my_matches.my_matches_page, name="my-matches"),
    path("games/<slug:game>/board.css", boards.board_stylesheet, name="board-stylesheet"),
    path("clubs/<slug:slug>/play/", friendlies.new_friendly, name="friendly-new"),
    path("matches/<int:pk>/play/", include(at_a_table)),
    path("matches/<int:pk>/replay/", play.replay, name="replay"),
    path("matches/<int:pk>/review/", reviews.review_page, name="review"),
    path("tournaments/<int:pk>/online/", include(of_a_tournament)),
]
