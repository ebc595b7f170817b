"""Club sessions."""

from league.api.sessions import planning, running

urlpatterns = [*planning.urlpatterns, *running.urlpatterns]
