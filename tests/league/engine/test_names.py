import pytest

from league.engine.names import Likeness, filed_as, likely_duplicates, sort_name


def filed(name, **told):
    return ", ".join(filter(None, filed_as(name, sort_name(name, **told))))


@pytest.mark.parametrize("two_surnames", [False, True])
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("María José García López", "García López, María José"),
        ("José Luis Pérez", "Pérez, José Luis"),
        ("María del Carmen Urrutia Goñi", "Urrutia Goñi, María del Carmen"),
        ("María de los Ángeles Soto", "Soto, María de los Ángeles"),
        ("Ana García de la Torre", "García de la Torre, Ana"),
        ("Juan de la Cruz Pérez", "Cruz Pérez, Juan de la"),
        ("Ángel Puche Ibáñez", "Puche Ibáñez, Ángel"),
        ("María José Puche Ibáñez", "Puche Ibáñez, María José"),
        ("José Luis Ibáñez", "Ibáñez, José Luis"),
        ("Ana de los Ríos", "Ríos, Ana de los"),
        ("Santiago Ramón y Cajal", "Ramón y Cajal, Santiago"),
        ("Urrutia Goñi, Iñaki", "Urrutia Goñi, Iñaki"),
        ("GARCÍA LÓPEZ MARÍA", "GARCÍA LÓPEZ MARÍA"),
        ("Jan Willem van der Meer", "Meer, Jan Willem van der"),
        ("Anna Maria de Vries", "Vries, Anna Maria de"),
        ("John F. Kennedy", "Kennedy, John F."),
        ("Anna Inez van Dam", "Dam, Anna Inez van"),
        ("Piet Los", "Los, Piet"),
    ],
)
def test_a_name_that_shows_where_its_surname_starts(name, expected, two_surnames):
    assert filed(name, two_surnames=two_surnames) == expected


@pytest.mark.parametrize(
    ("name", "usually", "in_spanish"),
    [
        ("Aitor Urrutia Bengoa", "Bengoa, Aitor Urrutia", "Urrutia Bengoa, Aitor"),
        ("Seán Patrick Tóibín", "Tóibín, Seán Patrick", "Patrick Tóibín, Seán"),
        ("Jennifer Lynn Lopez", "Lopez, Jennifer Lynn", "Lynn Lopez, Jennifer"),
        ("Ana Mar Urrutia Bengoa", "Bengoa, Ana Mar Urrutia", "Urrutia Bengoa, Ana Mar"),
    ],
)
def test_a_name_that_does_not_is_taken_by_the_custom(name, usually, in_spanish):
    assert (filed(name), filed(name, two_surnames=True)) == (usually, in_spanish)
    assert filed(name, surname=usually.split(",")[0].upper(), two_surnames=True) == usually


def test_enye_comes_after_n():
    names = ["Ana Pena", "Zoe Penzo", "Ana Peña", "Ana Peón"]

    assert sorted(set(names), key=sort_name) == names
    assert filed_as("Ana Peña", "pena ana") == ("Peña", "Ana")  # as release 0.1.0 stored it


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
