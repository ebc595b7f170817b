"""The settings and routes of `benchmarks.served_site`."""

import time

from django.utils.functional import SimpleLazyObject

from league.config.settings import *  # noqa: F403


def _routes() -> list[object]:
    # None of these can be imported before the settings are.
    from django.http import HttpResponse
    from django.urls import path
    from rest_framework.decorators import api_view
    from rest_framework.response import Response

    from benchmarks import hall_setup
    from league.config import urls
    from league.models import AuditEvent

    @api_view(["POST"])
    def one_write(request):
        """Signed in as a move is, and one row on disk before it answers."""
        row = AuditEvent.objects.create(
            actor=request.user, action="benchmark", subject_id=0, detail=request.data
        )
        return Response({"id": row.pk})

    return [
        path("bare/", lambda request: HttpResponse("{}")),
        path("write/", one_write),
        path("cpu/", lambda request: HttpResponse(str(time.process_time()))),
        path("prepare/tournaments/<int:pk>/results/", hall_setup.enter_results),
        path("prepare/tournaments/<int:pk>/cookies/", hall_setup.cookies),
        *urls.urlpatterns,
    ]


ROOT_URLCONF = __name__
urlpatterns = SimpleLazyObject(_routes)
