"""Whatever the organiser changes is previewed first, and only that preview is imported."""

import pytest

from league.queries.access import SYSTEM
from league.services.typed_names import add_by_name
from tests.league.files.helpers import sample
from tests.league.web.imports.test_import_pages import Fields, press_import, read_again, upload
from tests.support.factories import new_tournament, table_of

CHAT = sample("lists/chat-list.txt")


@pytest.fixture(autouse=True)
def _signed_in(client, organiser):
    client.force_login(organiser)


def members(club):
    return set(club.players.values_list("name", flat=True))


def test_lines_are_unticked_ticked_and_edited(client, club):
    page = upload(client, CHAT)
    assert '<span class="badge">Reserve</span>' in page.text

    page = read_again(page, row_2="", row_7="on", edit="3")
    page = press_import(page, cell_A3="Tom de Vos")
    assert "Nothing is imported yet" in page.text
    assert not members(club)

    press_import(page)
    assert members(club) == {"Tom de Vos", "Bram Kok", "Kees de Jong", "Dirk Pol"}


def test_changes_can_be_undone(client, club):
    press_import(read_again(read_again(upload(client, b"Ada\nMei"), row_1=""), undo="yes"))

    assert members(club) == {"Ada", "Mei"}


def test_an_older_preview_imports_nothing(client, club):
    first = upload(client, b"Ada\nMei")
    read_again(first, row_1="")

    assert "out of date" in press_import(first).text
    assert not members(club)


def test_a_long_file_keeps_its_changes_from_page_to_page(client, club):
    page = upload(client, "\n".join(f"P{n}x" for n in range(1, 251)).encode())
    assert "row_101" not in Fields(page).values

    page = read_again(page, row_5="", start="100")
    page = read_again(page, row_150="", go_to="240")
    page = read_again(read_again(page, edit="240"), cell_A240="Noor")
    press_import(page)

    assert members(club) == {"Noor"} | {f"P{n}x" for n in range(1, 251) if n not in (5, 150, 240)}


def test_a_problem_far_down_is_shown_and_can_be_unticked(client, club):
    rows = "Name,Seed\n" + "".join(f"P{n}x,\n" for n in range(150)) + "Ada,top"
    path = f"/tournaments/{new_tournament(club).pk}/entries/import/"

    page = upload(client, rows.encode(), path)
    assert "Check this row" in page.text
    press_import(read_again(page, row_152=""))

    assert club.players.count() == 150


def test_a_question_is_answered_on_the_page(client, club):
    page = upload(client, "Иван\nОльга".encode("cp1251"))
    assert "Иван, Ольга (Cyrillic)" in page.text
    assert 'name="import"' not in page.text

    press_import(read_again(page, answer_encoding="cyrillic"))

    assert members(club) == {"Иван", "Ольга"}


def test_a_name_close_to_a_members_is_offered_as_a_match_which_can_be_taken_back(client, club):
    add_by_name(club, ["Tom Vos", "Luis Peña"], by=SYSTEM)
    tournament = new_tournament(club, "manual")
    results = b"round,table,player,score\n1,1,T. Vos,3\n1,1,Luis Pena,2"

    page = upload(client, results, f"/tournaments/{tournament.pk}/results/import/")
    assert "Who is “T. Vos”?" in page.text
    page = read_again(page, **{"same_T. Vos": "Tom Vos", "same_Luis Pena": "Luis Peña"})
    press_import(read_again(page, **{"same_Luis Pena": ""}))

    assert [name for _rank, name, _points in table_of(tournament)] == ["Tom Vos", "Luis Pena"]


def test_an_unticked_row_still_gives_its_round_to_the_rows_below(client, club):
    path = f"/tournaments/{new_tournament(club, 'manual').pk}/results/import/"
    rows = b"round,player 1,score 1,player 2,score 2\n1,Ada,1,Bo,0\n2,Ada,1,Cy,0\n,Bo,1,Di,0"

    page = read_again(upload(client, rows, path), row_3="")

    assert [table.round for table in page.context["preview"].tables] == [1, 2]


def test_what_a_file_holds_stays_text(client):
    page = read_again(upload(client, b"Name,<i>x</i>\n<b>Ada</b>,#REF!"), edit="2")

    assert "<b>Ada" not in page.text
    assert "<i>x" not in page.text
