from django.urls import include, path

from league.web.prizes import categories, prizes, sections

of_a_tournament = [
    path("prizes/", prizes.prizes, name="prizes"),
    path("prizes/settings/", prizes.settings, name="prize-settings"),
    path("print/prizes/", prizes.paper, name="print-prizes"),
    path("entries/categories/", categories.categories, name="categories"),
    path("sections/", sections.sections, name="sections"),
    path("sections/move/", sections.move, name="sections-move"),
    path("sections/rejoin/", sections.rejoin, name="sections-rejoin"),
]

urlpatterns = [path("tournaments/<int:pk>/", include(of_a_tournament))]
