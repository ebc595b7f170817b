from django.urls import path, re_path

from league.web.seasons import loose, night, organising, planning, settings, table

urlpatterns = [
    path("clubs/<slug:slug>/sessions/", planning.session_list, name="sessions"),
    path("clubs/<slug:slug>/sessions/new/", planning.plan, name="session-new"),
    path("clubs/<slug:slug>/sessions/tonight/", night.tonight, name="session-tonight"),
    path("clubs/<slug:slug>/calendar/<str:key>.ics", planning.calendar, name="calendar"),
    path("sessions/<int:pk>/", night.session_page, name="session"),
    path("sessions/<int:pk>/edit/", planning.edit, name="session-edit"),
    path("sessions/<int:pk>/remove/", planning.remove, name="session-remove"),
    path("sessions/<int:pk>/answer/", night.answer, name="session-answer"),
    path("sessions/<int:pk>/start/", night.start, name="session-start"),
    path("sessions/<int:pk>/leave/", night.leave, name="session-leave"),
    path("sessions/<int:pk>/attendance/", night.correct, name="session-attendance"),
    path("sessions/<int:pk>/match/", loose.new_match, name="session-match"),
    path("matches/<int:pk>/strike/", loose.strike, name="match-strike"),
    path("clubs/<slug:slug>/seasons/", table.season_list, name="seasons"),
    path("clubs/<slug:slug>/seasons/new/", settings.new_season, name="season-new"),
    path("seasons/<int:pk>/", table.season_page, name="season"),
    path("seasons/<int:pk>/players/<int:player>/", table.working, name="season-working"),
    path("seasons/<int:pk>/settings/", settings.season_settings, name="season-settings"),
    path("seasons/<int:pk>/close/", settings.close, name="season-close"),
    path("seasons/<int:pk>/reopen/", settings.reopen, name="season-reopen"),
    path("seasons/<int:pk>/remove/", settings.remove, name="season-remove"),
    path("seasons/<int:pk>/bonuses/", organising.adjustments, name="season-adjustments"),
    path(
        "seasons/<int:pk>/bonuses/<int:adjustment>/remove/",
        organising.remove_adjustment,
        name="season-adjustment-remove",
    ),
    path("seasons/<int:pk>/play-off/", organising.play_off, name="season-play-off"),
    path("seasons/<int:pk>/import/", organising.import_results, name="season-import"),
    re_path(
        r"^seasons/(?P<pk>[0-9]+)/table\.(?P<format>csv|xlsx|json)$",
        table.export,
        name="season-export",
    ),
]
