import csv
import datetime
from collections import Counter
from pathlib import Path

import pytest

from league.errors import Conflict, InvalidInput
from league.files import Choices, UnreadableFile, read_fixtures, write_table
from league.models import Fixture, Match, Seat, SquadMember, Team, Tournament
from league.queries.access import SYSTEM
from league.queries.exports.fixtures import fixtures_table, games_table
from league.queries.matches import fresh_match
from league.queries.standings import standings_of
from league.services.imports import import_fixtures
from league.services.withdrawals import fold
from tests.support.cards import captain, game, send
from tests.support.factories import new_tournament, table_of

REFERENCE = Path(__file__).parents[5] / "shared" / "reference"
THREE_ONE_NIL = {"win": 3, "draw": 1, "loss": 0}
LIST = """date,home,away,score,venue
2026-09-17,Voles,Otters,,The Bank
2026-09-03,Otters,Voles,2-1,The Otter Arms
2026-09-10,Herons,Otters,0-3,
"""
GAMES = """date,home,away,game,home players,away players,winner
2026-09-03,Otters,Voles,1,Ada,Mei,home
2026-09-03,Otters,Voles,3,Ada & Luis,Mei & Tom,Otters
2026-09-03,Otters,Voles,2,Luis,Tom,Tom
"""
CARD = [
    {"name": "Singles", "players": 1, "count": 2, "most_per_player": 1},
    {"name": "Doubles", "players": 2, "count": 1},
]


def division(club, **settings):
    return new_tournament(club, "round_robin", result_points=THREE_ONE_NIL, **settings)


def bring(tournament, text, games=None, **how):
    return import_fixtures(tournament, read_fixtures(text, games=games), by=SYSTEM, **how)


def records(tournament):
    seats = Seat.objects.filter(side__match__tournament=tournament).exclude(player=None)
    found = Counter()
    for seat in seats.filter(side__match__status="finished", side__match__sheet__forfeited=[]):
        found[seat.player.name, seat.side.place == 1] += 1
    return found


def test_rows_in_any_order_become_dated_fixtures_and_a_missing_one_earns_nothing(club):
    tournament = division(club, cycles=2)

    report = bring(tournament, LIST)

    assert (report.new_fixtures, report.new_results) == (3, 2)
    assert [
        (str(x), x.match.round.number, x.date.day, str(x.venue)) for x in Fixture.objects.all()
    ] == [
        ("Otters – Voles", 1, 3, "The Otter Arms"),
        ("Herons – Otters", 2, 10, "None"),
        ("Voles – Otters", 3, 17, "The Bank"),
    ]
    assert table_of(tournament) == [(1, "Otters", 6), (2, "Voles", 0), (3, "Herons", 0)]
    assert Team.objects.get(name="Voles").venue.name == "The Bank"


def test_a_preview_writes_nothing_and_a_second_import_adds_nothing(club):
    tournament = division(club, cycles=2, card=CARD)

    preview = bring(tournament, LIST, GAMES, dry_run=True)
    assert not Team.objects.exists()
    assert bring(tournament, LIST, GAMES) == preview
    again = bring(tournament, LIST, GAMES)

    assert (again.changes_anything, again.unchanged) == (False, 3)


def test_a_later_file_adds_scores_games_and_teams(club):
    tournament = division(club, cycles=2, card=CARD)
    bring(tournament, LIST)

    later = LIST.replace("Otters,,", "Otters,3-0,") + "2026-09-17,Herons,Newts,1-2,\n"
    report = bring(tournament, later, GAMES)

    assert (report.new_fixtures, report.new_results, report.new_teams) == (1, 3, ["Newts"])
    assert [points for _rank, _name, points in table_of(tournament)] == [6, 3, 3, 0]
    assert records(tournament) == {
        **{("Ada", True): 2, ("Luis", True): 1, ("Luis", False): 1},
        **{("Mei", False): 2, ("Tom", True): 1, ("Tom", False): 1},
    }
    assert {x.player.name for x in Team.objects.get(name="Voles").squad.all()} == {"Mei", "Tom"}


def test_a_row_against_a_stored_result_is_refused_whole(club):
    tournament = division(club, cycles=2)
    bring(tournament, LIST)

    with pytest.raises(Conflict, match="Row 3: This fixture already has another result"):
        bring(tournament, LIST.replace("2-1", "1-2") + "2026-09-24,Newts,Voles,1-2,\n")
    assert Team.objects.count() == 3


