"""Fields and constraints, by subject. Every change to them goes through `league.services`."""

from league.models.accounts import NAME_LENGTH, ApiToken, User
from league.models.club_games import ClubGame
from league.models.clubs import AuditEvent, Club, Invitation, Membership, Player, Role
from league.models.entries import Bye, Deduction, Entry, EntryPlayer, Separation, StageEntry
from league.models.feed import FeedEvent
from league.models.fixtures import Fixture
from league.models.jobs import Job
from league.models.leagues import Division, League
from league.models.matches import Match, Scoresheet, Seat, Side, Vacancy
from league.models.online import (
    Appointment,
    CheckIn,
    HostEvent,
    Move,
    OnlineRound,
    PlayState,
    Pulse,
    Remark,
    Review,
)
from league.models.ratings import Rating, RatingList
from league.models.results import (
    HallRules,
    HandReceipt,
    Reporting,
    ScorerPass,
    Signature,
    WrongCode,
)
from league.models.rulebooks import ClubRuleBook
from league.models.seasons import (
    Champion,
    ExtraTable,
    Season,
    SeasonAdjustment,
    SeasonClass,
    SeasonPlayer,
)
from league.models.sessions import Attendance, ClubSession, FrozenTurnout
from league.models.signups import Signup, SignupPlayer
from league.models.site import IdempotencyKey, OutgoingMail, SiteSettings
from league.models.teams import SquadMember, Team, Venue
from league.models.tournaments import Autopilot, Mode, Round, RoundClock, Stage, Tournament

__all__ = [
    "NAME_LENGTH",
    "ApiToken",
    "Appointment",
    "Attendance",
    "AuditEvent",
    "Autopilot",
    "Bye",
    "Champion",
    "CheckIn",
    "Club",
    "ClubGame",
    "ClubRuleBook",
    "ClubSession",
    "Deduction",
    "Division",
    "Entry",
    "EntryPlayer",
    "ExtraTable",
    "FeedEvent",
    "Fixture",
    "FrozenTurnout",
    "HallRules",
    "HandReceipt",
    "HostEvent",
    "IdempotencyKey",
    "Invitation",
    "Job",
    "League",
    "Match",
    "Membership",
    "Mode",
    "Move",
    "OnlineRound",
    "OutgoingMail",
    "PlayState",
    "Player",
    "Pulse",
    "Rating",
    "RatingList",
    "Remark",
    "Reporting",
    "Review",
    "Role",
    "Round",
    "RoundClock",
    "ScorerPass",
    "Scoresheet",
    "Season",
    "SeasonAdjustment",
    "SeasonClass",
    "SeasonPlayer",
    "Seat",
    "Separation",
    "Side",
    "Signature",
    "Signup",
    "SignupPlayer",
    "SiteSettings",
    "SquadMember",
    "Stage",
    "StageEntry",
    "Team",
    "Tournament",
    "User",
    "Vacancy",
    "Venue",
    "WrongCode",
]
