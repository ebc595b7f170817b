import pytest

from league.engine.names import Likeness, likely_duplicates


@pytest.mark.parametrize(
    ("one", "other", "likeness"),
    [
        ("Daniël van den Berg", "daniel vd Berg", Likeness.NAME),
        ("Smit, Jan", "Jan Smit", Likeness.NAME),
        ("Jan Smit", "Jan Smid", Likeness.SPELLING),
        ("Marieke Bos", "Mareike Bos", Likeness.SPELLING),
        ("Anne Marie", "Annemarie", Likeness.SPELLING),
        ("J. Smit", "Johanna Smit", Likeness.INITIAL),
        ("Jan Smit", "Johanna Smit", None),
        ("Jan", "Jon", None),
        ("Former player 12", "Former player 13", None),
        ("Former player 1", "Former player 13", None),
        ("…", "?", None),
    ],
)
def test_names_that_may_be_one_person(one, other, likeness):
    assert likely_duplicates({1: (one, ""), 2: (other, "")}).get((1, 2)) == likeness


def test_a_shared_address_is_the_strongest_sign():
    people = {1: ("Jan Smit", ""), 2: ("Jan Smit", "j@example.org"), 3: ("Jay", "J@example.org")}

    assert list(likely_duplicates(people).items()) == [
        ((2, 3), Likeness.EMAIL),
        ((1, 2), Likeness.NAME),
    ]
