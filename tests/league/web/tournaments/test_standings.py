import pytest

from league.models import Stage
from league.queries import bracket_picture as pictures
from league.queries import cross_table
from league.queries.access import SYSTEM
from league.queries.bracket_picture import bracket_picture, two_lines
from league.queries.match_cards import match_cards
from league.services.draws import draw_round
from league.services.entries import update_entry
from league.services.withdrawals import disqualify
from tests.league.web.tournaments.reading import visit
from tests.support.factories import draw, names_at, new_tournament, play_out, play_round, report

FINALS = [("single_elimination", {})]


def names_in(rows):
    return [row.all("a")[0].text for row in rows]


def test_groups_show_their_cut_and_the_overall_order_how_far_each_came(club):
    tournament = new_tournament(club, "round_robin", 6, groups=2, advance=4, then=FINALS)
    for _round in range(3):
        draw(tournament)
        play_round(tournament)

    page = visit(None, "standings", tournament.pk)
    assert page.texts("caption") == ["Group 1", "Group 2"]
    assert names_in(page.main.all("tr", "through")) == ["P1", "P4", "P2", "P3"]
    assert names_in(page.main.all("tr", "cut")) == ["P4", "P3"]

    play_out(tournament)
    page = visit(None, "standings", tournament.pk)
    assert page.rows()[:2] == ["1 P1 Knockout", "2 P2 Knockout"]
    assert page.rows()[-1] == "5 P6 Round robin"
    assert names_in(page.follow("Round robin").main.all("tr", "cut")) == ["P4", "P3"]


def test_a_stage_that_is_only_drafted_has_no_public_pages(club):
    tournament = new_tournament(club, entries=4, rounds=1, advance=2, then=FINALS)
    draw(tournament)
    play_round(tournament)
    draw(tournament, publish=False)

    assert visit(None, "standings", tournament.pk, stage=2).status == 404
    assert visit(None, "bracket", tournament.pk, 2).status == 404


@pytest.fixture
def one_round(club):
    """P1 beats P3 by 10 to 4, P2 beats P4 by 10 to 7, and P5 has a bye."""
    tournament = new_tournament(club, entries=5, tiebreaks=["wins", "score_difference"])
    draw(tournament)
    scores = {"P1": 10, "P3": 4, "P2": 10, "P4": 7}
    play_round(tournament, lambda match: report(match, totals=[scores[n] for n in names_at(match)]))
    return tournament


def test_a_rank_says_which_figure_decides_against_each_neighbour(one_round):
    page = visit(None, "standings", one_round.pk).follow("P2")

    assert page.texts("h3")[:2] == [
        "P5 has played no match, and so stands below P2.",
        "P1 stands above P2 on: Score difference.",
    ]
    assert page.rows() == [
        "Points 1 1",
        *("Points 1 1", "Wins 1 1", "Score difference 6 3"),
        "1 P4 1 10",
    ]


def test_a_phone_gets_the_tie_break_that_decides_and_no_other(one_round):
    main = visit(None, "standings", one_round.pk).main
    rows = main.all("tbody")[0].all("tr")

    shown = [[each.attrs["data-text"] for each in row.all("span", "decider")] for row in rows]

    assert shown[:3] == [["Diff 6"], ["Diff 3"], []]
    assert [each.text for each in main.all("p", "decider-key")] == ["Diff: Score difference"]


def test_the_table_follows_a_correction_and_marks_only_the_readers_own_line(one_round, member):
    one_round.club.players.filter(name="P2").update(user=member)
    (mark,) = visit(member, "standings", one_round.pk).main.all("template")
    assert mark.attrs["data-own-entry"] == str(one_round.entries.get(members__player__name="P2").pk)
    assert not visit(None, "standings", one_round.pk).main.all("template")

    report(one_round.matches.first(), totals=[0, 10], reason="Columns swapped")

    assert visit(None, "standings", one_round.pk).rows()[0].startswith("1 P3")


def test_the_working_says_where_a_byes_score_comes_from(one_round):
    assert (
        "Bye Score: Everyone's average" in visit(None, "standings", one_round.pk).follow("P5").text
    )


def test_a_disqualification_overrules_the_figures_in_the_working(one_round):
    disqualify(one_round.entries.first(), by=SYSTEM)

    page = visit(None, "standings", one_round.pk).follow("P1")

    assert page.texts("h3")[0] == "P1 was disqualified, and so stands below P3."


def test_a_cross_table_reads_along_each_row(club, monkeypatch):
    tournament = new_tournament(club, "round_robin", 3)
    ids = list(tournament.entries.values_list("id", flat=True))

    def play(match):
        report(match, totals=[30 - 10 * ids.index(s.entry_ids[0]) for s in match.playing_sides])

    play_out(tournament, play)
    page = visit(None, "standings", tournament.pk).follow("Cross table")

    assert page.rows() == ["1 P1 30–20 30–10 2", "2 P2 20–30 20–10 1", "3 P3 10–30 10–20 0"]
    assert page.texts("a", "won") == ["30–20", "30–10", "20–10"]
    monkeypatch.setattr(cross_table, "LARGEST_GROUP", 2)
    assert "shows at most" in visit(None, "cross-table", tournament.pk, 1).text


