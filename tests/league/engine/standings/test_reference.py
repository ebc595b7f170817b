"""Real chess events, against the standings that others published for them."""

import csv
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

import pytest

from league.engine.records import ByeResult, Record
from tests.league.engine.standings.evenings import HIGHEST, result, table

REFERENCE = Path(__file__).resolve().parents[5] / "shared" / "reference"
pytestmark = pytest.mark.skipif(not REFERENCE.is_dir(), reason="the reference events are absent")


def read(event, name):
    with (REFERENCE / event / name).open(encoding="utf-8", newline="") as file:
        return [row | {"player": int(row["player"][1:])} for row in csv.DictReader(file)]


def outcome(row):
    if row["note"] == "forfeit":
        return "-" if Fraction(row["score"]) else "forfeit"
    return row["score"]


def record_of(event):
    tables, rows = defaultdict(list), read(event, "results.csv")
    for row in rows:
        if row["note"] != "bye":
            tables[int(row["round"]), row["table"]].append(((row["player"],), outcome(row)))
    return Record(
        entries=tuple(sorted({row["player"] for row in rows})),
        results=tuple(
            result(match, number, sides, HIGHEST)
            for match, ((number, _), sides) in enumerate(tables.items())
        ),
        byes=tuple(ByeResult(r["player"], int(r["round"])) for r in rows if r["note"] == "bye"),
        rounds=tuple(range(1, 10)),
        direction=HIGHEST,
        seed="",
    )


def test_a_round_robin_agrees_on_every_figure_and_on_the_order():
    published = read("uzchess-cup-2025", "published.csv")
    keys = {
        "head_to_head": "direct_encounter",
        "sonneborn_berger": "sonneborn_berger",
        "wins": "wins",
    }

    rows = table(record_of("uzchess-cup-2025"), tiebreaks=list(keys))

    assert [(row.entry, row.rank, row.points, row.tiebreaks) for row in rows.values()] == [
        (
            theirs["player"],
            int(theirs["rank"]),
            Fraction(theirs["points"]),
            {key: Fraction(theirs[name]) for key, name in keys.items()},
        )
        for theirs in published
    ]


def test_a_swiss_agrees_on_all_points_and_on_tiebreaks_that_no_unplayed_round_touches():
    published = {row["player"]: row for row in read("moscow-open-2018", "published.csv")}
    unaffected = [player for player, row in published.items() if row["affected"] == "0"]
    keys = ["buchholz", "buchholz_cut1", "sonneborn_berger"]

    rows = table(record_of("moscow-open-2018"), tiebreaks=keys)

    assert (len(published), len(unaffected)) == (220, 40)
    for player, theirs in published.items():
        assert rows[player].points == Fraction(theirs["points"])
    for player in unaffected:
        assert rows[player].tiebreaks == {key: Fraction(published[player][key]) for key in keys}
