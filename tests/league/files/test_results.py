import datetime
from fractions import Fraction

import pytest

from gameplugins.contract import Direction
from league.files import Choices, ColumnRole, UnreadableFile, in_rounds, read_results
from tests.league.files.helpers import sample, tables, workbook

LONG = "round;table;player;score;note\n"
WIDE = "Ronde;Tafel;Speler 1;Punten;Speler 2;Punten;Opmerking\n"


def test_the_long_form():
    assert tables(sample("results-long.csv")) == [
        "1/1: Ada 58, Luis 100",
        "1/2: Mei bye",
        "2/1: Ada 104, Mei 71",
        "2/2: Luis bye",
        "3/1: Mei 35, Luis 112",
        "3/2: Ada bye",
    ]


def test_the_wide_form_with_the_round_only_where_it_changes():
    assert tables(sample("results-wide.csv")) == [
        "1/1: Ada 58, Luis 100",
        "1/2: Mei 90, Tom 101",
        "2/1: Ada 104, Mei 71",
        "2/2: Luis 66, Tom 118",
    ]


@pytest.mark.parametrize(
    "text",
    [
        LONG + "2;1;Ada;58\n;;Luis;100",
        LONG + "Ronde 2;Tafel 1;Ada;58.0\n2e;A;Luis;1e2",
        "Ronde 2\ntafel;speler;punten\n1;Ada;58\n1;Luis;100",
        "tafel;speler;punten\n2e ronde\n1;Ada;58\n1;Luis;100",
        "round,table,player_1,player_2,score_1,score_2\n2,1,Ada,Luis,58,100",
        "Punten;Speler 2;Punten;Speler 1;Tafel;Ronde\n100;Luis;58;Ada;1;2",
        "Ronde;Bord;Wit;Zwart;Uitslag\n2;1;Ada;Luis;58 - 100",
        "Round,Table,Team A,Score,Team B,Score\n2,1,Ada,58,Luis,100",
        WIDE + "2;1;Ada;58;Luis;100;vrij lang gespeeld\nVolgende week de finale",
    ],
)
def test_ways_of_writing_one_table(text):
    assert tables(text) == ["2/1: Ada 58, Luis 100"]


@pytest.mark.parametrize(
    "text",
    [
        "round,table,side,player,score\n1,1,NS,Ada,58\n1,1,OW,Tom,100\n1,1,ns,Mei,58\n1,1,OW,Wim,",
        "ronde;tafel;speler;maat;punten\n1;1;Ada;Mei;58\n1;1;Tom;Wim;100",
        "Tafel;Speler 1;Speler 2;Punten;Speler 3;Speler 4;Punten\n1;Ada;Mei;58;Tom;Wim;100",
    ],
)
def test_partners_share_a_side(text):
    assert tables(text) == ["1/1: Ada & Mei 58, Tom & Wim 100"]


@pytest.mark.parametrize(
    "row", ["Mei;;;;Vrij", "Mei;;bye;", "Mei;oneven;;", ";;Mei;1;BYE.", "Mei;;-;-", "Mei;1;vrij;0"]
)
def test_ways_of_writing_a_bye(row):
    assert tables(f"{WIDE}1;2;{row}") == ["1/2: Mei bye"]


def test_a_bye_does_not_join_the_table_above():
    assert tables(LONG + "1;1;Ada;1\n;;Luis;0\n;;Mei;;bye")[1] == "1/None: Mei bye"


def test_a_bye_can_carry_its_points():
    assert read_results(LONG + "1;1;Mei;;bye (½)").tables[0].bye_points == Fraction(1, 2)


@pytest.mark.parametrize(
    ("ada", "luis", "direction", "forfeits"),
    [
        ("1;forfeit", "0;forfeit", Direction.HIGHEST, (1,)),
        ("1;Reglementair", "0;reglementair", Direction.LOWEST, (0,)),
        ("0;forfait", "0;forfait", Direction.HIGHEST, (0, 1)),
        (";forfeit", ";forfeit", Direction.HIGHEST, (0, 1)),
        (";niet opgekomen", ";", Direction.HIGHEST, (0,)),
        ("0;", "w.o.;", Direction.HIGHEST, (1,)),
        ("1;", "0;", Direction.HIGHEST, ()),
    ],
)
def test_on_a_forfeit_table_the_better_score_wins(ada, luis, direction, forfeits):
    (table,) = read_results(f"{LONG}1;1;Ada;{ada}\n1;1;Luis;{luis}").tables

    assert table.forfeits(direction) == forfeits


def score(cell, other="1", choices=None):
    text = f"{LONG}1;1;Ada;{cell}\n1;1;Luis;{other}"
    return read_results(text, choices).tables[0].sides[0].score


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[(half, 0.5) for half in ("0,5", "0.5", ",5", "½", "1/2", "+0.500")],
        *[(negative, -3) for negative in ("-3", "−3", "(3)", "3-")],
        *[(large, 1234.5) for large in ("1.234,5", "1,234.5", "1 234,5", "1234½")],
    ],
)
def test_ways_of_writing_a_number(cell, value):
    assert score(cell) == value