def test_teams_have_a_table_once_entries_have_them(one_round):
    assert "Teams" not in visit(None, "standings", one_round.pk).text
    for entry, team in zip(one_round.entries.all(), "ABAB", strict=False):
        update_entry(entry, team=team, by=SYSTEM)

    page = visit(None, "standings", one_round.pk).follow("Teams")

    assert page.rows() == ["1 B P2, P4 · 1 short 1 17", "2 A P1, P3 · 1 short 1 14"]


def test_a_bracket_highlights_a_path_and_has_a_version_in_words(club):
    tournament = new_tournament(club, "single_elimination", 4, third_place=True)
    draw(tournament)
    play_round(tournament, lambda match: report(match, totals=[5, 3]))

    page = visit(None, "bracket", tournament.pk, 1)
    assert not page.main.all(cls="followed")
    assert "P1 5 (won) – P4 3" in page.text

    page = page.press("Show path", {"entry": tournament.entries.first().pk})
    boxes = [box for box in page.main.all("g", "box") if "followed" in box.attrs["class"]]
    assert [box.all("g", "followed")[0].text for box in boxes] == ["P1 5", "P1"]
    assert page.main.all("path", "followed")[0].attrs["d"].count("M") == 1


def test_an_open_seat_says_who_will_take_it(club):
    tournament = new_tournament(club, "double_elimination", 4)
    draw(tournament)

    text = visit(None, "bracket", tournament.pk, 1).text

    assert "Winner of match 1 – Winner of match 2" in text
    assert "Loser of match 1 – Loser of match 2" in text


def shown_in(picture):
    return [m.card.number for p in picture.panels for column in p.columns for m in column.matches]


@pytest.mark.parametrize(
    ("format", "entries", "settings"),
    [
        ("single_elimination", 2, {}),
        ("single_elimination", 14, {"table_size": 4}),
        ("double_elimination", 37, {}),
    ],
)
def test_every_match_is_drawn_once_on_screen_and_on_paper(club, format, entries, settings):
    tournament = new_tournament(club, format, entries, **settings)
    draw(tournament)

    for paper in (False, True):
        picture = bracket_picture(Stage.objects.get(), paper=paper)
        assert sorted(shown_in(picture)) == list(range(1, tournament.matches.count() + 1))


def test_too_large_a_bracket_starts_at_a_later_round(club, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_MATCHES", 4)
    tournament = new_tournament(club, "single_elimination", 8)
    draw(tournament)

    picture = bracket_picture(Stage.objects.get())

    assert (picture.first_round, shown_in(picture)) == (2, [5, 6, 7])


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Wilhelmina van der Meulen", ["Wilhelmina", "van der Meulen"]),
        ("Anna van den Berg & Johannes de Vries", ["Anna van den Berg &", "Johannes de Vries"]),
        ("Wilhelmina-Alexandra van den Berg & Jan Smit", ["W. van den Berg &", "J. Smit"]),
        ("x" * 40, ["x" * 26 + "…"]),
    ],
)
def test_a_long_name_takes_two_lines_before_any_of_it_goes(name, lines):
    assert two_lines(name, 27) == lines


@pytest.mark.parametrize(
    ("format", "settings", "last"),
    [
        ("single_elimination", {"third_place": True}, {"Final", "Match for third place"}),
        ("double_elimination", {}, {"Grand final", "Decider, if needed"}),
    ],
)
def test_a_match_that_decides_a_place_is_named_on_its_card_and_sheet(club, format, settings, last):
    tournament = new_tournament(club, format, 4, **settings)
    draw(tournament)

    cards = match_cards(Stage.objects.get(), tournament.matches.all())

    assert (cards[0].title, {card.title for card in cards[-2:]}) == ("Match 1", last)
    for card in cards[-2:]:
        assert visit(None, "match", card.id).texts("h1") == [card.title]
        assert card.title in visit(None, "round", tournament.pk, card.round).texts("h3")


def test_a_draft_names_each_tables_group(club, organiser):
    tournament = new_tournament(club, "round_robin", 4, groups=2)
    draw_round(tournament, by=SYSTEM)

    headings = visit(organiser, "tournament", tournament.pk).texts("h3")

    assert {"Table 1 Group 1", "Table 2 Group 2"} <= set(headings)


@pytest.mark.slow
def test_the_printed_bracket_names_both_the_table_and_the_next_part(club):
    tournament = new_tournament(club, "single_elimination", 40)
    draw(tournament)
    for _round in range(5):
        printed = visit(None, "bracket", tournament.pk, 1).follow("Print")
        if at_an_edge := [box for box in printed.texts("g", "ready") if "To part" in box]:
            break
        play_round(tournament)

    assert at_an_edge
    assert all("Table" in box for box in at_an_edge)
