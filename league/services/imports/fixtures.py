"""A league's fixture list, with any results and cards, into a round robin between teams."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count

from django.utils.translation import gettext as _

from league.engine.formats.round_robin import RoundRobin
from league.errors import Conflict, InvalidInput
from league.files import FixtureRow, FixturesFile
from league.models import Fixture, Match, Round, SquadMember, Stage, StageEntry, Tournament
from league.queries.access import Actor
from league.queries.dates_of_play import evening_of
from league.queries.draw_input import taken_cuts
from league.queries.matches import fresh_match, with_sides
from league.services.changes import changing
from league.services.entries import join_late
from league.services.events import ResultsImported, emit
from league.services.imports.cards import Cards
from league.services.imports.planning import Import, Plan, Save
from league.services.imports.refusals import conflict_in
from league.services.imports.report import ImportReport, OnApplied
from league.services.imports.squads import Squads
from league.services.imports.stored_fixtures import entries_in, paired_with_stored
from league.services.imports.teams import TeamBook
from league.services.match_opening import open_match
from league.services.progress import Progress, no_progress
from league.services.results.scoresheets import was_played
from league.services.rounds import publish_drafts
from league.services.seating import free_tables, seat_tables


def import_fixtures(
    tournament: Tournament,
    parsed: FixturesFile,
    *,
    by: Actor,
    dry_run: bool = False,
    progress: Progress = no_progress,
    on_applied: OnApplied | None = None,
) -> ImportReport:
    """Publishes the fixtures, and creates and enters the teams that they name.

    A later file adds the fixtures, results and games that are new. A row that contradicts a stored
    result raises a `Conflict` with the code `result_differs` and its `row`.
    """
    itself = Tournament.objects.filter(pk=tournament.pk)

    def fill(plan: Plan) -> Save:
        plan.read(lambda: list(itself.values_list("version")))
        stage = check_fixture_import(itself.get())
        fixture_list = _FixtureList(plan, stage, parsed.fixtures)

        def save() -> None:
            with changing(stage.tournament, by=by):
                fixture_list.save()

        return save

    importing = Import(tournament.club, itself, parsed.warnings, len(parsed.fixtures), fill, by)
    report = importing.run(dry_run=dry_run, progress=progress, on_applied=on_applied)
    tournament.refresh_from_db()
    return report


def check_fixture_import(tournament: Tournament) -> Stage:
    """Returns the stage that the fixtures go into."""
    stage = tournament.stages.get(number=1)
    if stage.format != RoundRobin.key or stage.settings.get("groups", 1) > 1:
        message = _("Fixtures can only be imported into a round robin that has no groups.")
        raise Conflict("no_round_robin", message)
    if tournament.entries.filter(club_team=None).exists():
        message = _("Fixtures are between teams, and this tournament has players as its entries.")
        raise Conflict("not_for_teams", message)
    if tournament.rounds.filter(published_at=None).exists():
        message = _("This tournament's fixtures are still a draft. Publish it, or discard it.")
        raise Conflict("draft_exists", message)
    return stage


class _FixtureList:
    def __init__(self, plan: Plan, stage: Stage, rows: Sequence[FixtureRow]) -> None:
        self.plan = plan
        self.stage = stage
        self.teams = TeamBook(plan, stage.tournament, rows)
        self.cards = Cards(plan, stage, rows)
        self.new: dict[int, list[FixtureRow]] = defaultdict(list)  # by round
        self.results: list[FixtureRow] = []
        self.dated: list[Fixture] = []  # they had no date until they were played
        stored = Match.objects.meetings().filter(round__stage=stage).exclude(fixture=None)
        self.stored = list(with_sides(stored.select_related("fixture")))
        self.playing: dict[int, set[int]] = defaultdict(set)  # the entries, by round
        for match in self.stored:
            self.playing[match.round.number if match.round else 0].update(entries_in(match))
        self.matches = paired_with_stored(rows, self.stored, self.teams)
        for row in plan.counting(rows):
            self._take(row)
        Squads(plan, stage, self.teams).take(self.cards, self.results)
        self.settings = self._settings_that_fit()

    def _take(self, row: FixtureRow) -> None:
        report, match = self.plan.report, self.matches.get(row.row)
        if void := self.teams.voided_in(row, self.stage):
            message = _("The results of %(team)s are void, so this fixture is left out.")
            report.warn(row.row, message % {"team": void})
            return
        has_news = row.is_played and self.cards.adds_to(match, row)
        if match is None:
            self._require_room(row)
            self.new[self._round_for(row)].append(row)
            report.new_fixtures += 1
        elif has_news and row.date and not match.fixture.standing_date:
            self.dated.append(Fixture(match=match, date=row.date, is_postponed=False))
        elif row.date and row.date != match.fixture.date and not row.is_postponed:
            report.warn(row.row, _("This fixture is already there with another date, which stays."))
        if has_news:
            self.results.append(row)
            report.new_results += 1
        report.unchanged += match is not None and not has_news

    def _round_for(self, row: FixtureRow) -> int:
        """The file's own, unless one of the teams already has a fixture in it."""
        entries = self.teams.entries_of(row)
        number = next(n for n in count(row.round or 1) if self.playing[n].isdisjoint(entries))
        self.playing[number].update(entries)
        return number

    def _require_room(self, row: FixtureRow) -> None:
        later = self.stage.tournament.rounds.exclude(stage=self.stage)
        if self.stage.is_closed or (self.stored and later.exists()):
            message = _("This fixture is new, and its stage is over.")
            raise conflict_in(row.row, "stage_finished", message)

    def _settings_that_fit(self) -> dict[str, object]:
        """A round robin is over when all have met as often as its settings say."""
        meetings = Counter(frozenset(entries_in(match)) for match in self.stored)
        for rows in self.new.values():
            meetings.update(frozenset(self.teams.entries_of(row)) for row in rows)
        cycles = max(meetings.values(), default=0)
        if cycles <= self.stage.settings.get("cycles", 1):
            return dict(self.stage.settings)
        settings = self.stage.settings | {"cycles": cycles}
        try:
            self.stage.engine.settings_type.parse(settings)
        except InvalidInput:
            message = _("Two teams meet %(times)s times, which is too often for one season.")
            raise InvalidInput(message % {"times": cycles}) from None
        message = _("Teams meet up to %(times)s times, so the stage now has that many cycles.")
        self.plan.report.warnings.append(message % {"times": cycles})
        return dict(settings)

    def save(self) -> None:
        stage, by = self.stage, self.plan.by
        cuts = taken_cuts(stage)
        entries = self.teams.save()
        if stage.status == Stage.Status.WAITING:
            field = stage.tournament.entries.values_list("id", flat=True)
            StageEntry.objects.bulk_create(
                StageEntry(stage=stage, entry_id=entry, seed=seed)
                for seed, entry in enumerate(field, start=1)
            )
        elif entries:
            join_late(stage, entries)
        stage.settings = self.settings
        stage.save(update_fields=["settings"])
        self.plan.rows.save(SquadMember)
        Fixture.objects.bulk_update(self.dated, ["date", "is_postponed"])
        for number, rows in sorted(self.new.items()):
            self._seat(number, rows)
        if stage.rounds.filter(published_at=None).exists():
            publish_drafts(stage.tournament, by=by)

        ids = [self.matches[row.row].pk for row in self.results]
        matches = with_sides(Match.objects.filter(pk__in=ids)).in_bulk()
        for row, pk in zip(self.results, ids, strict=True):
            match = matches[pk]
            if row.date and not (match.played_at and was_played(match)):
                match.played_at = evening_of(self.plan.club, row.date)
            self.cards.write(match, row)
        numbers = {*self.new, *(each.round.number for each in matches.values() if each.round)}
        emit(
            ResultsImported(
                matches=list(matches.values()),
                by=by,
                stage=stage,
                round_numbers=sorted(numbers),
                cuts_before=cuts,
            )
        )

    def _seat(self, number: int, rows: Sequence[FixtureRow]) -> None:
        stage = self.stage
        round_, _new = Round.objects.get_or_create(
            tournament=stage.tournament, stage=stage, number=number
        )
        free = free_tables(stage, set(round_.matches.meetings().values_list("table", flat=True)))
        tables = [tuple((entry,) for entry in self.teams.entries_of(row)) for row in rows]
        matches = seat_tables(round_, tables, [next(free) for _row in rows])
        if not round_.is_draft:
            round_.byes.filter(entry__in=[side[0] for table in tables for side in table]).delete()
            for match in matches:
                open_match(fresh_match(match.pk))
        fixtures = [
            Fixture(
                match=match,
                date=None if row.is_postponed else row.date,
                venue_id=self.teams.venue_of(row),
                is_postponed=row.is_postponed,
            )
            for row, match in zip(rows, matches, strict=True)
        ]
        Fixture.objects.bulk_update(fixtures, ["date", "venue", "is_postponed"])
        self.matches |= {row.row: match for row, match in zip(rows, matches, strict=True)}
