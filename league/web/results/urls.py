from django.urls import path

from league.web.results import desk, lineups, reporting, scoresheet, slips

urlpatterns = [
    path("matches/<int:pk>/", scoresheet.match, name="match"),
    path("matches/<int:pk>/lineup/", lineups.lineup, name="match-lineup"),
    path("t/", slips.type_code, name="slip-code"),
    path("t/<str:code>/", slips.slip, name="slip"),
    path("pass/<str:secret>/", slips.use_pass, name="use-pass"),
    path("tournaments/<int:pk>/desk/", desk.desk, name="desk"),
    path("tournaments/<int:pk>/reporting/", reporting.reporting, name="reporting"),
    path("tournaments/<int:pk>/passes/<int:pass_id>/", reporting.show_pass, name="scorer-pass"),
    path("tournaments/<int:pk>/passes/<int:pass_id>/revoke/", reporting.revoke, name="revoke-pass"),
]
