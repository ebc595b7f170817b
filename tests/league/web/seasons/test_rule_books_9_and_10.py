"""A klaverjas club and a sjoelen club, each set up through the pages."""

import csv
import io

import pytest

from league.models import Season, Tournament
from league.queries.access import SYSTEM
from league.services.entries import EntryDetails, add_entries
from tests.league.web.tournaments.reading import client_of, visit
from tests.support.api import Api
from tests.support.factories import draw, member_of, new_tournament, ready_matches
from tests.support.seasons import ids, named, new_session
from tests.support.sheets import sheet_of

# Each couple's score on the seven evenings. Eva and Fay are excused from the last.
EVENINGS = {
    "Ada Bram": [1500, 1400, 1600, 1300, 1550, 1450, 1200],
    "Cleo Dev": [1700, 900, 1650, 1000, 1600, 1500, 1100],
    "Eva Fay": [1300, 1300, 1400, 1500, 1400, 1300],
    "Gus Hein": [1400, 1500, 1300, 1300, 1400, 1200],
}
MARSEN = {("Gus Hein", 0): 2, ("Gus Hein", 5): 1, ("Eva Fay", 3): 1}
REVOKE = ("Bram", 2)


def lines(page, columns):
    """Each row's rank and name, and its first figures."""
    return [
        " ".join([row.all("th")[0].text, *(x.text for x in row.all("td")[1 : columns + 1])])
        for table in page.main.all("table", "season-table")
        for row in table.all("tr")
        if row.all("td", "total")
    ]


def play_evening(session, number, game, organiser):
    club, fields = session.club, {"club_session": session, "options": {"partners": True}}
    night = new_tournament(club, "swiss", game=game, fields=fields, rounds=1)
    couples = [couple for couple, scores in EVENINGS.items() if number < len(scores)]
    add_entries(night, [EntryDetails(ids(club, couple)) for couple in couples], by=SYSTEM)
    draw(night)
    for match in ready_matches(night):
        sheet = sheet_of(match, organiser)
        sides = [[str(seat) for seat in side.seats.all()] for side in match.playing_sides]
        for index, names in enumerate(sides):
            if REVOKE[0] in names and number == REVOKE[1]:
                seat = f"{index}.{names.index(REVOKE[0])}"
                sheet.send("penalty", penalty__side=seat, penalty__points=-100)
        seated = [" ".join(sorted(names)) for names in sides]
        marsen = {
            f"totals-counter-0.{n}": MARSEN.get((x, number), "") for n, x in enumerate(seated)
        }
        sheet.totals(*(EVENINGS[couple][number] for couple in seated), **marsen)


