from django.urls import include, path, re_path

from league.api.problems import no_such_route
from league.api.reference import SchemaDocument, reference_page

# Django tries each route in turn, so those that are asked for most often come first.
SUBJECTS = (
    "standings",
    "events",
    "online",
    "accounts",
    "games",
    "clubs",
    "club_games",
    "members",
    "players",
    "people",
    "imports",
    "teams",
    "leagues",
    "tournaments",
    "rulebooks",
    "stages",
    "entries",
    "signups",
    "rounds",
    "matches",
    "fixtures",
    "cards",
    "deductions",
    "prizes",
    "feed",
    "results",
    "hall",
    "door",
    "seasons",
    "sessions",
)

urlpatterns = [
    path("", reference_page, name="api-reference"),
    path("schema/", SchemaDocument.as_view(), name="api-schema"),
    *(path("", include(f"league.api.{subject}")) for subject in SUBJECTS),
    re_path("", no_such_route),
]
