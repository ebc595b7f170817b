from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial

from django.utils.translation import gettext as _

from gameplugins.contract import Direction
from league.engine.formats.manual import Manual
from league.engine.formats.rotating_partners import RotatingPartners
from league.engine.formats.schedules.schedule_input import MAX_ROUNDS
from league.engine.settings import StageSettings
from league.errors import Conflict
from league.files import ResultsFile, TableRow, in_rounds
from league.models import Entry, Stage, StageEntry, Tournament
from league.queries.access import Actor
from league.queries.draw_input import draw_input_of
from league.queries.games import stage_ruleset, tournament_ruleset
from league.queries.round_games import round_ruleset
from league.services.drafts import require_clear_cut
from league.services.events import emit
from league.services.imports.entries import import_into
from league.services.imports.entry_book import EntryBook, fit_to_pairs
from league.services.imports.lineups import TableLineup, line_up
from league.services.imports.planning import Plan, Save
from league.services.imports.refusals import bad_row, conflict_in
from league.services.imports.report import ImportReport, OnApplied
from league.services.imports.roster import are_pairs, partners_change
from league.services.imports.scoresheets import ScoredSheet, Scorer
from league.services.imports.stored import Stored
from league.services.imports.stored_tables import StoredTables
from league.services.imports.writing import Additions, NewMatch, save_additions
from league.services.progress import Progress, no_progress
from league.services.stages import StagePlan, planned_stages

STEPS_A_TABLE = 2  # finding its players, and scoring it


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
    tables = in_rounds(parsed.tables)
    numbers = [table.round or 1 for table in tables]
    rounds = range(min(numbers, default=0), max(numbers, default=0) + 1)

    def fill(plan: Plan, stored: Stored) -> Save:
        is_reshaped = fit_to_tables(stored, tables)
        additions = plan_tables(plan, stored, tables, Scorer())

        def save() -> None:
            if is_reshaped:
                save_shape(stored)
            for event in save_additions(plan, [additions]):
                emit(event)

        return save

    importing = import_into(
        tournament, rounds, parsed.warnings, STEPS_A_TABLE * len(tables), fill, by
    )
    report = importing.run(dry_run=dry_run, progress=progress, on_applied=on_applied)
    tournament.refresh_from_db()
    return report


def check_results_import(stages: Sequence[Stage]) -> Stage:
    """Returns the one of a tournament's stages that the results go into."""
    stage = fitting_stage(stages)
    if stage is None:
        message = _("Results can only be imported into a stage that is seated by hand.")
        raise Conflict("no_manual_stage", message)
    if stage.config.has_fixtures:
        message = _("Results can't be imported into a stage whose meetings take several games.")
        raise Conflict("no_manual_stage", message)
    return stage


def fitting_stage(stages: Sequence[Stage]) -> Stage | None:
    """Changing partners can't be entries of a `manual` stage, so their own format takes them."""
    fitting = None
    for stage in stages:
        if stage.format == Manual.key or stage.config.draws_partners:
            fitting = stage
        if stage.status != Stage.Status.FINISHED:
            break
    return fitting


def fit_to_tables(stored: Stored, tables: Sequence[TableRow]) -> bool:
    """An empty tournament takes its shape from what is first put in it. Says if it may have.

    A `manual` stage has fixed pairs, so it gives way to the format for partners who change.
    Scores with no opponents earn no points, so they are ranked as they are.
    """
    if is_by_score := are_own_scores(tables) and not stored.seating.matches:
        stored.stages[0].settings = stored.stages[0].settings | {"rank_by": "score"}
    if stored.seating.entries or not are_pairs(tables):
        return _fit_to_longer_log(stored, tables) or is_by_score
    fit_to_pairs(stored)
    tournament, (stage, *later) = stored.tournament, stored.stages
    is_for_pairs = tournament_ruleset(tournament).table_rules.seats_per_side == 2
    if is_for_pairs and stage.format == Manual.key and not later and partners_change(tables):
        settings = {k: v for k, v in stage.settings.items() if k in StageSettings.model_fields}
        rounds = max(table.round or 1 for table in tables)
        settings["rounds"] = min(rounds, MAX_ROUNDS)  # which is only a limit for drawing them
        (new,) = planned_stages(tournament, [StagePlan(RotatingPartners.key, settings)])
        stage.format, stage.settings, stage.round_count = new.format, new.settings, rounds
    return True


def _fit_to_longer_log(stored: Stored, tables: Sequence[TableRow]) -> bool:
    """Rotating partners end with a log's last round, so they go on when it comes with more."""
    stage, *later = stored.stages
    has_run_out = stage.status == Stage.Status.FINISHED and not stage.is_closed
    if stage.format != RotatingPartners.key or later or not has_run_out:
        return False
    numbers = {table.round or 1 for table in tables}
    is_whole = numbers >= {each.number for each in stored.seating.rounds}
    if not is_whole or sum(not table.bye for table in tables) <= len(stored.seating.matches):
        return False
    stage.settings = stage.settings | {"rounds": min(len(numbers), MAX_ROUNDS)}
    stage.round_count = len(numbers)
    stage.status, stored.tournament.status = Stage.Status.RUNNING, Tournament.Status.RUNNING
    return True


def are_own_scores(tables: Sequence[TableRow]) -> bool:
    return bool(tables) and all(table.is_own_score for table in tables)


def save_shape(stored: Stored) -> None:
    stored.tournament.save(update_fields=["options"])
    stored.stages[0].save(update_fields=["format", "settings", "round_count"])


