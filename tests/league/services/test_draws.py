import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.errors import Conflict, Forbidden, InvalidInput
from league.models import Match, Round, StageEntry, Tournament
from league.queries.access import SYSTEM, matches_visible_to
from league.queries.matches import seated_entries
from league.queries.progress import warnings_of
from league.queries.standings import standings_of
from league.services.draws import draw_round
from league.services.entries import keep_apart, update_entry
from league.services.manual_seating import set_tables, swap_seats
from league.services.rounds import publish_round, take_back_round
from league.services.stages import close_stage
from tests.support.factories import (
    draw,
    enter,
    names_at,
    new_tournament,
    play_out,
    play_round,
    ready_matches,
    report,
)
from tests.support.sweeps import sweep


def tables(round_):
    return [names_at(match) for match in round_.matches.order_by("table")]


def refusal(action, *args, **kwargs):
    with pytest.raises(Conflict) as caught:
        action(*args, **kwargs)
    return caught.value


def test_a_draft_is_for_organisers_until_it_is_published(club, organiser, member):
    tournament = new_tournament(club, "swiss", 4)
    round_ = draw_round(tournament, by=organiser)
    assert matches_visible_to(organiser).count() == 2
    assert not matches_visible_to(member)
    assert tournament.status == Tournament.Status.OPEN

    publish_round(round_, by=organiser)

    assert [match.status for match in matches_visible_to(member)] == ["ready", "ready"]
    assert Tournament.objects.get().status == Tournament.Status.RUNNING


def test_the_standings_do_not_give_away_a_drafts_groups(club):
    tournament = new_tournament(club, "round_robin", 4, groups=2)

    draw(tournament, publish=False)

    assert [line.group for line in standings_of(tournament)] == [0, 0, 0, 0]


def test_a_scorer_may_not_draw(club, scorer):
    with pytest.raises(Forbidden):
        draw_round(new_tournament(club, "swiss", 4), by=scorer)


def test_there_is_one_draft_at_a_time(club):
    tournament = new_tournament(club, "swiss", 4)
    draw(tournament, publish=False)

    assert refusal(draw, tournament).code == "draft_exists"


def test_the_next_swiss_draw_waits_for_a_reported_result_and_names_its_table(club, member):
    tournament = new_tournament(club, "swiss", 4, rounds=2)
    draw(tournament)
    first, second = ready_matches(tournament)
    club.players.filter(pk=second.playing_sides[0].player_ids[0]).update(user=member)
    report(first, totals=[1, 0])
    report(second, totals=[1, 0], by=member)

    refused = refusal(draw, tournament)

    assert (refused.code, refused.detail["tables"]) == ("round_unfinished", [2])
    assert str(refused).endswith("tables: 2.")


def test_nothing_is_drawn_after_the_last_round(club):
    tournament = new_tournament(club, "swiss", 5, rounds=3)
    play_out(tournament)

    assert tournament.rounds.count() == 3
    assert refusal(draw, tournament).code == "tournament_finished"


def test_a_fixed_schedule_can_be_drawn_ahead_but_a_swiss_cannot(club):
    fixed, swiss = new_tournament(club, "round_robin", 3), new_tournament(club, "swiss", 4)
    for _round in range(3):
        draw(fixed, ahead=True)
    draw(swiss)

    assert refusal(draw, fixed, ahead=True).code == "round_unfinished"
    assert refusal(draw, swiss, ahead=True).code == "round_unfinished"
    fixed.refresh_from_db()
    assert sum(line.row.byes for line in standings_of(fixed)) == 1  # only round 1's


def test_swapping_seats_moves_a_bye_too_and_lists_the_new_compromise(club):
    tournament = new_tournament(club, "swiss", 3, rounds=2)
    rested = draw(tournament).byes.get().entry_id
    play_round(tournament)
    draft = draw(tournament, publish=False)

    swap_seats(draft, rested, draft.byes.get().entry_id, by=SYSTEM)

    assert draft.byes.get().entry_id == rested
    assert {warning.code for warning in warnings_of(draft)} == {"rematch", "second_bye"}


