from django.urls import path

from league.web.imports import pages

urlpatterns = [
    path("clubs/<slug:slug>/players/import/", pages.players, name="import-players"),
    path("tournaments/<int:pk>/entries/import/", pages.entries, name="import-entries"),
    path("tournaments/<int:pk>/results/import/", pages.results, name="import-results"),
    path("tournaments/<int:pk>/fixtures/import/", pages.fixtures, name="import-fixtures"),
    path("clubs/<slug:slug>/plays/import/", pages.plays, name="import-plays"),
]
