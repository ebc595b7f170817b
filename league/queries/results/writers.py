"""Who can write on a scoresheet: an account, a side with its code, or the holder of a pass."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser

from league.models import Match, Mode, Role, ScorerPass, Side, User
from league.queries.access import Actor, has_role, may_report
from league.queries.hall.passes import valid_passes
from league.queries.results.table_codes import TableCode, code_of


@dataclass(frozen=True)
class CodeHolder:
    code: TableCode
    match: Match


Writer = Actor | CodeHolder | ScorerPass


def actor_of(writer: Writer) -> Actor:
    """A code or a pass gives no role in the club."""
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
    if isinstance(writer, User):
        for side in match.sides.all():
            if any(seat.player and seat.player.user_id == writer.pk for seat in side.seats.all()):
                return side
    return None


def may_write(writer: Writer, match: Match) -> bool:
    if isinstance(writer, CodeHolder):
        return match.status in Match.AT_A_TABLE and own_side(writer, match) is not None
    if isinstance(writer, ScorerPass):
        return is_official(writer, match)
    return may_report(writer, match)
