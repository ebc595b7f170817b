"""Seasons and club sessions: finding them, their tables, and last time's set-up."""

from league.queries.seasons.seasons import (
    coming_sessions,
    current_season,
    has_play,
    seasons_visible_to,
    sessions_visible_to,
    still_to_come,
    today_at,
    tonights_session,
    with_answers,
    with_champions,
    with_counts,
)

__all__ = [
    "coming_sessions",
    "current_season",
    "has_play",
    "seasons_visible_to",
    "sessions_visible_to",
    "still_to_come",
    "today_at",
    "tonights_session",
    "with_answers",
    "with_champions",
    "with_counts",
]