def test_a_captains_card_keeps_its_line_ups_if_the_file_agrees_and_is_replaced_if_not(club):
    tournament = division(club, cycles=2, card=CARD)
    bring(tournament, "week,home,away\n1,A,B\n2,B,A")
    first, second = (fresh_match(each.pk) for each in Fixture.objects.all())
    for match in (first, second):
        send(match, by=captain(match, 0), games=[game(winner=x) for x in (0, 1, 0)])

    report = bring(tournament, "week,home,away,score\n1,A,B,2-1\n2,B,A,0-3")

    assert [each.fixture.games.count() for each in (first, second)] == [3, 0]
    assert [fresh_match(each.pk).sheet.totals for each in (first, second)] == [[2, 1], [0, 3]]
    assert report.warnings == [
        "Row 3: A captain has reported another result, and this one replaces it."
    ]
    own = (write_table(table(tournament), "csv") for table in (fixtures_table, games_table))
    assert not bring(tournament, *own).changes_anything


def test_a_second_import_does_not_bring_back_the_results_of_a_team_that_folded(club):
    tournament = division(club, cycles=2)
    bring(tournament, LIST)
    fold(tournament.entries.get(name="Herons"), voids=True, by=SYSTEM)

    report = bring(tournament, LIST)

    assert table_of(tournament)[0] == (1, "Otters", 3)
    assert "Row 4: The results of Herons are void" in report.warnings[0]


def test_a_postponed_fixture_takes_the_date_on_which_it_was_played(club):
    tournament = division(club, cycles=2)
    bring(tournament, "date,home,away,score\n2026-09-03,A,B,P-P")

    report = bring(tournament, "date,home,away,score\n2026-10-01,A,B,2-1")

    fixture = Fixture.objects.get()
    assert (str(fixture.date), fixture.is_postponed, report.warnings) == ("2026-10-01", False, [])


def test_a_week_s_results_find_their_own_fixtures_and_never_add_a_mirror_image(club):
    tournament = division(club, cycles=3)
    bring(tournament, "week,home,away,score\n1,A,B,2-1\n2,B,A,\n3,A,B,\n4,A,C,")

    bring(tournament, "week,home,away,score\n3,A,B,2-1")
    with pytest.raises(Conflict, match=r"Row 2: .* with the other team at home"):
        bring(tournament, "week,home,away,score\n4,C,A,2-1")

    assert [row[4] for row in fixtures_table(tournament).rows] == [2, None, 2, None]


def test_games_that_contradict_the_score_are_refused_and_too_few_are_left_out(club):
    tournament = division(club, cycles=2)

    with pytest.raises(InvalidInput, match="Row 3: Its games come to 3–0, and not 2–1"):
        bring(tournament, LIST, GAMES.replace("Tom,Tom", "Tom,home"))
    report = bring(tournament, LIST, GAMES.rsplit("2026", 1)[0])

    assert report.warnings == ["Row 3: Its games come to only 2–0 of 2–1, so they are left out."]


def test_what_breaks_the_limits_is_kept_with_a_warning(club):
    tournament = division(club, cycles=2, card=CARD)

    report = bring(tournament, LIST.replace("0-3", "0-7"), GAMES.replace("2,Luis", "2,Ada"))

    assert report.warnings == [
        "Row 4: This result doesn't fit a fixture of 3 games, and stays as it is.",
        "In the file of games: Row 4: Singles 2: Ada may play at most 1 of “Singles”.",
    ]
    assert standings_of(tournament)[0].row.score == 9


def test_a_lasting_change_of_team_is_a_transfer(club):
    games = "date,home,away,home player,away player,winner\n"
    games += "2026-09-03,A,B,Ada,Mei,home\n2026-09-10,C,A,Ada,Tom,home\n"

    report = bring(division(club), "date,home,away\n2026-09-03,A,B\n2026-09-10,C,A", games)

    day = datetime.date(2026, 9, 10)
    spells = SquadMember.objects.filter(player__name="Ada")
    assert list(spells.values_list("team__name", "joined_on", "left_on")) == [
        ("A", None, day),
        ("C", day, None),
    ]
    assert report.warnings == ["In the file of games: Row 3: Ada has also played for A."]


def test_exports_import_again_to_the_same_fixtures_and_cards(club):
    first, second = (division(club, cycles=2, card=CARD) for _each in range(2))
    more = "2026-09-24,Voles,Herons,away forfeit,\n2026-10-01,Otters,Herons,P-P,\n"
    bring(first, LIST + more, GAMES)

    bring(second, *(write_table(table(first), "xlsx") for table in (fixtures_table, games_table)))

    assert fixtures_table(second).rows == fixtures_table(first).rows
    assert games_table(second).rows == games_table(first).rows
    assert [row[-1] for row in fixtures_table(second).rows[-2:]] == ["away forfeit", "postponed"]
    assert table_of(second) == [(1, "Otters", 6), (2, "Voles", 3), (3, "Herons", 0)]


