"""Lists as people really keep them give their players, and name whatever else is in them."""

from pathlib import Path

import pytest

from league.files import Choices, ColumnRole, UnreadableFile, read_entries, read_players
from league.files.outline import RowUse
from tests.league.files.helpers import entries, names, people, sample, workbook

HARD = Path(__file__).parents[4] / "shared" / "samples" / "hard"
LISTS = {
    "mac-roman.csv": ["Daniël", "Renée", "Zoë"],
    "two-sheets.xlsx": ["Ilse Vink", "Joris Maas"],
    "seat-numbers.csv": ["Ilse Vink", "Joris Maas", "Kaya Roos", "Lum Berg"],
    "cancelled-below.csv": ["Ada", "Luis"],
    "chat-list.txt": ["Anna Bos", "Tom Vos", "Bram Kok", "Kees de Jong"],
}
CHAT = sample("lists/chat-list.txt")


def lineups(source, choices=None):
    return [" & ".join(each[0]) for each in entries(source, choices)]


@pytest.mark.parametrize("name", LISTS)
def test_a_messy_list_gives_the_same_people_as_players_and_as_entries(name):
    assert names(sample(f"lists/{name}")) == lineups(sample(f"lists/{name}")) == LISTS[name]


@pytest.mark.parametrize("path", sorted(HARD.glob("*")), ids=lambda path: path.name)
def test_no_hard_file_gives_a_player_who_is_nobody(path):
    everyone = {"Ada", "Luis", "Mei", "Tom", "Jo", "Bo", "Ilse", "Joris", "Kaya"}
    everyone.update(*LISTS.values(), ["Lum", "Mirte", "Otters", "Herons", "Badgers", "Voles"])
    for read in (names, lambda source: [x for each in entries(source) for x in each[0]]):
        try:
            found = read(path.read_bytes())
        except UnreadableFile as refusal:
            found = []
            cause = str(refusal)
        assert set(found) <= everyone
        assert found or "kind of file" in cause or "file of results" in cause


def test_reserves_are_unticked_and_named_and_can_be_ticked():
    parsed = read_players(CHAT)
    marks = {key: mark.note for key, mark in parsed.outline.marks.items()}

    assert parsed.players[3].email == "kees@example.org"
    assert (marks["7"], parsed.outline.marks["8"].use) == ("Reserve", RowUse.LEFT_OUT)
    assert "Row 7: “Dirk Pol” is left out (reserve)." in parsed.warnings
    assert names(CHAT, Choices(rows={"2": False, "7": True})) == [
        *("Tom Vos", "Bram Kok", "Kees de Jong", "Dirk Pol")
    ]


def test_a_retyped_cell_is_taken_as_it_stands():
    assert names(CHAT, Choices(cells={"A3": "Tom - de lange"}))[1] == "Tom - de lange"


def test_a_chosen_column_is_still_sifted():
    assert names(CHAT, Choices(columns={0: ColumnRole.PLAYER})) == LISTS["chat-list.txt"]


def test_those_who_cancelled_and_a_column_of_reserves_are_named_and_can_be_added():
    source = sample("lists/cancelled-below.csv")
    told = " ".join(read_players(source).warnings)
    wanted = Choices(rows={"5": True}, answers={"reserve-D2": "add"})

    assert "“Mei” is left out" in told
    assert "“Tom” stands under “Reserve”" in told
    assert names(source, wanted) == ["Ada", "Luis", "Mei", "Tom"]


def test_a_pair_with_an_unknown_partner_waits_until_the_name_is_filled_in():
    source = sample("lists/pairs-unknown.csv")

    assert lineups(source) == ["Ada & Luis", "Mei & Tom"]
    assert read_entries(source).warnings[1].startswith("Row 5: “Bo” is left out, as “n.n.b.”")
    assert lineups(source, Choices(cells={"D4": "Els"}))[2] == "Jo & Els"
    assert names(source) == ["Ada", "Luis", "Mei", "Tom", "Jo", "Bo"]


@pytest.mark.parametrize(
    "text",
    [
        "Hi, who's in?\n1. Ada Bos (late)\n2. Mei +1\n3. Jo?\n4.\n5. Kim ❌\nWaitlist\n1. Eva",
        "*Jassen vrijdag 24 maart*\nAanvang 20:00\nAda Bos\nMei\nAfgemeld: Wim, Els\nTot dan!",
        "[24/03/2026, 19:02] Ada Bos: in\n[24/03/2026, 19:03] Tom: can't come\nMei 👍",
        "Ada Bos,,1,Keep a table near the door for her\nMei,,2,\nBye,,3,",
        'Name,Will you attend?,Eat?\nAda Bos,Yes,maybe\nBo,"No, sorry",no\nMei,Yes,no',
        "Name,Attendee status\nAda Bos,Attending\nBo,Not Attending\nMei,",
        "Nr;Naam;Reserve\n1;Ada Bos;\n2;Bo;x\n3;Mei;",
        "Naam;Tel\nHeren\nAda Bos;1\nDames\nMei;2\nTotaal;2\nGraag voor vrijdag betalen",
        "Attendee\nAda Bos\n12\nMei",
        "24 maart\nAda Bos\nLater:\n1 Mei",
        "Ada Bos & Mei\ntbd / ?",
    ],
)
def test_only_those_who_take_part_are_read(text):
    assert names(text) == ["Ada Bos", "Mei"]


