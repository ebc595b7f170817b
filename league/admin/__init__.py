"""The admin, for organisers. Like the pages and the API, it changes things only by services."""

from league.admin import (
    audit_log,
    club_games,
    clubs,
    entries,
    fixtures,
    leagues,
    matches,
    online,
    people,
    results,
    rulebooks,
    seasons,
    sessions,
    signups,
    teams,
    tournaments,
)

__all__ = [
    "audit_log",
    "club_games",
    "clubs",
    "entries",
    "fixtures",
    "leagues",
    "matches",
    "online",
    "people",
    "results",
    "rulebooks",
    "seasons",
    "sessions",
    "signups",
    "teams",
    "tournaments",
]
