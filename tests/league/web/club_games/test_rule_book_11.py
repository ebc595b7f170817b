"""A publisher's qualifiers: another game each round, points by size of table, and shares."""

from fractions import Fraction as F

from league.models import Tournament
from league.queries.standings import standings_of
from tests.league.web.tournaments.reading import visit
from tests.support.factories import draw, enter, ready_matches, report

PAYS = {4: [5, 3, 2, 1], 3: [5, 3, 1]}
# For each round and size of table: the scores from first place down, and their shares.
SCORES = [
    {4: [40, 30, 20, 10], 3: [50, 30, 20]},
    {4: [9, 7, 3, 1], 3: [6, 3, 1]},
    {4: [10, 20, 30, 40], 3: [0, 20, 80]},  # the lowest wins
]
SHARES = [
    {4: [F(4, 10), F(3, 10), F(2, 10), F(1, 10)], 3: [F(5, 10), F(3, 10), F(2, 10)]},
    {4: [F(9, 20), F(7, 20), F(3, 20), F(1, 20)], 3: [F(6, 10), F(3, 10), F(1, 10)]},
    {4: [F(9, 30), F(8, 30), F(7, 30), F(6, 30)], 3: [F(5, 10), F(4, 10), F(1, 10)]},
]


def test_it_is_set_up_through_the_pages_and_gives_the_expected_table(club, organiser):
    for name, winner in (
        ("Carcassonne", "highest"),
        ("Stone Age", "highest"),
        ("6 nimmt!", "lowest"),
    ):
        typed = {"name": name, "winner": winner, "fewest_players": "3", "most_players": "4"}
        visit(organiser, "club-game-new", club.slug).press("Add the game", typed)
    keys = dict(club.games.values_list("name", "key"))
    page = visit(organiser, "tournament-new", club.slug, rulebook=keys["Carcassonne"])
    stage = "stage0-swiss"
    page.press(
        "Create the tournament",
        {
            "name": "Qualifier",
            f"{stage}-rounds": "3",
            f"{stage}-table_size": "4",
            f"{stage}-by_size-4": "5 3 2 1",
            f"{stage}-by_size-3": "5 3 1",
            f"{stage}-games-1": keys["Stone Age"],
            f"{stage}-games-2": keys["6 nimmt!"],
            f"{stage}-tiebreaks_0": "table_share",
            f"{stage}-tiebreaks_1": "",
            f"{stage}-tiebreaks_2": "",
        },
    )
    cup = Tournament.objects.get()
    expected = {entry.pk: (0, 0) for entry in enter(cup, 7)}

    for scores, shares, game in zip(
        SCORES, SHARES, ("Carcassonne", "Stone Age", "6 nimmt!"), strict=True
    ):
        draw(cup)
        assert game in visit(None, "tournament", cup.pk).texts("p", "large")
        for match in ready_matches(cup):
            assert match.game == keys[game]
            size = len(match.playing_sides)
            report(match, totals=scores[size])
            for side, pay, share in zip(match.playing_sides, PAYS[size], shares[size], strict=True):
                points, so_far = expected[side.entry_ids[0]]
                expected[side.entry_ids[0]] = (points + pay, so_far + share)

    cup.refresh_from_db()
    lines = standings_of(cup)
    table = {line.entry: (line.row.points, line.row.tiebreaks["table_share"]) for line in lines}
    assert table == expected
    assert list(table.values()) == sorted(expected.values(), reverse=True)
    assert set(club.rating_lists.values_list("game", flat=True)) == set(keys.values())
    rules = visit(None, "rules", cup.pk).text
    assert "6 nimmt! is played in round 3 of this stage." in rules
    assert "A table of 3 earns 5 – 3 – 1." in rules
    assert "Share of the table" in visit(None, "working", cup.pk, 1, lines[0].entry).text
    visit(organiser, "tournament-settings", cup.pk).press("Save the settings", {"name": "Heat"})
    cup.refresh_from_db()
    assert (cup.name, standings_of(cup)) == ("Heat", lines)
