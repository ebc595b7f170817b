import pytest

from league.files import Choices, ColumnRole, read_entries
from league.files.entry_notes import EntryNotes


def notes_of(text, choices=None):
    return [each.notes for each in read_entries(text, choices).entries]


@pytest.mark.parametrize(
    ("has_paid", "cells"),
    [
        (True, "yes|Ja|sí|X|✓|TRUE|1|€ 7,50|5,-|10 EUR|2026-11-23|23/11|3 nov|Nov 3|paid cash"),
        (True, "paid at the door|betaald door Jan"),
        (False, "no|NEE|0|€ 0,00|FALSE|not paid|nog niet|pendiente|at the door|❌|no pagado"),
        (None, "|-|n/a|?|half|5 of 10|ask Jo|refunded|#REF!"),
    ],
)
def test_ways_of_saying_who_has_paid(has_paid, cells):
    read = {x: notes_of(f"Name;Paid\nAda;{x}\nMei;ja")[0].has_paid for x in cells.split("|")}

    assert read == dict.fromkeys(read, has_paid)


def test_ways_of_writing_a_rating():
    cells = {"1850": 1850, "1.850": 1850, "1,850": 1850, "1849,6": 1850, "1850P": 1850}
    cells |= {"1.85E+03": 1850, "0": None, "unrated": None, "9999999": None}

    assert {x: notes_of(f"Name;Elo\nAda;{x}\nMei;1")[0].rating for x in cells} == cells


@pytest.mark.parametrize(
    "headings",
    [
        "Name;Have you paid?;Age group;Club rating",
        "Naam;Inleg betaald (ja/nee);Categorie;Speelsterkte",
        "Name;Pagado sí/no;Categorías;Elo",
    ],
)
def test_headings_in_three_languages(headings):
    parsed = read_entries(f"{headings}\nAda;x;Women / 65+;1850\nMei;;women.;")

    assert [each.notes for each in parsed.entries] == [
        EntryNotes(True, ("Women", "65+"), 1850),
        EntryNotes(None, ("Women",), None),
    ]
    assert [each.role for each in parsed.outline.columns][1:] == ["paid", "category", "rating"]


@pytest.mark.parametrize("heading", ["Not paid", "To be paid", "Payment method", "Fee"])
def test_a_heading_that_does_not_say_who_has_paid(heading):
    assert notes_of(f"Name;{heading}\nAda;x") == [EntryNotes()]


def test_a_cell_that_is_not_clear_costs_a_warning_and_not_the_entry():
    parsed = read_entries("Name;Paid;Rating\nAda;ask Jo;strong")

    assert [each.notes for each in parsed.entries] == [EntryNotes()]
    assert [each[:6] for each in parsed.warnings] == ["Row 2:"] * 2
    assert "ask Jo" in parsed.warnings[0]


def test_a_pair_with_a_column_each_and_one_that_signed_up_twice():
    text = (
        "Name;Rating;Paid;Partner;Rating partner;Partner paid\n"
        "Ada;1800;yes;Luis;1600;no\nMei;1500;;Tom;;\nTom;;yes;Mei;;yes"
    )

    assert notes_of(text) == [EntryNotes(False, (), 1700), EntryNotes(True, (), 1500)]


def test_chosen_columns_make_a_rating_the_seed_and_a_tick_a_category():
    columns = {0: ColumnRole.PLAYER, 1: ColumnRole.SEED, 2: ColumnRole.CATEGORY}
    parsed = read_entries("Name;Rating;Junior\nAda;2;x\nMei;1;no", Choices(columns=columns))

    assert [(each.seed, each.notes) for each in parsed.entries] == [
        (2, EntryNotes(categories=("Junior",))),
        (1, EntryNotes()),
    ]
