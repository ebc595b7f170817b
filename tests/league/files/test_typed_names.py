import pytest

from league.files import UnreadableFile
from league.files.typed_names import read_typed_line


@pytest.mark.parametrize(
    ("typed", "people"),
    [
        ("Kees de Jong <kees@example.org>", ["Kees de Jong|kees@example.org"]),
        ("Kees\tde Jong; Kees+club@example.org", ["Kees de Jong|kees+club@example.org"]),
        ('"Jong, Kees de" <kees@example.org>,', ["Jong, Kees de|kees@example.org"]),
        ("Jong, Kees de, kees@example.org", ["Jong, Kees de|kees@example.org"]),
        ("12) Tom Vos", ["Tom Vos"]),
        ("1. Anna en Bram", ["Anna", "Bram"]),
        ("Anna, Bram, Cas", ["Anna", "Bram", "Cas"]),
        ("A <a@example.org>, B <b@example.org>", ["A|a@example.org", "B|b@example.org"]),
        ("Anna & Bram (b@example.org)", ["Anna", "Bram|b@example.org"]),
        ("“Salt & Pepper” + Jan v/d Berg", ["Salt & Pepper", "Jan v/d Berg"]),
        ('Kees "de Kip" Jong', ['Kees "de Kip" Jong']),
        ("Tom Vos, Jan Smit", ["Tom Vos", "Jan Smit"]),
        ("<b>Ada</b>", ["<b>Ada</b>"]),
        ("Team 3/4", ["Team 3/4"]),
        ("kees@example.org", []),
        ("Coming on Friday:", []),
        ("", []),
    ],
)
def test_the_people_on_a_line(typed, people):
    found = read_typed_line(1, typed).people
    assert [f"{each.name}|{each.email}".rstrip("|") for each in found] == people


@pytest.mark.parametrize(
    "typed", ["Kees kees@example", "Kees kees @example.org", "Kees a@example.org b@example.org"]
)
def test_no_part_of_an_address_is_taken_for_a_name(typed):
    with pytest.raises(UnreadableFile, match=r"Row 3: .* email address"):
        read_typed_line(3, typed)
