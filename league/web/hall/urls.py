from django.urls import path

from league.web.hall import hub, paper, screen, where

urlpatterns = [
    path("tournaments/<int:pk>/hall/", hub.hall, name="hall"),
    path("tournaments/<int:pk>/screen/", screen.screen, name="screen"),
    path("tournaments/<int:pk>/where/", where.where, name="where"),
    path("tournaments/<int:pk>/print/slips/", paper.slips, name="print-slips"),
]
