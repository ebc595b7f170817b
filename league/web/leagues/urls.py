from django.urls import path

from league.web.leagues import drafting_urls, pages, printing

urlpatterns = [
    *drafting_urls.urlpatterns,
    path("clubs/<slug:slug>/leagues/", pages.leagues, name="leagues"),
    path("leagues/<int:pk>/", pages.tables, name="league"),
    path("leagues/<int:pk>/fixtures/", pages.results, name="league-results"),
    path("leagues/<int:pk>/averages/", pages.players_averages, name="league-averages"),
    path("leagues/<int:pk>/late-cards/", pages.late_cards, name="league-late"),
    path("leagues/<int:pk>/print/fixtures/", printing.fixture_card, name="print-fixtures"),
    path("leagues/<int:pk>/print/card/", printing.match_card, name="print-card"),
]
