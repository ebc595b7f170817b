"""What 0.1.0 passed over in a plain file of results changes nothing."""

import pytest

from league.files import Choices, read_results

LONG = ["round,table,player,score", "1,1,Ada,5", "1,1,Som,3"]
WIDE = ["round,player 1,score 1,player 2,score 2", "1,Ada,5,Som,3"]


def read(lines):
    (table,) = read_results("\n".join(lines)).tables
    return table.round, table.date, [(x.players[0].name, x.score) for x in table.sides]


@pytest.mark.parametrize("lines", [LONG, WIDE])
@pytest.mark.parametrize(
    "extra", ["host,Zed", "guest,yes", "other,hi", "goals,2", "created,2026-01-01", "note,#N/A"]
)
def test_a_further_column(lines, extra):
    title, cell = extra.split(",")
    longer = [f"{lines[0]},{title}", *(f"{line},{cell}" for line in lines[1:])]

    assert read(longer) == (1, None, [("Ada", 5), ("Som", 3)])


@pytest.mark.parametrize("title", ["3-4-2026", "24 maart", "Week 12"])
def test_a_title(title):
    lines = [line.partition(",")[2] for line in LONG]

    assert read([title, *lines]) == (1, None, [("Ada", 5), ("Som", 3)])


def test_several_games_count_as_one_with_a_warning_unless_one_is_chosen():
    text = "Game,Wit,Zwart,Score\nGo,Al,Bo,3-1\nHex,Al,Bo,2-0"
    every, chosen = read_results(text), read_results(text, Choices(answers={"game": "hex"}))

    assert (len(every.tables), [each.game for each in chosen.tables]) == (2, ["Hex"])
    assert "several games" in every.warnings[0]


def test_a_player_s_rank_settles_no_draw():
    (table,) = read_results("round,table,player,score,rank\n1,1,Al,0.5,1\n1,1,Bo,0.5,2").tables

    assert [side.place for side in table.sides] == [None, None]


def test_return_games_with_the_other_colour_all_count():
    rows = (f"2026-03-2{day},Al,Bo,1-0\n2026-03-2{day},Bo,Al,0-1\n" for day in range(4))

    assert len(read_results("date,white,black,result\n" + "".join(rows)).tables) == 8


def test_a_surname_with_initials_is_one_player():
    lines = ["round,team 1,score 1,team 2,score 2", '1,"Smith, J",5,"Vos, T.A.",3']

    assert read(lines) == (1, None, [("Smith, J", 5), ("Vos, T.A.", 3)])
