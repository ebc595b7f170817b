from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from league.engine.formats.manual import Manual
from league.engine.scoresheets import Outcome
from league.errors import Conflict
from league.files import ResultsFile, TableRow, in_rounds
from league.files.errors import at_row
from league.models import Bye, Match, Stage, StageEntry, Tournament
from league.queries.access import Actor, account_of
from league.queries.dates_of_play import evening_of
from league.queries.draw_input import draw_input_of
from league.queries.entries import entry_names
from league.queries.games import stage_ruleset
from league.queries.matches import fresh_match
from league.queries.progress import current_stage, draft_of
from league.services.drafts import require_clear_cut
from league.services.events import ResultsImported, emit
from league.services.imports.entries import EntryBook
from league.services.imports.lineups import TableLineup, line_up
from league.services.imports.report import ImportReport, OnApplied, bad_row, importing
from league.services.imports.roster import are_pairs, partners_change
from league.services.imports.scoresheets import outcome_of_table
from league.services.imports.stored_tables import StoredTables, has_result
from league.services.imports.writing import NewMatch, new_bye, published_rounds, write_matches
from league.services.progress import Progress, no_progress
from league.services.results.recording import record_outcome
from league.services.stages import make_room_for_changing_partners, make_room_for_pairs


@transaction.atomic
def import_results(
    tournament: Tournament,
    parsed: ResultsFile,
    *,
    by: Actor,
    dry_run: bool = False,
    progress: Progress = no_progress,
    on_applied: OnApplied | None = None,
) -> ImportReport:
    """Adds the file's tables as confirmed results, with any players and entries that are new.

    A published match that still waits for its result gets it. A row that contradicts what is
    stored raises a `Conflict` with the code `result_differs` and its `row`.
    """
    report = ImportReport(list(parsed.warnings))
    import_tables(tournament, parsed.tables, report, by=by, dry_run=dry_run)
    progress(1, 1)
    if on_applied and not dry_run:
        on_applied(report)
    return report


def import_tables(
    tournament: Tournament,
    tables: Sequence[TableRow],
    report: ImportReport,
    *,
    by: Actor,
    dry_run: bool = False,
) -> ImportReport:
    """The same for a part of a file, such as one date of a club's log. It adds to `report`."""
    with importing(tournament, report, by=by, dry_run=dry_run):
        tables = in_rounds(tables)
        if are_pairs(tables):
            make_room_for_pairs(tournament)
            if partners_change(tables):
                make_room_for_changing_partners(tournament, max(t.round or 1 for t in tables))
        stage = stage_for_results(tournament)
        if stage is None:
            message = _("Results can only be imported into a stage that is seated by hand.")
            raise Conflict("no_manual_stage", message)
        _Import(stage, report, by).run(tables)
    return report


def stage_for_results(tournament: Tournament) -> Stage | None:
    """The stage that an import would go into, if any. A page can offer the import only then.

    Changing partners can't be entries of a `manual` stage, so their own format takes them.
    """
    current = current_stage(tournament)
    reached = [x for x in tournament.stages.all() if not current or x.number <= current.number]
    fitting = [x for x in reached if x.format == Manual.key or x.config.draws_partners]
    return fitting[-1] if fitting else None


