"""Club sessions."""

from league.api.sessions import planning, running, solo_scores

urlpatterns = [*planning.urlpatterns, *running.urlpatterns, *solo_scores.urlpatterns]
