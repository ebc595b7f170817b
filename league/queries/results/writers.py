"""Who can write on a scoresheet: an account, a side with its code, a captain or a pass's holder."""

from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from league.models import Match, Mode, Role, ScorerPass, Side, User
from league.models.matches import MatchQuerySet
from league.queries.access import Actor, has_role, may_report
from league.queries.ids import id_in_secret
from league.queries.results.table_codes import TableCode, code_of


def valid_passes() -> QuerySet[ScorerPass]:
    return ScorerPass.objects.filter(revoked_at=None, expires_at__gt=timezone.now())


def secret_of(scorer_pass: ScorerPass) -> str:
    """Its id and 128 bits."""
    which = f"{scorer_pass.pk} {scorer_pass.created_at.timestamp():.6f}"
    signature = salted_hmac("league.scorer-pass", which, algorithm="sha256").hexdigest()
    return f"{scorer_pass.pk}-{signature[:32]}"


def pass_with(secret: str) -> ScorerPass | None:
    """None if it is wrong, expired or revoked."""
    pk = id_in_secret(secret)
    found = valid_passes().select_related("tournament__club").filter(pk=pk).first() if pk else None
    return found if found and constant_time_compare(secret_of(found), secret) else None


def matches_under(scorer_pass: ScorerPass) -> MatchQuerySet:
    published = scorer_pass.tournament.matches.filter(round__published_at__isnull=False)
    return published.select_related("club", "tournament", "round__stage")


@dataclass(frozen=True)
class CodeHolder:
    code: TableCode
    match: Match


@dataclass(frozen=True)
class Captain:
    """Speaks for one team in its fixtures, through its link or signed in."""

    team: int
    account: Actor


Writer = Actor | CodeHolder | ScorerPass | Captain


def as_captain(account: Actor, teams: Collection[int], match: Match) -> Captain | None:
    """For whoever leads these `teams`, if one of them plays this fixture. Home comes first."""
    captains = (Captain(team, account) for team in map(_team_on, match.sides.all()) if team)
    return next((each for each in captains if match.is_fixture and each.team in teams), None)


def _team_on(side: Side) -> int | None:
    return next((seat.entry.club_team_id for seat in side.seats.all() if seat.entry), None)


def actor_of(writer: Writer) -> Actor:
    """A code or a pass gives no role in the club."""
    if isinstance(writer, Captain):
        return writer.account
    return AnonymousUser() if isinstance(writer, CodeHolder | ScorerPass) else writer


def is_official(writer: Writer, match: Match) -> bool:
    """Whether their word settles a result."""
    if isinstance(writer, ScorerPass):
        is_valid = valid_passes().filter(pk=writer.pk, tournament=match.tournament_id).exists()
        return is_valid and match.mode == Mode.TABLE
    return has_role(actor_of(writer), match.club_id, Role.SCORER)


def own_side(writer: Writer, match: Match) -> Side | None:
    """The side that they speak for."""
    if isinstance(writer, CodeHolder):
        return next((side for side in match.sides.all() if code_of(side) == writer.code), None)
    if isinstance(writer, Captain) and match.is_fixture:
        return next((side for side in match.sides.all() if _team_on(side) == writer.team), None)
    if isinstance(writer, User) and match.is_fixture:
        own = match.sides.filter(seats__entry__members__player__user=writer).first()
        return next((side for side in match.sides.all() if side == own), None)
    if isinstance(writer, User):
        for side in match.sides.all():
            if any(seat.player and seat.player.user_id == writer.pk for seat in side.seats.all()):
                return side
    return None


def may_write(writer: Writer, match: Match) -> bool:
    if isinstance(writer, CodeHolder | Captain):
        return match.status in Match.AT_A_TABLE and own_side(writer, match) is not None
    if isinstance(writer, ScorerPass):
        return is_official(writer, match)
    return may_report(writer, match)
