from fractions import Fraction

import pytest

from gameplugins.contract import Exact, Hand, InvalidInput


class Leg(Hand):
    darts: tuple[int, ...] = ()
    bonus: int | None = None
    average: Exact = Fraction(0)
    closed: tuple[bool, ...] = ()


def problems(data):
    with pytest.raises(InvalidInput) as refused:
        Leg.parse(data)
    return {problem.path: problem.message for problem in refused.value.problems}


def test_every_bad_field_is_named_with_its_place():
    assert problems({"darts": [3, 2.5], "colour": "red"}) == {
        ("darts", 1): "Enter a whole number.",
        ("colour",): "There is no such field.",
    }


def test_true_is_not_a_number():
    found = problems({"darts": [3, True], "bonus": False, "average": True, "closed": [True]})

    assert found.keys() == {("darts", 1), ("bonus",), ("average",)}


def test_figures_typed_as_text_are_read():
    assert Leg.parse({"darts": ["12"], "average": "0.5"}) == Leg(darts=(12,), average=0.5)


def test_decimals_are_held_without_rounding_and_come_back_as_numbers():
    leg = Leg.parse({"average": 0.1})

    assert leg.average == Fraction(1, 10)
    assert leg.as_json()["average"] == 0.1


@pytest.mark.parametrize("figure", ["1e999999999", "nan", float("inf"), 10**10, 0.00001, None, []])
def test_a_figure_that_cannot_be_held_is_refused(figure):
    assert problems({"average": figure}).keys() == {("average",)}


@pytest.mark.parametrize("data", [None, [], "darts", 3])
def test_anything_but_an_object_is_refused(data):
    assert problems(data) == {(): "Give an object with named fields."}
