"""Further tables, couples, classes and own averages, and what they must survive."""

from decimal import Decimal
from fractions import Fraction

import pytest

from league.errors import Conflict, InvalidInput
from league.models import Attendance
from league.queries.access import SYSTEM
from league.queries.people.hall_of_fame import titles_in
from league.queries.seasons.table import race_of, season_table
from league.services.club_games import create_game
from league.services.clubs import create_club
from league.services.people.merging import merge_players
from league.services.seasons.play_offs import create_play_off
from league.services.seasons.roster import note_players, set_classes
from league.services.seasons.seasons import (
    add_adjustment,
    close_season,
    create_season,
    reopen_season,
)
from league.services.seasons.tables import add_table, remove_table, update_table
from league.services.sessions.attendance import set_attendance
from league.services.sessions.loose_matches import log_match
from league.services.sessions.solo_scores import record_solo_scores
from tests.support.factories import new_tournament, play_out, report
from tests.support.seasons import (
    example_season,
    first_match,
    ids,
    in_words,
    loose,
    named,
    new_season,
    new_session,
)


def table_of(season, name="More", **settings):
    return add_table(season, name=name, settings=settings, by=SYSTEM)


def note(season, **players):
    noted = [{"player": named(season.club, name).pk, **each} for name, each in players.items()]
    note_players(season, noted, by=SYSTEM)


def pairs(session, first, second, totals, **sheet):
    sides = [ids(session.club, first), ids(session.club, second)]
    match = log_match(session, "points", sides, options={"partners": True}, by=SYSTEM)
    return report(match, totals=totals, **sheet)


def alone(session, **scores):
    figures = {named(session.club, name).pk: [score] for name, score in scores.items()}
    record_solo_scores(session, "points", figures, by=SYSTEM)


def titles(club):
    return [(each.name, *map(str, each.champions)) for each in titles_in(club, SYSTEM)]


def test_each_table_is_frozen_with_its_own_champion_until_the_season_reopens(club):
    season = example_season(club)
    places = table_of(
        season, "Places", points_by="place", count_guests=False, count_friendlies=False
    )
    average = table_of(season, "Average", combine="average")

    def tables():
        return [in_words(season, table=each) for each in (None, places, average)]

    before = tables()
    assert before[1] == "1 Bram 1.67, 2 Cleo 1.33, 3 Ada 1, 4 Dev 0"

    close_season(season, by=SYSTEM)
    report(first_match(season), totals=[1, 6])

    assert tables() == before
    assert titles(club) == [("", "Bram"), ("Places", "Bram"), ("Average", "Ada")]
    with pytest.raises(Conflict, match="closed"):
        remove_table(average, by=SYSTEM)
    with pytest.raises(Conflict, match="closed"):
        update_table(average, settings={}, by=SYSTEM)
    reopen_season(season, by=SYSTEM)
    assert titles(club) == []
    average.refresh_from_db()
    assert in_words(season, table=average).startswith("1 Bram 1.5")


def test_a_further_table_that_adds_scores_keeps_the_season_to_one_game(club):
    season = new_season(club)
    session = new_session(season)
    loose(session, Ada=3, Bram=1)
    scores = table_of(season, points_by="score")
    with pytest.raises(InvalidInput, match="different games"):
        loose(session, options={"winner": "lowest"}, Ada=3, Bram=1)
    remove_table(scores, by=SYSTEM)
    loose(session, options={"winner": "lowest"}, Ada=3, Bram=1)
    with pytest.raises(InvalidInput, match="different games"):
        table_of(season, points_by="own_average")
    assert not season.extra_tables.exists()


def test_a_bonus_counts_in_each_table_that_takes_bonuses(club):
    season = new_season(club)
    loose(new_session(season), Ada=3, Bram=1)
    add_adjustment(season, named(club, "Bram"), points=Decimal(2), reason="Tea", by=SYSTEM)
    assert in_words(season, table=table_of(season)) == "1 Bram 2, 2 Ada 1"
    assert (
        in_words(season, table=table_of(season, "Pure", count_bonuses=False)) == "1 Ada 1, 2 Bram 0"
    )


