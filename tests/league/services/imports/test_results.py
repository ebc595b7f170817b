import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.errors import Conflict, Forbidden, InvalidInput
from league.files import read_entries, read_results
from league.models import AuditEvent, Match, Tournament
from league.queries.access import SYSTEM
from league.services.imports import import_entries, import_results
from league.services.stages import close_stage
from tests.league.files.helpers import sample
from tests.support.factories import draw, new_tournament, play_round, report, table_of
from tests.support.sweeps import sweep

WIDE = "round;table;player 1;score;player 2;score;note\n"


@pytest.fixture
def domino(club):
    return new_tournament(club, "manual", game="domino")


def load(tournament, source, **how):
    return import_results(tournament, read_results(source), **{"by": SYSTEM, **how})


def points(tournament):
    return {name: points for _rank, name, points in table_of(tournament)}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("results-long.csv", {"Mei": 3, "Ada": 2, "Luis": 1}),
        ("results-wide.csv", {"Mei": 2, "Ada": 1, "Luis": 1, "Tom": 0}),
    ],
)
def test_a_sample_gives_its_points_and_a_second_run_adds_nothing(domino, name, expected):
    first = load(domino, sample(name))
    before = (domino.version, AuditEvent.objects.count())
    second = load(domino, sample(name))

    assert points(domino) == expected
    assert domino.status == Tournament.Status.RUNNING
    assert (first.warnings, second.changes_anything) == ([], False)
    assert second.unchanged == first.new_results + first.new_byes
    assert (domino.version, AuditEvent.objects.count()) == before


def test_a_preview_reports_what_the_import_does_and_writes_nothing(domino):
    preview = load(domino, sample("results-long.csv"), dry_run=True)

    assert (domino.status, domino.club.players.count()) == (Tournament.Status.OPEN, 0)
    assert preview == load(domino, sample("results-long.csv"))


def test_an_imported_sheet_is_the_one_that_a_scorer_would_type(club, domino, organiser):
    typed = new_tournament(club, "manual", 2, game="domino")
    sheet = report(draw(typed).matches.get(), totals=[58, 100], by=organiser).sheet
    load(domino, WIDE + "1;1;Ada;58;Luis;100", by=organiser)
    imported = domino.matches.get(status=Match.Status.FINISHED).sheet

    for field in ("written", "totals", "places", "is_complete", "is_confirmed", "author"):
        assert getattr(imported, field) == getattr(sheet, field)


def test_a_longer_file_adds_only_what_is_new_and_play_can_go_on(domino):
    load(domino, WIDE + "1;1;Ada;58;Luis;100")
    added = load(domino, WIDE + "1;1;Luis;100;Ada;58\n1;2;Mei;0;Tom;100\n2;1;Ada;0;Mei;100")

    assert (added.new_entries, added.new_results, added.unchanged) == (["Mei", "Tom"], 2, 1)
    assert draw(domino).number == 3


def test_a_table_that_waits_for_its_result_gets_it(club):
    tournament = new_tournament(club, "manual", 2)
    draw(tournament)
    load(tournament, WIDE + "1;1;P2;5;P1;3")

    assert tournament.matches.get().sheet.totals == [3, 5]


@pytest.mark.parametrize(
    "row",
    sweep(
        [
            "1;1;Ada;59;Luis;100",
            "1;1;Ada;0;Luis;1;forfeit",
            "1;2;Ada;58;Mei;100",
            "1;1;Mei;58;Tom;100",
            "1;3;Ada;;;;bye",
        ]
    ),
)
def test_a_row_that_contradicts_a_stored_result_is_named_and_nothing_is_added(domino, row):
    load(domino, WIDE + "1;1;Ada;58;Luis;100")

    with pytest.raises(Conflict, match="Row 3") as refusal:
        load(domino, f"{WIDE}2;1;Wim;0;Zoë;100\n{row}")
    assert refusal.value.code == "result_differs"
    assert (domino.matches.count(), domino.club.players.count()) == (1, 2)


