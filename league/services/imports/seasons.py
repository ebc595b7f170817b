"""A club's log of dated results, as sessions of a season."""

import datetime
from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from gameplugins.contract import Json
from league.engine.formats.manual import Manual
from league.errors import Conflict, InvalidInput
from league.files import ResultsFile, TableRow, in_rounds
from league.files.errors import at_row
from league.models import Attendance, ClubSession, Match, Season, Seat, Tournament
from league.queries.access import Actor
from league.queries.dates_of_play import latest_tournaments
from league.queries.games import Ruleset, chosen_ruleset, game_name
from league.queries.sessions.setups import dated_name
from league.services.imports.report import ImportReport, OnApplied, bad_row
from league.services.imports.results import import_tables, stage_for_results
from league.services.imports.roster import are_pairs
from league.services.input_checks import inside
from league.services.locks import lock_tournaments
from league.services.progress import Progress, no_progress
from league.services.seasons.checks import require_one_game, require_season_open
from league.services.seasons.seasons import changing_season
from league.services.sessions.attendance import mark
from league.services.sessions.planning import changing_session, create_session
from league.services.stages import StagePlan, close_stage, reopen_stage
from league.services.tournaments import create_tournament

MOST_DATES = 1000


@transaction.atomic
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
    report = ImportReport(list(parsed.warnings))
    with changing_season(season, by=by):
        require_season_open(season)
        by_date = _by_date(parsed.tables)
        lock_tournaments(Tournament.objects.filter(club_session__season=season))
        played = Tournament.objects.filter(club_session__season=season, game=game)
        last = latest_tournaments(played, season.club).first()
        rules = _rules(last, game, options or {}, parsed.tables, winner)
        stage = _stage(last, settings or {})
        require_one_game(season, "game", adding=[(game, rules.options.as_json())])
        for date, tables in sorted(by_date.items()):
            session = season.sessions.filter(date=date, is_cancelled=False).first()
            report.new_sessions += session is None
            session = session or _new_session(season, date, tables[0].row, by=by)
            _import_session(session, in_rounds(tables), rules, stage, report, by=by)
        report.new_entries.clear()  # everyone has one for each date, which tells nobody anything
        transaction.set_rollback(dry_run or not report.changes_anything)
    progress(1, 1)
    if on_applied and not dry_run:
        on_applied(report)
    return report


def _by_date(tables: Sequence[TableRow]) -> dict[datetime.date, list[TableRow]]:
    by_date = defaultdict(list)
    for table in tables:
        if table.date is None:
            raise bad_row(table.row, _("A season needs a date for each result. Add a date column."))
        by_date[table.date].append(table)
    if len(by_date) > MOST_DATES:
        raise InvalidInput(_("Import at most %(n)s dates at a time.") % {"n": MOST_DATES})
    return by_date


def _new_session(season: Season, date: datetime.date, row: int, *, by: Actor) -> ClubSession:
    try:
        return create_session(season.club, date=date, season=season, by=by)
    except InvalidInput as invalid:
        raise bad_row(row, invalid.problems[0].message) from None


def _import_session(
    session: ClubSession,
    tables: Sequence[TableRow],
    rules: Ruleset,
    stage: StagePlan,
    report: ImportReport,
    *,
    by: Actor,
) -> None:
    own = ImportReport()
    with changing_session(session, by=by):
        tournament = _known_tournament(session, rules.game.key, tables[0].row)
        stays_open = tournament is not None and tournament.status == Tournament.Status.RUNNING
        tournament = tournament or _new_tournament(session, rules, stage, by=by)
        if tournament.stages.filter(is_closed=True).exists():
            reopen_stage(tournament, by=by)
        import_tables(tournament, tables, own, by=by)
        if own.changes_anything:
            if not stays_open and tournament.status != Tournament.Status.FINISHED:
                close_stage(tournament, by=by)
            seats = Seat.objects.filter(side__match__tournament=tournament).exclude(player=None)
            mark(session, seats.values_list("player", flat=True), Attendance.Status.PRESENT)
        transaction.set_rollback(not own.changes_anything)
    report.warnings += own.warnings
    report.new_players += own.new_players
    report.new_results += own.new_results
    report.new_byes += own.new_byes
    report.unchanged += own.unchanged


def _known_tournament(session: ClubSession, game: str, row: int) -> Tournament | None:
    """Results that were entered in another way can't be compared, and might count twice."""
    same_game = list(session.tournaments.filter(game=game).order_by("id"))
    if fitting := next((each for each in same_game if stage_for_results(each)), None):
        return fitting
    loose = session.loose_matches.filter(game=game, status=Match.Status.FINISHED)
    if loose.exists() or any(each.status != Tournament.Status.OPEN for each in same_game):
        message = _("%(session)s already has results of this game. Leave its rows out.")
        raise Conflict("session_played", at_row(row, message % {"session": session}), row=row)
    return None


def _new_tournament(
    session: ClubSession, rules: Ruleset, stage: StagePlan, *, by: Actor
) -> Tournament:
    return create_tournament(
        session.club,
        name=dated_name(game_name(rules.game.key), session),
        game=rules.game.key,
        options=rules.options.as_json(),
        stages=[stage],
        club_session=session,
        by=by,
    )


def _stage(last: Tournament | None, settings: Json) -> StagePlan:
    usual = last.stages.get(number=1).config.result_points if last else None
    if usual and "placing_points" not in settings:
        settings = {"result_points": usual.as_json()} | settings
    with inside("settings"):
        Manual.settings_type.parse(settings)
    return StagePlan(Manual.key, settings)


def _rules(
    last: Tournament | None, game: str, options: Json, tables: Sequence[TableRow], winner: str
) -> Ruleset:
    rules = chosen_ruleset(game, (last.options if last else {}) | options)
    seats = 2 if are_pairs(tables) else 1
    rules = rules.such_that(lambda each: each.table_rules.seats_per_side == seats, options)
    if winner:
        rules = rules.such_that(lambda each: each.direction == winner, options)
        if rules.direction != winner:
            raise InvalidInput(_("This game can't be won that way round."), "winner")
    return rules
