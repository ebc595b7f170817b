from django.urls import include, path

from league.web.tournaments import overview, rounds, standings, working

of_a_round = [
    path("", overview.overview, name="round"),
    path("publish/", rounds.publish, name="round-publish"),
    path("take-back/", rounds.take_back, name="round-take-back"),
    path("swap/", rounds.swap, name="round-swap"),
    path("by-hand/", overview.overview, name="round-by-hand"),
]

of_a_stage = [
    path("bracket/", standings.bracket, name="bracket"),
    path("cross-table/", standings.cross_table, name="cross-table"),
    path("teams/", standings.teams, name="teams"),
    path("entries/<int:entry>/", working.working, name="working"),
    path("cut/", rounds.choose_at_cut, name="stage-cut"),
]

of_a_tournament = [
    path("", overview.overview, name="tournament"),
    path("draw/", rounds.draw, name="round-draw"),
    path("rounds/<int:number>/", include(of_a_round)),
    path("stages/<int:number>/", include(of_a_stage)),
    path("standings/", standings.standings, name="standings"),
    path("entries/", standings.standings, name="entries"),
    path("settings/", overview.overview, name="tournament-settings"),
    path("end-stage/", overview.overview, name="stage-end"),
    path("follow-up/", overview.overview, name="tournament-from-entries"),
]

urlpatterns = [
    path("clubs/<slug:slug>/tournaments/new/", overview.overview, name="tournament-new"),
    path("tournaments/<int:pk>/", include(of_a_tournament)),
    path("entries/<int:pk>/", overview.overview, name="entry"),
]
