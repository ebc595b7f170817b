import csv
import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from league.errors import Conflict, InvalidInput
from league.models import AuditEvent, Tournament
from league.queries.seasons.table import season_table
from tests.support.seasons import EXAMPLE, in_words, load, loose, new_season, new_session

CLUB_LOG = Path(__file__).parents[5] / "shared" / "reference" / "catan-club"


@pytest.fixture
def season(club):
    return new_season(club)


def command(*arguments):
    call_command(*map(str, arguments), stdout=(output := StringIO()))
    return output.getvalue()


@pytest.mark.skipif(not CLUB_LOG.exists(), reason="The reference events are not here.")
@pytest.mark.slow
def test_a_real_clubs_log_gives_its_published_games_and_wins(season):
    log = CLUB_LOG / "results.csv"
    command("import", "results", log, "--season", season.pk, "--game", "points")
    table = json.loads(command("export", "standings", "--season", season.pk, "--format", "json"))

    rows = list(csv.DictReader(log.read_text().splitlines()))
    shared_top = [("2020-09-17", "1"), ("2020-10-16", "2")]
    named_winners = [
        next(row["player"] for row in rows if (row["date"], row["table"]) == each)
        for each in shared_top
    ]
    published = {
        row["player"]: (int(row["games"]), int(row["wins"]) - named_winners.count(row["player"]))
        for row in csv.DictReader((CLUB_LOG / "published.csv").read_text().splitlines())
    }
    assert {x["name"]: (x["played"], x["wins"]) for x in table["results"]} == published
    assert len(table["sessions"]) == 136


def test_a_second_run_adds_only_what_is_new(season):
    assert load(season, EXAMPLE, dry_run=True).new_sessions == 3
    assert not season.sessions.exists()
    load(season, EXAMPLE)
    events = AuditEvent.objects.count()
    assert not load(season, EXAMPLE).changes_anything
    assert AuditEvent.objects.count() == events

    report = load(season, EXAMPLE + "2025-09-18,2,1,Eve,9,\n2025-09-18,2,1,Cleo,3,\n")
    assert (report.new_sessions, report.new_results, report.new_players) == (0, 1, ["Eve"])
    assert set(Tournament.objects.values_list("status", flat=True)) == {"finished"}


def test_a_bad_row_on_the_last_date_leaves_nothing(season):
    with pytest.raises(InvalidInput, match="Row 18: This game takes"):
        load(season, EXAMPLE + "".join(f"2025-09-25,1,1,P{n},{n},\n" for n in range(9)))
    with pytest.raises(InvalidInput, match="needs a date"):
        load(season, "round,table,player,score\n1,1,Ada,1\n1,1,Bram,2\n")
    loose(new_session(season, 2), Bram=9, Cleo=3)
    with pytest.raises(Conflict, match="already has results"):
        load(season, EXAMPLE)
    assert (season.sessions.count(), season.club.players.count()) == (1, 2)


def test_a_wide_file_with_unclear_dates_asks_for_their_order(season, tmp_path):
    file = tmp_path / "log.csv"
    file.write_text("date,player 1,score 1,player 2,score 2\n03/04/2025,Ada,10,Bram,30\n")
    arguments = ["import", "results", file, "--season", season.pk, "--game", "points"]
    with pytest.raises(CommandError, match="--date-order"):
        command(*arguments)
    with pytest.raises(CommandError, match="--game"):
        command(*arguments[:-2])

    command(*arguments, "--date-order", "dmy", "--option", "winner=lowest")

    assert str(season.sessions.get().date) == "2025-04-03"
    assert in_words(season) == "1 Ada 1, 2 Bram 0"


def test_partners_who_change_during_an_evening_each_keep_their_own_record(season):
    tables = [(1, "Ada Bram", 9), (1, "Cleo Dev", 4), (2, "Ada Cleo", 8), (2, "Bram Dev", 2)]
    rows = [
        f"2025-09-04,{table},{side},{name},{score}"
        for side, (table, names, score) in enumerate(tables, start=1)
        for name in names.split()
    ]
    load(season, "\n".join(["date,table,side,player,score", *rows]), winner="lowest")

    assert in_words(season) == "1 Dev 2, 2 Bram 1, 2 Cleo 1, 4 Ada 0"
    assert {line.row.played for line in season_table(season).lines} == {2}
