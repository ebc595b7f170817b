import json
import random
from decimal import Decimal

import pytest

from league.files import UnreadableFile, read_players, read_results, write_table
from league.queries.access import SYSTEM
from league.queries.exports import players_table, results_table, standings_table
from league.queries.standings import standings_of
from league.services.entries import update_entry
from league.services.entry_changes import award_bye, substitute
from league.services.imports import import_players, import_results
from league.services.players import update_player
from tests.support.factories import draw, new_players, new_tournament, play_round, report
from tests.support.sweeps import sweep

TIEBREAKS = ["wins", "buchholz", "sonneborn_berger", "score_difference", "progressive"]
PAIRS = {"options": {"partners": True}}


def figures(tournament):
    tournament.refresh_from_db()
    return {
        line.name: (line.rank, line.row.played, line.row.points, line.row.score, line.row.tiebreaks)
        for line in standings_of(tournament)
    }


def any_result(rng):
    def play(match):
        sides = len(match.playing_sides)
        totals = [rng.choice([0, 0.5, 1.125, 7]) for _ in range(sides)]
        sheets = [
            {"totals": totals},
            {"totals": totals, "stopped": True},
            {"totals": [3] * sides, "decision": [1]},
            {"totals": totals, "forfeit": [rng.randrange(sides)]},
            {"forfeit": list(range(sides))},
            {"places": rng.sample(range(1, sides + 1), sides)},
            {"places": [1] * sides},
        ]
        report(match, **rng.choice(sheets))

    return play


def imported_again(tournament, format, *, into="manual", fields=(), **how):
    content = write_table(results_table(tournament), format, **how)
    drawn = {"partners": "drawn"} if into == "swiss" else {}
    copy = new_tournament(tournament.club, into, fields=fields, tiebreaks=TIEBREAKS, **drawn)
    import_results(copy, read_results(content), by=SYSTEM)
    return copy


@pytest.mark.parametrize(
    ("stage", "entries", "settings", "fields", "into"),
    sweep(
        [
            ("swiss", 7, {}, {}, "manual"),
            ("swiss", 11, {"table_size": 4}, {}, "manual"),
            ("swiss", 5, {}, PAIRS, "manual"),
            ("rotating_partners", 9, {}, PAIRS, "rotating_partners"),
            ("swiss", 10, {"partners": "drawn"}, PAIRS, "swiss"),
        ]
    ),
    ids=["singles", "tables of four", "pairs", "changing partners", "drawn partners"],
)
def test_results_import_again_to_the_same_standings(club, stage, entries, settings, fields, into):
    tournament = new_tournament(
        club, stage, entries, fields=fields, rounds=4, tiebreaks=TIEBREAKS, **settings
    )
    first, second, third = tournament.entries.all()[:3]
    update_entry(first, name="=De Stenen", by=SYSTEM)
    play = any_result(random.Random(entries))
    for number in range(4):
        if number == 2:
            award_bye(second, points=Decimal("0.5"), by=SYSTEM)
            substitute(third, third.players[0], *new_players(club, 1), by=SYSTEM)
        draw(tournament)
        play_round(tournament, play)

    for format, language in [("csv", "nl"), ("xlsx", "en")]:
        copy = imported_again(tournament, format, into=into, fields=fields, language=language)
        assert figures(copy) == figures(tournament)
    assert results_table(copy).rows == results_table(tournament).rows


def test_plain_results_have_the_plain_long_form(club):
    tournament = new_tournament(club, "manual", 3)
    report(draw(tournament).matches.get(), totals=[2, 0.5])

    assert write_table(results_table(tournament), "csv").decode("utf-8-sig").split() == [
        "round,table,player,score,note",
        "1,1,P1,2,",
        "1,1,P2,0.5,",
        "1,2,P3,,bye",
    ]


def test_each_counter_has_a_column_that_an_import_reads_back(club):
    fields = {"options": {"counters": ["Mars", "score"]}}
    tournament = new_tournament(club, "manual", 2, fields=fields, tiebreaks=TIEBREAKS)
    report(draw(tournament).matches.get(), totals=[9, 5], counters={"score": [1, 2]})

    assert write_table(results_table(tournament), "csv").decode("utf-8-sig").split() == [
        "round,table,player,score,note,counter:Mars,counter:score",
        "1,1,P1,9,,0,1",
        "1,1,P2,5,,0,2",
    ]
    again = imported_again(tournament, "csv", fields=fields)
    assert figures(again) == figures(tournament)
    assert results_table(again).rows == results_table(tournament).rows


COUNTED = """table,side,player,score,counter:Mars,counter:Nat
1,1,Al,9,2,
1,1,Bo,9,{},
1,2,Cy,5,,1
1,2,Di,5,,1"""


def test_partners_share_a_counter_and_one_that_the_game_lacks_is_named(club):
    tournament = new_tournament(club, "manual", fields={"options": {"counters": ["Mars"]}})

    done = import_results(tournament, read_results(COUNTED.format(2)), by=SYSTEM)

    assert tournament.matches.get().sheet.written["counters"] == {"Mars": [2, 0]}
    assert done.warnings == ["Row 2: This game has no counter “Nat”, so its figures are left out."]


@pytest.mark.parametrize(
    ("cell", "cause"), [("3", "different counters"), ("-1", "not a count"), ("0.5", "not a count")]
)
def test_a_counter_that_cannot_be_right_names_its_row(cell, cause):
    with pytest.raises(UnreadableFile, match=f"Row 3: .*{cause}"):
        read_results(COUNTED.format(cell))


def test_namesakes_stay_two_people(club):
    tournament = new_tournament(club, "manual", 2)
    update_player(club.players.get(name="P2"), name="P1", by=SYSTEM)
    report(draw(tournament).matches.get(), totals=[2, 1])

    assert [row[2] for row in results_table(tournament).rows] == ["P1", "P1 (2)"]


def test_standings_have_a_column_for_each_tie_break_and_are_the_api_s_in_json(club, client):
    tournament = new_tournament(club, "manual", 2, tiebreaks=["wins"])
    report(draw(tournament).matches.get(), totals=[2, 0.5])
    tournament.refresh_from_db()
    table = standings_table(tournament)

    assert table.columns == ["rank", "entry", "name", "played", "points", "score", "wins"]
    assert table.rows[1][2:] == ["P2", 1, 0, 0.5, 0]
    served = client.get(f"/api/v1/tournaments/{tournament.pk}/standings/").json()
    assert json.loads(write_table(table, "json")) == served


def test_players_import_again_and_addresses_can_be_withheld(club):
    import_players(club, read_players("naam;email\n@Ada;ada@example.org"), by=SYSTEM)
    content = write_table(players_table(club, with_emails=True), "csv")

    assert import_players(club, read_players(content), by=SYSTEM).unchanged == 1
    assert b"ada@" in content
    assert b"ada@" not in write_table(players_table(club, with_emails=False), "csv")
