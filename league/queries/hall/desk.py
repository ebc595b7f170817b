"""The tables that the desk is waiting for."""

from django.db.models import Q, QuerySet

from league.models import Match, Mode, Round
from league.queries.matches import in_playing_order, with_sides
from league.queries.progress import matches_still_out


def tables_of(round_: Round) -> QuerySet[Match]:
    """In a bracket, later rounds begin while this one is still on, and they belong here too."""
    wanted = Q(round=round_, status__in=[*Match.AT_A_TABLE, Match.Status.FINISHED])
    if round_.stage.is_bracket:
        wanted |= Q(round__stage=round_.stage, status__in=Match.AT_A_TABLE)
    return with_sides(in_playing_order(round_.tournament.matches.filter(wanted)))


def next_table(after: Match) -> Match | None:
    """The next table up that is still out; after the last, the first."""
    if after.tournament is None:
        return None
    out = matches_still_out(after.tournament).filter(status__in=Match.AT_A_TABLE, mode=Mode.TABLE)
    further = out.filter(round=after.round_id, table__gt=after.table or 0)
    return further.first() or out.first()
