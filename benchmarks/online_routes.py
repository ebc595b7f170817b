import time

from django.http import HttpResponse
from django.urls import path
from rest_framework.response import Response
from rest_framework.views import APIView

from league.config import urls
from league.models import AuditEvent


class OneWrite(APIView):
    """Signed in as a move is, and one row on disk before it answers."""

    def post(self, request):
        row = AuditEvent.objects.create(
            actor=request.user, action="benchmark", subject_id=0, detail=request.data
        )
        return Response({"id": row.pk})


urlpatterns = [
    path("empty/", lambda request: HttpResponse("{}")),
    path("write/", OneWrite.as_view()),
    path("cpu/", lambda request: HttpResponse(str(time.process_time()))),
    *urls.urlpatterns,
]
