from league.engine.standings import standings, team_standings
from tests.league.engine.standings.evenings import LOWEST, A, B, C, D, E, evening, settings


def teams_of(record, teams, best, **values):
    chosen = settings(**values)
    rows = team_standings(standings(record, chosen), teams, best, chosen, record.direction)
    return [(row.rank, row.team, row.entries, row.points, row.score) for row in rows]


def test_a_team_counts_its_best_entries_and_entries_without_one_are_left_out():
    record = evening("A:9 B:7 C:5 D:3 E:2 F:1")
    teams = {A: "", B: "North", C: "South", D: "North", E: "North", 6: "South"}

    assert teams_of(record, teams, 2, placing_points=[6, 5, 4, 3, 2, 1]) == [
        (1, "North", (B, D), 8, 10),
        (2, "South", (C, 6), 5, 6),
    ]


def test_a_short_team_does_not_win_by_having_fewer_penalty_points():
    record = evening("A:30 B:40 C:50 D:100", direction=LOWEST)

    table = teams_of(record, {A: "Short", B: "Full", C: "Full"}, 2, rank_by="score")

    assert [(team, score) for _, team, _, _, score in table] == [("Full", 90), ("Short", 130)]


def test_a_short_team_does_not_escape_minus_points():
    record = evening("A:1 B:0, C:1 D:0")

    table = teams_of(record, {A: "Short", C: "Full", D: "Full"}, 2, placing_points=[1, -1])

    assert table == [(1, "Full", (C, D), 0, 1), (2, "Short", (A,), 0, 1)]


def test_teams_level_on_points_go_by_score_and_then_share_a_rank():
    record = evening("A:5 B:0, C:9 D:0, E:5 F:0")

    table = teams_of(record, {A: "East", C: "North", E: "West"}, 1)

    assert [row[:2] for row in table] == [(1, "North"), (2, "East"), (2, "West")]
