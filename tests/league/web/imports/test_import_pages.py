import re
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from league.files import MAX_BYTES, read_players
from league.models import Job
from league.queries.access import SYSTEM
from league.services.jobs import asking
from league.services.jobs.pulse import beating
from league.services.jobs.running import run_job
from league.services.seasons.seasons import create_season
from tests.support.factories import new_tournament, table_of
from tests.support.server import wait_until

PLAYERS = "/clubs/the-double-six/players/import/"
SAMPLES = Path(__file__).parents[5] / "shared" / "samples"


class Fields(HTMLParser):
    """What a browser would send from a page, untouched."""

    def __init__(self, page):
        super().__init__()
        self.values = {}
        self.feed(page.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and (attrs["type"] not in ("checkbox", "radio") or "checked" in attrs):
            self.values[attrs["name"]] = attrs.get("value", "")
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.values[self.select] = attrs["value"]


@pytest.fixture(autouse=True)
def _signed_in(client, organiser):
    client.force_login(organiser)


def upload(client, content, path=PLAYERS):
    return client.post(path, {"file": SimpleUploadedFile("list.csv", content)})


def read_again(page, **changes):
    return page.client.post(page.request["PATH_INFO"], Fields(page).values | changes)


def press_import(page, **changes):
    return read_again(page, **changes, **{"import": "yes"})


def roster(club):
    return sorted(club.players.values_list("name", "email"))


def test_a_preview_warns_and_writes_nothing_and_a_second_import_adds_nothing(client, club):
    pasted = {"text": "1. Ada Okafor ada@example.org\n2. Luis Peña\n3. Luis Peña"}

    preview = client.post(PLAYERS, pasted)
    assert "counts once" in preview.text
    assert roster(club) == []

    assert press_import(preview).url == "/clubs/the-double-six/players/"
    assert roster(club) == [("Ada Okafor", "ada@example.org"), ("Luis Peña", "")]
    assert "nothing new" in client.post(PLAYERS, pasted).text


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("players-*")), ids=lambda path: path.name)
def test_a_sample_comes_through_the_page_as_it_was_read(client, club, sample):
    content = sample.read_bytes()

    press_import(read_again(upload(client, content)))

    assert roster(club) == sorted((p.name, p.email) for p in read_players(content).players)


def test_an_ambiguous_file_is_settled_by_choosing_columns(client, club):
    asked = upload(client, b"Wie;Waar\nAda;Delft\nLuis;Gouda\n")
    assert "choose the columns" in asked.text.lower()
    assert 'name="import"' not in asked.text

    press_import(read_again(asked, column_0="player", first_row="2"))

    assert roster(club) == [("Ada", ""), ("Luis", "")]


def test_choices_changed_after_the_preview_are_previewed_before_they_count(client, club):
    preview = upload(client, b"Name,Nickname\nAda,Ace\n")

    second = press_import(preview, column_0="", column_1="player")
    assert roster(club) == []

    press_import(second)
    assert roster(club) == [("Ace", "")]


def test_another_sheet_can_be_named_and_a_wrong_name_corrected(client, club):
    book = Workbook()
    for sheet, name in ((book.active, "Ada"), (book.create_sheet("Juniors"), "Mei")):
        sheet.append(["Name"])
        sheet.append([name])
    book.save(content := BytesIO())

    wrong = read_again(upload(client, content.getvalue()), sheet="Seniors")
    assert wrong.context["error"]

    press_import(read_again(wrong, sheet="Juniors"))
    assert roster(club) == [("Mei", "")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "The file is empty"), (b"x" * (MAX_BYTES + 1), "more than 10 MB")],
    ids=["empty", "large"],
)
def test_a_file_that_has_no_rows_to_show_goes_back_to_the_first_step(client, content, cause):
    page = upload(client, content)

    assert cause in page.text
    assert 'type="file"' in page.text


@pytest.mark.parametrize(
    "spoiled",
    [{"job": "é"}, {"job": ""}, {"job": "9" * 30}, {"first_row": "x"}, {"column_0": "king"}],
)
def test_a_spoiled_form_imports_nothing(client, club, spoiled):
    assert press_import(upload(client, b"Name\nAda\n"), **spoiled).status_code in (200, 302)
    assert roster(club) == []


def test_entries_name_the_players_who_are_new(client, club):
    tournament = new_tournament(club)
    preview = upload(
        client, b"Name,Seed\nAda,2\nLuis,1\n", f"/tournaments/{tournament.pk}/entries/import/"
    )
    assert "check the spelling" in preview.text

    press_import(preview)

    assert [str(entry) for entry in tournament.entries.all()] == ["Luis", "Ada"]


