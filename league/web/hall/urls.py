from django.urls import include, path

from league.web.hall import clocks, embedding, hub, paper, screen, where

of_a_tournament = [
    path("hall/", hub.hall, name="hall"),
    path("screen/", screen.screen, name="screen"),
    path("where/", where.where, name="where"),
    path("embed/", embedding.embed, name="embed"),
    path("draw-ahead/", paper.draw_ahead, name="draw-ahead"),
    path("print/slips/", paper.slips, name="print-slips"),
    path("print/seating/", paper.seating, name="print-seating"),
    path("print/standings/", paper.standings, name="print-standings"),
    path("print/bracket/", paper.bracket, name="print-bracket"),
]

urlpatterns = [
    path("tournaments/<int:pk>/", include(of_a_tournament)),
    path("rounds/<int:pk>/clock/", clocks.work_clock, name="clock"),
    path("clock/<str:key>/", clocks.reading, name="clock-reading"),
]