def test_names_that_resemble_chatter_are_names():
    listed = ["Jan Smit (2)", "Sunday Okafor", "Ann Early", "Will To", "The Kings of the Hill"]

    assert names("\n".join(listed)) == listed


def test_two_names_in_a_cell_among_single_names_are_asked_about():
    text = "Ada\nMei\nRose and Crown"

    assert "looks like more than one person" in read_players(text).warnings[0]
    assert names(text)[2:] == ["Rose and Crown"]
    assert names(text, Choices(answers={"couple": "two"}))[2:] == ["Rose", "Crown"]


def test_results_are_named_for_what_they_are_and_their_names_are_taken():
    for name in ("results-long.csv", "results-wide.csv"):
        assert any("file of results" in x for x in read_players(sample(name)).warnings)
        assert names(sample(name))[:3] == ["Ada", "Luis", "Mei"]
    assert lineups(sample("results-long.csv")) == ["Ada", "Luis", "Mei"]


def test_opponents_are_not_taken_for_a_pair():
    with pytest.raises(UnreadableFile, match="file of results"):
        lineups(sample("results-wide.csv"))


@pytest.mark.parametrize("name", ["Hoi Yan Wong", "Som", "1860 München", "Jan (gast)", "Ada–Bo"])
def test_under_its_heading_an_unusual_name_is_a_name(name):
    assert names(f"Name\nAda\n{name}\nLuis".encode("cp1252")) == ["Ada", name, "Luis"]


def test_an_error_in_place_of_an_address_is_only_a_warning():
    assert names("name,email\nAda,#N/A") == ["Ada"]


def test_a_cross_table_gives_only_the_names_down_its_side():
    book = workbook(
        [["", "A b", "C d", "E f", "Sum"], *([x, 1, 0, 1] for x in ("A b", "C d", "E f"))]
    )

    assert names(book, Choices(answers={"results": "names"})) == ["A b", "C d", "E f"]


def test_every_error_cell_is_asked_about_at_once():
    text = "Naam;E-mail\n#REF!;\nAda;#N/A"

    with pytest.raises(UnreadableFile, match="Row 2: Cell A2 holds “#REF!”") as refusal:
        read_players(text)

    assert [each.key for each in refusal.value.outline.questions] == ["error-A2", "error-B3"]
    assert people(text, Choices(answers={"error": "empty"})) == [("Ada", "")]


@pytest.mark.parametrize(
    ("listed", "codec"),
    [
        ("Daniël,Renée", "mac_roman"),
        ("Renée,Zoë,Jörg", "cp850"),
        ("Łukasz Wałęsa,Małgorzata", "cp1250"),
    ],
)
def test_a_doubtful_encoding_shows_its_readings(listed, codec):
    content = listed.replace(",", "\n").encode(codec)
    (question,) = read_players(content).outline.questions

    assert names(content) == listed.split(",")
    assert question.options[question.default].startswith(listed[:5])
    assert names(content, Choices(answers={"encoding": "windows"})) != listed.split(",")


def test_an_encoding_with_no_clear_reading_waits_for_an_answer():
    content = "Иван\nОльга".encode("cp1251")

    with pytest.raises(UnreadableFile, match="encoding is in doubt"):
        read_players(content)
    assert names(content, Choices(answers={"encoding": "cyrillic"})) == ["Иван", "Ольга"]


def test_ordinary_windows_text_raises_no_doubt():
    assert read_players("Tom O’Neill\nMª José\nJeanne d’Arc\nZoë".encode("cp1252")).warnings == ()


def test_accents_that_were_saved_twice_are_repaired_with_a_warning():
    parsed = read_players("RenÃ©e".encode())

    assert parsed.players[0].name == "Renée"
    assert "Assumed: Renée" in parsed.warnings[0]


def test_a_mistyped_answer_does_not_pass_for_the_default():
    with pytest.raises(UnreadableFile, match="encoding"):
        read_players(sample("lists/mac-roman.csv"), Choices(answers={"encoding": "apple"}))


@pytest.mark.parametrize("choices", [Choices(rows={"9": False}), Choices(cells={"A9": "Jo"})])
def test_a_row_or_cell_that_the_file_lacks_is_refused(choices):
    with pytest.raises(UnreadableFile, match="The file has no"):
        read_players("Ada\nMei", choices)
