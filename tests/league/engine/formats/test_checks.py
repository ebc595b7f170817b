from itertools import product

import pytest

from gameplugins.contract import InvalidInput
from league.engine.formats import FORMATS, get_format
from league.engine.formats.base import TableRules

TWO = range(2, 3)
UP_TO_FOUR = range(2, 5)
FOUR = range(4, 5)


@pytest.mark.parametrize("key", FORMATS)
def test_every_format_works_with_no_settings(key):
    format = get_format(key)
    settings = format.settings_type.parse({})

    for entries in (None, 8, 4096):
        format.check(settings, TableRules(TWO, seats_per_side=2), entries)
    assert format.settings_type.parse(settings.as_json()) == settings
    assert all(field.title for field in format.settings_type.model_fields.values())


def test_an_unknown_format_is_refused_with_the_choices():
    with pytest.raises(InvalidInput, match=r"“lottery”.*round_robin, swiss"):
        get_format("lottery")


@pytest.mark.parametrize(
    ("key", "settings", "sides", "entries", "path", "reason"),
    [
        ("swiss", {"table_size": 5}, UP_TO_FOUR, None, ("table_size",), "allows: 2, 3, 4"),
        ("swiss", {"advance": 9}, TWO, 8, ("advance",), "only 8"),
        ("swiss", {"rounds": 101}, TWO, 8, ("rounds",), "100 or less"),
        ("swiss", {}, TWO, 1, (), "at least 2"),
        ("swiss", {}, FOUR, 3, (), "at least 4"),
        ("swiss", {}, TWO, 4097, (), "at most 4096"),
        ("manual", {"table_size": 3}, TWO, None, ("table_size",), "3 sides"),
        ("round_robin", {}, FOUR, None, ("format",), "2 sides"),
        ("round_robin", {"groups": 4}, TWO, 7, ("groups",), "at least 8"),
        ("double_elimination", {}, FOUR, None, ("format",), "2 sides"),
        ("ladder", {}, FOUR, None, ("format",), "2 sides"),
        ("single_elimination", {"advance_per_table": 2}, TWO, 8, ("advance_per_table",), "most 1"),
        ("single_elimination", {"third_place": True}, FOUR, 8, ("third_place",), "final itself"),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(key, settings, sides, entries, path, reason):
    format = get_format(key)

    with pytest.raises(InvalidInput, match=reason) as refusal:
        format.check(format.settings_type.parse(settings), TableRules(sides), entries)

    assert refusal.value.problems[0].path == path


@pytest.mark.parametrize("key", FORMATS)
def test_a_refusal_names_only_a_setting_that_the_format_has(key):
    format, named = get_format(key), set()

    for sides, seats, entries in product((TWO, FOUR, range(9, 10)), (1, 2), (None, 1, 5)):
        try:
            format.check(format.settings_type(), TableRules(sides, seats), entries)
        except InvalidInput as refusal:
            named.update(refusal.problems[0].path)

    assert named <= {"format", *format.settings_type.model_fields}
