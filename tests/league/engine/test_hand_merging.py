import pytest

from league.engine.hand_merging import (
    Choice,
    Fit,
    Placement,
    Receipt,
    Row,
    TypedHand,
    carried_ids,
    fingerprint,
    is_abandoned,
    place,
)


def rows(**figures):
    return [Row(name, {"pips": each}) for name, each in figures.items()]


@pytest.mark.parametrize(
    ("pips", "typed", "fit", "position"),
    [
        (7, {"position": 0}, Fit.SAME, 0),
        (9, {"position": 2}, Fit.NEXT, 2),
        (9, {"position": 3}, Fit.ADRIFT, 2),
        (9, {"position": 5, "after": "b"}, Fit.NEXT, 2),
        (9, {"position": 5, "after": "twin-of-a"}, Fit.SAME, 1),
        (7, {"position": 1, "after": "a"}, Fit.DIFFERS, 1),
        (7, {"position": 1, "after": "a", "choice": Choice.MINE}, Fit.INSTEAD, 1),
        (7, {"position": 2, "after": "removed"}, Fit.ADRIFT, 2),
    ],
)
def test_a_hand_belongs_after_the_one_that_it_follows(pips, typed, fit, position):
    hand = TypedHand({"pips": pips}, **typed)

    assert place(hand, rows(a=7, b=9), {"twin-of-a": Receipt("a", "")}) == Placement(fit, position)


def test_a_row_goes_only_when_all_who_wrote_it_take_it_back_as_it_is():
    (row,), (corrected,) = rows(a=7), rows(a=8)
    taken_back = Receipt("a", fingerprint(row.figures), is_taken_back=True)

    assert is_abandoned(row, {"a": taken_back, "b": taken_back})
    assert not is_abandoned(row, {"a": taken_back, "b": Receipt("a", taken_back.fingerprint)})
    assert not is_abandoned(row, {"b": taken_back})
    assert not is_abandoned(corrected, {"a": taken_back})


@pytest.mark.parametrize(
    ("sent", "ids"),
    [
        ([5, 5, 9], "a b c"),
        ([5, 9], "b c"),
        ([7, 1, 5, 9], "a 4:1 b c"),
        ([5, 9, 2], "b c 4:2"),
        ([7, 6], "a b"),
    ],
)
def test_a_sheet_that_is_sent_whole_keeps_the_ids_of_its_hands(sent, ids):
    assert carried_ids(rows(a=7, b=5, c=9), [{"pips": each} for each in sent], 4) == ids.split()
