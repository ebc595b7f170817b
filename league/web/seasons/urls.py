from django.urls import path, re_path

from league.web.imports.pages import season_results
from league.web.seasons import (
    adjustments_and_play_offs,
    extra_tables,
    hall,
    roster,
    settings,
    table,
)

urlpatterns = [
    path("clubs/<slug:slug>/seasons/", table.season_list, name="seasons"),
    path("clubs/<slug:slug>/seasons/new/", settings.new_season, name="season-new"),
    path("seasons/<int:pk>/", table.season_page, name="season"),
    path("seasons/<int:pk>/players/<int:player>/", table.working, name="season-working"),
    path("seasons/<int:pk>/settings/", settings.season_settings, name="season-settings"),
    path("seasons/<int:pk>/tables/new/", extra_tables.table_settings, name="season-table-new"),
    path(
        "seasons/<int:pk>/tables/<int:table>/",
        extra_tables.table_settings,
        name="season-table-settings",
    ),
    path(
        "seasons/<int:pk>/tables/<int:table>/remove/",
        extra_tables.remove_table,
        name="season-table-remove",
    ),
    path("seasons/<int:pk>/classes/", roster.classes, name="season-classes"),
    path("seasons/<int:pk>/players/", roster.roster, name="season-roster"),
    path("seasons/<int:pk>/share/", hall.share, name="season-share"),
    path("seasons/<int:pk>/print/", hall.printed, name="season-print"),
    path("seasons/<int:pk>/screen/", hall.screen, name="season-screen"),
    path("seasons/<int:pk>/embed/", hall.embed, name="season-embed"),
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
    path("seasons/<int:pk>/import/", season_results, name="season-import"),
    re_path(
        r"^seasons/(?P<pk>[0-9]+)/table\.(?P<format>csv|xlsx|json)$",
        table.export,
        name="season-export",
    ),
]