def test_three_decimals_or_thousands_is_never_guessed():
    with pytest.raises(UnreadableFile, match=r"Row 2: “1\.250”") as refusal:
        score("1.250")

    assert refusal.value.question == "decimal_mark"
    assert score("1.250", other="0,5") == 1250
    assert score("1.250", choices=Choices(decimal_mark=".")) == 1.25


def test_a_workbook_s_own_numbers_and_dates_are_never_in_doubt():
    day = datetime.date(2026, 3, 4)
    rows = [
        ["datum", "tafel", "speler", "punten"],
        [day, 1, "Ada", 1.125],
        [day, 1, "Mei", 0.1 + 0.2],
    ]

    assert tables(workbook(rows)) == ["2026-03-04/1: Ada 9/8, Mei 3/10"]


def dates(*cells, order=None):
    text = "Datum;Speler 1;Punten;Speler 2;Punten\n" + "".join(f"{x};Ada;1;Mei;0\n" for x in cells)
    return [str(table.date) for table in read_results(text, Choices(date_order=order)).tables]


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-03-24", "2026/3/24 19:30", "2026-03-24T19:30:00Z", "20260324", "46105"),
        *("24-3-2026", "24.03.26", "3/24/2026 7:30 PM", "di 24 mrt. 2026", "March 24th, 2026"),
    ],
)
def test_ways_of_writing_a_date(cell):
    assert dates(cell) == ["2026-03-24"]


def test_one_date_settles_the_order_for_the_whole_file():
    assert dates("3-4-2026", "", "4-13-2026") == ["2026-03-04", "2026-03-04", "2026-04-13"]


def test_an_order_that_the_file_cannot_settle_is_asked_for():
    with pytest.raises(UnreadableFile, match="Row 3: “3-4-2026”") as refusal:
        dates("2-2-2026", "3-4-2026")

    assert refusal.value.question == "date_order"
    assert dates("3-4-2026", order="dmy") == ["2026-04-03"]


@pytest.mark.parametrize("cell", ["4-13-2026", "31-2-2026", "3 nov"])
def test_a_date_that_does_not_fit_names_its_row(cell):
    with pytest.raises(UnreadableFile, match=f"Row 3: “{cell}”"):
        dates("13-4-2026", cell)


def test_a_player_who_sits_down_again_on_a_date_opens_a_round():
    log = read_results(sample("results-log.csv")).tables

    assert [table.round for table in in_rounds(log)] == [1, 2, 3, 3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LONG + "1;1;Ada;veel\n1;1;Luis;1", "Row 2: “veel” is not a number"),
        (LONG + "1;1;Ada;1\n1;1;Luis;", "Row 3: Luis has no score"),
        (LONG + "1;1;Ada;1\n1;1;;0", "Row 3: The score “0” has no player"),
        (LONG + "1;1;Ada;1\n1;2;Luis;0", "Row 2: Ada is alone"),
        (LONG + "1;1;Ada;1\n2;;Luis;0", "Row 3: This row has no table"),
        (LONG + ";1;Ada;1", "Row 2: This row has no round"),
        (WIDE + "1;1;Ada;1;Luis;0\n1;2;Mei;1;ADA;0", "Row 3: ADA already plays in row 2"),
        (WIDE + "1;1;Ada;1;Luis;0;bye", "Row 2: A bye is a table of one"),
        ("round,table,player,score,note\n1,1,Ada,0,5,", "Row 2: The score may be 0,5"),
        ("round,table,player,score\n1,1,Ada,0,5", "Row 2: This row has more cells"),
        ("table;side;player;score\n1;1;Ada;1\n1;1;Mei;2", "Row 3: Mei and Ada share a side"),
        ("tafel;speler;score;punten\n1;Ada;58;1", "Row 1: It isn't clear which score"),
        ("ronde;speler;score\n1;Ada;58", "Row 1: No column says who sat"),
    ],
)
def test_a_fault_is_told_with_its_row(text, message):
    with pytest.raises(UnreadableFile, match=message) as refusal:
        read_results(text)

    assert refusal.value.outline.rows


def test_a_table_still_to_be_played_is_skipped_with_a_warning():
    parsed = read_results(WIDE + "1;1;Ada;1;Luis;0\n2;1;Ada;;Luis;")

    assert len(parsed.tables) == 1
    assert parsed.warnings == ("Row 3: This table has no scores and was skipped.",)


def test_columns_can_be_chosen():
    roles = [
        ColumnRole.ROUND,
        ColumnRole.PLAYER,
        ColumnRole.PLAYER,
        ColumnRole.SCORE,
        ColumnRole.SCORE,
    ]

    assert tables("3;Ada;Luis;58;100", Choices(columns=dict(enumerate(roles)))) == [
        "3/None: Ada 58, Luis 100"
    ]
