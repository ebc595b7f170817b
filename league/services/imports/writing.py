"""The rows that imported tables and byes become, and saving those of any number of tournaments."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from league.engine.formats.base import Table
from league.files import TableRow
from league.models import (
    Bye,
    Club,
    Entry,
    EntryPlayer,
    Match,
    Round,
    Scoresheet,
    Seat,
    Side,
    Stage,
    StageEntry,
)
from league.queries.access import account_of
from league.queries.dates_of_play import evening_of
from league.queries.draw_input import taken_cuts
from league.queries.games import Ruleset
from league.services.events import ResultsImported
from league.services.imports.entry_book import EntryBook
from league.services.imports.lineups import TableLineup
from league.services.imports.planning import Plan
from league.services.imports.scoresheets import ScoredSheet
from league.services.new_rows import NewRows
from league.services.seating import free_tables, match_fields


@dataclass(frozen=True)
class NewMatch:
    lineup: TableLineup
    sheet: ScoredSheet


class Additions:
    """What a plan adds to one stage."""

    def __init__(self, book: EntryBook, stage: Stage, rules: Callable[[int], Ruleset]) -> None:
        self.book = book
        self.stage = stage
        self.rules = rules  # by round
        self.stored = book.stored
        self.rows = book.plan.rows
        self.is_of_new_tournament = stage.pk < 0
        author = account_of(book.plan.by)
        self.author_id = author and author.pk
        self.now = timezone.now()
        self.tables: Mapping[int, Sequence[NewMatch]] = {}  # by round
        self.byes: Sequence[tuple[TableRow, int]] = ()
        self.round_numbers: set[int] = set()
        self.players: set[int | None] = set()  # who get a seat
        self.new_matches: list[Match] = []
        # Stored matches that get their result, by the file's date for it.
        self.finished: dict[datetime.date | None, list[Match]] = defaultdict(list)

    def add_result(
        self, match: Match, seated: Table, sheet: ScoredSheet, date: datetime.date | None
    ) -> None:
        self._add_sheet(match.pk, self.stored.revisions.get(match.pk, 0) + 1, seated, sheet)
        self.finished[date].append(match)
        rounds = self.stored.seating.rounds
        self.round_numbers.add(next(x.number for x in rounds if x.id == match.round_id))

    def add_tables(
        self, tables: Mapping[int, Sequence[NewMatch]], byes: Sequence[tuple[TableRow, int]]
    ) -> None:
        self.tables, self.byes = tables, byes
        numbers = {*tables, *(table.round or 1 for table, _entry in byes)}
        self.round_numbers |= numbers
        rounds = self._published_rounds(numbers)
        taken: dict[int, set[int | None]] = defaultdict(set)
        for known in self.stored.seating.matches:
            taken[known.round].add(known.table)
        for number, new in tables.items():
            shared = match_fields(self.stage.tournament, self.rules(number))
            shared["status"] = Match.Status.FINISHED
            written = [each.lineup.table.table for each in new]
            free = free_tables(self.stage, {*written, *taken[rounds[number]]})
            for table, each in zip(written, new, strict=True):
                self._add_match(each, round_id=rounds[number], table=table or next(free), **shared)
        for row, entry in byes:
            points = row.bye_points
            self.rows.add(
                Bye,
                round_id=rounds[row.round or 1],
                entry_id=entry,
                is_awarded=points is not None,
                points=None if points is None else Decimal(points.numerator) / points.denominator,
            )

    def _published_rounds(self, numbers: set[int]) -> dict[int, int]:
        """Their ids, by number."""
        stage = self.stage
        rounds = {x.number: x.id for x in self.stored.seating.rounds if x.stage == stage.pk}
        shared = {"tournament_id": stage.tournament_id, "stage_id": stage.pk}
        for number in sorted(numbers - rounds.keys()):
            rounds[number] = self.rows.add(Round, number=number, published_at=self.now, **shared)
        return rounds

    def _add_match(self, new: NewMatch, **fields: object) -> None:
        lineup, rows, book = new.lineup, self.rows, self.book
        date = lineup.table.date
        played_at = evening_of(book.plan.club, date) if date else self.now
        match = rows.keep(Match(played_at=played_at, **fields))
        self.new_matches.append(match)
        self._add_sheet(match.pk, 1, lineup.sides, new.sheet)
        stand_ins = {(each.side, each.position): each.player for each in lineup.stand_ins}
        for index, entries in enumerate(lineup.sides):
            side = rows.add(Side, match_id=match.pk, index=index)
            seats = ((entry, player) for entry in entries for player in book.occupants(entry))
            for position, (entry, member) in enumerate(seats):
                player = stand_ins.get((index, position), member)
                self.players.add(player)
                rows.add(
                    Seat,
                    side_id=side,
                    position=position,
                    entry_id=entry,
                    player_id=player,
                    bot=book.entries[entry].bot,
                )

    def _add_sheet(self, match: int, number: int, seated: Table, sheet: ScoredSheet) -> None:
        self.rows.add(
            Scoresheet,
            match_id=match,
            number=number,
            is_confirmed=True,
            lineup=partial(_with_real_ids, self.rows, seated),
            author_id=self.author_id,
            **sheet.fields,
        )


def _with_real_ids(rows: NewRows, seated: Table) -> list[list[int]]:
    return [[rows.id_of(Entry, entry) for entry in side] for side in seated]


def save_additions(plan: Plan, additions: Sequence[Additions]) -> list[ResultsImported]:
    """Returns what has happened in each stage, for the caller to emit."""
    cuts = {each: taken_cuts(each.stage) for each in additions if each.finished}
    plan.rows.save(Entry, EntryPlayer)
    for each in additions:
        if not each.is_of_new_tournament:
            each.book.welcome()
            if each.stage.status == Stage.Status.WAITING and each.round_numbers:
                each.stage.entrants.all().delete()
    plan.rows.save(StageEntry, Round, Match, Side, Seat, Scoresheet, Bye)
    link_sheets(plan.club, [match for each in additions for match in each.new_matches])
    return [
        ResultsImported(
            matches=[*_finish_stored_matches(each), *each.new_matches],
            by=plan.by,
            stage=each.stage,
            round_numbers=sorted(each.round_numbers),
            cuts_before=cuts.get(each, ()),
        )
        for each in additions
        if each.round_numbers
    ]


def link_sheets(club: Club, new_matches: Sequence[Match]) -> None:
    """A match and its sheet point at each other, so one link is made after both are saved."""
    if ids := [match.pk for match in new_matches]:
        new = club.matches.filter(pk__range=(min(ids), max(ids)), status=Match.Status.FINISHED)
        new.filter(sheet=None).update(sheet=_confirmed_sheet())


def _finish_stored_matches(additions: Additions) -> list[Match]:
    """Returns them as they then are."""
    finished: list[Match] = []
    for date, matches in additions.finished.items():
        club = additions.book.plan.club
        played_at = evening_of(club, date) if date else Coalesce("played_at", timezone.now())
        theirs = club.matches.filter(pk__in=[match.pk for match in matches])
        theirs.update(
            sheet=_confirmed_sheet(),
            status=Match.Status.FINISHED,
            version=F("version") + 1,
            played_at=played_at,
        )
        finished += theirs.select_related("sheet")
    return finished


def _confirmed_sheet() -> Subquery:
    sheets = Scoresheet.objects.filter(match=OuterRef("pk"), is_confirmed=True)
    return Subquery(sheets.order_by().values("pk"))
