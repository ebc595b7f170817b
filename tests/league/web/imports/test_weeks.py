from tests.league.files.helpers import sample
from tests.league.web.imports.test_import_pages import press_import, read_again
from tests.support.seasons import in_words, new_season


def test_numbered_weeks_are_asked_about_on_the_page(client, club, organiser):
    client.force_login(organiser)
    season = new_season(club, points_by="score", combine="average", best_sessions=2)
    text = sample("shapes/column-per-week.csv").decode()

    page = client.post(f"/seasons/{season.pk}/import/", {"text": text, "game": "points"})
    assert "A 0 means absent" in page.text
    page = read_again(page, answer_zero="absent")
    assert "Date of the first session" in page.text
    press_import(read_again(page, first_date="2026-09-01"))

    assert in_words(season) == "1 Ilse 55, 2 Joris 52.5, 3 Kaya 44"