class _Import:
    def __init__(self, stage: Stage, report: ImportReport, by: Actor) -> None:
        self.stage = stage
        self.tournament = stage.tournament
        self.report = report
        self.by = by
        self.rules = stage_ruleset(stage)
        self.matches: dict[int, list[NewMatch]] = defaultdict(list)
        self.byes: list[tuple[int, TableRow, int]] = []

    def run(self, tables: Sequence[TableRow]) -> None:
        book = EntryBook(self.tournament, self.report)
        lineups = line_up(book, tables, self.rules.table_rules.seats_per_side, by=self.by)
        self._check_seats(lineups)
        stored = StoredTables(self.stage)
        for lineup in lineups:
            if lineup.table.bye:
                self._take_bye(lineup, stored)
            else:
                self._take_match(lineup, stored)
        if self.matches or self.byes:
            self._write()

    def _check_seats(self, lineups: Sequence[TableLineup]) -> None:
        entrants, settings = self._entrants(), self.stage.config
        seen: set[tuple[int | None, int]] = set()
        for lineup in lineups:
            table = lineup.table
            if refusal := settings.why_not_scored(len(lineup.sides)):
                raise bad_row(table.row, refusal)
            for entry in (entry for side in lineup.sides for entry in side):
                if entry not in entrants:
                    message = _("%(name)s is not in this stage.")
                elif (table.round, entry) in seen:
                    message = _("%(name)s plays more than once in this round.")
                else:
                    seen.add((table.round, entry))
                    continue
                raise bad_row(table.row, message % {"name": entry_names(self.tournament)[entry]})

    def _entrants(self) -> set[int]:
        """Fixed now if the stage has not begun, as its first draw would."""
        stage = self.stage
        if stage.status == Stage.Status.WAITING:
            require_clear_cut(stage)
            stage.entrants.all().delete()
            StageEntry.objects.bulk_create(
                StageEntry(stage=stage, entry_id=x.id, seed=x.seed, former_group=x.former_group)
                for x in draw_input_of(stage).entrants
            )
        return set(stage.entrants.values_list("entry_id", flat=True))

    def _take_bye(self, lineup: TableLineup, stored: StoredTables) -> None:
        table = lineup.table
        new = [entry for entry in lineup.sides[0] if not stored.has_bye(table, entry)]
        self.byes += [(table.round or 1, table, entry) for entry in new]
        self.report.new_byes += len(new)
        self.report.unchanged += not new

    def _take_match(self, lineup: TableLineup, stored: StoredTables) -> None:
        match = stored.match_of(lineup)
        table = stored.in_order_of(match, lineup) if match else lineup.table
        outcome = outcome_of_table(self.rules, table)
        if match is None:
            self.matches[table.round or 1].append(NewMatch(lineup, outcome))
        elif has_result(match, table, outcome):
            self.report.unchanged += 1
            return
        else:
            match = fresh_match(match.pk)
            if lineup.table.date:
                match.played_at = evening_of(self.tournament.club, lineup.table.date)
            record_outcome(match, outcome, confirmed=True, by=self.by)
        self.report.new_results += 1
        self._warn_if_cut_short(table, outcome)

    def _warn_if_cut_short(self, table: TableRow, outcome: Outcome) -> None:
        if outcome.submission.stopped and not table.stopped:
            message = _("Nobody reached the target, so this match counts as stopped early.")
            self.report.warn(table.row, message)

    def _write(self) -> None:
        first_rows = {number: table.row for number, table, _entry in reversed(self.byes)}
        first_rows |= {number: new[0].lineup.table.row for number, new in self.matches.items()}
        self._require_room(first_rows)
        rounds = published_rounds(self.stage, set(first_rows))
        written: list[Match] = []
        for number, new in self.matches.items():
            written += write_matches(rounds[number], new, account_of(self.by))
        Bye.objects.bulk_create(new_bye(rounds[n], table, entry) for n, table, entry in self.byes)
        numbers = sorted(first_rows)
        emit(ResultsImported(matches=written, by=self.by, stage=self.stage, round_numbers=numbers))

    def _require_room(self, first_rows: dict[int, int]) -> None:
        earlier = self.tournament.rounds.filter(stage__number__lt=self.stage.number).last()
        draft = draft_of(self.tournament)
        for number, row in sorted(first_rows.items()):
            if self.stage.status == Stage.Status.FINISHED:
                code, message = "stage_finished", _("Round %(round)s is in a stage that is over.")
            elif earlier and number <= earlier.number:
                code, message = "other_stage", _("Round %(round)s belongs to an earlier stage.")
            elif draft and number >= draft.number:
                code, number = "draft_exists", draft.number
                message = _("Round %(round)s is still a draft. Publish it, or discard it.")
            else:
                continue
            raise Conflict(code, at_row(row, message % {"round": number}), row=row)
