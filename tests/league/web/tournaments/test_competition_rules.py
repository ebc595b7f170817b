"""What real competitions ask of a stage, set up through the pages."""

import pytest

from league.errors import InvalidInput
from league.models import Match, Tournament
from league.queries.access import SYSTEM
from league.services.manual_seating import swap_seats
from league.services.rounds import publish_round
from tests.league.web.tournaments.reading import visit
from tests.support.factories import (
    draw,
    enter,
    new_tournament,
    play_out,
    play_round,
    ready_matches,
    report,
)
from tests.support.sweeps import sweep

CREATE, FINALS = "Create the tournament", "Add a stage, such as finals"


@pytest.fixture
def new(club, organiser):
    return visit(organiser, "tournament-new", club.slug)


def first_side_wins(match):
    report(match, totals=[0, match.options["target"]])


def targets(tournament):
    last_stage = tournament.stages.last()
    matches = Match.objects.filter(round__stage=last_stage)
    return [(match.section, match.options["target"]) for match in matches]


@pytest.mark.parametrize("mode", sweep(["table", "online"]))
def test_the_final_third_place_and_the_consolation_final_go_further(new, organiser, mode):
    swiss = {"options-domino-target": "200", "stage0-swiss-rounds": "1", "mode": mode}
    longer = {
        "stage1-single_elimination-third_place": "on",
        "stage1-final_options-domino-target": "300",
        "stage1-third_place_options-domino-target": "300",
    }
    new.press(FINALS, {"name": "Open", **swiss}).press(CREATE, longer)
    tournament = Tournament.objects.get()
    enter(tournament, 8)
    draw(tournament)
    play_round(tournament, first_side_wins)
    draw(tournament)

    page = visit(organiser, "tournament-from-entries", tournament.pk)
    page.press(CREATE, {"format": "single_elimination"})
    consolation = Tournament.objects.exclude(pk=tournament.pk).get()
    draw(consolation)

    semis = [("main", 200)] * 2
    assert targets(tournament) == [*semis, ("third_place", 300), ("main", 300)]
    assert (targets(consolation), consolation.mode) == ([*semis, ("main", 300)], mode)


def test_rules_for_third_place_that_the_game_refuses_are_named(club):
    with pytest.raises(InvalidInput) as refusal:
        new_tournament(club, "single_elimination", game="domino", third_place_options={"target": 0})

    path = ("stages", 0, "settings", "third_place_options", "target")
    assert refusal.value.problems[0].path == path


def test_drawn_partners_enter_alone_play_in_pairs_and_are_ranked_singly(new, organiser):
    new.press(CREATE, {"name": "Mix", "stage0-swiss-partners": "drawn", "stage0-swiss-rounds": "2"})
    tournament = Tournament.objects.get()
    assert [len(entry.players) for entry in enter(tournament, 5)] == [1] * 5

    play_out(tournament, first_side_wins)

    sides = [tuple(sorted(side)) for match in tournament.matches.all() for side in match.entry_ids]
    assert (len(set(sides)), {len(side) for side in sides}) == (4, {2})
    visit(organiser, "tournament-from-entries", tournament.pk).press(CREATE)
    assert Tournament.objects.latest("id").stages.get().config.draws_partners


@pytest.mark.slow
def test_a_swap_that_repeats_drawn_partners_is_listed_and_a_cut_leads_to_more_of_them(club):
    final = [("swiss", {"partners": "drawn", "rounds": 3})]
    cup = new_tournament(
        club, "swiss", 9, partners="drawn", rounds=2, advance=4, then=final, tiebreaks=["lot"]
    )
    one, other = draw(cup).matches.first().entry_ids[0]
    play_round(cup)
    draft = draw(cup, publish=False)
    sides = [side for match in draft.matches.all() for side in match.entry_ids]
    (beside,) = (entry for side in sides if one in side for entry in side if entry != one)

    swap_seats(draft, beside, other, by=SYSTEM)

    draft.refresh_from_db()
    assert [each["code"] for each in draft.compromises] == ["repeated_partner"]
    publish_round(draft, by=SYSTEM)
    play_out(cup)
    finalists = Match.objects.filter(round__stage__number=2)
    assert len({frozenset(side) for match in finalists for side in match.entry_ids}) == 6


@pytest.mark.slow
def test_fixed_pairs_cannot_follow_drawn_partners(new):
    page = new.press(FINALS).press(CREATE, {"name": "Mix", "stage0-swiss-partners": "drawn"})

    assert "can't share a tournament" in page.text
    assert not Tournament.objects.exists()


def test_neighbours_follow_the_tiebreaks_and_the_working_says_who_is_level(club, organiser):
    tiebreaks = ["among_tied_points", "score_for"]
    tournament = new_tournament(club, "swiss", 8, pairing="neighbours", tiebreaks=tiebreaks)
    draw(tournament)
    for match, total in zip(ready_matches(tournament), (50, 20, 40, 30), strict=True):
        report(match, totals=[total, 0] if match.table % 2 else [0, total])

    draw(tournament)

    met = [sorted(map(str, match.sides.all())) for match in ready_matches(tournament)]
    assert met[:2] == [["P1", "P5"], ["P3", "P7"]]
    page = visit(organiser, "working", tournament.pk, 1, tournament.entries.first().pk)
    assert "Still level here with P3, P5, P7." in page.text
