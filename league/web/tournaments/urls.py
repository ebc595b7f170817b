from django.urls import URLPattern, URLResolver, include, path

from league.web.tournaments import (
    entries,
    entry,
    follow_ups,
    manual_seating,
    overview,
    rounds,
    setup,
    standings,
    team_entries,
    working,
)

of_a_round = [
    path("", overview.overview, name="round"),
    path("publish/", rounds.publish, name="round-publish"),
    path("take-back/", rounds.take_back, name="round-take-back"),
    path("swap/", rounds.swap, name="round-swap"),
    path("by-hand/", manual_seating.by_hand, name="round-by-hand"),
]

of_a_stage = [
    path("bracket/", standings.bracket, name="bracket"),
    path("cross-table/", standings.cross_table, name="cross-table"),
    path("teams/", standings.teams, name="teams"),
    path("entries/<int:entry>/", working.working, name="working"),
    path("cut/", rounds.choose_at_cut, name="stage-cut"),
]

of_a_tournament: list[URLPattern | URLResolver] = [
    path("", overview.overview, name="tournament"),
    path("draw/", rounds.draw, name="round-draw"),
    path("rounds/<int:number>/", include(of_a_round)),
    path("stages/<int:number>/", include(of_a_stage)),
    path("standings/", standings.standings, name="standings"),
    path("entries/", entries.entries, name="entries"),
    path("entries/bot/", entries.add_bot, name="entries-add-bot"),
    path("entries/teams/", team_entries.enter, name="entries-add-teams"),
    path("entries/seeds/", entries.seeding, name="entries-seeding"),
    path("settings/", setup.settings, name="tournament-settings"),
    path("end-stage/", rounds.end_stage, name="stage-end"),
    path("reopen-stage/", rounds.reopen, name="stage-reopen"),
    path("delete/", setup.delete, name="tournament-delete"),
    path("follow-up/", follow_ups.follow_up, name="tournament-from-entries"),
]

of_an_entry = [
    path("", entry.entry, name="entry"),
    path("keep-apart/", entry.separate, name="entry-keep-apart"),
    path("withdraw/", entry.withdraw, name="entry-withdraw"),
    path("fold/", entry.fold, name="entry-fold"),
    path("deductions/<int:deduction>/remove/", entry.give_points_back, name="deduction-remove"),
    path("disqualify/", entry.disqualify, name="entry-disqualify"),
    path("return/", entry.come_back, name="entry-return"),
    path("cancel-bye/", entry.cancel_bye, name="entry-cancel-bye"),
    path("remove/", entry.remove, name="entry-remove"),
]

urlpatterns = [
    path("clubs/<slug:slug>/tournaments/new/", setup.new, name="tournament-new"),
    path("tournaments/<int:pk>/", include(of_a_tournament)),
    path("entries/<int:pk>/", include(of_an_entry)),
]
