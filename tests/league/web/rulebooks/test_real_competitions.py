"""Four published rule books, each set up and played through the pages.

Every figure in a table was worked out from the results beside it, without Clubnight.
"""

import re
from collections import Counter

import pytest

from league.models import Tournament
from league.queries.entries import entry_names
from tests.league.web.tournaments.reading import visit
from tests.support.factories import names_at, ready_matches
from tests.support.sheets import sheet_of

CREATE = "Create the tournament"
TIME, NO_SHOW = "time ran out", "the second side stayed away"
COLLECT, SPANISH = "domino.collect-121", "domino.spanish"


class Evening:
    """An organiser at the club's newest tournament. A pair is known by its first letter."""

    def __init__(self, organiser):
        self.organiser, self.tournament = organiser, Tournament.objects.latest("id")

    def page(self, name, **query):
        return visit(self.organiser, name, self.tournament.pk, **query)

    def enter_pairs(self, letters):
        typed = "\n".join(f"{letter}1 & {letter}2" for letter in letters)
        self.page("entries").press("Enter them", {"typed": typed})

    def tables(self):
        """Presses the main button until there is something to play."""
        for _step in ("draw", "publish"):
            if not ready_matches(self.tournament):
                page = self.page("tournament")
                page.press(page.texts(cls="primary")[0])
        return ready_matches(self.tournament)

    def play(self, results, *, all_of_them=True):
        """`results` has each table that must be drawn, as "AB": (A's total, B's)."""
        tables = {"".join(name[0] for name in names_at(each)): each for each in self.tables()}
        if all_of_them:
            assert sorted(map(sorted, tables)) == sorted(map(sorted, results))
        for sides, match in tables.items():
            result = results.get(sides) or results[sides[::-1]]
            first = 0 if sides in results else 1
            sheet = sheet_of(match, self.organiser)
            if result == NO_SHOW:
                sheet.send("forfeit", forfeit__sides=1 - first)
            else:
                stopped = {"totals-stopped": "on"} if TIME in result else {}
                sheet.totals(result[first], result[1 - first], **stopped)
            assert sheet.page.status_code == 200, sheet.words

    def table(self, **query):
        """Rank, name, played, won, points, game score, and then the tie-breaks."""
        rows = self.page("standings", **query).rows()
        return [re.sub(r"1 & \w2| Goes on", "", row) for row in rows]

    def winner(self):
        return self.page("tournament").main.all(cls="winner")[0].all("h2")[0].text

    def rules(self):
        return visit(None, "rules", self.tournament.pk).texts("li")


@pytest.fixture
def new(club, organiser):
    page = visit(organiser, "tournament-new", club.slug)
    return lambda key: page.press("Show its options", {"name": "Open", "rulebook": key})


def tiebreaks(prefix, *keys):
    return {f"{prefix}-tiebreaks_{n}": key for n, key in enumerate([*keys, "", "", ""][:4])}


@pytest.mark.slow
def test_a_spanish_towns_open(new, organiser):
    new(SPANISH).press("Add a stage, such as finals").press(
        CREATE,
        {
            "stage0-swiss-rounds": "3",
            "stage0-swiss-round_minutes": "45",
            "stage0-swiss-score_cap": "200",
            **tiebreaks("stage0-swiss", "score_difference", "score_for"),
            "stage1-single_elimination-third_place": "on",
            "stage1-final_options-domino-target": "300",
            "stage1-third_place_options-domino-target": "300",
        },
    )
    evening = Evening(organiser)
    evening.enter_pairs("ABCDEFGH")

    evening.play({"AE": (230, 100), "BF": (205, 115), "CG": (200, 130), "DH": (150, 90, TIME)})
    evening.play({"AD": (180, 215), "BC": (199, 200), "EH": (250, 20), "FG": (100, 200)})
    evening.play({"DC": (260, 120), "BE": (150, 210), "AG": (201, 80), "HF": (200, 190)})
    assert evening.table(stage=1) == [
        "1 D 3 3 3 550 160 550",
        "2 A 3 2 2 580 200 580",
        "3 E 3 2 2 500 130 500",
        "4 C 3 2 2 520 −9 520",
        "5 B 3 1 1 549 34 549",
        "6 G 3 1 1 410 −90 410",
        "7 H 3 1 1 310 −230 310",
        "8 F 3 0 0 405 −195 405",
    ]
    evening.play({"DC": (150, 220), "EA": (190, 200)})
    for match in evening.tables():
        assert "Nobody reached 300" in sheet_of(match, organiser).totals(250, 100).words
    evening.play({"CA": (310, 280), "DE": (200, 305)})
    assert "".join(row.split()[1][0] for row in evening.table()) == "CAEDBGHF"
    assert evening.winner() == "C1 & C2"

    names = entry_names(evening.tournament)
    page = evening.page("tournament-from-entries")
    assert {names[int(entry)][0] for entry in page.value("ticked")} >= {*"BGHF"}
    out = [name for name in names.values() if name[0] in "BGHF"]
    page.press(CREATE, {"format": "single_elimination", "ticked": None}, tick=out)
    consolation = Evening(organiser)
    consolation.play({"BF": (200, 90), "GH": (170, 210)})
    assert "Nobody reached 300" in sheet_of(consolation.tables()[0], organiser).totals(9, 250).words
    consolation.play({"BH": (299, 300)})
    assert consolation.winner() == "H1 & H2"

    to_300 = "The first side to reach 300 wins the match."
    assert f"In the final: {to_300}" in consolation.rules()
    assert set(evening.rules()) >= {
        "The winner of a hand scores all the pips that are left, its own too.",
        "The first side to reach 200 wins the match.",
        "A match lasts at most 45 minutes. When time is up, the totals so far decide.",
        "A match's total counts as 200 at most.",
        "The best 4 go on to the next stage.",
        f"In the final and the match for third place: {to_300}",
    }


