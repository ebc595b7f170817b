"""Messy lists of people, and files that hold no results, through the command."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.league.files.helpers import SAMPLES
from tests.support.factories import new_tournament


def bring(kind, name, *flags):
    output = StringIO()
    call_command("import", kind, SAMPLES / name, *flags, "--json", stdout=output)
    return json.loads(output.getvalue())


@pytest.mark.parametrize(
    ("name", "players", "named"),
    [
        ("mac-roman.csv", ["Daniël", "Renée", "Zoë"], []),
        ("two-sheets.xlsx", ["Ilse Vink", "Joris Maas"], ["Players"]),
        ("seat-numbers.csv", ["Ilse Vink", "Joris Maas", "Kaya Roos", "Lum Berg"], []),
        ("cancelled-below.csv", ["Ada", "Luis"], ["Mei", "Tom"]),
        ("chat-list.txt", ["Anna Bos", "Bram Kok", "Kees de Jong", "Tom Vos"], ["Dirk", "Eva"]),
    ],
)
def test_a_list_gives_its_players_and_names_what_is_left_out(club, name, players, named):
    warnings = " ".join(bring("players", f"lists/{name}", "--club", club.slug)["warnings"])

    assert sorted(club.players.values_list("name", flat=True)) == players
    assert all(each in warnings for each in named)


def test_pairs_with_an_unknown_partner_are_named_and_left_out(club):
    cup = new_tournament(club, "manual")
    printed = bring("entries", "lists/pairs-unknown.csv", "--tournament", cup.pk)

    assert [len(each["players"]) for each in printed["entries"]] == [2, 2]
    assert all(each in " ".join(printed["warnings"]) for each in ("“?”", "“n.n.b.”"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("lists/chess-report.trf", "TRF"), ("shapes/formulas-uncalculated.xlsx", "no saved values")],
)
def test_a_refusal_names_its_cause(club, name, cause):
    with pytest.raises(CommandError, match=cause):
        bring("results", name, "--tournament", new_tournament(club, "manual").pk)


def test_an_export_gives_its_five_plays_once(club):
    first, second = (bring("plays", "bg-stats.json", "--club", club.slug) for _time in range(2))

    assert (first["created"]["results"], second["unchanged"]) == (5, 5)


def test_a_list_that_is_left_out_whole_says_how_to_read_it_after_all(club, tmp_path):
    file = tmp_path / "reserves.txt"
    file.write_text("Reserves:\nAda\nLuis")
    with pytest.raises(CommandError, match=r"(?s)Row 2: Every name is left out.*--keep-rows"):
        bring("players", file, "--club", club.slug)

    assert (
        bring("players", file, "--club", club.slug, "--keep-rows", "2,3")["created"]["players"] == 2
    )
