"""Every format, with random results, accidents and corrections in between.

Where the stronger side always wins, an oracle also says whether the outcome is fair.
"""

import random
from collections import Counter
from contextlib import suppress

import pytest

from league.engine.formats import FORMATS
from league.engine.standings_settings import DEFAULT_TIEBREAKS, OLD_RULES
from league.engine.stored_results import stored_score
from league.errors import Conflict
from league.models import Bye, Match, Tournament
from league.queries.access import SYSTEM
from league.queries.matches import outcome_of, seated_entries, with_sides
from league.queries.progress import current_stage
from league.queries.standings import rebuild_standings, standings_of, winners_of
from league.services.results.recording import confirm_result
from league.services.stages import close_stage, settle_cut
from league.services.withdrawals import disqualify, reinstate, withdraw
from tests.support.factories import draw, enter, new_tournament, ready_matches, report
from tests.support.fairness import (
    BY_STRENGTH,
    CHAMPION,
    NO_TITLE,
    PLAYED_FIRST,
    SPARED,
    Oracle,
    Shown,
    Sitting,
)
from tests.support.sweeps import sweep

KNOCKOUT = [("single_elimination", {"third_place": True})]
EVENINGS = [
    ("manual", {}, (2, 7)),
    ("round_robin", {}, (2, 3, 6)),
    ("round_robin", {"on_withdrawal": "void"}, (5,)),
    ("round_robin", {"groups": 2, "advance": 4, "then": KNOCKOUT}, (7,)),
    ("round_robin", {"groups": 13}, (40,)),
    ("swiss", {"rounds": 3}, (2, 3, 9, 40)),
    ("swiss", {"rounds": 2, "table_size": 4, "advance": 4, "then": KNOCKOUT}, (14,)),
    ("swiss", {"rounds": 3, "pairing": "neighbours"}, (7,)),
    ("swiss", {"rounds": 3, "partners": "drawn"}, (4, 10)),
    ("single_elimination", {"third_place": True}, (2, 3, 11, 40)),
    ("single_elimination", {"table_size": 4}, (5, 19)),
    ("double_elimination", {"grand_final_reset": True}, (2, 3, 7, 12, 40)),
    ("ladder", {"rounds": 2}, (2, 9, 40)),
    ("social", {"rounds": 3}, (2, 13, 40)),
    ("rotating_partners", {"rounds": 3, "fields": {"options": {"partners": True}}}, (4, 9, 40)),
]


class Evening:
    def __init__(self, tournament, rng):
        self.tournament, self.rng = tournament, rng

    def play_a_match(self):
        self.write(self.rng.choice(ready_matches(self.tournament)))

    def write(self, match):
        sides = len(match.playing_sides)
        if self.rng.random() < 0.1:
            sheet = {"forfeit": self.rng.sample(range(sides), self.rng.randint(1, sides))}
        else:
            sheet = {"totals": [self.rng.randrange(6) for _side in range(sides)]}
        written = report(match, void_played=True, **sheet)
        if written.needs_decision:
            decision = tuple(self.rng.sample(written.sheet.undecided, len(written.sheet.undecided)))
            confirm_result(written, version=written.version, decision=decision, by=SYSTEM)

    def correct_a_result(self):
        finished = with_sides(self.tournament.matches.filter(status="finished"))
        if played := [match for match in finished if len(match.playing_sides) > 1]:
            self.write(self.rng.choice(played))

    def have_an_accident(self):
        entry = self.rng.choice(list(self.tournament.entries.all()))
        self.rng.choice([withdraw, disqualify] if entry.is_active else [reinstate])(
            entry, by=SYSTEM
        )

    def arrive_late(self):
        with suppress(Conflict):
            enter(self.tournament, 1)

    def go_on(self):
        stage = current_stage(self.tournament)
        if ready_matches(self.tournament):
            self.play_a_match()
        elif stage.format == "manual" and stage.rounds.count() == 3:
            close_stage(self.tournament, by=SYSTEM)
        else:
            try:
                draw(self.tournament)
            except Conflict as conflict:
                if conflict.code != "tie_at_cut":
                    raise
                settle_cut(self.tournament.stages.first(), conflict.detail["entries"], by=SYSTEM)

    def check(self):
        tournament = self.tournament
        tournament.refresh_from_db()
        matches = tournament.matches.exclude(status="void")
        rounds = dict(matches.values_list("id", "round_id"))
        sittings = Counter(
            Bye.objects.filter(round__tournament=tournament).values_list("round", "entry")
        )
        for match, table in seated_entries(matches).items():
            sittings.update((rounds[match], entry) for side in table for entry in side)
        assert max(sittings.values(), default=1) == 1
        assert standings_of(tournament) == rebuild_standings(tournament)

    def check_points_against_the_sheets(self):
        """From first principles: one point for each side beaten, over the number to beat."""
        for stage in self.tournament.stages.all():
            wins = Counter()
            for match in with_sides(Match.objects.filter(round__stage=stage, status="finished")):
                (sheet,) = match.scoresheets.filter(is_confirmed=True)
                if not sheet.is_automatic:
                    again = outcome_of(match, sheet.submission)
                    assert again.totals == tuple(map(stored_score, sheet.totals))
                    assert list(again.places) == sheet.places
                seated = [side for side in match.sides.all() if side.entry_ids]
                for side in seated if len(seated) > 1 else ():
                    others = [other.place for other in seated if other != side]
                    beaten = sum((side.place < place) + (side.place <= place) for place in others)
                    for entry in () if side.forfeited else side.entry_ids:
                        wins[entry] += beaten / 2 / len(others)
            for line in standings_of(self.tournament, stage):
                average = wins[line.entry] / line.row.played if line.row.played else 1 / 2
                usual = {"round_robin": 0, "social": average, "rotating_partners": average}
                for_byes = line.row.byes * usual.get(stage.format, 1)
                assert float(line.row.points) == pytest.approx(wins[line.entry] + for_byes)


