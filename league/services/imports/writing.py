"""Writes imported tables and byes in bulk. The caller holds the tournament's lock."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from league.engine.scoresheets import Outcome
from league.files import TableRow
from league.models import Bye, Match, Round, Scoresheet, Seat, Stage, User
from league.queries.dates_of_play import evening_of
from league.services.imports.lineups import TableLineup
from league.services.results.scoresheets import new_sheet
from league.services.seating import free_tables, seat_tables


@dataclass(frozen=True)
class NewMatch:
    lineup: TableLineup
    outcome: Outcome


def published_rounds(stage: Stage, numbers: set[int]) -> dict[int, Round]:
    known = set(stage.rounds.values_list("number", flat=True))
    Round.objects.bulk_create(
        Round(tournament=stage.tournament, stage=stage, number=number, published_at=timezone.now())
        for number in sorted(numbers - known)
    )
    rounds = {each.number: each for each in stage.rounds.all()}
    for each in rounds.values():
        each.tournament = stage.tournament  # saves a query a round
    return rounds


def write_matches(round_: Round, new: Sequence[NewMatch], author: User | None) -> list[Match]:
    """Returns the matches, which are finished."""
    written = [each.lineup.table.table for each in new]
    free = free_tables(round_.stage, {*written, *round_.matches.values_list("table", flat=True)})
    numbers = [number or next(free) for number in written]
    matches = seat_tables(round_, [each.lineup.sides for each in new], numbers)
    sheets, by_date = [], defaultdict(list)
    for match, each in zip(matches, new, strict=True):
        lineup = [list(side) for side in each.lineup.sides]
        sheets.append(
            new_sheet(
                match, each.outcome, number=1, is_confirmed=True, lineup=lineup, author=author
            )
        )
        by_date[each.lineup.table.date].append(match.pk)
        for stand_in in each.lineup.stand_ins:
            seats = Seat.objects.filter(side__match=match, side__index=stand_in.side)
            seats.filter(position=stand_in.position).update(player=stand_in.player)
    Scoresheet.objects.bulk_create(sheets)

    its_sheet = Subquery(Scoresheet.objects.filter(match=OuterRef("pk")).values("pk")[:1])
    for date, ids in by_date.items():
        played_at = evening_of(round_.tournament.club, date) if date else timezone.now()
        Match.objects.filter(pk__in=ids).update(
            sheet=its_sheet, status=Match.Status.FINISHED, played_at=played_at
        )
    for match, sheet in zip(matches, sheets, strict=True):
        match.sheet, match.status = sheet, Match.Status.FINISHED
    return matches


def new_bye(round_: Round, table: TableRow, entry: int) -> Bye:
    points = table.bye_points
    return Bye(
        round=round_,
        entry_id=entry,
        is_awarded=points is not None,
        points=None if points is None else Decimal(points.numerator) / points.denominator,
    )
