from django.urls import path

from league.web.leagues import drafting, drafting_setup

urlpatterns = [
    path("clubs/<slug:slug>/leagues/new/", drafting_setup.new, name="league-new"),
    path("leagues/<int:pk>/draft/", drafting.draft, name="league-draft"),
    path("leagues/<int:pk>/draft/move/", drafting.move, name="league-move"),
    path("leagues/<int:pk>/settings/", drafting_setup.settings, name="league-settings"),
    path("leagues/<int:pk>/delete/", drafting_setup.delete, name="league-delete"),
    path("leagues/<int:pk>/next-season/", drafting_setup.next_season, name="league-next"),
    path("leagues/<int:pk>/cups/", drafting_setup.cup, name="league-cup"),
]
