"""A club's own spreadsheet, imported into its season and then again."""

import pytest

from league.files import write_table
from league.models import Match
from league.queries.access import SYSTEM
from league.queries.seasons.export import season_export
from league.queries.seasons.table import season_table
from league.services.players import update_player
from tests.league.files.helpers import sample
from tests.league.web.imports.test_import_pages import press_import, read_again
from tests.support.seasons import in_words, new_season

LOG = "date;player 1;score;player 2;score\n2026-03-24;Ada;58;Luis;100\n"
PAIRS = (
    "date;player 1;player 2;score 1;player 3;player 4;score 2\n2026-03-24;Ada;Mei;58;Luis;Tom;100\n"
)


@pytest.fixture
def season(client, club, organiser):
    client.force_login(organiser)
    return new_season(club)


def preview(client, season, text, game="domino", **more):
    return client.post(f"/seasons/{season.pk}/import/", {"text": text, "game": game, **more})


def test_the_preview_says_which_score_wins(client, season):
    assert "The lowest score wins." in preview(client, season, LOG).text
    assert "The highest score wins." in preview(client, season, LOG, "points").text


def test_the_next_file_is_offered_the_same_game(client, season):
    press_import(preview(client, season, LOG))

    assert '"domino" selected' in client.get(f"/seasons/{season.pk}/import/").text


def test_a_corrected_file_leads_to_the_scoresheet(client, season):
    press_import(preview(client, season, LOG))

    page = preview(client, season, LOG.replace("58", "85"))

    assert f'"{Match.objects.get().get_absolute_url()}">Open the scoresheet' in page.text


@pytest.mark.parametrize("log", [LOG, PAIRS])
def test_a_former_name_is_matched_once_for_the_whole_file(client, club, season, log):
    press_import(preview(client, season, log))
    update_player(club.players.get(name="Luis"), name="Lucho Peña", by=SYSTEM)

    page = preview(client, season, log + log.splitlines()[1].replace("03-24", "03-31"))
    assert "Who is “Luis”?" in page.text
    press_import(read_again(page, same_Luis="Lucho Peña"))

    assert Match.objects.filter(sides__seats__player__name="Lucho Peña").count() == 2


def test_a_pair_is_not_offered_as_the_former_name_of_a_player(client, season):
    press_import(preview(client, season, PAIRS))

    page = preview(client, season, PAIRS.replace("Luis;Tom", "Eva;Noor"))

    assert "Luis &amp; Tom in place of Eva &amp; Noor" in page.text
    assert "Who is" not in page.text


def test_the_preview_tells_a_resignation_from_a_forfeit(client, season):
    log = "date,table,player,score,note\n2026-03-24,1,Ada,,forfeit; resigned\n2026-03-24,1,Luis,,\n"

    assert '"badge">Resigned<' in preview(client, season, log).text
    assert '"badge">Forfeit<' in preview(client, season, log.replace("; resigned", "")).text


def test_a_refusal_does_not_show_the_name_of_a_field(client, season):
    page = preview(client, season, sample("shapes/date-name-score.csv").decode())

    assert "<strong>This game needs opponents." in page.text


@pytest.mark.parametrize(("answer", "sessions"), [("weekly", 2), ("one", 1)])
def test_rounds_with_no_dates_are_weeks_or_one_session(client, season, answer, sessions):
    page = preview(client, season, sample("results-wide.csv").decode())

    page = read_again(page, first_date="2026-09-01")
    assert "several rounds and no dates" in page.text
    press_import(read_again(page, answer_rounds=answer))

    assert season.sessions.count() == sessions
    assert in_words(season) == "1 Mei 2, 2 Ada 1, 2 Luis 1, 4 Tom 0"


def test_an_exported_table_is_read_as_a_column_for_each_session(client, club, season):
    kept, copy = (new_season(club, points_by="score") for _each in range(2))
    press_import(preview(client, kept, sample("shapes/date-name-score.csv").decode(), "points"))
    exported = write_table(season_export(season_table(kept)), "csv").decode()

    press_import(preview(client, copy, exported, "points"))

    assert in_words(copy) == in_words(kept) == "1 Ilse 45, 2 Kaya 40, 3 Joris 25"