def test_couples_are_who_played_together_until_they_are_named(club):
    season = new_season(club, points_by="score", lines="couples", absence_lowest=True)
    first, second = new_session(season), new_session(season, 1)
    pairs(
        first, "Ada Bram", "Cleo Dev", [90, 70], adjustments=[{"side": 0, "seat": 1, "points": -5}]
    )
    pairs(second, "Ada Eve", "Fay Gus", [60, 40])
    set_attendance(second, named(club, "Dev"), Attendance.Status.EXCUSED, by=SYSTEM)
    assert in_words(season) == "1 Cleo & Dev 110, 2 Ada & Bram 85, 3 Ada & Eve 60, 4 Fay & Gus 40"
    with pytest.raises(InvalidInput, match="two of these couples"):
        create_play_off(season, top=3, by=SYSTEM)
    play_off = create_play_off(season, top=2, by=SYSTEM)
    assert [str(each) for each in play_off.entries.all()] == ["Cleo & Dev", "Ada & Bram"]

    note(season, Ada={"couple": 1}, Bram={"couple": 1}, Eve={"couple": 2}, Fay={"couple": 2})

    assert in_words(season) == "1 Ada & Bram 145, 2 Eve & Fay 100"
    with pytest.raises(InvalidInput, match="More than two"):
        note(season, Gus={"couple": 2})


@pytest.mark.parametrize(
    ("settings", "cells"),
    [
        ({}, [100, -150, 150]),
        ({"average_sessions": 1}, [100, -150, 225]),
        ({"fixed_average": True}, [100, -50, 175]),
    ],
)
def test_which_average_a_score_goes_against(club, settings, cells):
    season = new_season(club, points_by="own_average", turns=10, **settings)
    note(season, Ada={"starting_average": Decimal(100)})
    for week, score in enumerate([1100, 950, 1175]):
        alone(new_session(season, week), Ada=score)

    table = season_table(season)

    (line,) = table.lines
    assert [cell.points for cell in line.row.account.cells] == cells
    assert race_of(table) == {line.player: [100, sum(cells[:2]), sum(cells)]}
    assert (line.row.average, line.row.played, line.row.losses) == (Fraction("107.5"), 3, 0)


@pytest.mark.parametrize(
    ("points_by", "expected"),
    [
        ("points", "1 Ada 0, 1 Bram 0"),
        ("ladder", "1 Ada 3, 1 Bram 3"),
        ("place", "1 Bram 1, 2 Ada 0"),
    ],
)
def test_a_solo_score_beats_nobody_but_has_its_place_in_the_evening(club, points_by, expected):
    season = new_season(club, points_by=points_by)
    alone(new_session(season), Ada=10, Bram=12)
    assert in_words(season) == expected


def test_classes_survive_merging_and_carry_over_with_the_averages(club):
    season = new_season(club, points_by="own_average")
    set_classes(
        season, [{"name": "A", "least_average": 100}, {"name": "B", "least_average": 0}], by=SYSTEM
    )
    table_of(season, "Pins", points_by="score", by_class=False)
    note(
        season,
        Ada={"starting_average": 110},
        Bram={"starting_average": 90},
        Cleo={"starting_average": 95},
    )
    alone(new_session(season), Ada=99, Bram=105, Clio=120, Dev=130)
    close_season(season, by=SYSTEM)
    assert titles(club) == [("A", "Ada"), ("B", "Bram"), ("Pins", "Dev")]

    merge_players(named(club, "Clio"), named(club, "Cleo"), by=SYSTEM)

    assert in_words(season) == "1 Ada -11, 1 Clio 25, 2 Bram 15, 1 Dev 0"
    assert ("B", "Clio") in titles(club)
    following = create_season(club, name="Next", like=season, by=SYSTEM)
    alone(new_session(following, 9), Ada=100, Bram=100, Dev=100)
    assert in_words(following) == "1 Bram -5, 2 Dev -30, 1 Ada 1"
    assert [str(each) for each in following.extra_tables.all()] == ["Pins"]


def test_another_clubs_season_class_and_player_are_refused(club):
    season, other = new_season(club), new_season(create_club("Other", by=SYSTEM))
    set_classes(other, [{"name": "A"}], by=SYSTEM)
    theirs = other.classes.get().pk
    for refused in (
        lambda: create_season(club, name="Next", like=other, by=SYSTEM),
        lambda: note(season, Ada={"season_class": theirs}),
        lambda: set_classes(season, [{"id": theirs, "name": "B"}], by=SYSTEM),
        lambda: note_players(season, [{"player": named(other.club, "Zed").pk}], by=SYSTEM),
    ):
        with pytest.raises(InvalidInput, match="no such"):
            refused()


def test_a_round_of_another_game_goes_in_that_games_column(club):
    season, azul = new_season(club), create_game(club, name="Azul", by=SYSTEM).key
    fields = {"club_session": new_session(season)}
    play_out(new_tournament(club, "swiss", 4, fields=fields, rounds=2, games=[None, azul]))

    assert season_table(season).lines[0].row.games == {"points": 1, azul: 1}
    with pytest.raises(InvalidInput, match="different games"):
        table_of(season, points_by="score")
    fields = {"club_session": new_session(new_season(club, points_by="score"), 1)}
    with pytest.raises(InvalidInput, match="different games"):
        new_tournament(club, "swiss", fields=fields, rounds=2, games=[None, azul])
