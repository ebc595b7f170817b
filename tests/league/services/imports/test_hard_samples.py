"""The files that clubs really keep, through the command."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from league.models import Match, Tournament
from league.queries.access import SYSTEM
from league.services.players import update_player
from tests.league.files.helpers import SAMPLES
from tests.support.factories import new_tournament, table_of
from tests.support.seasons import in_words, new_season


def bring(target, name, *flags):
    """Twice, since the second time must add nothing."""
    is_season = not isinstance(target, Tournament)
    where = (
        ["--season", target.pk, "--game", "points"] if is_season else ["--tournament", target.pk]
    )
    runs = []
    for _time in range(2):
        output = StringIO()
        path = SAMPLES / "shapes" / name
        call_command("import", "results", path, *where, *flags, "--json", stdout=output)
        runs.append(json.loads(output.getvalue()))
    assert not any(runs[1]["created"].values())
    target.refresh_from_db()
    return runs[0]


@pytest.fixture
def cup(club):
    return new_tournament(club, "manual", game="points")


def played(tournament):
    return [each.matches.count() for each in tournament.rounds.order_by("number")]


@pytest.mark.parametrize(
    ("name", "matches_by_round"),
    [
        ("week-home-away.csv", [1, 1]),
        ("three-one-nil.csv", [2, 2, 2]),
        ("byes.csv", [1, 1, 1]),
        ("cross-table.xlsx", [1, 1, 1]),
        ("tab-per-round.xlsx", [2, 2]),
        ("merged-headings.xlsx", [1, 1]),
        ("both-sides.csv", [1]),
        ("standings-beside.csv", [1, 1]),
        pytest.param("long-doubles-log.csv", [1] * 101, marks=pytest.mark.slow),
    ],
)
def test_each_game_is_imported_once_in_its_round(cup, name, matches_by_round):
    bring(cup, name)

    assert played(cup) == matches_by_round


def test_a_column_for_each_date_gives_sessions_without_the_totals(club):
    season = new_season(club, points_by="score")

    assert bring(season, "column-per-date.xlsx")["created"]["sessions"] == 3
    assert in_words(season) == "1 Ada 218, 2 Luis 210, 3 Mei 140"
    call_command("verify", stdout=StringIO())


def test_rows_of_name_date_and_score_give_sessions(club):
    season = new_season(club, points_by="score")

    assert bring(season, "date-name-score.csv")["created"]["sessions"] == 2
    assert in_words(season) == "1 Ilse 45, 2 Kaya 40, 3 Joris 25"


def test_an_evening_s_scores_give_its_places(club):
    season = new_season(club, points_by="place", place_points=[5, 3, 1])
    bring(season, "date-name-score.csv")

    assert in_words(season) == "1 Ilse 8, 2 Kaya 6, 3 Joris 3"


def test_a_season_that_counts_wins_is_told_that_such_scores_earn_none(club):
    (warning,) = bring(new_season(club), "date-name-score.csv")["warnings"]

    assert "no match points or wins" in warning


def test_a_season_of_own_averages_counts_such_scores_without_a_warning(club):
    season = new_season(club, points_by="own_average")

    assert bring(season, "date-name-score.csv")["warnings"] == []


def test_numbered_weeks_ask_what_a_nought_means_and_when_they_began(club):
    season = new_season(club, points_by="score", combine="average", best_sessions=2)
    with pytest.raises(CommandError, match="--zero absent"):
        bring(season, "column-per-week.csv")
    with pytest.raises(CommandError, match="--first-date"):
        bring(season, "column-per-week.csv", "--zero", "absent")
    bring(season, "column-per-week.csv", "--zero", "absent", "--first-date", "2026-09-01")

    assert in_words(season) == "1 Ilse 55, 2 Joris 52.5, 3 Kaya 44"
    assert [each.date.day for each in season.sessions.all()] == [1, 8, 15]
    assert Match.objects.count() == 7


def test_in_a_tournament_such_columns_are_rounds_ranked_by_score(cup):
    bring(cup, "column-per-week.csv", "--zero", "score")

    assert played(cup) == [3, 3, 3]
    assert [name for _rank, name, _points in table_of(cup)] == ["Ilse", "Joris", "Kaya"]


def test_a_game_that_is_never_played_alone_takes_no_scores_alone(club):
    with pytest.raises(CommandError, match="needs opponents"):
        bring(new_tournament(club, "manual", game="domino"), "date-name-score.csv")


def test_dates_in_rows_of_their_own_give_evenings(club):
    season = new_season(club)
    bring(season, "date-rows.csv")

    assert [str(each.date) for each in season.sessions.all()] == ["2026-03-24", "2026-03-31"]


@pytest.mark.parametrize(("winner", "row"), [("highest", 2), ("lowest", 3)])
def test_a_winner_who_contradicts_the_score_in_this_game_is_asked_about(club, winner, row):
    cup = new_tournament(club, "manual", game="points", options={"winner": winner})
    with pytest.raises(CommandError, match=f"(?s)^Row {row}: .*--answer winner-{row}=swap"):
        bring(cup, "winner-column.csv")
    bring(cup, "winner-column.csv", "--answer", f"winner-{row}=swap")

    assert {name for _rank, name, points in table_of(cup) if points} == {"Luis", "Mei"}


def test_a_log_from_before_a_player_was_renamed_is_refused_with_both_names(club):
    season = new_season(club)
    bring(season, "date-rows.csv")
    update_player(club.players.get(name="Luis"), name="Luis Peña", by=SYSTEM)

    with pytest.raises(CommandError, match=r"(?s)Luis Peña in place of Luis.*--same .Luis=Luis P"):
        bring(season, "date-rows.csv")
    bring(season, "date-rows.csv", "--same", "Luis=Luis Peña")


def test_the_pages_of_an_evening_of_scores_open(club, client):
    bring(new_season(club, points_by="score"), "date-name-score.csv")
    evening = club.tournaments.first()
    pages = [
        *(reverse(name, args=[evening.pk]) for name in ("tournament", "standings")),
        reverse("match", args=[evening.matches.first().pk]),
        reverse("player", args=[club.players.get(name="Ilse").pk]),
    ]

    for page in pages:
        assert "Ilse" in client.get(page, follow=True).text


def test_three_for_a_win_and_one_for_a_draw(club):
    points = {"win": 3, "draw": 1, "loss": 0}
    cup = new_tournament(club, "manual", game="points", result_points=points)
    bring(cup, "three-one-nil.csv")

    assert table_of(cup) == [(1, "Badgers", 6), (2, "Otters", 5), (3, "Voles", 4), (4, "Herons", 1)]


def test_byes_that_are_worth_nothing(club):
    cup = new_tournament(club, "manual", game="points", bye_points=0, bye_score=0)

    assert bring(cup, "byes.csv")["created"]["byes"] == 3
    assert table_of(cup)[0] == (1, "Ilse", 1)
