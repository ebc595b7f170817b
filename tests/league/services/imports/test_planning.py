"""An import is planned without a lock, and applied only if what it read still holds."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.errors import Conflict
from league.files import read_entries, read_players, read_results
from league.models import Attendance, Match, Player, Tournament
from league.queries.access import SYSTEM
from league.queries.standings import rebuild_standings, winners_of
from league.services.changes import changing_sheet
from league.services.imports import import_entries, import_players, import_results, planning
from league.services.players import PlayerDetails, add_players
from league.services.seasons.seasons import close_season
from league.services.sessions.attendance import set_attendance
from tests.support.factories import draw, new_tournament, report
from tests.support.seasons import EXAMPLE, load, named, new_season, new_session

WIDE = "round,table,player 1,score 1,player 2,score 2,note\n"


class Meanwhile:
    """As an import's `progress`, does the next of these things during each plan."""

    def __init__(self, *changes):
        self.changes = list(changes)
        self.plans = 0

    def __call__(self, done, total):
        if done == 1:
            self.plans += 1
            if self.changes:
                self.changes.pop(0)()


def results(tournament, rows, **how):
    return import_results(tournament, read_results(WIDE + rows), by=SYSTEM, **how)


def test_a_preview_only_reads(club):
    cup, season = new_tournament(club, "manual"), new_season(club)
    load(season, EXAMPLE)

    with CaptureQueriesContext(connection) as queries:
        previews = [
            import_players(club, read_players("Eve"), by=SYSTEM, dry_run=True),
            import_entries(cup, read_entries("Eve"), by=SYSTEM, dry_run=True),
            results(cup, "1,1,Eve,2,Ada,1", dry_run=True),
            load(season, EXAMPLE + "2025-09-18,2,1,Eve,9,\n2025-09-18,2,1,Ada,3,", dry_run=True),
        ]

    assert [each.new_players for each in previews] == [["Eve"]] * 4
    # Within a test, a transaction would show as a savepoint.
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert not any(" FOR " in query["sql"] for query in queries)


def test_more_dates_take_no_more_queries(club):
    def queries(year, dates):
        season = new_season(club)
        rows = "".join(f"{year}-01-{day + 1:02},A{year},2,B{year},1\n" for day in range(dates))
        with CaptureQueriesContext(connection) as made:
            for _run in range(2):
                load(season, "date,player 1,score 1,player 2,score 2\n" + rows)
        assert season.sessions.count() == dates
        return len(made)

    assert queries(2024, 20) == queries(2025, 2)


def test_a_player_who_is_added_meanwhile_is_not_added_twice(club):
    progress = Meanwhile(lambda: add_players(club, [PlayerDetails("Ada")], by=SYSTEM))

    made = import_players(club, read_players("Ada\nBo"), by=SYSTEM, progress=progress)

    assert (made.new_players, club.players.count(), progress.plans) == (["Bo"], 2, 2)


def test_other_tables_and_other_players_do_not_disturb_a_plan(club):
    cup = new_tournament(club, "manual", 4)
    first, second = draw(cup).matches.all()
    progress = Meanwhile(lambda: (report(second, totals=[1, 0]), named(club, "Walk In")))

    results(cup, "1,1,P1,5,P2,3\n2,1,P1,1,P3,2", progress=progress)

    assert progress.plans == 1
    assert [each.sheet.totals for each in cup.matches.all()] == [[5, 3], [1, 0], [1, 2]]
    assert cup.matches.first().version == first.version + 1


def test_a_hand_at_another_table_does_not_disturb_a_plan(club):
    cup = new_tournament(club, "manual", 4)
    _first, second = draw(cup).matches.all()

    def write_a_hand():
        with changing_sheet(second):
            pass

    progress = Meanwhile(write_a_hand)
    results(cup, "1,1,P1,5,P2,3", progress=progress)

    assert (progress.plans, cup.sheet_changes) == (1, 1)


def test_a_result_that_is_entered_meanwhile_is_not_overwritten(club):
    cup = new_tournament(club, "manual", 2)
    match = draw(cup).matches.get()
    progress = Meanwhile(lambda: report(match, totals=[0, 9]))

    with pytest.raises(Conflict, match="already has another result"):
        results(cup, "1,1,P1,5,P2,3", progress=progress)
    assert cup.matches.get().sheet.totals == [0, 9]


def test_the_same_log_imported_meanwhile_counts_once(club):
    season = new_season(club)

    second = load(season, EXAMPLE, progress=Meanwhile(lambda: load(season, EXAMPLE)))

    assert (second.changes_anything, season.sessions.count()) == (False, 3)


def test_a_season_that_is_closed_meanwhile_takes_nothing(club):
    season = new_season(club)

    with pytest.raises(Conflict, match="is closed"):
        load(season, EXAMPLE, progress=Meanwhile(lambda: close_season(season, by=SYSTEM)))
    assert not Player.objects.exists()


def test_a_plan_that_is_always_overtaken_takes_the_lock_unless_it_is_long(club, monkeypatch):
    def overtaken(names):
        progress = Meanwhile(*(lambda name=name: named(club, name) for name in names[:-1]))
        return import_players(club, read_players("\n".join(names)), by=SYSTEM, progress=progress)

    assert overtaken(["Ada", "Bo", "Cy", "Di"]).new_players == ["Di"]
    monkeypatch.setattr(planning, "BRIEF_SECONDS", -1)
    with pytest.raises(Conflict, match="Try again"):
        overtaken(["Ed", "Flo", "Gus", "Hal"])
    assert not club.players.filter(name="Hal").exists()


def test_what_the_caller_saves_stands_or_falls_with_the_import(club):
    season, steps = new_season(club), []

    def fail(made):
        assert Match.objects.count() == made.new_results == 7
        raise OSError

    with pytest.raises(OSError):  # noqa: PT011
        load(season, EXAMPLE, on_applied=fail)
    assert not Player.objects.exists()

    load(season, EXAMPLE, progress=lambda done, total: steps.append(done / total))
    assert (steps, steps[-1]) == (sorted(set(steps)), 1)


def test_an_evening_is_stored_as_its_own_standings_say(club):
    season = new_season(club)
    planned = new_session(season)
    set_attendance(planned, named(club, "Ada"), Attendance.Status.EXCUSED, by=SYSTEM)
    rows = ["04,1,1,Ada,2,Bo,1,", "11,1,1,Ada,0,Bo,0,forfeit", "18,1,1,Ada,1,Bo,0,forfeit"]

    load(season, f"date,{WIDE}" + "\n".join(f"2025-09-{row}" for row in rows))

    evenings = Tournament.objects.order_by("club_session__date")
    won = [any(line.leads for line in rebuild_standings(each)) for each in evenings]
    assert [each.has_winner for each in evenings] == won == [True, False, True]
    assert [each.status for each in planned.attendances.all()] == ["present", "present"]
    for match in Match.objects.all():
        assert match.sheet.lineup == match.entry_ids


def test_a_finished_evening_that_gains_a_round_shows_it_and_may_gain_a_winner(club):
    season = new_season(club)
    load(season, f"date,{WIDE}2025-09-04,1,1,Ada,2,Bo,1,\n2025-09-11,1,1,Ada,0,Bo,0,forfeit")
    evenings = Tournament.objects.order_by("club_session__date")
    assert [len(winners_of(each)) for each in evenings.all()] == [1, 0]

    load(season, f"date,{WIDE}2025-09-04,2,1,Ada,0,Bo,9,\n2025-09-11,2,1,Ada,0,Bo,9,")

    assert [(x.has_winner, winners_of(x)[0].name) for x in evenings.all()] == [(True, "Bo")] * 2
