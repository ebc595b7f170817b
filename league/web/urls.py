from django.urls import include, path

SUBJECTS = (
    "accounts",
    "clubs",
    "club_games",
    "people",
    "imports",
    "tournaments",
    "signups",
    "event_page",
    "rulebooks",
    "prizes",
    "results",
    "fixtures",
    "hall",
    "door",
    "online",
    "sessions",
    "seasons",
    "teams",
    "leagues",
)

urlpatterns = [
    path("language/", include("django.conf.urls.i18n")),
    *(path("", include(f"league.web.{subject}.urls")) for subject in SUBJECTS),
]