def test_totals_short_of_the_target_count_as_stopped_with_a_warning(domino):
    loaded = load(domino, WIDE + "1;1;Ada;40;Luis;60\n2;1;Ada;40;Luis;60;tijd om")

    assert [match.sheet.submission.stopped for match in domino.matches.all()] == [True, True]
    assert loaded.warnings == [
        "Row 2: Nobody reached the target, so this match counts as stopped early."
    ]


def test_the_game_refuses_impossible_totals_by_row(domino):
    with pytest.raises(InvalidInput, match="Row 3: Enter a whole number"):
        load(domino, "table;player;score\n1;Ada;100\n1;Luis;½")
    assert not domino.entries.exists()


def test_forfeits(club):
    tournament = new_tournament(club, "manual")
    load(tournament, WIDE + "1;1;Ada;1;Luis;0;forfeit\n1;2;Mei;0;Tom;0;forfeit")

    assert points(tournament) == {"Ada": 1, "Luis": 0, "Mei": 0, "Tom": 0}


def test_a_pair_is_found_by_its_name_or_its_players(club):
    tournament = new_tournament(club, "manual", fields={"options": {"partners": True}})
    import_entries(tournament, read_entries(sample("entries-pairs.csv")), by=SYSTEM)
    loaded = load(tournament, WIDE + "1;1;dubbel zes;2;Zoë de Graaf & Wim Koster;1")

    assert (loaded.new_players, loaded.new_entries) == ([], [])
    assert table_of(tournament)[0] == (1, "Dubbel Zes", 1)


def test_a_log_s_matches_keep_their_dates(club):
    tournament = new_tournament(club, "manual")
    load(tournament, sample("results-log.csv"))

    played = [(each.round.number, each.played_at.day) for each in tournament.matches.all()]
    assert played == [(1, 3), (2, 3), (3, 17), (3, 17)]


def test_a_later_stage_takes_only_those_who_went_on(club):
    tournament = new_tournament(club, "swiss", 4, rounds=1, advance=2, then=[("manual", {})])
    draw(tournament)
    play_round(tournament)

    with pytest.raises(Conflict, match="Row 2: Round 1 belongs to an earlier stage"):
        load(tournament, WIDE + "1;1;P1;0;P2;1")
    with pytest.raises(InvalidInput, match="Row 2: P4 is not in this stage"):
        load(tournament, WIDE + "2;1;P1;0;P4;1")
    load(tournament, WIDE + "2;1;P1;0;P2;1")
    assert table_of(tournament)[0][1] == "P2"


def test_a_closed_stage_takes_the_same_file_but_nothing_new(domino):
    load(domino, WIDE + "1;1;Ada;58;Luis;100")
    close_stage(domino, by=SYSTEM)

    assert load(domino, WIDE + "1;1;Ada;58;Luis;100").unchanged == 1
    with pytest.raises(Conflict, match="stage that is over"):
        load(domino, WIDE + "2;1;Ada;58;Luis;100")


def test_refusals(club, scorer):
    text = WIDE + "1;1;P1;1;P2;0"
    drafted = new_tournament(club, "manual", 2)
    draw(drafted, publish=False)

    with pytest.raises(Conflict, match="still a draft"):
        load(drafted, text)
    with pytest.raises(Conflict, match="seated by hand"):
        load(new_tournament(club, "swiss"), text)
    with pytest.raises(Forbidden):
        load(drafted, text, by=scorer)


def test_more_tables_take_no_more_queries(club):
    def queries(tables):
        tournament = new_tournament(club, "manual")
        rows = "".join(f"1;{n + 1};A{tables} {n};1;B{tables} {n};0\n" for n in range(tables))
        with CaptureQueriesContext(connection) as made:
            load(tournament, WIDE + rows)
        return len(made)

    assert queries(30) == queries(3)
