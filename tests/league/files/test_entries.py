import pytest

from league.files import Choices, ColumnRole, UnreadableFile, read_entries
from tests.league.files.helpers import entries, sample


def test_pairs_with_a_name_a_team_and_a_seed():
    assert entries(sample("entries-pairs.csv")) == [
        (["Anouk de Wit", "Joël Brouwer"], "Dubbel Zes", "Noord", 2),
        (["Wim Koster", "Zoë de Graaf"], "De Stenen", "Zuid", 1),
        (["Ada Okafor", "Luis Peña"], "", "Noord", 3),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "player1,player2\nAda Okafor,Mei Tan",
        "player,player\nAda Okafor,Mei Tan",
        "Naam;Partner\nAda Okafor;Mei Tan",
        "Wat is je naam?;Naam van je maat\nAda Okafor;Mei Tan",
        "Voornaam 1;Achternaam 1;Voornaam 2;Achternaam 2\nAda;Okafor;Mei;Tan",
        "1. Ada Okafor, Mei Tan",
        "Speler 1;Speler 2\nAda Okafor;Mei Tan\nMei Tan;Ada Okafor",
    ],
)
def test_ways_of_writing_a_pair(text):
    assert entries(text) == [(["Ada Okafor", "Mei Tan"], "", "", None)]


def test_name_is_the_player_unless_a_player_has_a_column():
    assert entries("name,seed\nAda,1") == [(["Ada"], "", "", 1)]
    assert entries("name,player\nAda,Ada\nTop,Mei")[1] == (["Mei"], "Top", "", None)


def test_a_list_of_players_is_a_list_of_entries():
    found = read_entries(sample("players-microsoft-forms.csv")).entries

    assert [(each.players[0].name, each.players[0].email) for each in found] == [
        ("Renée Visser", "renee@example.org"),
        ("Kees van Dam", ""),
        ("Shanti Ramdin", "shanti@example.org"),
    ]


def test_a_team_keeps_its_first_spelling():
    assert [each[2] for each in entries("player,team\nAda,Noord\nMei,NOORD")] == ["Noord", "Noord"]


def test_a_seed_is_a_whole_number():
    with pytest.raises(UnreadableFile, match="Row 2: “top” is not a seed"):
        read_entries("player,seed\nAda,top")


def test_columns_can_be_chosen():
    choices = Choices(
        columns={
            0: ColumnRole.SEED,
            1: ColumnRole.ENTRY,
            2: ColumnRole.PLAYER,
            3: ColumnRole.PLAYER,
        }
    )

    assert entries("4;Zes;Ada;Mei", choices) == [(["Ada", "Mei"], "Zes", "", 4)]
