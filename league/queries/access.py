"""Who may see what. Ways in look objects up through these, so the rest is simply not found.

Members see all of their club. A visitor sees its public tournaments, and the names, ranks and
totals of its public seasons. What is made of something for members is for members too.
"""

from collections.abc import Collection
from enum import Enum

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet

from league.models import (
    Club,
    ClubSession,
    Entry,
    League,
    Match,
    Membership,
    Player,
    Role,
    Round,
    Season,
    Seat,
    Team,
    Tournament,
    User,
    Venue,
)
from league.models.matches import MatchQuerySet


class _System(Enum):
    SYSTEM = "system"


SYSTEM = _System.SYSTEM
"""The site itself, or its operator at the command line: allowed everything."""

Actor = User | AnonymousUser | _System


class AnyMember(AnonymousUser):
    """Nobody in particular, who sees what every member of one club sees."""

    def __init__(self, club_id: int) -> None:
        self.club_id = club_id


def account_of(actor: Actor) -> User | None:
    return actor if isinstance(actor, User) else None


def _is_unlimited(actor: Actor) -> bool:
    return actor is SYSTEM or (isinstance(actor, User) and actor.is_superuser)


def role_in(actor: Actor, club_id: int) -> Role | None:
    if _is_unlimited(actor):
        return Role.OWNER
    if isinstance(actor, AnyMember) and actor.club_id == club_id:
        return Role.MEMBER
    if not isinstance(actor, User):
        return None
    membership = Membership.objects.filter(club_id=club_id, user=actor).first()
    return Role(membership.role) if membership else None


def has_role(actor: Actor, club_id: int, least: Role) -> bool:
    return role_in(actor, club_id) in least.and_above


def sees_everything(actor: Actor, club_id: int) -> bool:
    """Reasons, sessions' names, ratings and records are for members, even beside what is public."""
    return role_in(actor, club_id) is not None


def clubs_of(actor: Actor, least: Role = Role.MEMBER) -> QuerySet[Club]:
    """The clubs in which the actor has at least this role."""
    if _is_unlimited(actor):
        return Club.objects.all()
    if isinstance(actor, AnyMember) and least == Role.MEMBER:
        return Club.objects.filter(pk=actor.club_id)
    if not isinstance(actor, User):
        return Club.objects.none()
    return Club.objects.filter(memberships__user=actor, memberships__role__in=least.and_above)


def is_an_owner(actor: Actor) -> bool:
    """An owner of any club may found another, and work the site's switches."""
    return _is_unlimited(actor) or clubs_of(actor, Role.OWNER).exists()


def players_visible_to(actor: Actor) -> QuerySet[Player]:
    """Rosters are for members. Email addresses are for organisers: check before showing one."""
    return Player.objects.filter(club__in=clubs_of(actor)).select_related("club")


def players_shown_to(actor: Actor) -> QuerySet[Player]:
    """Members see everyone. Others see those whom a public tournament names anyway."""
    named = public_seats().filter(player=OuterRef("pk"))
    return Player.objects.filter(Q(club__in=clubs_of(actor)) | Exists(named)).select_related("club")


def public_seats() -> QuerySet[Seat]:
    published = Q(side__match__round__published_at__isnull=False)
    return Seat.objects.filter(published, _public("side__match__tournament__"))


def _public(path_to_tournament: str = "") -> Q:
    return Q(**{f"{path_to_tournament}visibility": Tournament.Visibility.PUBLIC})


def is_public(tournament: Tournament) -> bool:
    return tournament.visibility == Tournament.Visibility.PUBLIC


def visibility_in(season: Season | None, wanted: str = Tournament.Visibility.PUBLIC) -> str:
    """For a new evening or play-off, which would give a members-only season away."""
    return wanted if season is None or season.is_public else Tournament.Visibility.MEMBERS


def tournaments_visible_to(actor: Actor) -> QuerySet[Tournament]:
    visible = Tournament.objects.filter(_public() | Q(club__in=clubs_of(actor)))
    return visible.select_related("club")


