from django.urls import path

from league.web.leagues import drafting, drafting_setup, pages, printing

urlpatterns = [
    path("clubs/<slug:slug>/leagues/new/", drafting_setup.new, name="league-new"),
    path("leagues/<int:pk>/draft/", drafting.draft, name="league-draft"),
    path("leagues/<int:pk>/draft/move/", drafting.move, name="league-move"),
    path("leagues/<int:pk>/settings/", drafting_setup.settings, name="league-settings"),
    path("leagues/<int:pk>/delete/", drafting_setup.delete, name="league-delete"),
    path("leagues/<int:pk>/next-season/", drafting_setup.next_season, name="league-next"),
    path("leagues/<int:pk>/cups/", drafting_setup.cup, name="league-cup"),
    path("clubs/<slug:slug>/leagues/", pages.leagues, name="leagues"),
    path("leagues/<int:pk>/", pages.tables, name="league"),
    path("leagues/<int:pk>/fixtures/", pages.results, name="league-results"),
    path("leagues/<int:pk>/averages/", pages.players_averages, name="league-averages"),
    path("leagues/<int:pk>/late-cards/", pages.late_cards, name="league-late"),
    path("leagues/<int:pk>/print/fixtures/", printing.fixture_card, name="print-fixtures"),
    path("leagues/<int:pk>/print/card/", printing.match_card, name="print-card"),
]