def test_results_are_imported_and_a_contradiction_names_its_row(client, club):
    tournament = new_tournament(club, "manual")
    path = f"/tournaments/{tournament.pk}/results/import/"
    results = b"round;table;player;score\n1;1;Ada;1.250\n1;1;Luis;2\n"

    asked = upload(client, results, path)
    assert asked.context["preview"].question == "decimal_mark"
    press_import(read_again(asked, decimal_mark="."))

    assert table_of(tournament) == [(1, "Luis", 1), (2, "Ada", 0)]
    assert "Row 2" in upload(client, results.replace(b"1.250", b"9"), path).text


def test_a_format_that_draws_its_own_tables_says_so_before_the_upload(client, club):
    page = client.get(f"/tournaments/{new_tournament(club).pk}/results/import/")

    assert page.status_code == 409


def test_a_seasons_own_questions_are_carried_through_the_preview(client, club):
    path = f"/seasons/{create_season(club, name='Winter', by=SYSTEM).pk}/import/"
    log = {"text": "date,table,player,score\n2025-09-04,1,Ada,1.5\n2025-09-04,1,Luis,3"}

    assert client.post(path, log).context["questions"].errors
    preview = client.post(path, log | {"game": "points", "winner": "lowest"})
    assert "<strong>1.5</strong>" in preview.text
    assert "2025</td>" in preview.text
    press_import(preview)

    assert table_of(club.tournaments.get()) == [(1, "Ada", 1), (2, "Luis", 0)]


@pytest.fixture
def _large(monkeypatch):
    monkeypatch.setattr(asking, "SMALL_BYTES", 0)
    monkeypatch.setattr(asking, "PATIENCE_SECONDS", 0)


@pytest.mark.usefixtures("_large")
def test_a_large_file_shows_a_progress_bar_at_each_step(client, club):
    address = upload(client, b"Name\nAda\n").url
    job = Job.objects.get()

    def state():
        return client.get(address, headers={"X-Progress": "1"}).json()["state"]

    assert '<noscript><meta http-equiv="refresh"' in client.get(address).text
    assert state() == "queued"
    assert f'href="?job={job.pk}"' in client.get(PLAYERS).text
    with beating(job) as progress:
        progress(1200, 4800)
        wait_until(lambda: 'value="1200" max="4800"' in client.get(address).text)
        assert state() == "running"
    run_job(job.pk)
    assert state() == "ended"

    assert press_import(client.get(address)).url == address
    assert "Importing" in client.get(address).text
    run_job(job.pk)
    assert "Imported. New players: 1." in client.get(address, follow=True).text


@pytest.mark.usefixtures("_large")
def test_a_large_file_that_cannot_be_read_leads_back_to_the_first_step(client):
    address = upload(client, b" ").url
    run_job(Job.objects.get().pk)

    page = client.get(address, follow=True)

    assert "The file is empty" in page.text
    assert 'type="file"' in page.text


@pytest.mark.usefixtures("_large")
def test_someone_who_closed_the_tab_is_told_what_became_of_the_file(client):
    def on_return():
        run_job(Job.objects.latest("pk").pk)
        return client.get(PLAYERS).text

    assert "Your last file" not in client.get(PLAYERS).text
    upload(client, b" ")
    assert "was not imported. The file is empty" in on_return()
    address = upload(client, b"Name\nAda\n").url
    assert "was read, but not imported" in on_return()
    press_import(client.get(address))
    assert "was imported. New players: 1." in on_return()


def test_a_second_click_on_import_reports_the_first(client, club):
    preview = upload(client, b"Name\nAda\n")
    client.get(press_import(preview).url)

    assert "Imported. New players: 1." in client.get(press_import(preview).url).text
    assert "no longer kept" in client.get(read_again(preview).url).text


def test_a_job_is_only_for_whoever_uploaded_it_and_for_what_it_was_meant(client, club, owner):
    first, second = (f"/tournaments/{new_tournament(club).pk}/entries/import/" for _ in "12")
    preview = upload(client, b"Name\nNoor Bakker\n", first)
    query = f"?job={Job.objects.get().pk}"
    assert "Noor Bakker" in client.get(first + query).text
    assert "no longer kept" in client.get(second + query, follow=True).text

    client.force_login(owner)
    press_import(preview)

    assert "Noor Bakker" not in client.get(first + query, follow=True).text
    assert roster(club) == []


def test_a_preview_shows_the_first_rows_and_counts_them_all(client):
    page = client.post(PLAYERS, {"text": "Name\n" + "\n".join(f"P{n}x" for n in range(201))})

    assert "the first 200 of 201" in page.text
    assert "P199x</th>" in page.text
    assert "P200x</th>" not in page.text


def test_a_preview_shows_the_places_of_a_table_without_scores(client, club):
    path = f"/tournaments/{new_tournament(club, 'manual').pk}/results/import/"
    rows = "round,table,player,score,place\n1,1,Ada,,2\n1,1,Luis,,1\n2,1,Ada,7,1\n2,1,Luis,5,2"

    page = client.post(path, {"text": rows}).text

    assert re.findall(r"<strong>(.*?)</strong>", page) == ["Place 2", "Place 1", "7", "5"]
