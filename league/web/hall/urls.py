from django.urls import include, path

from league.web.hall import clocks, embedding, overview, printing, screen, whereabouts

of_a_tournament = [
    path("hall/", overview.hall, name="hall"),
    path("screen/", screen.screen, name="screen"),
    path("where/", whereabouts.whereabouts_page, name="where"),
    path("embed/", embedding.embed, name="embed"),
    path("draw-ahead/", printing.draw_ahead, name="draw-ahead"),
    path("print/slips/", printing.slips, name="print-slips"),
    path("print/seating/", printing.seating, name="print-seating"),
    path("print/standings/", printing.standings, name="print-standings"),
    path("print/bracket/", printing.bracket, name="print-bracket"),
]

urlpatterns = [
    path("tournaments/<int:pk>/", include(of_a_tournament)),
    path("rounds/<int:pk>/clock/", clocks.work_clock, name="clock"),
    path("clock/<str:key>/", clocks.reading, name="clock-reading"),
]
