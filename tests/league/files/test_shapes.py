"""Shapes in which clubs keep their results. A bar separates the rows."""

import datetime

import pytest

from gameplugins.contract import Direction
from league.files import Choices, UnreadableFile, read_results
from tests.league.files.helpers import sample


def read(text, *, as_plays=False, **choices):
    source = text.replace("|", "\n") if isinstance(text, str) else text
    return read_results(source, Choices(**choices), as_plays=as_plays)


def games(text, **how):
    """Such as "Al 3, Bo 1; Al #2, Cy #1", where a side with no score has its place."""

    def told(side):
        figure = side.score if side.score is not None else f"#{side.place or int(bool(side.won))}"
        return f"{'+'.join(each.name for each in side.players)} {figure}"

    return "; ".join(", ".join(map(told, x.sides)) for x in read(text, **how).tables)


SHAPES = {
    "Al 3, Bo 1": [
        "date,player1,player2,p1_points,p2_points|2026-01-04,Al,Bo,3,1",
        "Match ID,Game,Player A,Player B,A Score,B Score,A Bingos|P,1,Al,Bo,3,1,2",
        "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,FTR|E0,14/08/2026,Al,Bo,3,1,H",
        "Home Team,Home Player,Away Team,Away Player,Home Score,Away Score|Otters,Al,Voles,Bo,3,1",
        "Datum;Spieler 1;Spieler 2;Tore 1;Tore 2|3. März 2026;Al;Bo;3;1",
        "Player 1,Legs,Avg,Player 2,Legs,Avg|Al,3,55.2,Bo,1,40.1",
        "Winner,Looser,Score,Winner Elo|Al,Bo,3:1,1500",
        "Thuis;;Uit;Uitslag;;|Al;-;Bo;3;-;1",
        "Datum;Wedstrijd;Uitslag|24-3-2026;Al - Bo;3-1",
        'winner,loser,score|Al,Bo,"11-3, 8-11, 11-9, 12-10"',
        "Wit,Zwart,Set 1,Set 2,Set 3,Set 4,Set 5|Al,Bo,11-3,8-11,11-9,12-10,",
        "Date,Player,Opponent,Score|2026-01-04,Al,Bo,3|2026-01-04,Bo,Al,1",
        "player,round,score,result,opp,opp.score,bingo.points|Al,1,3,Win,Bo,1,9|Bo,1,1,Lose,Al,3,0",
        "Game,Al,Bo,Duration|1,3,1,45|Total,3,1,45",
        "Speler 1;Punten;Speler 2;Punten|Al;3;Bo;1|Stand|Al;3|Bo;1",
        "Al,3,Bo,1",
        "Player A;Player B;Game|Al;Bo;3-1",
        'Players,Winner|"Al (3), Bo (1)",Al',
        "Player 1,Player 2,Score 1,Score 2,First player|Al,Bo,3,1,Bo",
        "Winner,Winner team,Loser,Loser team,Score|Al,Ajax,Bo,Celtic,3-1",
        "Winner,Loser,Winning side,Score|Al,Bo,Red,3-1",
        "red,blue,red_score,blue_score,red_won|Al,Bo,3,1,true",
        "red_1,red_2,blue_1,blue_2,red_score,blue_score|Al,Al,Bo,Bo,3,1",
        "Time,P1,P2,P1 score,P2 score,Elo|start,NaN,NaN,NaN,NaN,9|2026-01-04_22-24-26,Al,Bo,3,1,",
        "Date,Winner,Loser,Score|Thurs 15 Jan 2026 @ 7pm,Al,Bo,3-1",
        "Date,Winner,Loser,Score|Thu Jan 15 19:22:01 2026,Al,Bo,3-1",
    ],
    "2+7 6, 6+8 10": [
        "red_p1_id,red_p2_id,blue_p1_id,blue_p2_id,red_goals,blue_goals|2,7,6,8,6,10",
    ],
    "Al 1, Bo 3; Cy 3, Al 2; Cy 0, Bo 3": [
        "Player 1,Player 2,Winner,Score|Al,Bo,Bo,3-1|Cy,Al,Cy,3-2|Cy,Bo,Bo,3-0",
    ],
    "Al #2, Bo #1; Bo #1, Cy #2": [
        "player1,player2,player1_won|Al,Bo,False|Bo,Cy,True",
        "Al,Bo,Bo|Bo,Cy,Bo",
        "White,Black,White win|Al,Bo,0|Bo,Cy,1",
        "p1,p2,p1_result,p2_result|Al,Bo,L,W|Bo,Cy,W,L",
        "Black,White,Result|Al,Bo,W+R|Bo,Cy,B+3.5",
        "Player A,Player B,Result|Al,Bo,Bo wins|Bo,Cy,Bo won",
        "Päivä,Pelaaja,Vastustaja,Voittaja|2026-01-04,Al,Bo,Bo|2026-01-04,Bo,Cy,Bo",
    ],
    "Al+Bo #1, Cy+Di #2": [
        "WO,WD,LO,LD|Al,Bo,Cy,Di",
        "WO,WD,LO,LD,Score,Date|Al,Bo,Cy,Di,9,2026-01-04",
        "Date,wo,lo,wd,ld|2026-01-04,Al,Cy,Bo,Di",
        """winners,losers|"['Al', 'Bo']","['Cy', 'Di']\"""",
    ],
    "Al 1, Bo 3": ["Player 1,Player 2,Winner score,Loser score,Winner|Al,Bo,3,1,Bo"],
    "Al 2, Bo 0": ["player1,player2,p2_set1,p1_set1,p1_set2,p2_set2|Al,Bo,4,11,11,7"],
    "Al+Bo 10, Cy+Di 4": [
        ",red_1,red_2,yellow_1,yellow_2,red_score,yellow_score,game.id|1,Al,Bo,Cy,Di,10,4,1",
        "Blue Offense,Red Offense,Blue Defense,Red Defense,Red Score,Blue Score|Al,Cy,Bo,Di,4,10",
        "WO,WD,LO,LD,Score|Al,Bo,Cy,Di,10-4",
        "t1p1,t1p2,t2p1,t2p2,t1s,t2s|Al,Bo,Cy,Di,10,4",
        "Player,Partner,Opponent 1,Opponent 2,Our score,Their score|Al,Bo,Cy,Di,10,4",
        'Team A,Team B,Score A,Score B|"Al, Bo","Cy, Di",10,4',
        "Match,Team,Player,Score|1,red,Al,10|1,red,Bo,10|1,blue,Cy,4|1,blue,Di,4",
    ],
    "Al #1, Bo #2": [
        "Date,Winner,Loser,Length|2026-01-04,Al,Bo,5",
        "White,Black,Result|Al,Bo,White",
        "Player 1,Player 2,Winner|Al,Bo,1",
        "Opponent,Player,Result|Bo,Al,W",
        "Date,1st,2nd,3rd|2026-01-04,Al,Bo,",
        "Date,Players,Winner|2026-01-04,Al / Bo,Al",
    ],
    "Al #1, Bo #1": ["White,Black,Winner|Al,Bo,draw"],
    "Al+Bo #2, Cy+Di #1": ["Player 1,Player 2,Player 3,Player 4,Winner|Al,Bo,Cy,Di,Team 2"],
    "Al 0, Bo 1; Bo 1/2, Cy 1/2": ["15/11/2013,Al,Bo,0.|18/11/2013,Bo,Cy,0.5"],
    "Bo 1, Cy 0; Al 1, Bo 0; Al 1/2, Cy 1/2": [
        "Nr,Naam,1,2,3,Tot|1,Al,x,1,½,1.5|2,Bo,0,x,1,1|3,Cy,½,0,x,0.5"
    ],
    "Al 5; Bo 7; Bo 8": [
        "Naam;Ronde 1;Ronde 2;Totaal|Al;5;afw;5|Bo;7;8;15|;12;8;20",
        ";17 mrt 2026;;24 mrt 2026;|Naam;Punten;Marsen;Punten;Marsen|Al;5;1;;|Bo;7;0;8;1",
        "Team,17/03/2026,24/03/2026|Al,5,-|Bo,7,8",
    ],
}
CASES = [(text, wanted) for wanted, texts in SHAPES.items() for text in texts]