def test_seats_are_swapped_across_a_bracket(club):
    tournament = new_tournament(club, "single_elimination", 3)
    top, _second, third = tournament.entries.all()
    draft = draw(tournament, publish=False)

    swap_seats(draft, top.pk, third.pk, by=SYSTEM)

    assert sorted(tables(draft)[0]) == ["P1", "P2"]
    assert "P3" in tables(tournament.rounds.last())[0]


def test_a_published_round_is_not_rearranged(club):
    tournament = new_tournament(club, "swiss", 4)
    first, second, *_rest = tournament.entries.values_list("id", flat=True)

    refused = refusal(swap_seats, draw(tournament), first, second, by=SYSTEM)

    assert refused.code == "already_published"


def test_a_manual_stage_is_seated_by_hand_and_ends_when_the_organiser_says(club):
    tournament = new_tournament(club, "manual", 4)
    a, b, c, d = tournament.entries.values_list("id", flat=True)
    draft = draw(tournament, publish=False)
    set_tables(draft, [((d,), (a,), (c,))], [b], by=SYSTEM)
    publish_round(draft, by=SYSTEM)
    play_round(tournament)
    assert tables(draft) == [["P4", "P1", "P3"]]
    assert tournament.status == Tournament.Status.RUNNING

    close_stage(tournament, by=SYSTEM)

    assert tournament.status == Tournament.Status.FINISHED


def test_a_draw_that_fails_writes_nothing(club):
    tournament = new_tournament(club, "manual", 4)
    a, b, c, _d = tournament.entries.values_list("id", flat=True)

    with pytest.raises(InvalidInput, match=r"tables\.0: .* seated twice"):
        draw(tournament, tables=[((a,), (b,)), ((a,), (c,))])

    assert [model.objects.count() for model in (Round, Match, StageEntry)] == [0, 0, 0]


def test_a_draft_from_before_a_late_entry_is_drawn_again_rather_than_published(club):
    tournament = new_tournament(club, "swiss", 3)
    draft = draw(tournament, publish=False)
    enter(tournament, 1)

    assert refusal(publish_round, draft, by=SYSTEM).code == "draft_outdated"
    again = draw(tournament)
    assert (again.number, again.matches.count(), again.byes.count()) == (1, 2, 0)


def test_a_round_is_taken_back_only_while_nothing_was_played(club):
    tournament = new_tournament(club, "swiss", 4)
    take_back_round(draw(tournament), by=SYSTEM)
    assert Tournament.objects.get().status == Tournament.Status.OPEN

    round_ = draw(tournament)
    report(ready_matches(tournament)[0], totals=[1, 0])

    assert refusal(take_back_round, round_, by=SYSTEM).code == "round_played"


@pytest.mark.parametrize("format", sweep(["swiss", "round_robin", "single_elimination", "social"]))
def test_an_entry_with_a_fixed_table_plays_every_match_there(club, format):
    tournament = new_tournament(club, format, 8)
    entry = tournament.entries.get(seed=2)
    update_entry(entry, fixed_table=1, by=SYSTEM)

    play_out(tournament)

    assert set(entry.seats.values_list("side__match__table", flat=True)) == {1}


def test_a_couple_is_kept_apart(club):
    tournament = new_tournament(club, "swiss", 6, rounds=3)
    draft = draw(tournament, publish=False)
    couple = {
        entry for side in next(iter(seated_entries(draft.matches.all()).values())) for entry in side
    }
    keep_apart(*tournament.entries.filter(pk__in=couple), by=SYSTEM)

    play_out(tournament)

    for table in seated_entries(tournament.matches.all()).values():
        assert {entry for side in table for entry in side} != couple


@pytest.mark.parametrize("format", ["swiss", "round_robin", "double_elimination"])
@pytest.mark.slow
def test_a_draw_makes_the_same_queries_at_any_size_apart_from_bulk_batches(club, format):
    def queries(entries):
        tournament = new_tournament(club, format, entries)
        if format != "double_elimination":
            draw(tournament)
            play_round(tournament)
        with CaptureQueriesContext(connection) as captured:
            draw(tournament)
        return sum(not query["sql"].startswith("INSERT") for query in captured)

    assert queries(8) == queries(60)
