import datetime
import json
import re
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.engine.seasons.settings import SeasonSettings
from league.errors import Conflict, InvalidInput
from league.models import Attendance, Match, Rating
from league.queries.access import SYSTEM
from league.queries.seasons.table import race_of, season_table
from league.queries.seasons.working import season_working
from league.services.clubs import create_club
from league.services.entry_changes import substitute
from league.services.players import delete_player, update_player
from league.services.ratings import rebuild_ratings, rebuilds_owed
from league.services.seasons.seasons import (
    add_adjustment,
    close_season,
    reopen_season,
    update_season,
)
from league.services.sessions.attendance import set_attendance
from league.services.sessions.loose_matches import strike_match
from league.services.sessions.planning import update_session
from tests.support.factories import draw, new_tournament, play_out, play_round, report
from tests.support.seasons import (
    EXAMPLE,
    example_season,
    first_match,
    in_words,
    load,
    loose,
    named,
    new_season,
    new_session,
)

DOCS = (Path(__file__).parents[4] / "docs/reference/seasons.md").read_text(encoding="utf-8")
WORKED = re.findall(r"^\| `(\{.*\})` \| (.+?) \|", DOCS, re.MULTILINE)
OTHER_GAME = "roll-six-again-1"


@pytest.fixture
def season(club):
    return example_season(club)


def test_the_worked_examples_in_the_docs_are_right_and_their_working_adds_up(season):
    for settings, expected in WORKED:
        update_season(season, settings=json.loads(settings), by=SYSTEM)
        assert in_words(season) == expected, settings
        table = season_table(season)
        for player, points in race_of(table).items():
            assert points == [table.record.tally.account(player, n).points for n in (1, 2, 3)]
        for line in table.lines:
            working = season_working(table, line, SYSTEM)
            steps = [step for each in working.sessions for step in each.steps if step.counts]
            earned = Fraction(sum(step.points for step in steps), working.divisor)
            assert earned + sum(step.points for step in working.extras) == line.row.points


def test_every_setting_has_a_worked_example():
    shown = {name for settings, _table in WORKED for name in json.loads(settings)}
    told_apart = {"best_per_game", "counters", "lines", "by_class", "count_bonuses"}
    assert shown | told_apart | {"turns", "fixed_average"} == set(SeasonSettings.model_fields)


def test_the_best_sessions_can_be_taken_game_by_game(season):
    Match.objects.filter(round=None).update(game=OTHER_GAME, options={})
    update_season(season, settings={"best_sessions": 1, "best_per_game": True}, by=SYSTEM)

    assert in_words(season) == "1 Ada 2, 1 Cleo 2, 3 Bram 1.5, 3 Dev 1.5, 5 Gus 1"
    bram = season_table(season).lines[2].row
    assert (bram.games, bram.score) == ({"points": 1, OTHER_GAME: Fraction(1, 2)}, None)


def test_a_penalty_counts_from_its_date(season):
    date, bram = datetime.date(2025, 9, 12), named(season.club, "Bram")
    add_adjustment(season, bram, points=Decimal(-2), reason="Late", date=date, by=SYSTEM)
    first, second, _third = season.sessions.all()

    assert in_words(season) == "1 Cleo 2.5, 2 Ada 2, 3 Bram 1.5, 3 Dev 1.5, 5 Gus 1"
    assert "Bram 1," in in_words(season, after=first)
    assert in_words(season, after=second).endswith("Bram 0")


def test_movement_and_the_race_follow_the_table_as_it_stood(season):
    update_season(season, settings={"points_by": "ladder", "ladder_top": 10}, by=SYSTEM)
    table = season_table(season)

    assert in_words(season, after=table.sessions[1]) == (
        "1 Ada 27, 2 Bram 26, 2 Cleo 26, 4 Gus 15, 5 Dev 12"
    )
    assert [line.row.movement for line in table.lines] == [1, -1, 0, 1, -1]
    assert race_of(table)[table.lines[0].player] == [20, 26, Fraction(75, 2)]


def test_where_low_scores_win_a_missed_session_counts_as_its_worst(club):
    season = new_season(club, points_by="score")
    loose(new_session(season), options={"winner": "lowest"}, Ada=10, Bram=30)
    loose(new_session(season, 1), options={"winner": "lowest"}, Bram=5, Cleo=20)

    assert in_words(season) == "1 Ada 30, 2 Bram 35, 3 Cleo 50"


def test_scores_of_different_games_are_refused_at_every_door(club):
    season, other = new_season(club, points_by="score"), new_season(club)
    session, elsewhere = new_session(season), new_session(other)
    loose(session, Ada=3, Bram=2)
    for game in ("points", OTHER_GAME):
        new_tournament(club, game=game, fields={"club_session": elsewhere})
    doors = [
        lambda: loose(session, OTHER_GAME, Ada=3, Bram=2),
        lambda: loose(session, options={"winner": "lowest"}, Ada=3, Bram=2),
        lambda: new_tournament(club, game=OTHER_GAME, fields={"club_session": session}),
        lambda: load(season, EXAMPLE, game=OTHER_GAME),
        lambda: update_session(elsewhere, season=season, by=SYSTEM),
        lambda: update_season(other, settings={"points_by": "score"}, by=SYSTEM),
    ]
    for door in doors:
        with pytest.raises(InvalidInput, match="different games"):
            door()
    assert in_words(season) == "1 Ada 3, 2 Bram 2"