def test_a_brazilian_federation(new, organiser):
    new(COLLECT).press(
        CREATE,
        {
            "options-domino-partners": "on",
            "options-domino-target": "150",
            "stage0-swiss-round_minutes": "30",
            "stage0-swiss-pairing": "neighbours",
            "stage0-swiss-result_points-win": "1",
            "stage0-swiss-result_points-draw": "0",
            "stage0-swiss-result_points-loss": "0",
            **tiebreaks("stage0-swiss", "score_difference", "score_for"),
        },
    )
    evening = Evening(organiser)
    evening.enter_pairs("ABCDEF")

    evening.play({"AB": (150, 100), "CD": (60, 155), "EF": (90, 70, TIME)})
    evening.play({"DA": (120, 160), "EB": (150, 110), "FC": (152, 40)})  # E and F have met
    evening.play({"AE": (130, 150), "FD": (135, 150), "BC": (80, 80, TIME)})

    assert evening.table() == [
        "1 E 3 3 3 390 80 390",
        "2 A 3 2 2 440 70 440",
        "3 D 3 2 2 425 70 425",
        "4 F 3 1 1 357 77 357",
        "5 B 3 0 0 290 −90 290",
        "6 C 3 0 0 180 −207 180",
    ]
    assert evening.winner() == "E1 & E2"
    assert set(evening.rules()) >= {
        "The first side to reach 150 wins the match.",
        "A match lasts at most 30 minutes. When time is up, the totals so far decide.",
        "Each round, first plays second, third plays fourth, and so on down the standings.",
        "A win earns 1 point, a draw 0 and a loss 0.",
    }
    assert [each.split(".")[0] for each in evening.rules()[-3:]] == [
        "Score difference",
        "Own score",
        "Those who are still level share their place",
    ]


@pytest.mark.slow
def test_a_social_club_in_malaga(new, organiser):
    new(SPANISH).press("Show its settings", {"stage0-format": "round_robin"}).press(
        CREATE,
        {
            "options-domino-target": "40",
            "stage0-round_robin-forfeit_score": "40 20",
            **tiebreaks("stage0-round_robin", "beat_all_tied", "among_tied_score"),
        },
    )
    evening = Evening(organiser)
    evening.enter_pairs("ABCDEF")
    results = {
        **{"AB": (40, 38), "AC": (41, 39), "BC": (40, 35)},  # A beats both, and B beats C
        **{"DE": (40, 30), "EF": (40, 36), "FD": NO_SHOW},  # a circle
        **{"AD": (10, 40), "AE": (5, 42), "AF": (40, 30)},
        **{"BD": (40, 39), "BE": (44, 25), "BF": (30, 40)},
        **{"CD": (45, 39), "CE": (50, 3), "CF": (40, 12)},
    }

    for _round in range(5):
        evening.play(results, all_of_them=False)

    assert evening.table() == [
        "1 A 5 3 3 136 2 0",
        "2 B 5 3 3 192 1 0",
        "3 C 5 3 3 209 0 0",
        "4 F 5 2 2 158 0 76",
        "5 E 5 2 2 140 0 70",
        "6 D 5 2 2 178 0 60",
    ]
    assert evening.winner() == "A1 & A2"
    assert set(evening.rules()) >= {
        "Everyone meets everyone once.",
        "The first side to reach 40 wins the match.",
        "If a side doesn't turn up, its opponents win 40–20. "
        "They earn 1 point, and the absent side 0.",
    }


