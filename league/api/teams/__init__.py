"""Teams with their squads and venues, and their players' averages."""

from league.api.teams import averages, squads, teams, venues

urlpatterns = [*venues.urlpatterns, *teams.urlpatterns, *squads.urlpatterns, *averages.urlpatterns]
