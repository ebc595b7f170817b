"""A club's log of dated results, as sessions of a season."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from django.db.models import F, Q
from django.utils.translation import gettext as _

from gameplugins.contract import Json
from league.engine.formats.manual import Manual
from league.errors import InvalidInput
from league.files import ResultsFile, TableRow, in_rounds
from league.models import Attendance, ClubSession, Match, Season, Stage, Tournament
from league.queries.access import Actor, visibility_in
from league.queries.dates_of_play import latest_tournaments
from league.queries.games import Ruleset, chosen_ruleset, game_name
from league.services.audit import audit
from league.services.events import EveningsImported, TournamentChanged, emit
from league.services.imports.evenings import Evening, known_evening, new_evening
from league.services.imports.planning import Import, Plan, Save
from league.services.imports.refusals import bad_row, conflict_in, in_rows
from league.services.imports.report import ImportReport, OnApplied
from league.services.imports.results import STEPS_A_TABLE, are_own_scores, fitting_stage
from league.services.imports.roster import are_pairs
from league.services.imports.scoresheets import Scorer
from league.services.imports.stored import Stored, read_tournaments
from league.services.imports.writing import save_additions
from league.services.input_checks import check_fields, inside
from league.services.progress import Progress, no_progress
from league.services.seasons.checks import require_one_game, require_season_open
from league.services.stages import StagePlan
from league.services.tournaments import planned_tournament

MOST_DATES = 1000


def import_season_results(
    season: Season,
    parsed: ResultsFile,
    *,
    game: str,
    options: Json | None = None,
    winner: str = "",
    settings: Json | None = None,
    by: Actor,
    dry_run: bool = False,
    progress: Progress = no_progress,
    on_applied: OnApplied | None = None,
) -> ImportReport:
    """Each date becomes a session with one finished tournament, or adds to the one it has.

    The game is set as in the season's last session of it, then by `options`, and then to fit the
    file's partners and the `winner`, a `Direction`. A new tournament has that last session's
    points for a win, a draw and a loss, unless its stage's `settings` give points of their own.
    """

    def fill(plan: Plan) -> Save:
        plan.read(lambda: _standing(season))
        current = Season.objects.get(pk=season.pk)
        require_season_open(current)
        by_date = _by_date(parsed.tables)
        last = last_evening(season, game)
        rules = rules_for_season(season, last, game, options or {}, parsed.tables, winner)
        stage = _stage(last, settings or {})
        counts_scores = current.config.points_by in ("score", "place", "own_average")
        if are_own_scores(parsed.tables) and not counts_scores:
            message = _(
                "These scores have no opponents, so they earn no match points or wins. "
                "To count them, choose the game score for the points under “Season settings”."
            )
            plan.report.warnings.insert(0, message)  # a page folds the later ones away
        adding = [(game, rules.options.as_json())]
        require_one_game(current, "game", adding=adding)
        log = _Log(plan, current, rules, stage, by_date)
        for date, tables in sorted(by_date.items()):
            log.add(date, in_rounds(tables))
        plan.report.new_entries.clear()  # everyone has one for each date, which tells nothing

        def save() -> None:
            require_one_game(current, "game", adding=adding)
            log.save()

        return save

    tournaments = Tournament.objects.filter(club_session__season=season)
    steps = STEPS_A_TABLE * len(parsed.tables)
    importing = Import(season.club, tournaments, parsed.warnings, steps, fill, by)
    return importing.run(dry_run=dry_run, progress=progress, on_applied=on_applied)


class _Log:
    """The plan for all dates, in as many queries as for one."""

    def __init__(
        self,
        plan: Plan,
        season: Season,
        rules: Ruleset,
        stage: StagePlan,
        dates: Collection[datetime.date],
    ) -> None:
        self.plan = plan
        self.season = season
        self.rules = rules
        self.stage = stage
        self.scorer = Scorer()
        self.evenings: list[Evening] = []
        self.new_sessions: list[ClubSession] = []

        planned = season.sessions.filter(date__in=dates, is_cancelled=False).order_by("-id")
        plan.read(lambda: list(planned.values_list("id", "date")))
        self.sessions = {each.date: each for each in planned}  # the first of each date
        ids = [each.pk for each in self.sessions.values()]
        same_game = Q(club_session__in=ids, game=rules.game.key)
        loose = Match.objects.filter(same_game, status=Match.Status.FINISHED)
        self.with_loose = plan.read(lambda: set(loose.values_list("club_session", flat=True)))
        held = plan.read(
            lambda: set(Tournament.objects.filter(same_game).values_list("id", flat=True))
        )
        self.tournaments: dict[int | None, list[Stored]] = defaultdict(list)  # by session
        for stored in read_tournaments(plan, held).values():
            self.tournaments[stored.tournament.club_session_id].append(stored)

    def add(self, date: datetime.date, tables: Sequence[TableRow]) -> None:
        session = self.sessions.get(date) or self._new_session(date, tables[0].row)
        if stored := self._known_tournament(session, tables[0].row):
            evening = known_evening(self.plan, session, stored, tables, self.scorer)
        else:
            evening = new_evening(self.plan, session, self._usual_stage, tables, self.scorer)
        if evening.additions.round_numbers:
            self.evenings.append(evening)

    def save(self) -> None:
        plan, by = self.plan, self.plan.by
        known = [each for each in self.evenings if not each.additions.is_of_new_tournament]
        changed = [each.additions.stored.tournament for each in known]
        newer = {"version": F("version") + 1}
        ClubSession.objects.filter(pk__in=[x.session.pk for x in self.evenings]).update(**newer)
        Tournament.objects.filter(pk__in=[each.pk for each in changed]).update(**newer)
        for evening in known:
            evening.make_room(plan)
        plan.rows.save(ClubSession, Tournament, Stage)
        if self.new_sessions:
            audit(by, "sessions.planned", plan.club, sessions=[x.pk for x in self.new_sessions])
        events = save_additions(plan, [each.additions for each in self.evenings])
        plan.rows.save_or_update(Attendance, unique=["session_id", "player_id"], field="status")

        running = {each.additions.stage for each in known if each.is_running}
        over = [event for event in events if event.stage not in running]
        emit(EveningsImported(matches=[x for each in over for x in each.matches], evenings=over))
        for event in events:
            if event.stage in running:
                emit(event)
        moved_on = [x.additions.stage.tournament_id for x in known if not x.keeps_status]
        for tournament in Tournament.objects.filter(pk__in=moved_on):
            emit(TournamentChanged(tournament))

    @cached_property
    def _usual_stage(self) -> Stage:
        """With its tournament. Neither is saved: each new evening has copies."""
        game = self.rules.game.key
        _tournament, (stage,) = planned_tournament(
            self.season.club,
            name=game_name(game)[:60],
            game=game,
            options=self.rules.options.as_json(),
            visibility=visibility_in(self.season),
            stages=[self.stage],
        )
        return stage

    def _new_session(self, date: datetime.date, row: int) -> ClubSession:
        session = ClubSession(club=self.season.club, season=self.season, date=date)
        with in_rows([row]), inside(0):
            check_fields(session)
        self.new_sessions.append(self.plan.rows.keep(session))
        self.plan.report.new_sessions += 1
        return session

    def _known_tournament(self, session: ClubSession, row: int) -> Stored | None:
        """Results that were entered in another way can't be compared, and might count twice."""
        same_game = self.tournaments[session.pk]
        if fitting := next((each for each in same_game if fitting_stage(each.stages)), None):
            return fitting
        has_begun = any(each.tournament.status != Tournament.Status.OPEN for each in same_game)
        if has_begun or session.pk in self.with_loose:
            message = _("%(session)s already has results of this game. Leave its rows out.")
            raise conflict_in(row, "session_played", message % {"session": session})
        return None