@pytest.mark.parametrize(
    ("format", "entries", "cause"), [("swiss", 0, "round robin"), ("round_robin", 2, "players")]
)
def test_only_a_round_robin_of_teams_takes_fixtures(club, format, entries, cause):
    with pytest.raises(Conflict, match=cause):
        bring(new_tournament(club, format, entries), LIST)


@pytest.mark.parametrize(
    "text",
    [
        "Round,Date,Team 1,FT,Team 2\n1,Thu Sep 17 2026,Otters,6–3,Voles",
        "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,HS,AS\nE0,17/09/26,Otters,Voles,6,3,12,9",
        "Winter league\nDay;Date;Home;;;;Away\nThu;17-9-2026;Otters;6;v;3;Voles",
        "Datum,Uit,Score,Thuis,Score\n17 september 2026,Voles,3,Otters,6",
        "Home Team,Result,Away Team\nWeek 1: Thu 17 Sep 2026\nOtters,6 - 3,Voles\nNewts,,Bye",
    ],
)
def test_the_ways_that_leagues_write_a_fixture_read_alike(text):
    (fixture,) = read_fixtures(text).fixtures

    assert (fixture.teams, fixture.score) == (("Otters", "Voles"), (6, 3))
    assert (fixture.round, fixture.date) == (1, datetime.date(2026, 9, 17))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1,A,a,1-0", "Row 2: A can't play itself"),
        ("1,A,B,1-0\n1,A,B,1-0", "Row 3: This fixture is in row 2 too"),
        ("1,A,B,2026-03-06", "Row 2: “2026-03-06” is not a score"),
        ("1,A,B,w/o", "Row 2: Give this forfeit a score"),
        ("1,A,,1-0", "Row 2: This fixture has only one team"),
    ],
)
def test_a_bad_row_is_named(rows, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_fixtures(f"week,home,away,score\n{rows}")


def reference(league, name):
    if not REFERENCE.exists():
        pytest.skip("The reference events are not here.")
    return (REFERENCE / league / f"{name}.csv").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("league", ["english-league-2018-19", "wrexham-pool-division-1"])
def test_a_real_league_gives_its_published_table(club, league):
    tournament = division(club, tiebreaks=["score_difference", "score_for"])

    bring(tournament, reference(league, "fixtures"))

    published = csv.DictReader(reference(league, "published").splitlines())
    assert [(x.rank, x.name, x.row.played, x.row.points) for x in standings_of(tournament)] == [
        (int(x["rank"]), x["team"], int(x["played"]), int(x["points"])) for x in published
    ]
    assert tournament.status == Tournament.Status.FINISHED


@pytest.mark.slow
def test_a_real_league_s_players_have_the_records_that_its_games_add_up_to(club):
    half = [{"name": "Singles", "count": 4}, {"name": "Doubles", "players": 2}]
    league, tournament = "wrexham-pool-division-1", division(club, cycles=2, card=half * 2)

    report = bring(tournament, reference(league, "fixtures"), reference(league, "games"))

    counted = Counter(
        (name, game["winner"] == side)
        for game in csv.DictReader(reference(league, "games").splitlines())
        for side in ("home", "away")
        for name in game[f"{side} players"].split(" & ")
        if game["note"] != "forfeit"
    )
    assert records(tournament) == counted
    assert Match.objects.exclude(part_of=None).count() == 550
    said = "\n".join(report.warnings)
    assert all(name in said for name in ("P043", "P054", "P063"))
    assert (said.count("no name has won"), said.count("too few or too many")) == (2, 4)


@pytest.mark.parametrize(
    "text",
    [
        "Otters,Voles,2026-09-03\nHerons,X,2026-09-03\nVoles,Herons,2026-09-10",
        "Date,Fixture\nThurs 3rd Sept,Otters v Voles\nThurs 10th Sept,Voles v Herons",
    ],
)
def test_teams_are_found_without_headings_of_their_own(text):
    first, second = datetime.date(2026, 9, 3), datetime.date(2026, 9, 10)
    found = read_fixtures(text, Choices(first_date=first)).fixtures
    assert [(each.teams, each.date) for each in found] == [
        (("Otters", "Voles"), first),
        (("Voles", "Herons"), second),
    ]


def test_a_game_with_only_one_side_named_is_no_forfeit_when_it_comes_back(club):
    first, second = division(club, cycles=2), division(club, cycles=2)
    bring(first, LIST, GAMES.replace("Ada,Mei,home", "Ada,?,home").replace("Luis,Tom,", ",Tom,"))

    bring(second, *(write_table(table(first), "csv") for table in (fixtures_table, games_table)))

    assert [(*row[5:7], row[-1]) for row in games_table(second).rows[:2]] == [
        ("Ada", "?", None),
        ("", "Tom", "forfeit"),
    ]
