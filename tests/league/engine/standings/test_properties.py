"""What must hold on any evening, checked on seeded random ones."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest

from league.engine.records import ByeResult, Record
from league.engine.standings import TIEBREAKS, RoundKind, explain, standings
from tests.league.engine.standings.evenings import LOWEST, random_evening, result, settings, table
from tests.support.sweeps import seeds

pytestmark = pytest.mark.parametrize("seed", seeds(40))


def random_settings(seed):
    rng = random.Random(seed)
    return settings(
        rank_by=rng.choice(["points", "score"]),
        placing_points=rng.choice([None, None, [3, 1], [2.5, 1, 0.1, -1]]),
        score_cap=rng.choice([None, 3.25]),
        bye_points=rng.choice([None, 0.3]),
        bye_score=rng.choice([None, 1.7]),
        tiebreaks=rng.sample(list(TIEBREAKS), len(TIEBREAKS)),
    )


def mean(values):
    values = list(values)
    return sum(values, Fraction(0)) / len(values) if values else 0


def test_the_order_in_which_results_came_in_does_not_matter(seed):
    record, chosen = random_evening(seed), random_settings(seed)
    results = [replace(each, sides=each.sides[::-1]) for each in reversed(record.results)]

    assert standings(replace(record, results=tuple(results)), chosen) == standings(record, chosen)


def test_each_row_is_above_the_next_for_the_reason_that_it_gives(seed):
    record, chosen = random_evening(seed), random_settings(seed)
    signs = {"score_for": record.direction.sign, "score_against": -record.direction.sign}
    signs["among_tied_score"] = signs["table_share"] = record.direction.sign

    def figures(row):
        turned = {key: signs.get(key, 1) * value for key, value in row.tiebreaks.items()}
        return {chosen.rank_by: row.merit, "played": (row.contested > 0, row.turned_up), **turned}

    for upper, lower in pairwise(standings(record, chosen)):
        ours, theirs = figures(upper), figures(lower)
        first = next(key for key in ours if ours[key] != theirs[key])
        assert upper.decided_by == first
        assert ours[first] > theirs[first]


def test_the_working_adds_up_to_the_row(seed):
    record, chosen = random_evening(seed), random_settings(seed)

    for row in standings(record, chosen)[::6]:
        working = explain(record, chosen, row.entry)
        assert working.row == row
        assert sum(each.points for each in working.rounds) == row.points
        assert sum(each.score for each in working.rounds) == row.score
        for tiebreak in working.tiebreaks:
            kept = [term.value for term in tiebreak.terms if not term.dropped]
            if tiebreak.key != "lot":
                assert (mean(kept) if tiebreak.averaged else sum(kept)) == tiebreak.value


def test_whole_units_lose_nothing_against_plain_fractions(seed):
    record, chosen = random_evening(seed), random_settings(seed)
    rows = {row.entry: row for row in standings(record, chosen)}
    rates = {e: Fraction(2 * r.wins + r.draws, 2 * r.played or 1) for e, r in rows.items()}

    for entry in record.entries[:3]:
        rounds = explain(record, chosen, entry).rounds
        counted = (RoundKind.PLAYED, RoundKind.WALKOVER)
        met = [each.opponents if each.kind in counted else () for each in rounds]
        strengths = sorted(mean(rows[each].points for each in others) for others in met)
        figures = rows[entry].tiebreaks
        assert figures["buchholz"] == sum(strengths)
        assert figures["buchholz_cut1"] == sum(strengths[1:])
        assert figures["buchholz_median"] == sum(strengths[1:-1])
        assert figures["opponents_win_rate"] == mean(mean(map(rates.get, o)) for o in met if o)


def test_every_seat_is_worth_half_a_point_on_average_whatever_the_table(seed):
    rows = table(random_evening(seed, accidents=False), bye_points=0).values()

    assert sum(row.points for row in rows) == Fraction(sum(row.played for row in rows), 2)
    assert sum(row.points_per_match * row.played for row in rows) == sum(r.points for r in rows)


def test_a_forfeit_is_never_better_than_anything_that_anyone_else_got(seed):
    record = random_evening(seed)
    chosen, sign = settings(rank_by="score"), record.direction.sign
    rounds = [each for e in record.entries[:8] for each in explain(record, chosen, e).rounds]
    stayed_away = [each for each in rounds if each.kind in (RoundKind.FORFEIT, RoundKind.MISSED)]

    assert all(each.points == 0 for each in stayed_away)
    assert all(sign * ours.score <= sign * other.score for ours in stayed_away for other in rounds)


def test_among_23_rotating_partners_sitting_out_is_neither_a_gain_nor_a_loss(seed):
    rng = random.Random(seed)
    players = tuple(range(1, 24))
    results, byes, penalties = [], [], {player: [] for player in players}
    for number in range(1, 5):
        resting = players[3 * number - 3 : 3 * number]
        byes += [ByeResult(player, number) for player in resting]
        seated = rng.sample([player for player in players if player not in resting], 20)
        for first in range(0, 20, 4):
            north, east, south, west = seated[first : first + 4]
            sides = [((north, south), rng.randint(0, 99)), ((east, west), rng.randint(100, 130))]
            results.append(result(len(results), number, sides, LOWEST))
            for pair, total in sides:
                for player in pair:
                    penalties[player].append(total)
    record = Record(players, tuple(results), tuple(byes), (1, 2, 3, 4), LOWEST, "")

    rows = table(record, rank_by="score")

    assert list(rows) == sorted(players, key=lambda player: mean(penalties[player]))
    assert all(rows[player].score == 4 * mean(penalties[player]) for player in players)