def test_the_table_is_current_after_each_kind_of_change(season):
    in_words(season)
    report(first_match(season), totals=[1, 6])
    assert in_words(season).startswith("1 Bram 4.5, 2 Cleo 2.5, 3 Dev 1.5")
    match = report(Match.objects.get(round=None), totals=[1, 5, 9])
    assert in_words(season).startswith("1 Bram 4.5, 2 Cleo 3.5")
    strike_match(match, by=SYSTEM)
    update_player(named(season.club, "Cleo"), name="Clio", by=SYSTEM)
    assert in_words(season).startswith("1 Bram 4, 2 Clio 2.5")
    update_session(season.sessions.first(), season=None, by=SYSTEM)
    assert in_words(season) == "1 Bram 2, 1 Clio 2, 3 Gus 1, 4 Dev 0"


@pytest.mark.slow
def test_correcting_the_first_result_equals_entering_it_right_the_first_time(club):
    settings = {"points_by": "ladder", "absence_percent": 33}
    right, wrong = new_season(club, **settings), new_season(create_club("B", by=SYSTEM), **settings)
    load(right, EXAMPLE)
    load(wrong, EXAMPLE.replace("Ada,10", "Ada,1"))
    before = _everything(wrong)

    report(first_match(wrong), totals=[10, 6])

    assert before != _everything(wrong) == _everything(right)


def _everything(season):
    for owed in rebuilds_owed():
        rebuild_ratings(owed.pk)
    ratings = Rating.objects.filter(player__club=season.club).order_by("player__name")
    tables = [in_words(season, after=session) for session in season.sessions.all()]
    return tables, list(ratings.values_list("player__name", "mu", "sigma", "played"))


def test_a_closed_season_is_frozen_until_it_is_reopened(season):
    update_season(season, settings={"points_by": "place", "count_guests": False}, by=SYSTEM)
    first = season.sessions.first()
    final, early = in_words(season), in_words(season, after=first)

    assert [each.name for each in close_season(season, by=SYSTEM)] == ["Bram"]
    report(first_match(season), totals=[1, 6])
    update_player(named(season.club, "Gus"), is_guest=False, by=SYSTEM)
    assert (in_words(season), in_words(season, after=first)) == (final, early)
    for change in (
        lambda: new_session(season, 9),
        lambda: loose(first, Ada=1, Bram=0),
        lambda: new_tournament(season.club, fields={"club_session": first}),
        lambda: update_season(season, settings={}, by=SYSTEM),
    ):
        with pytest.raises(Conflict, match="closed"):
            change()

    reopen_season(season, by=SYSTEM)
    assert "Gus" in in_words(season)
    assert not season.champions.exists()


def test_a_substitute_keeps_their_own_record_and_a_season_waits_for_its_last_result(club):
    season = new_season(club)
    fields = {"club_session": new_session(season)}
    tournament = new_tournament(club, "social", 2, rounds=2, fields=fields)
    draw(tournament)
    with pytest.raises(Conflict, match="no confirmed result"):
        close_season(season, by=SYSTEM)
    play_round(tournament)
    substitute(tournament.entries.first(), named(club, "P1"), named(club, "Sub"), by=SYSTEM)
    draw(tournament)
    play_round(tournament)

    assert in_words(season) == "1 P1 1, 1 Sub 1, 3 P2 0"


def test_a_night_of_two_stages_counts_all_its_matches_and_its_final_order(club):
    season = new_season(club)
    how = {"then": [("single_elimination", {})], "fields": {"club_session": new_session(season)}}
    play_out(new_tournament(club, "round_robin", 4, advance=2, **how))

    assert in_words(season) == "1 P1 4, 2 P2 2, 3 P3 1, 4 P4 0"
    update_season(season, settings={"points_by": "place", "place_points": [5, 3, 1]}, by=SYSTEM)
    assert in_words(season) == "1 P1 5, 2 P2 3, 3 P3 1, 4 P4 0"


def test_on_a_ladder_a_walkover_is_a_win_and_a_double_forfeit_is_nothing(club):
    season = new_season(club, points_by="ladder", ladder_top=10)
    session = new_session(season)
    report(loose(session, Ada=0, Bram=1), forfeit=[1])
    report(loose(session, Cleo=0, Dev=1), forfeit=[0, 1])

    assert in_words(season) == "1 Ada 20, 2 Bram 10, 2 Cleo 10, 2 Dev 10"


def test_only_a_session_that_changed_is_read_again(season):
    def queries():
        with CaptureQueriesContext(connection) as made:
            season_table(season)
        return len(made)

    cold, warm = queries(), queries()
    report(first_match(season), totals=[1, 6])
    assert warm <= 9
    changed = season.sessions.first()
    with CaptureQueriesContext(connection) as made:
        season_table(season)
    assert warm < len(made) <= cold
    assert any(f'"session_id" IN ({changed.pk})' in query["sql"] for query in made)


def test_a_deleted_player_leaves_no_gap_in_a_cached_table(club):
    season = new_season(club, attendance_points=1)
    session = new_session(season)
    loose(session, Ada=10, Bram=6)
    set_attendance(session, named(club, "Cleo"), Attendance.Status.PRESENT, by=SYSTEM)
    add_adjustment(season, named(club, "Bram"), points=Decimal(-1), reason="Late", by=SYSTEM)
    assert in_words(season) == "1 Ada 2, 2 Cleo 1, 3 Bram 0"

    delete_player(named(club, "Cleo"), by=SYSTEM)

    assert in_words(season) == "1 Ada 2, 2 Bram 0"


def test_ten_sessions_are_read_with_as_many_queries_as_two(club):
    def queries(sessions):
        season = new_season(club)
        rows = (
            f"{2000 + sessions}-01-{day + 1:02},1,{name},{day}"
            for day in range(sessions)
            for name in ("Ada", "Bram")
        )
        load(season, "\n".join(["date,table,player,score", *rows]))
        with CaptureQueriesContext(connection) as made:
            assert len(season_table(season).sessions) == sessions
        return len(made)

    assert queries(10) == queries(2)
