import pytest

from league.models import HallRules, PlayState
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match
from league.queries.progress import autopilot_of
from league.services.entries import EntryDetails, add_entries
from league.services.online import tournament_clocks
from league.services.rounds import take_back_round
from tests.support.factories import draw, new_tournament, play_round, ready_matches, report
from tests.support.online import online_cup, play_of, sit_down
from tests.support.sweeps import sweep

ONE_HAND = {"max_hands": 1}
FINAL = [("single_elimination", {})]


def cup_of_bots(club, format, bots=4, **how):
    cup = online_cup(club, 0, format, **{"options": ONE_HAND} | how)
    add_entries(cup, [EntryDetails(bot="random")] * bots, by=SYSTEM)
    draw(cup)
    return cup


def status_of(cup):
    cup.refresh_from_db()
    return cup.status


@pytest.mark.parametrize(
    ("format", "how"),
    sweep(
        [
            ("double_elimination", {}),
            ("round_robin", {}),
            ("social", {"stage": {"rounds": 2}}),
            (
                "rotating_partners",
                {"stage": {"rounds": 2}, "options": ONE_HAND | {"partners": True}},
            ),
            ("swiss", {"stage": {"rounds": 2, "advance": 2}, "then": FINAL}),
            ("swiss", {"stage": {"rounds": 2, "partners": "drawn"}, "options": ONE_HAND}),
        ]
    ),
)
def test_every_format_plays_to_its_end_by_itself(site, club, format, how):
    cup = cup_of_bots(club, format, **how)

    site.work()

    assert status_of(cup) == "finished"
    assert cup.rounds.count() > 1


def test_the_sweeper_starts_and_draws_what_no_worker_heard_of(site, club):
    cup = online_cup(club, 4, "swiss")
    draw(cup)
    for match in ready_matches(cup):
        report(match, totals=[20, 5])
    bots = cup_of_bots(club, "single_elimination", 2)
    site.lose_messages()

    site.wait(2)

    assert (cup.rounds.count(), status_of(bots)) == (2, "finished")


def test_rounds_wait_for_the_organiser_when_that_is_chosen(site, club):
    cup = cup_of_bots(club, "swiss", online={"auto_draw": False})

    site.wait(2)

    assert (cup.rounds.count(), status_of(cup)) == (1, "running")


def test_a_stage_that_is_seated_by_hand_is_not_drawn_for_ever(site, club):
    cup = cup_of_bots(club, "manual")

    site.wait(2)

    assert cup.rounds.count() == 1


def test_a_table_tournament_can_draw_itself_and_leaves_a_round_taken_back_alone(site, club):
    cup = new_tournament(club, "swiss", 4, rounds=3)
    HallRules.objects.create(tournament=cup, auto_draw=True)
    draw(cup)
    play_round(cup)
    site.work()
    assert len(ready_matches(cup)) == 2

    take_back_round(cup.rounds.get(number=2), by=SYSTEM)
    site.wait(2)

    assert cup.rounds.count() == 1


@pytest.mark.parametrize(("when_level", "rounds"), [("lot", 2), ("organiser", 1)])
def test_a_tie_at_the_cut_goes_by_lot_or_to_the_organiser(site, club, when_level, rounds):
    stage, online = {"rounds": 1, "advance": 2}, {"when_level": when_level}
    cup = online_cup(club, 6, "swiss", stage=stage, then=FINAL, online=online)
    draw(cup)
    for match in ready_matches(cup):
        report(match, totals=[20, 5])

    site.work()

    assert cup.rounds.count() == rounds
    assert ("level at the cut" in autopilot_of(cup).draw_problem) == (when_level == "organiser")


@pytest.mark.parametrize(("when_level", "status"), [("lot", "finished"), ("organiser", "reported")])
def test_a_level_knockout_match_goes_by_lot_or_to_the_organiser(
    site, club, monkeypatch, when_level, status
):
    monkeypatch.setattr("gameplugins.roll_six_again.turns.SharedState.scores", (7, 7))
    how = {"game": "roll-six-again-1", "options": {}, "online": {"when_level": when_level}}
    cup = cup_of_bots(club, "single_elimination", 2, **how)

    site.work()

    match = cup.matches.get()
    assert match.status == status
    assert sorted(match.sheet.places) == ([1, 2] if when_level == "lot" else [1, 1])


def test_nothing_happens_in_a_paused_tournament(site, club, organiser):
    cup = online_cup(club, 6, "swiss")
    draw(cup)
    playing, coming, absent = ready_matches(cup)
    sit_down(playing)

    tournament_clocks.pause_tournament(cup, by=organiser)
    sit_down(coming)
    site.wait(5000)
    assert list(PlayState.objects.values_list("status", "seq")) == [("paused", 0)]
    tournament_clocks.resume_tournament(cup, by=organiser)
    site.wait(1)

    assert play_of(playing).status == play_of(coming).status == "running"
    assert fresh_match(absent.pk).status == "ready"
    site.wait(600)
    assert fresh_match(absent.pk).status == "finished"