def run_evening(club, format, settings, entries, seed):
    rng = random.Random(f"{format} {entries} {seed}")
    evening = Evening(new_tournament(club, format, entries, **settings), rng)
    draw(evening.tournament)
    upsets = [evening.correct_a_result] * 3 + [evening.have_an_accident] * 3 + [evening.arrive_late]
    left = 6

    for _step in range(600):
        evening.tournament.refresh_from_db()
        ended = evening.tournament.status == Tournament.Status.FINISHED
        if ended and not left:
            break
        if left and (ended or rng.random() < 3 / (entries + 6)):
            left -= 1
            rng.choice(upsets)()
            evening.check()
        else:
            evening.go_on()

    assert evening.tournament.status == Tournament.Status.FINISHED
    assert not evening.tournament.matches.filter(status__in=Match.STILL_OUT)
    evening.check()
    evening.check_points_against_the_sheets()


@pytest.mark.parametrize(
    ("format", "settings", "entries"),
    sweep(
        [(format, settings, size) for format, settings, sizes in EVENINGS for size in sizes],
        quick=lambda format, settings, size: size in (5, 9),
    ),
)
def test_nobody_sits_twice_the_evening_ends_and_the_standings_follow_the_sheets(
    club, format, settings, entries
):
    run_evening(club, format, settings, entries, seed=0)


def test_every_format_is_among_the_evenings():
    assert {format for format, _settings, _sizes in EVENINGS} == set(FORMATS)


class EveningOfFixedStrengths(Evening):
    """One stage, in which the stronger side wins whenever it turns up."""

    def __init__(self, tournament, rng, no_shows):
        super().__init__(tournament, rng)
        self.no_shows, self.oracle = no_shows, Oracle()
        self.strengths = [2**power for power in rng.sample(range(16), 16)]  # no two sums are equal
        self.weigh_newcomers()

    def weigh_newcomers(self):
        entries = self.tournament.entries.order_by("id").values_list("id", flat=True)
        self.oracle.strength = dict(zip(entries, self.strengths, strict=False))

    def arrive_late(self):
        super().arrive_late()
        self.weigh_newcomers()

    def go_home(self):
        withdraw(self.rng.choice(list(self.tournament.entries.filter(status="active"))), by=SYSTEM)

    def write(self, match):
        sides = match.playing_sides
        if self.rng.random() < self.no_shows:
            absent = self.rng.choice([len(sides) - 1, len(sides)])
            report(match, forfeit=self.rng.sample(range(len(sides)), absent))
        else:
            report(match, totals=[self.oracle.strength_of(side.entry_ids) for side in sides])

    def sittings(self):
        finished = self.tournament.matches.filter(status="finished")
        by_round = sorted(
            with_sides(finished), key=lambda x: (x.round.number, x.section != "third_place")
        )
        return [
            Sitting(
                [
                    side.entry_ids
                    for side in match.sides.all()
                    if side.entry_ids and not side.forfeited
                ],
                {entry for side in match.sides.all() if side.forfeited for entry in side.entry_ids},
            )
            for match in by_round
        ]

    def ask_the_oracle(self):
        tournament, oracle, sittings = self.tournament, self.oracle, self.sittings()
        stage = tournament.stages.get()
        lines = standings_of(tournament, stage)
        table = {line.entry: Shown(line.rank, line.row.points, line.group) for line in lines}
        if not stage.is_bracket:
            oracle.judge_table(sittings, table)
        if tournament.status == Tournament.Status.FINISHED:
            judge = oracle.judge_bracket if stage.is_bracket else oracle.judge_title
            judge(sittings, table, {line.entry for line in winners_of(tournament)})
            if stage.format == "round_robin":
                left = {line.entry for line in lines if line.status != "active"}
                oracle.judge_round_robin(sittings, table, left)


