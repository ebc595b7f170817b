import pytest

from league.engine.names import sort_name
from league.files import Choices, ColumnRole, UnreadableFile, name_key, read_players
from tests.league.files.helpers import names, people, sample


def test_a_form_with_the_name_under_a_question_and_a_repeated_sign_up():
    source = sample("players-google-forms.csv")

    assert people(source) == [
        ("Anouk de Wit", "anouk@example.org"),
        ("Joël Brouwer", "joel@example.org"),
        ("Fatma Yılmaz", "fatma@example.org"),
        ("Ruben 't Hart", "ruben@example.org"),
    ]
    assert read_players(source).warnings == (
        "Row 5: Anouk de Wit is already in row 2 and counts once.",
        "Columns left out: A “Tijdstempel”, D “Eet je mee?”.",
    )


def test_a_form_whose_own_columns_are_empty():
    source = sample("players-microsoft-forms.csv")

    assert people(source) == [
        ("Renée Visser", "renee@example.org"),
        ("Kees van Dam", ""),
        ("Shanti Ramdin", "shanti@example.org"),
    ]
    assert read_players(source).warnings == (
        "Columns left out: A “ID”, B “Begintijd”, C “Tijd van voltooien”, D “E-mail”.",
    )


def test_a_member_list_with_names_in_three_columns_and_a_couple():
    players = read_players(sample("players-member-list.csv")).players

    assert [(each.name, sort_name(each.name, each.surname), each.email) for each in players] == [
        ("Daniël van den Berg", "berg daniel van den", "berg@example.org"),
        ("Marie-José van den Berg", "berg marie-jose van den", "berg@example.org"),
        ("Wim Koster", "koster wim", ""),
        ("Zoë de Graaf", "graaf zoe de", "zoe@example.org"),
    ]


def test_a_numbered_list_from_a_chat():
    assert people(sample("players-pasted.txt")) == [
        ("Ada Okafor", ""),
        ("Luis Peña", "luis@example.org"),
        ("Mei Tan", "mei@example.org"),
        ("Tom O'Neill", ""),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Okafor\nMei Tan",
        "- Ada Okafor\n• Mei Tan",
        "Wie doet er mee\n1) Ada Okafor\n2) Mei Tan\n3)",
        "Vrijdag:\nAda Okafor\nMei Tan\nTotaal: 2",
        "1;Ada Okafor;06-12345678\n2;Mei Tan;",
        "Spelers\n\nNAAM\nAda Okafor\nMei Tan",
        "last_name,FirstName\nOkafor,Ada\nTan,Mei",
        "Voornaam;Naam\nAda;Okafor\nMei;Tan",
        "Name,Surname\nAda,Okafor\nMei,Tan",
        "Naam;Voornaam;Achternaam\nAda Okafor;Ada;Okafor\nMei Tan;Mei;Tan",
        "Naam;Je naam\nAda Okafor;Ada Okafor\nMei Tan;Mei Tan",
        "Your name,Name of your club\nAda Okafor,Noord\nMei Tan,Zuid",
        "Speler 1;Speler 2\nAda Okafor;Mei Tan",
        "Aanmeldingen clubavond\n\nAda Okafor\nMei Tan",
        "Hoe heet je?\nAda Okafor\nMei Tan",
    ],
)
def test_ways_of_listing_two_people(text):
    assert names(text) == ["Ada Okafor", "Mei Tan"]


def test_names_on_one_line():
    assert names("Ada, Luis, Mei") == ["Ada", "Luis", "Mei"]


@pytest.mark.parametrize(
    "listed",
    [["Player 1", "Player 2"], ["Ada", "Kim Name", "Mei"], ["Tan", "Wit", "Maat", "Koster"]],
)
def test_a_name_that_resembles_a_heading_is_a_name(listed):
    assert names("\n".join(listed)) == listed


def test_a_surname_that_resembles_a_footer_is_a_name():
    assert names("Achternaam;Voornaam\nSom;Ada") == ["Ada Som"]


def test_rows_above_a_lone_heading_are_reported():
    assert read_players("Vrijdag\nNaam\nAda").warnings == ("Row 1: “Vrijdag” was skipped.",)


def test_a_repeat_can_bring_the_address():
    assert people("Ada\nADA, ada@example.org") == [("Ada", "ada@example.org")]


def test_namesakes_with_their_own_addresses_are_two_people():
    parsed = read_players("Jan Smit, jan@example.org\nJan Smit, smit@example.org")

    assert len(parsed.players) == 2
    assert "two people" in parsed.warnings[0]


def test_whatever_is_left_out_is_reported():
    parsed = read_players("Naam;E-mail\nAda;ada(at)example\n;luis@example.org")

    assert parsed.warnings == (
        "Row 2: “ada(at)example” is not an email address and was left out.",
        "Row 3: This row has no name and was skipped.",
    )


def test_two_columns_that_could_be_the_name_are_asked_about():
    text = "Lijst\nNaam;Je naam\nA. Okafor;Ada\nM. Tan;Mei"

    with pytest.raises(UnreadableFile, match="Row 2: Columns A and B") as refusal:
        read_players(text)

    outline = refusal.value.outline
    assert refusal.value.question == "columns"
    assert [column.heading for column in outline.columns] == ["Naam", "Je naam"]
    assert outline.first_row == 3
    assert outline.rows[2] == (3, ("A. Okafor", "Ada"))
    assert names(text, Choices(columns={1: ColumnRole.PLAYER})) == ["Ada", "Mei"]


def test_unknown_headings_are_settled_by_choosing():
    text = "Nom;Prénom\nvan den Berg;Daniël"
    choices = Choices(columns={0: ColumnRole.LAST_NAME, 1: ColumnRole.FIRST_NAME}, first_row=2)

    with pytest.raises(UnreadableFile, match="Row 1: More than one cell"):
        read_players(text)
    (player,) = read_players(text, choices).players
    assert (player.name, player.surname) == ("Daniël van den Berg", "van den Berg")


@pytest.mark.parametrize(
    "columns", [{5: ColumnRole.PLAYER}, {0: ColumnRole.SCORE}, {0: ColumnRole.EMAIL}, {}]
)
def test_a_choice_that_cannot_work_is_asked_again(columns):
    with pytest.raises(UnreadableFile) as refusal:
        read_players("Ada\nMei", Choices(columns=columns))

    assert refusal.value.question == "columns"


@pytest.mark.parametrize("name", ["A" * 101, "#REF!"])
def test_what_cannot_be_a_name_is_refused(name):
    with pytest.raises(UnreadableFile, match="Row 3"):
        read_players(f"Naam\nAda\n{name}")


def test_a_last_name_in_its_own_column_decides_the_sorting():
    (player,) = read_players("Voornaam;Achternaam\nAna;García López").players

    assert player.surname == "García López"


def test_case_and_punctuation_make_no_other_person():
    assert name_key("TOM  O’Neill.") == name_key("Tom O'Neill") != name_key("Tom ONeil")
