from league.engine.formats.base import DrawInput, Entrant, PastRound, SeasonMemory, TableRules
from league.engine.formats.ladder import Ladder, LadderSettings


def drawn(count, history=(), **memory):
    entrants = tuple(Entrant(number, number) for number in range(1, count + 1))
    field = DrawInput(entrants, TableRules(range(2, 3)), "", history, memory=SeasonMemory(**memory))
    draw = Ladder().draw(LadderSettings(), field)
    return [(one, other) for (one,), (other,) in draw.tables], draw.byes


def test_neighbours_on_the_ladder_meet_and_newcomers_start_at_the_bottom():
    assert drawn(6, ladder={4: 1, 2: 2, 6: 7, 1: 9}) == ([(4, 2), (6, 1), (3, 5)], ())


def test_recent_opponents_are_avoided():
    assert drawn(4, opponents={(1, 2): 1}) == ([(1, 3), (2, 4)], ())


def test_a_rematch_within_the_evening_is_worse_than_one_from_last_week():
    first = PastRound((((1,), (2,)), ((3,), (4,))))
    assert drawn(4, (first,), opponents={(1, 3): 2, (1, 4): 3})[0] == [(1, 3), (2, 4)]


def test_the_lowest_who_has_sat_out_least_gets_the_bye():
    assert drawn(5, byes={5: 1}) == ([(1, 2), (3, 5)], (4,))
