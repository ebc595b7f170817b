import csv
import io
import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook

from tests.league.files.helpers import SAMPLES
from tests.support.factories import new_tournament
from tests.support.seasons import new_season

REFERENCE = Path(__file__).parents[4] / "shared" / "reference"


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def test_a_dry_run_prints_the_players_as_read_and_writes_nothing(club):
    file = SAMPLES / "players-google-forms.csv"
    printed = json.loads(run("import", "players", file, "--club", club.slug, "--dry-run", "--json"))

    assert printed["players"][2] == {"name": "Fatma Yılmaz", "email": "fatma@example.org"}
    assert (len(printed["players"]), len(printed["warnings"])) == (4, 2)
    assert not club.players.exists()


def test_a_second_run_says_that_all_was_there(club):
    command = ("import", "entries", SAMPLES / "players-pasted.txt", "--tournament")
    tournament = new_tournament(club)

    assert run(*command, tournament.pk) == "New players: 4\nNew entries: 4\n"
    assert run(*command, tournament.pk) == "Already there: 4\n"


def test_an_ambiguous_file_is_told_the_option_that_settles_it(club, tmp_path):
    file = tmp_path / "log.csv"
    file.write_text("Jour;Qui;Pts;Contre;Pts\n3-4-2026;Ada;1;Mei;0\n", encoding="utf-8")
    command = ["import", "results", file, "--tournament", new_tournament(club, "manual").pk]

    with pytest.raises(CommandError, match=r"(?s)Row 1.*B: Qui \| Ada.*--column"):
        run(*command)
    command += [f"--column={x}" for x in ("A=date", "B=player", "C=score", "D=player", "E=score")]
    with pytest.raises(CommandError, match=r"(?s)Row 2.*--date-order"):
        run(*command)
    printed = json.loads(run(*command, "--date-order=dmy", "--json"))
    assert (printed["tables"][0]["date"], printed["created"]["results"]) == ("2026-04-03", 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("import players missing.csv --club the-double-six", "missing.csv"),
        ("import players x.csv --club six", "The clubs are: the-double-six"),
        ("import results x.csv --club the-double-six", "give --tournament"),
        ("import players x.csv --column B=naam", "B=player"),
        ("export standings --tournament 99999999999999999999", "no tournament"),
        ("export standings --tournament 1 --table 1", "--season take --table"),
        ("export players --club the-double-six --table 1", "--season take --table"),
        ("export fixtures --tournament 1 --stage 1", "--stage applies only"),
        ("export players --club the-double-six --format xlsx", "--output"),
        ("export players --club the-double-six --output missing/x.csv", "x.csv"),
    ],
)
def test_a_mistake_gets_a_plain_message(club, arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments.split())


def test_a_stage_that_does_not_apply_costs_only_a_warning(club, capsys):
    season = new_season(club)

    for export in (("players", "--club", club.slug), ("standings", "--season", season.pk)):
        assert run("export", *export, "--stage", 2) == run("export", *export)
        assert capsys.readouterr().err.count("--stage applies only") == 1


def test_standings_in_each_format(club, tmp_path):
    tournament = new_tournament(club, "manual", game="domino")
    run("import", "results", SAMPLES / "results-long.csv", "--tournament", tournament.pk)
    export = ("export", "standings", "--tournament", tournament.pk)
    run(*export, "--output", tmp_path / "stand.XLSX")
    run(*export, "--output", tmp_path / "stand.csv", "--language", "nl")

    rows = list(csv.DictReader(io.StringIO(run(*export, "--format", "csv"))))
    assert [(x["rank"], x["name"], x["points"]) for x in rows][:2] == [
        ("1", "Mei", "3"),
        ("2", "Ada", "2"),
    ]
    assert json.loads(run(*export, "--format", "json"))["results"][0]["points"] == 3
    assert load_workbook(tmp_path / "stand.XLSX").active["C2"].value == "Mei"
    assert (tmp_path / "stand.csv").read_bytes().startswith(b"\xef\xbb\xbfrank;entry;name")


@pytest.mark.skipif(not REFERENCE.is_dir(), reason="The published events are not at hand.")
@pytest.mark.parametrize(
    ("event", "tiebreaks", "unaffected"),
    [
        ("uzchess-cup-2025", ["head_to_head", "sonneborn_berger", "wins"], 10),
        ("moscow-open-2018", ["buchholz", "buchholz_cut1", "sonneborn_berger"], 40),
    ],
)
@pytest.mark.slow
def test_a_real_chess_event_gives_its_published_figures(club, event, tiebreaks, unaffected):
    tournament = new_tournament(club, "manual", tiebreaks=tiebreaks)
    run("import", "results", REFERENCE / event / "results.csv", "--tournament", tournament.pk)
    exported = run("export", "standings", "--tournament", tournament.pk, "--format", "json")
    ours = {row["name"]: row for row in json.loads(exported)["results"]}
    text = (REFERENCE / event / "published.csv").read_text(encoding="utf-8")
    published = list(csv.DictReader(text.replace("direct_encounter", "head_to_head").splitlines()))
    comparable = [row for row in published if row["affected"] == "0"]

    assert {name: row["points"] for name, row in ours.items()} == {
        row["player"]: float(row["points"]) for row in published
    }
    assert len(comparable) == unaffected
    for row in comparable:
        assert ours[row["player"]]["tiebreaks"] == {key: float(row[key]) for key in tiebreaks}


def test_near_names_and_left_out_columns_are_warnings_and_the_import_goes_on(club, tmp_path):
    file = tmp_path / "list.csv"
    file.write_text("Name,Phone\nTom Vos,1")
    run("import", "players", file, "--club", club.slug)
    file.write_text("Name,Phone\nT. Vos,1\nTom Voss,2")

    printed = run("import", "players", file, "--club", club.slug, "--same", "T. Vos=Tom Vos")

    assert "Columns left out: B “Phone”." in printed
    assert "“Tom Voss” is taken as a new player, but is close to the club's “Tom Vos”" in printed
    assert club.players.count() == 2


def test_the_options_that_a_refusal_prints_settle_it(club, tmp_path):
    file = tmp_path / "list.csv"
    file.write_text("Name\nAda\n#REF!\n" + "x" * 101)
    command = ["import", "players", file, "--club", club.slug]

    for option in ("--answer error-A3=skip", "--skip-rows 4"):
        with pytest.raises(CommandError, match=option):
            run(*command)
        command += option.split()

    assert "New players: 1" in run(*command)