def oracle_after(club, format, settings, entries, no_shows, seed, *, old_rules=False):
    rng = random.Random(f"{format} {entries} {seed}")
    tournament = new_tournament(club, format, entries, **settings)
    evening = EveningOfFixedStrengths(tournament, rng, no_shows)
    draw(tournament)
    if old_rules:
        old = {"unplayed_rounds": OLD_RULES, "tiebreaks": list(DEFAULT_TIEBREAKS)}
        tournament.stages.update(settings=tournament.stages.get().settings | old)
    upsets = [
        evening.arrive_late,
        evening.go_home,
        rng.choice([evening.arrive_late, evening.go_on]),
    ]
    rng.shuffle(upsets)

    for step in range(200):
        tournament.refresh_from_db()
        if not ready_matches(tournament) or step % 4 == 1:
            evening.ask_the_oracle()
        if tournament.status == Tournament.Status.FINISHED:
            return evening.oracle
        (upsets.pop() if upsets and rng.random() < 0.15 else evening.go_on)()
    raise AssertionError("The evening doesn't end.")


PARTNERS = {"fields": {"options": {"partners": True}}}
# The format, its settings, its field, how often a table has no-shows, and the rules to be tried.
FIELDS = [
    ("round_robin", {}, 5, 0, [BY_STRENGTH]),
    ("round_robin", {}, 4, 0, [BY_STRENGTH, SPARED]),
    ("round_robin", {}, 4, 0.1, [BY_STRENGTH]),
    ("round_robin", {"cycles": 2}, 3, 0, [BY_STRENGTH]),
    ("round_robin", {"on_withdrawal": "void"}, 5, 0, [BY_STRENGTH]),
    ("round_robin", {"groups": 2}, 7, 0, [BY_STRENGTH]),
    ("swiss", {"rounds": 3}, 7, 0.1, [PLAYED_FIRST]),
    ("swiss", {"rounds": 1}, 5, 0.4, [PLAYED_FIRST, NO_TITLE]),
    ("manual", {}, 5, 0.1, [PLAYED_FIRST]),
    ("ladder", {"rounds": 1}, 7, 0.1, [PLAYED_FIRST, NO_TITLE]),
    ("ladder", {"rounds": 2}, 5, 0.1, [PLAYED_FIRST]),
    ("social", {"rounds": 2, "table_size": 2}, 5, 0.4, [PLAYED_FIRST]),
    ("rotating_partners", {"rounds": 2, **PARTNERS}, 9, 0.4, [PLAYED_FIRST]),
    ("single_elimination", {}, 5, 0.4, [NO_TITLE, CHAMPION]),
    ("single_elimination", {"third_place": True}, 7, 0.4, [NO_TITLE, CHAMPION]),
    ("single_elimination", {"table_size": 4}, 9, 0.4, [NO_TITLE, CHAMPION]),
    ("double_elimination", {}, 5, 0.4, [NO_TITLE, CHAMPION]),
]


@pytest.mark.slow
@pytest.mark.parametrize(("format", "settings", "entries", "no_shows", "rules"), FIELDS)
def test_the_outcome_is_fair_whoever_comes_late_goes_home_or_sits_out(
    club, format, settings, entries, no_shows, rules
):
    occasions = Counter()
    for seed in range(6 if format == "round_robin" else 10):  # its evenings are much longer
        oracle = oracle_after(club, format, settings, entries, no_shows, seed)
        assert oracle.broken == [], f"seed {seed}"
        occasions += oracle.occasions

    assert [rule for rule in rules if not occasions[rule]] == []


@pytest.mark.parametrize(
    ("evening", "rule"),
    sweep(
        [
            (("round_robin", {}, 4, 0, 4), SPARED),
            (("swiss", {"rounds": 3}, 7, 0.1, 0), PLAYED_FIRST),
            (("ladder", {"rounds": 1}, 7, 0.1, 0), NO_TITLE),
            (("single_elimination", {}, 5, 0.4, 9), NO_TITLE),
        ],
        quick=lambda evening, rule: evening[0] == "ladder",
    ),
)
def test_the_oracle_faults_the_old_rules_on_an_evening_that_is_fair_today(club, evening, rule):
    assert rule in dict(oracle_after(club, *evening, old_rules=True).broken)
    assert oracle_after(club, *evening).broken == []


def test_the_oracle_faults_a_weaker_entry_above_a_stronger():
    oracle, sittings = Oracle({1: 2, 2: 1}), [Sitting([(1,), (2,)], set())]
    upside_down = {1: Shown(2, 0, 0), 2: Shown(1, 1, 0)}

    oracle.judge_round_robin(sittings, upside_down, left=set())
    oracle.judge_bracket(sittings, upside_down, winners={2})

    assert list(dict(oracle.broken)) == [BY_STRENGTH, CHAMPION]


def test_every_format_is_put_to_the_oracle():
    assert {format for format, *_rest in FIELDS} == set(FORMATS)
