"""Every format, with random results, accidents and corrections in between."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from league.engine.formats import FORMATS
from league.engine.scoresheets import stored_score
from league.errors import Conflict
from league.models import Bye, Match, Tournament
from league.queries.access import SYSTEM
from league.queries.matches import outcome_of, seated_entries, with_sides
from league.queries.progress import current_stage
from league.queries.standings import rebuild_standings, standings_of
from league.services.entry_changes import disqualify, reinstate, withdraw
from league.services.results.recording import confirm_result
from league.services.stages import close_stage, settle_cut
from tests.support.factories import draw, enter, new_tournament, ready_matches, report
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
        quick=lambda format, settings, size: 5 <= size <= 9 or (format == "social" and size == 13),
    ),
)
def test_nobody_sits_twice_the_evening_ends_and_the_standings_follow_the_sheets(
    club, format, settings, entries
):
    run_evening(club, format, settings, entries, seed=0)


def test_every_format_is_among_the_evenings():
    assert {format for format, _settings, _sizes in EVENINGS} == set(FORMATS)
