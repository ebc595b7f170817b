"""A random season, written in each layout, reads back as it was."""

import datetime
import io
import random
from collections import Counter
from itertools import combinations, groupby

import pytest
from openpyxl import Workbook

from league.files import Choices, UnreadableFile, read_results
from tests.support.sweeps import sweep

NAMES = ["Ada", "Luis Peña", "Mei", "Tom O'Neill", "Zoë de Graaf", "Kees Wit", "Ilse", "Joris"]


def random_games(chance):
    """Each is a date, a table, and both names and scores. Nobody plays twice on a date."""
    players = chance.sample(NAMES, chance.randint(4, 8))
    games = []
    for week in range(chance.randint(2, 5)):
        date = str(datetime.date(2026, 1, 6) + datetime.timedelta(weeks=week))
        present = chance.sample(players, chance.randint(2, len(players) // 2) * 2)
        for table in range(len(present) // 2):
            x, y = chance.sample(range(1, 130), 2)
            games.append((date, table + 1, present[2 * table], x, present[2 * table + 1], y))
    return games


def by_date(games):
    return [(date, list(own)) for date, own in groupby(games, lambda game: game[0])]


def scores_in(games):
    return {(d, name): n for d, _t, a, x, b, y in games for name, n in ((a, x), (b, y))}


def players_in(games):
    return sorted({name for _date, name in scores_in(games)})


def wide(games):
    return [["Datum", "Tafel", "Speler 1", "Punten", "Speler 2", "Punten"], *games]


def long(games):
    rows = [[d, t, *side] for d, t, a, x, b, y in games for side in ((a, x), (b, y))]
    return [["date", "table", "player", "score"], *rows]


def home_and_away(games):
    rows = [[d, a, f"{x}-{y}", b] for d, _t, a, x, b, y in games]
    return [["Date", "Home", "Result", "Away"], *rows]


def colours(games):
    rows = [[a, b, y, x, d] for d, _t, a, x, b, y in games]
    return [["red", "blue", "blue_score", "red_score", "played_on"], *rows]


def winner_column(games):
    rows = [[d, a, b, a if x > y else b, f"{x}:{y}"] for d, _t, a, x, b, y in games]
    return [["Date", "Player 1", "Player 2", "Winner", "Score"], *rows]


def winner_and_loser(games):
    rows = [[d, a, b, x, y] if x > y else [d, b, a, y, x] for d, _t, a, x, b, y in games]
    return [["Date", "Winner", "Loser", "Winner score", "Loser score"], *rows]


def both_sides(games):
    rows = [row for d, _t, a, x, b, y in games for row in ([d, a, b, x, y], [d, b, a, y, x])]
    return [["Date", "Player", "Opponent", "Score", "Opponent score"], *sorted(rows)]


def two_row_headings(games):
    top = ["Datum", "Tafel", "Thuis", "", "Uit", ""]
    return [top, ["", "", "Naam", "Punten", "Naam", "Punten"], *games]


def date_rows(games):
    rows = [row for date, own in by_date(games) for row in ([date], *(x[1:] for x in own))]
    return [wide([])[0][1:], *rows]


def column_per_player(games):
    names = players_in(games)
    rows = [[d, *({a: x, b: y}.get(name, "") for name in names)] for d, _t, a, x, b, y in games]
    return [["Date", *names], *rows]


def column_per_evening(games):
    scores, dates = scores_in(games), [date for date, _own in by_date(games)]
    rows = [[name, *(scores.get((d, name), "") for d in dates)] for name in players_in(games)]
    return [["Naam", *dates], *rows]


def name_date_score(games):
    return [["Name", "Date", "Score"], *([name, d, n] for (d, name), n in scores_in(games).items())]


ALONE = [column_per_evening, name_date_score]
LAYOUTS = [
    *(wide, long, home_and_away, colours, winner_column, winner_and_loser, both_sides),
    *(two_row_headings, date_rows, column_per_player, *ALONE),
]


def with_junk(rows, names, chance):
    rows, width = [list(row) for row in rows], len(rows[0])
    standings = [["Naam", "Punten"], *([name, chance.randint(1, 400)] for name in names)]
    if chance.random() < 0.5:
        rows.insert(chance.randint(3, len(rows)), [chance.choice(["Koffie om 9 uur!", "Pauze"])])
    if chance.random() < 0.5:
        rows.append(["Totaal", *(chance.randint(200, 900) for _column in range(width - 1))])
    if chance.random() < 0.5:
        rows += [[], *chance.choice([[], [["Stand"]]]), *standings]
    elif chance.random() < 0.8:
        start = chance.choice([0, 0, 2])
        rows += [[] for _row in range(len(standings) + start - len(rows))]
        for row, beside in zip(rows[start:], standings, strict=False):
            row += [""] * (width + 1 - len(row)) + beside
    return [["Dinsdagavond 2026"], [], *rows] if chance.random() < 0.5 else rows


def as_text(rows):
    width = max(map(len, rows))
    return "\n".join(";".join(map(str, [*row, *[""] * (width - len(row))])) for row in rows)


def read_back(source):
    return Counter(
        (table.date and str(table.date), *sorted((x.players[0].name, x.score) for x in table.sides))
        for table in read_results(source, Choices(zero="score")).tables
    )


def expected(games, layout=None):
    if layout in ALONE:
        return Counter((date, (name, n)) for (date, name), n in scores_in(games).items())
    return Counter((d, *sorted([(a, x), (b, y)])) for d, _t, a, x, b, y in games)


def tabs(games, chance=None):
    book = Workbook()
    for date, own in by_date(games):
        rows, sheet = [row[1:] for row in wide(own)], book.create_sheet(date)
        for row in with_junk(rows, players_in(games), chance) if chance else rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(output := io.BytesIO())
    return output.getvalue()


def cross_table(chance):
    names = chance.sample(NAMES, chance.randint(3, 8))
    pairs = list(combinations(names, 2))
    games = [
        (None, 0, a, chance.randint(0, 30), b, chance.randint(0, 30))
        for a, b in chance.sample(pairs, chance.randint(len(pairs) // 2 + 1, len(pairs)))
    ]
    cells = {(a, b): f"{x}-{y}" for _d, _t, a, x, b, y in games}
    cells |= {(b, a): f"{y}-{x}" for _d, _t, a, x, b, y in games}
    return games, [["", *names], *([a, *(cells.get((a, b), "") for b in names)] for a in names)]


def same_or_asked(source, wanted):
    """True for the same. Another table fails."""
    try:
        found = read_back(source)
    except UnreadableFile as refusal:
        found = None if refusal.question else str(refusal)
    assert found in (wanted, None), source
    return found is not None


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seeds", sweep([range(3), range(3, 40)]))
def test_each_layout_gives_the_same_results_and_junk_never_gives_others(layout, seeds):
    unasked = 0
    for chance in map(random.Random, seeds):
        games = random_games(chance)
        wanted = expected(games, layout)

        assert read_back(as_text(layout(games))) == wanted
        unasked += same_or_asked(
            as_text(with_junk(layout(games), players_in(games), chance)), wanted
        )
    assert unasked > len(seeds) / 2


@pytest.mark.parametrize("seeds", sweep([range(2), range(2, 20)]))
def test_so_do_a_tab_for_each_evening_and_a_cross_table(seeds):
    for chance in map(random.Random, seeds):
        games = random_games(chance)
        assert read_back(tabs(games)) == expected(games)
        same_or_asked(tabs(games, chance), expected(games))

        games, rows = cross_table(chance)
        assert read_back(as_text(rows)) == expected(games)
        same_or_asked(as_text(with_junk(rows, rows[0][1:], chance)), expected(games))