def may_see(actor: Actor, tournament: Tournament) -> bool:
    """The same rule for one tournament, at no query's cost if it is public."""
    return is_public(tournament) or sees_everything(actor, tournament.club_id)


def are_all_public(tournaments: Collection[int]) -> bool:
    """One that has been deleted may not have been, and a closed season still has its figures."""
    return Tournament.objects.filter(_public(), pk__in=tournaments).count() == len(tournaments)


def entries_visible_to(actor: Actor) -> QuerySet[Entry]:
    visible = tournaments_visible_to(actor)
    return Entry.objects.filter(tournament__in=visible).select_related("tournament__club")


def rounds_visible_to(actor: Actor) -> QuerySet[Round]:
    """A draft is for organisers."""
    return Round.objects.filter(
        Q(published_at__isnull=False) | Q(tournament__club__in=clubs_of(actor, Role.ORGANISER)),
        tournament__in=tournaments_visible_to(actor),
    ).select_related("tournament__club", "stage")


def matches_visible_to(actor: Actor) -> MatchQuerySet:
    """Matches follow their round. One outside any tournament is for members."""
    published = Q(round=None) | Q(round__published_at__isnull=False)
    return Match.objects.filter(
        (published & (_public("tournament__") | Q(club__in=clubs_of(actor))))
        | Q(club__in=clubs_of(actor, Role.ORGANISER))
    ).select_related("club", "tournament", "round__stage")


def own_player(actor: Actor, club: Club) -> Player | None:
    user = account_of(actor)
    return club.players.filter(user=user).first() if user else None


def sits_at(actor: Actor, match: Match) -> bool:
    """A fixture seats entries alone, so there it goes by who plays for them."""
    seated = "seats__entry__members__player__user" if match.is_fixture else "seats__player__user"
    return isinstance(actor, User) and match.sides.filter(**{seated: actor}).exists()


def may_report(actor: Actor, match: Match) -> bool:
    """Scorers write down any result, and members their own."""
    role = role_in(actor, match.club_id)
    return role in Role.SCORER.and_above or (role is not None and sits_at(actor, match))


def seasons_visible_to(actor: Actor) -> QuerySet[Season]:
    visible = Season.objects.filter(Q(is_public=True) | Q(club__in=clubs_of(actor)))
    return visible.select_related("club")


def sessions_visible_to(actor: Actor) -> QuerySet[ClubSession]:
    """They say where people will be and when, so they are for members."""
    return ClubSession.objects.filter(club__in=clubs_of(actor)).select_related("club", "season")


def _open_to_visitors() -> QuerySet[Tournament]:
    """Public, and past being a draft."""
    return Tournament.objects.filter(_public(), rounds__published_at__isnull=False)


def leagues_visible_to(actor: Actor) -> QuerySet[League]:
    """A visitor sees one once it has published the fixtures of a public division."""
    shown = _open_to_visitors().filter(division__league=OuterRef("pk"))
    return League.objects.filter(Q(club__in=clubs_of(actor)) | Exists(shown)).select_related("club")


def teams_visible_to(actor: Actor) -> QuerySet[Team]:
    """A visitor sees those that a public tournament names, but never a squad."""
    named = Entry.objects.filter(_public("tournament__"), club_team=OuterRef("pk"))
    teams = Team.objects.filter(Q(club__in=clubs_of(actor)) | Exists(named))
    return teams.select_related("club", "venue")


def venues_visible_to(actor: Actor) -> QuerySet[Venue]:
    """A visitor sees where those teams play, and where public fixtures are held."""
    home = teams_visible_to(actor).filter(venue=OuterRef("pk"))
    held = matches_visible_to(actor).filter(fixture__venue=OuterRef("pk"))
    venues = Venue.objects.filter(Q(club__in=clubs_of(actor)) | Exists(home) | Exists(held))
    return venues.select_related("club")
