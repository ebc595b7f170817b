from django.urls import path

from league.web.event_page import pages, settings

urlpatterns = [
    path("tournaments/<int:pk>/about/", pages.event, name="event"),
    path("tournaments/<int:pk>/about/settings/", settings.settings, name="event-settings"),
    path("tournaments/<int:pk>/poster/", pages.poster, name="event-poster"),
    path("tournaments/<int:pk>/calendar.ics", pages.calendar, name="event-calendar"),
]