@pytest.mark.parametrize(("text", "wanted"), CASES)
def test_a_shape_is_read_unaided_and_again_with_the_roles_that_it_shows(text, wanted):
    outline = read(text).outline
    shown = {each.index: each.role for each in outline.columns if each.role}

    assert games(text) == wanted
    assert games(text, columns=shown) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ('Game,Players,Winner|Catan,"Al, Bo, Cy",Bo', "Al #0, Bo #1, Cy #0"),
        ('Game,Players,Result|Pandemic,"Al, Bo",Won', "Al+Bo #1"),
        ('Game,Winner,Other players|Azul,Al,"Bo, Cy"', "Al #1, Bo #2, Cy #2"),
        ("Game,Player,Score|Azul,Al,5|Azul,Bo,7|Azul,Al,9|Go,Cy,1", "Al 5, Bo 7; Al 9; Cy 1"),
    ],
)
def test_plays_may_have_any_sides_and_no_scores(text, wanted):
    assert games(text, as_plays=True) == wanted


def test_a_log_is_read_in_order_and_identical_rows_are_separate_games():
    log = read("Team 1,Team 2,Score|Al,Bo,1-0|Cy,Di,1-0|Al,Bo,1-0|Al,Bo,1-0")
    long = read("table,player,score|1,Al,1|1,Bo,0|2,Cy,1|2,Di,0|1,Cy,1|1,Al,0")

    assert [table.round for table in log.tables] == [1, 1, 2, 3]
    assert [table.round for table in long.tables] == [1, 1, 2]