def plan_tables(
    plan: Plan, stored: Stored, tables: Sequence[TableRow], scorer: Scorer
) -> Additions:
    """What these tables, each with its round, add to one tournament."""
    return _Tables(plan, stored, check_results_import(stored.stages), scorer).run(tables)


class _Tables:
    def __init__(self, plan: Plan, stored: Stored, stage: Stage, scorer: Scorer) -> None:
        self.plan = plan
        self.report = plan.report
        self.stored = stored
        self.stage = stage
        self.rules = stage_ruleset(stage)
        self.report.direction = Direction(stage.direction)
        by_round = cache(partial(round_ruleset, stage))
        self.score = cache(lambda number: scorer.under(by_round(number)))
        self.counters = cache(lambda number: by_round(number).counters)
        self.unknown_counters: set[str] = set()
        self.book = EntryBook(plan, stored)
        self.additions = Additions(self.book, stage, by_round)

    def run(self, tables: Sequence[TableRow]) -> Additions:
        lineups = line_up(self.book, tables, self.rules.table_rules.seats_per_side)
        starters = self._starters()
        self._check_seats(lineups, {each["entry_id"] for each in starters} or self._entrants())
        known = StoredTables(self.book, self.stage)
        new: dict[int, list[NewMatch]] = defaultdict(list)
        byes: list[tuple[TableRow, int]] = []
        for lineup in self.plan.counting(lineups):
            if lineup.table.bye:
                byes += self._take_bye(lineup, known)
            elif sheet := self._take_match(lineup, known):
                new[lineup.table.round or 1].append(NewMatch(lineup, sheet))
        if new or byes:
            first_rows = {table.round or 1: table.row for table, _entry in reversed(byes)}
            first_rows |= {number: each[0].lineup.table.row for number, each in new.items()}
            self._require_room(first_rows)
            for starter in starters:
                self.plan.rows.add(StageEntry, stage_id=self.stage.pk, **starter)
            self.additions.add_tables(new, byes)
        return self.additions

    def _starters(self) -> list[dict[str, int | None]]:
        """A stage that has not begun gets its field now, as it would by its first draw."""
        if self.stage.status != Stage.Status.WAITING:
            return []
        if self.stage.number > 1:
            field = self.plan.read(partial(_qualified, self.stage))
        else:
            by_seed = sorted(self.book.entries.values(), key=lambda each: each.seed)
            field = [(each.id, None) for each in by_seed if each.status == Entry.Status.ACTIVE]
        return [
            {"entry_id": entry, "seed": seed, "former_group": group}
            for seed, (entry, group) in enumerate(field, start=1)
        ]

    def _entrants(self) -> set[int | None]:
        stored = {entry for stage, entry in self.stored.seating.entrants if stage == self.stage.pk}
        return {*stored, *(entry.pk for entry in self.book.new)}

    def _check_seats(self, lineups: Sequence[TableLineup], entrants: set[int | None]) -> None:
        settings = self.stage.config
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
                raise bad_row(table.row, message % {"name": self.book.names[entry]})

    def _take_bye(self, lineup: TableLineup, known: StoredTables) -> list[tuple[TableRow, int]]:
        table = lineup.table
        new = [(table, entry) for entry in lineup.sides[0] if not known.has_bye(table, entry)]
        self.report.new_byes += len(new)
        self.report.unchanged += not new
        return new

    def _take_match(self, lineup: TableLineup, known: StoredTables) -> ScoredSheet | None:
        """The sheet, if it takes a new match."""
        match = known.match_of(lineup)
        table = known.in_order_of(match, lineup) if match else lineup.table
        sheet = self.score(table.round or 1)(table)
        if match and known.has_result(match, table, sheet.outcome):
            self.report.unchanged += 1
            return None
        self.report.new_results += 1
        if sheet.outcome.submission.stopped and not table.stopped:
            message = _("Nobody reached the target, so this match counts as stopped early.")
            self.report.warn(table.row, message)
        self._warn_of_unknown_counters(table)
        if match:
            self.additions.add_result(match, known.seated[match.pk], sheet, table.date)
        return None if match else sheet

    def _warn_of_unknown_counters(self, table: TableRow) -> None:
        for name in (name for side in table.sides for name, _figure in side.counters):
            if name not in self.counters(table.round or 1) and name not in self.unknown_counters:
                self.unknown_counters.add(name)
                message = _("This game has no counter “%(name)s”, so its figures are left out.")
                self.report.warn(table.row, message % {"name": name})

    def _require_room(self, first_rows: dict[int, int]) -> None:
        rounds = self.stored.seating.rounds
        before = {each.pk for each in self.stored.stages if each.number < self.stage.number}
        earlier = max((each.number for each in rounds if each.stage in before), default=0)
        drafts = (each.number for each in rounds if each.is_draft)
        draft = None if self.stored.is_reopened else min(drafts, default=None)
        for number, row in sorted(first_rows.items()):
            if self.stage.status == Stage.Status.FINISHED:
                code, message = "stage_finished", _("Round %(round)s is in a stage that is over.")
            elif number <= earlier:
                code, message = "other_stage", _("Round %(round)s belongs to an earlier stage.")
            elif draft and number >= draft:
                code, number = "draft_exists", draft
                message = _("Round %(round)s is still a draft. Publish it, or discard it.")
            else:
                continue
            raise conflict_in(row, code, message % {"round": number})


def _qualified(stage: Stage) -> list[tuple[int, int | None]]:
    require_clear_cut(stage)
    return [(each.id, each.former_group) for each in draw_input_of(stage).entrants]