def last_evening(season: Season, game: str) -> Tournament | None:
    played = Tournament.objects.filter(club_session__season=season, game=game)
    return latest_tournaments(played, season.club).first()


def _standing(season: Season) -> object:
    return Season.objects.values_list("closed_at", "is_public", "settings").get(pk=season.pk)


def _by_date(tables: Sequence[TableRow]) -> dict[datetime.date, list[TableRow]]:
    by_date = defaultdict(list)
    for table in tables:
        if table.date is None:
            raise bad_row(table.row, _("A season needs a date for each result. Add a date column."))
        by_date[table.date].append(table)
    if len(by_date) > MOST_DATES:
        raise InvalidInput(_("Import at most %(n)s dates at a time.") % {"n": MOST_DATES})
    return by_date


def _stage(last: Tournament | None, settings: Json) -> StagePlan:
    usual = last.stages.get(number=1).config.result_points if last else None
    if usual and "placing_points" not in settings:
        settings = {"result_points": usual.as_json()} | settings
    with inside("settings"):
        Manual.settings_type.parse(settings)
    return StagePlan(Manual.key, settings)


def rules_for_season(
    season: Season,
    last: Tournament | None,
    game: str,
    options: Json,
    tables: Sequence[TableRow],
    winner: str,
) -> Ruleset:
    rules = chosen_ruleset(game, (last.options if last else {}) | options, season.club_id)
    seats = 2 if are_pairs(tables) else 1
    rules = rules.such_that(lambda each: each.table_rules.seats_per_side == seats, options)
    if winner:
        rules = rules.such_that(lambda each: each.direction == winner, options)
        if rules.direction != winner:
            raise InvalidInput(_("This game can't be won that way round."), "winner")
    return rules
