from django.urls import path

from league.web.imports import kinds

urlpatterns = [
    path("clubs/<slug:slug>/players/import/", kinds.players, name="import-players"),
    path("tournaments/<int:pk>/entries/import/", kinds.entries, name="import-entries"),
    path("tournaments/<int:pk>/results/import/", kinds.results, name="import-results"),
]
