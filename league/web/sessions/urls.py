from django.urls import path

from league.web.sessions import loose_matches, planning, running, solo_scores

urlpatterns = [
    path("clubs/<slug:slug>/sessions/", planning.session_list, name="sessions"),
    path("clubs/<slug:slug>/sessions/new/", planning.plan, name="session-new"),
    path("clubs/<slug:slug>/sessions/tonight/", running.tonight, name="session-tonight"),
    path("clubs/<slug:slug>/calendar/<str:key>.ics", planning.calendar, name="calendar"),
    path("sessions/<int:pk>/", running.session_page, name="session"),
    path("sessions/<int:pk>/edit/", planning.edit, name="session-edit"),
    path("sessions/<int:pk>/remove/", planning.remove, name="session-remove"),
    path("sessions/<int:pk>/answer/", running.answer, name="session-answer"),
    path("sessions/<int:pk>/start/", running.start, name="session-start"),
    path("sessions/<int:pk>/leave/", running.leave, name="session-leave"),
    path("sessions/<int:pk>/attendance/", running.correct, name="session-attendance"),
    path("sessions/<int:pk>/match/", loose_matches.new_match, name="session-match"),
    path("sessions/<int:pk>/scores/", solo_scores.solo_scores, name="session-scores"),
    path("matches/<int:pk>/strike/", loose_matches.strike, name="match-strike"),
    path("matches/<int:pk>/restore/", loose_matches.restore, name="match-restore"),
]