@pytest.mark.slow
def test_a_klaverjas_club_has_two_titles_and_a_table_of_couples(club, organiser):
    typed = {"name": "Klaverjassen", "counters": "Marsen"}
    visit(organiser, "club-game-new", club.slug).press("Add the game", typed)
    page = visit(organiser, "season-new", club.slug).press(
        "Start the season", {"preset": "two_titles"}
    )
    season = Season.objects.get()
    rules = {"counters": "Marsen", "tiebreaks_0": "most:Marsen", "absence_lowest": "on"}
    page = page.follow("Season settings").press("Save", rules | {"table_name": "Best five"})
    page = page.follow("Total of all").follow("This table's settings").press("Save", rules)
    page = page.follow("Season settings").follow("Add a table").follow("Couples")
    page.press("Save", {"best_sessions": ""})
    for number in range(7):
        session = new_session(season, number)
        play_evening(session, number, club.games.get().key, organiser)
    for name in ("Eva", "Fay"):
        visit(organiser, "session", session.pk).press("Save", {"player": named(club, name).pk})

    page = visit(None, "season", season.pk)

    # Cleo: 1700 + 1650 + 1600 + 1500 + 1100. Bram's third evening is 1500, and Ada's 1600.
    assert lines(page, 2) == [
        *("1 Cleo 7550 0", "1 Dev 7550 0", "3 Ada 7500 0", "4 Bram 7400 0"),
        *("5 Gus 6900 3", "5 Hein 6900 3", "7 Eva 6900 1", "7 Fay 6900 1"),
    ]
    # Eva: 8200, and the 1100 that was the last evening's lowest.
    assert lines(page.follow("Total of all"), 1) == [
        *("1 Ada 10000", "2 Bram 9900", "3 Cleo 9450", "3 Dev 9450"),
        *("5 Eva 9300", "5 Fay 9300", "7 Gus 8100", "7 Hein 8100"),
    ]
    couples = page.follow("Couples")
    by_couple = ["1 Ada & Bram 9900", "2 Cleo & Dev 9450", "3 Eva & Fay 9300", "4 Gus & Hein 8100"]
    assert lines(couples, 1) == by_couple
    assert "Excused: the lowest score of the session 1100" in couples.follow("Eva & Fay").rows()
    assert "Tie-breaks: Marsen (most)." in page.text

    visit(organiser, "season", season.pk).press("Close the season")
    assert visit(None, "hall-of-fame", club.slug).texts("a", "winner")[:3] == [
        f"Cleo, Dev {season} · Best five",
        f"Ada {season} · Total of all",
        f"Ada, Bram {season} · Couples",
    ]
    page = visit(organiser, "season", season.pk).follow("Couples").follow("Seed a play-off")
    page.press("Make the play-off")
    entries = season.play_offs.get().entries.order_by("seed")
    assert [str(each) for each in entries] == [each[2:-5] for each in by_couple]

    Tournament.objects.filter(club_session=session).update(visibility="members")
    for table in ("", *season.extra_tables.values_list("pk", flat=True)):
        for name in ("season", "season-print", "season-embed", "season-share", "season-screen"):
            shown = visit(None, name, season.pk, table=table)
            assert "Ada" in shown.text
            assert "1550" not in shown.text
            assert "Marsen" not in shown.texts("th")
        for address in (
            f"/seasons/{season.pk}/table.csv",
            f"/api/v1/seasons/{season.pk}/standings/",
        ):
            sent = client_of(None).get(address, {"table": table} if table else {}).text
            assert "Ada" in sent
            assert "1550" not in sent
            assert '"Marsen"' not in sent


@pytest.fixture
def sjoelen(club, organiser):
    ada, bram, cleo = ids(club, "Ada Bram Cleo")
    typed = {"name": "Sjoelen", "fewest_players": "1", "most_players": "1"}
    visit(organiser, "club-game-new", club.slug).press("Add the game", typed)
    page = visit(organiser, "season-new", club.slug).press(
        "Start the season", {"preset": "own_average"}
    )
    page = page.follow("Classes, averages and couples").follow("Name the classes")
    page = page.press("Save", {"name-0": "Hoofdklasse", "least_average-0": "100", "name-1": "A"})
    season = Season.objects.get()
    noted = {f"starting_average-{ada}": "100", f"starting_average-{bram}": "110,5"}
    page.press("Save", noted | {f"season_class-{cleo}": season.classes.last().pk})
    return season


def type_scores(user, session, typed="", **scores):
    page = visit(user, "session", session.pk).follow("Type the solo scores")
    boxes = {f"score-{named(session.club, name).pk}": each for name, each in scores.items()}
    return page.press("Save the scores", boxes | ({"typed": typed} if typed else {}))


def test_a_solo_score_s_box_gets_the_button_for_a_minus(sjoelen, organiser, client):
    client.force_login(organiser)

    html = client.get(f"/sessions/{new_session(sjoelen, 0).pk}/scores/").text

    assert html.count('data-signed="Plus or minus"') == html.count('inputmode="decimal"') > 0
    assert "js/results/keypad" in html


