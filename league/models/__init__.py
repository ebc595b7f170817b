"""Fields and constraints, by subject. Every change to them goes through `league.services`."""

from league.models import clocks, hall, idempotency, online, ratings  # noqa: F401
from league.models.accounts import NAME_LENGTH, ApiToken, User
from league.models.audit import AuditEvent
from league.models.clubs import Club, Invitation, Membership, Player, Role
from league.models.entries import Bye, Entry, EntryPlayer, Separation, StageEntry
from league.models.matches import Match, Scoresheet, Seat, Side
from league.models.seasons import ClubSession, Season
from league.models.site import SiteSettings
from league.models.tournaments import Mode, Round, Stage, Tournament

__all__ = [
    "NAME_LENGTH",
    "ApiToken",
    "AuditEvent",
    "Bye",
    "Club",
    "ClubSession",
    "Entry",
    "EntryPlayer",
    "Invitation",
    "Match",
    "Membership",
    "Mode",
    "Player",
    "Role",
    "Round",
    "Scoresheet",
    "Season",
    "Seat",
    "Separation",
    "Side",
    "SiteSettings",
    "Stage",
    "StageEntry",
    "Tournament",
    "User",
]