def test_a_date_in_a_row_of_its_own_may_have_a_note_beside_it():
    (table,) = read("Tafel;Wit;Zwart;Uitslag;Opmerking|24 maart 2026;;;;thuis|1;Al;Bo;1-0;").tables

    assert table.date == datetime.date(2026, 3, 24)


def test_dates_with_no_year_take_it_from_the_first_evening():
    text = "Naam;22-dec;5-jan|Al;5;6"
    with pytest.raises(UnreadableFile, match="has no year"):
        read(text)

    found = read(text, first_date=datetime.date(2026, 12, 22)).tables
    assert [str(table.date) for table in found] == ["2026-12-22", "2027-01-05"]


def test_a_fault_on_one_of_several_tabs_names_its_sheet():
    with pytest.raises(UnreadableFile, match="Sheet “Ronde 2”, row 3: “veel” is not a number"):
        read(sample("shapes/tab-per-round.xlsx"), cells={"Ronde 2!C3": "veel"})


@pytest.mark.parametrize(
    ("text", "answer", "wanted"),
    [
        ("a1,a2,b1,b2,score|Al,Bo,Cy,Di,3-1|Al,,Cy,,2-0", "sides=singles", "Al 2, Cy 0"),
        ("Player,Opponent,Score|Al,Bo,3-1|Bo,Al,2-3", "differs=second", "Bo 2, Al 3"),
        ("Round,Wit,Zwart,Score|1,Al,Bo,3-1|1,Al,Cy,2-0", "several=yes", "Al 3, Bo 1; Al 2, Cy 0"),
        ("Wit,Zwart,Score,Winner|Al,Bo,3-1,Cy", "winner=score", "Al 3, Bo 1"),
        ("Wit,Zwart,Winner|Al,Bo,1|Al,Cy,0", "one=second", "Al #2, Bo #1; Al #1, Cy #2"),
        ("Date,Wit,Zwart,Score|?,Al,Bo,3-1|2026-01-04,Al,Bo,2-0", "undated=skip", "Al 2, Bo 0"),
        ("Date,Al,Bo|2026-01-04,2,1", "figures=places", "Al #2, Bo #1"),
        ("Name,Week 1,Week 2|Al,(4),9", "brackets=dropped", "Al 4; Al 9"),
        ("Name,Week 1,Week 2|Al,4,9|Al,13,", "again=skip", "Al 4; Al 9"),
        ("Date,Name,Score|2026-01-04,Al,4|,Al,13", "again=skip", "Al 4"),
        ("table,player,score|1,Al,4|2,Bo,9", "alone=yes", "Al 4; Bo 9"),
        ("Wit,Zwart,Score|Kerstdrive 22-12-2026|Al,Bo,3-1", "section=date", "Al 3, Bo 1"),
    ],
)
def test_what_is_in_doubt_is_asked_and_the_answer_works(text, answer, wanted):
    key, option = answer.split("=")
    with pytest.raises(UnreadableFile) as refusal:
        read(text)

    (question,) = (each for each in refusal.value.outline.questions if each.is_open)
    assert question.key.partition("-")[0] == key
    assert games(text, answers={key: option}) == wanted


def test_a_plus_and_a_minus_are_a_forfeit():
    (table,) = read("White,Black,Result|Al,Bo,-/+").tables
    assert table.forfeits(Direction.HIGHEST) == (0,)


def test_four_names_with_one_score_are_not_taken_for_one_side():
    with pytest.raises(UnreadableFile, match="which score belongs to whom"):
        read("XO,XD,YO,YD,Score,Date|Al,Bo,Cy,Di,9,2026-01-04|Cy,Al,Di,Bo,7,2026-01-04")


def test_nobody_wins_a_play_that_the_game_won():
    (table,) = read('Game,Players,Winner|Pandemic,"Al, Bo",The game', as_plays=True).tables
    assert {side.won for side in table.sides} == {False}
