from django.urls import path, re_path

from league.web.imports.pages import import_results
from league.web.seasons import adjustments_and_play_offs, settings, table

urlpatterns = [
    path("clubs/<slug:slug>/seasons/", table.season_list, name="seasons"),
    path("clubs/<slug:slug>/seasons/new/", settings.new_season, name="season-new"),
    path("seasons/<int:pk>/", table.season_page, name="season"),
    path("seasons/<int:pk>/players/<int:player>/", table.working, name="season-working"),
    path("seasons/<int:pk>/settings/", settings.season_settings, name="season-settings"),
    path("seasons/<int:pk>/close/", settings.close, name="season-close"),
    path("seasons/<int:pk>/reopen/", settings.reopen, name="season-reopen"),
    path("seasons/<int:pk>/remove/", settings.remove, name="season-remove"),
    path(
        "seasons/<int:pk>/bonuses/",
        adjustments_and_play_offs.adjustments,
        name="season-adjustments",
    ),
    path(
        "seasons/<int:pk>/bonuses/<int:adjustment>/remove/",
        adjustments_and_play_offs.remove_adjustment,
        name="season-adjustment-remove",
    ),
    path("seasons/<int:pk>/play-off/", adjustments_and_play_offs.play_off, name="season-play-off"),
    path("seasons/<int:pk>/import/", import_results, name="season-import"),
    re_path(
        r"^seasons/(?P<pk>[0-9]+)/table\.(?P<format>csv|xlsx|json)$",
        table.export,
        name="season-export",
    ),
]