def test_a_sjoelen_club_scores_against_averages_in_classes(sjoelen, organiser):
    for week, score in enumerate([1000, 1040, 1020, 1020, 1040]):
        type_scores(organiser, new_session(sjoelen, week), Ada=score)
    type_scores(organiser, new_session(sjoelen, 5), "Cleo: 800", Ada=1060, Bram=1100)
    type_scores(organiser, new_session(sjoelen, 6), "cleo\t850\n\nDev de Wit 900")

    page = visit(organiser, "season", sjoelen.pk)

    # Ada: 0 against her start, then 1040 - 1000, 0, 0, 1040 - 1020 and 1060 - 1024.
    assert page.texts("h3")[:3] == ["Hoofdklasse", "A", "No class"]
    assert lines(page, 2) == [
        "1 Ada 96 103",
        "2 Bram −5 110",
        "1 Cleo 50 82.5",
        "1 Dev de Wit 0 90",
    ]
    evening, *steps = page.follow("Ada").rows()[-3:]
    assert evening.endswith(" 36")
    assert steps == ["Their score 1060", "Less their average so far: 102.4 × 10 −1024"]
    assert "1 Cleo 50" in visit(None, "season-screen", sjoelen.pk).text
    assert lines(visit(None, "season-embed", sjoelen.pk), 2) == lines(page, 2)
    assert lines(visit(None, "season-print", sjoelen.pk), 2) == lines(page, 2)
    sent = client_of(None).get(f"/seasons/{sjoelen.pk}/table.csv").content.decode("utf-8-sig")
    first = next(csv.DictReader(io.StringIO(sent)))
    assert (first["class_name"], first["average"], first["2025-10-09"]) == (
        "Hoofdklasse",
        "103",
        "36",
    )

    page = visit(organiser, "season-classes", sjoelen.pk)
    page.press("Save", {"name-0": "Eredivisie", "name-1": "Hoofdklasse", "name-2": "A"})
    following = visit(organiser, "season-new", sjoelen.club.slug).press("Start the season")
    assert "within their class: Eredivisie, Hoofdklasse, A." in following.text
    cleo = Season.objects.first().roster.get(player__name="Cleo")
    assert (str(cleo.season_class), cleo.starting_average) == ("A", 82.5)


def test_the_list_of_scores_can_be_corrected_and_saves_all_or_nothing(sjoelen, club, organiser):
    session, scorer = new_session(sjoelen), member_of(club, "scorer")
    opened_earlier = visit(scorer, "session-scores", session.pk)
    type_scores(organiser, session, Ada="1000 1010", Bram=900)

    def scores():
        table = Api(organiser).get(f"seasons/{sjoelen.pk}/standings/")["results"]
        return {line["name"]: line["score"] for line in table if line["rank"]}

    opened_earlier.press("Save the scores", {f"score-{named(club, 'Cleo').pk}": "700"})
    assert scores() == {"Ada": 2010, "Bram": 900, "Cleo": 700}
    for user, typed, boxes, message in (
        (organiser, "", {"Ada": "1.060"}, "Write thousands without"),
        (organiser, "Eva 5\nFay", {}, "Line 2: Give a name, a space and a score."),
        (organiser, "Eva 5\nBram 6", {}, "Bram is in the list twice."),
        (scorer, "", {"Cleo": ""}, "Only an organiser can remove a score."),
    ):
        page = type_scores(user, session, typed, Bram=950, **boxes)
        assert message in page.text
        assert page.value(f"score-{named(club, 'Bram').pk}") == ["950"]
    assert (scores()["Bram"], club.players.count()) == (900, 3)

    assert (
        "3 scores are saved." in type_scores(organiser, session, Ada=1000, Bram=950, Cleo="").text
    )
    assert scores() == {"Ada": 1000, "Bram": 950}
    again = {
        "game": club.games.get().key,
        "scores": [{"player": named(club, "Ada").pk, "totals": [1000]}],
    }
    assert Api(scorer).put(f"sessions/{session.pk}/scores/", again) == {"changed": 0}