def with_drawn_partners(new, organiser, names):
    new(SPANISH).press(
        CREATE,
        {
            "stage0-swiss-rounds": "4",
            "stage0-swiss-partners": "drawn",
            **tiebreaks("stage0-swiss", "buchholz_less_partners"),
        },
    )
    evening = Evening(organiser)
    evening.page("entries").press("Enter them", {"typed": "\n".join(names)})
    return evening


@pytest.mark.slow
def test_individuals_with_changing_partners(new, organiser):
    """The first two lots only decide who takes which of the parts a to d. The rest is forced."""
    evening = with_drawn_partners(new, organiser, ["Ana", "Bea", "Cal", "Dov", "Eli"])

    def play(winner):
        """The winning pair, which is this player's, and then the losing one."""
        (match,) = evening.tables()
        pairs = [set(name.split(" & ")) for name in names_at(match)]
        sheet_of(match, organiser).totals(*(200 if winner in pair else 100 for pair in pairs))
        return sorted(pairs, key=lambda pair: winner not in pair)

    e = "Eli"  # the lowest seed sits out first
    a_and_b, c_and_d = play("Ana")
    b_and_e, a_and_c = play(e)
    (a,), (b,), (c,), (d,) = a_and_b & a_and_c, b_and_e - {e}, c_and_d & a_and_c, c_and_d - a_and_c
    assert play(b) == [{b, d}, {a, e}]
    assert play(d) == [{d, e}, {b, c}]

    assert evening.table() == [
        f"1 {b} 4 3 3 700 9",
        f"2 {d} 3 2 3 666.67 7",
        f"3 {e} 3 2 3 666.67 5",
        f"4 {a} 3 1 2 533.33 9",
        f"5 {c} 3 0 1 400 9",
    ]
    assert evening.winner() == b
    assert set(evening.rules()) >= {
        "Partners are drawn by lot each round, and never twice if that can be avoided.",
        "The pairs then meet in the order of their combined points.",
        "If some have to sit out, they are the lowest in the standings who have not yet.",
    }


@pytest.mark.slow
def test_thirteen_with_changing_partners_meet_by_their_combined_points(new, organiser):
    """Here the lots matter, so the test keeps its own tally, as a referee would."""
    names = list("ABCDEFGHIJKLM")
    evening = with_drawn_partners(new, organiser, names)
    wins, sat_out, tables = Counter(), [], []

    def points(*players):
        return sum(wins[each] + (each in sat_out) for each in players)

    for _round in range(4):
        drawn = {m: [name.split(" & ") for name in names_at(m)] for m in evening.tables()}
        combined = sorted(sorted(points(*pair) for pair in table) for table in drawn.values())
        down_the_hall = [each for table in combined for each in table]
        assert down_the_hall == sorted(down_the_hall)
        (idle,) = set(names).difference(*(pair for table in drawn.values() for pair in table))
        assert idle not in sat_out
        assert points(idle) == min(points(each) for each in names if each not in sat_out)
        sat_out.append(idle)
        for match, table in drawn.items():
            winners = min(table, key=min)  # the pair with the earliest letter
            sheet_of(match, organiser).totals(*(200 if x == winners else 100 for x in table))
            wins.update(winners)
            tables.append(table)

    assert len({frozenset(pair) for table in tables for pair in table}) == 4 * 6
    tiebreak = Counter()
    for table in tables:
        for pair, opponents in (table, table[::-1]):
            for player, partner in (pair, pair[::-1]):
                tiebreak[player] += points(*opponents) - points(partner)
    merit = {name: (points(name), tiebreak[name]) for name in names}
    by_hand = {
        name: [1 + sum(other > own for other in merit.values()), 4 - (name in sat_out), *own]
        for name, own in merit.items()
    }
    rows = [row.replace("−", "-").replace("=", "").split() for row in evening.table()]
    assert by_hand == {
        name: [int(rank), int(played), int(earned), int(less_partners)]
        for rank, name, played, _won, earned, _score, less_partners in rows
    }
