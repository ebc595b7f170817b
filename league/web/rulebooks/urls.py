from django.urls import path

from league.web.rulebooks import rules, saved

urlpatterns = [
    path("tournaments/<int:pk>/rules/", rules.rules, name="rules"),
    path("clubs/<slug:slug>/rulebooks/", saved.rule_books, name="rulebooks"),
    path("rulebooks/<int:pk>/remove/", saved.remove, name="rulebook-remove"),
]
