from django.urls import path

from league.web.teams import managing, squads, team_pages, venues

urlpatterns = [
    path("clubs/<slug:slug>/teams/", managing.teams, name="teams"),
    path("clubs/<slug:slug>/teams/links/", managing.links, name="captain-links"),
    path("clubs/<slug:slug>/venues/new/", venues.new, name="venue-new"),
    path("venues/<int:pk>/", venues.edit, name="venue"),
    path("venues/<int:pk>/delete/", venues.delete, name="venue-delete"),
    path("teams/<int:pk>/", team_pages.team, name="team"),
    path("teams/<int:pk>/calendar.ics", team_pages.calendar, name="team-calendar"),
    path("teams/<int:pk>/calendar/<str:key>.ics", team_pages.calendar, name="team-calendar"),
    path("teams/<int:pk>/edit/", managing.edit, name="team-edit"),
    path("teams/<int:pk>/delete/", managing.delete, name="team-delete"),
    path("teams/<int:pk>/new-link/", managing.replace_link, name="team-new-link"),
    path("teams/<int:pk>/squad/<int:player>/", squads.member, name="squad-member"),
    path("teams/<int:pk>/squad/<int:player>/captain/", squads.captain, name="squad-captain"),
    path("captain/<str:secret>/", team_pages.captain, name="captain"),
    path("going-online/", managing.going_online, name="going-online"),
]
