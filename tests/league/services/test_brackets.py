import pytest

from league.engine.submissions import Submission
from league.errors import Conflict, Forbidden, InvalidInput
from league.models import AuditEvent, Match
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match
from league.queries.standings import winners_of
from league.services.follow_ups import tournament_from_entries
from league.services.results.recording import confirm_result, preview_sheet
from league.services.stages import StagePlan, settle_cut
from tests.support.factories import (
    draw,
    let_top_seed_win,
    names_at,
    new_tournament,
    play_out,
    play_round,
    ready_matches,
    report,
    table_of,
)


def ranks(tournament):
    return [(rank, name) for rank, name, _points in table_of(tournament)]


def upset(match):
    return [side.entry_ids[0] for side in fresh_match(match.pk).playing_sides]


@pytest.fixture
def cup(club):
    tournament = new_tournament(club, "single_elimination", 4)
    draw(tournament)
    return tournament


def test_a_match_is_called_to_a_free_table_as_soon_as_its_feeders_finish(club):
    tournament = new_tournament(club, "single_elimination", 8)
    draw(tournament)
    _first, _second, third, fourth = ready_matches(tournament)

    let_top_seed_win(third)
    let_top_seed_win(fourth)

    semi_final = ready_matches(tournament)[-1]
    assert (semi_final.round.number, semi_final.table) == (2, 3)
    assert sorted(names_at(semi_final)) == ["P2", "P3"]


def test_the_final_order_is_by_the_round_reached(club):
    tournament = new_tournament(club, "single_elimination", 6, third_place=True)

    play_out(tournament)

    assert [rank for rank, _name in ranks(tournament)] == [1, 2, 3, 4, 5, 5]
    assert [name for _rank, name in ranks(tournament)][:4] == ["P1", "P2", "P3", "P4"]
    assert [line.name for line in winners_of(tournament)] == ["P1"]


@pytest.mark.parametrize(("comeback", "played"), [(False, 12), (True, 13)])
@pytest.mark.slow
def test_double_elimination_of_seven_plays_twelve_or_thirteen_matches(club, comeback, played):
    tournament = new_tournament(club, "double_elimination", 7, grand_final_reset=True)

    def play(match):
        if comeback and match.section == "grand_final":
            return report(match, totals=[0, 1])
        return let_top_seed_win(match)

    play_out(tournament, play)

    assert tournament.matches.filter(status="finished").count() == played
    assert not tournament.matches.filter(status__in=Match.STILL_OUT)
    assert ranks(tournament)[:3] == [(1, "P1"), (2, "P2"), (3, "P3")]


def test_when_both_sides_forfeit_the_next_opponent_gets_a_walkover(cup):
    first, second = ready_matches(cup)
    report(first, forfeit=[0, 1])

    let_top_seed_win(second)

    cup.refresh_from_db()
    assert [line.name for line in winners_of(cup)] == ["P2"]
    assert fresh_match(first.pk).sheet.places == [2, 2]
    assert [rank for rank, _name in ranks(cup)] == [1, 2, 3, 3]


def test_a_level_domino_match_plays_on(club):
    tournament = new_tournament(club, "single_elimination", 2, game="domino")
    draw(tournament)
    level = [{"pips": [50, 50]}, {"pips": [50, 50]}]
    (final,) = ready_matches(tournament)

    assert report(final, hands=level).status == "playing"
    assert report(final, hands=[*level, {"pips": [0, 4]}]).status == "finished"


def test_where_the_game_cannot_play_on_the_organiser_decides(cup, scorer, organiser):
    level = report(ready_matches(cup)[0], totals=[5, 5], by=scorer)
    assert (level.status, level.needs_decision) == ("reported", True)
    with pytest.raises(Conflict, match="who goes on"):
        confirm_result(level, version=level.version, by=organiser)
    with pytest.raises(Forbidden):
        confirm_result(level, version=level.version, decision=(1,), by=scorer)

    confirm_result(level, version=level.version, decision=(1,), by=organiser)

    assert names_at(cup.matches.last()) == ["P4", ""]
    assert AuditEvent.objects.get(action="match.decided").actor == organiser


def test_a_wrong_winner_is_rerouted_before_the_next_match_is_played(cup):
    first, _second = ready_matches(cup)
    play_round(cup)

    report(first, totals=upset(first))

    (final,) = ready_matches(cup)
    assert names_at(final) == ["P4", "P2"]


def test_played_matches_are_voided_only_with_an_organisers_consent(cup, scorer, organiser):
    first, _second = ready_matches(cup)
    play_out(cup)
    first, final = fresh_match(first.pk), cup.matches.last()

    preview = preview_sheet(
        first, Submission(totals=upset(first)), version=first.version, by=scorer
    )
    assert preview.voided == preview.rerouted == [final]
    with pytest.raises(Conflict) as refused:
        report(first, totals=upset(first), by=organiser)
    with pytest.raises(Forbidden):
        report(first, totals=upset(first), by=scorer, void_played=True)
    assert (refused.value.code, names_at(final)) == ("would_void", ["P1", "P2"])

    report(first, totals=upset(first), by=organiser, void_played=True)

    assert (fresh_match(final.pk).status, names_at(final)) == ("ready", ["P4", "P2"])
    assert list(final.scoresheets.values_list("is_confirmed", flat=True)) == [False]


def test_a_correction_that_keeps_the_winner_disturbs_nothing(cup):
    first, _second = ready_matches(cup)
    play_out(cup)

    corrected = report(first, totals=[9, 1])

    assert corrected.tournament.status == "finished"


def test_groups_feed_a_knockout_whose_final_has_its_own_target(club):
    knockout = ("single_elimination", {"final_options": {"target": 200}})
    tournament = new_tournament(
        club, "round_robin", 8, game="domino", groups=2, advance=4, then=[knockout]
    )

    def play(match):
        first, second = upset(match)
        return report(match, totals=[0, 200] if first < second else [200, 0])

    play_out(tournament, play)

    bracket = tournament.matches.filter(round__stage__number=2)
    assert [match.options["target"] for match in bracket] == [100, 100, 200]
    assert [match.round.number for match in bracket] == [4, 4, 5]
    assert ranks(tournament)[:2] == [(1, "P1"), (2, "P2")]
    assert [rank for rank, _name in ranks(tournament)] == [1, 2, 3, 3, 5, 5, 7, 7]


def test_the_organiser_settles_a_tie_at_the_cut(club):
    tournament = new_tournament(
        club, "round_robin", 3, advance=2, then=[("single_elimination", {})]
    )
    for _round in range(3):
        draw(tournament)
        play_round(tournament, lambda match: report(match, totals=[1, 1]))
    with pytest.raises(Conflict) as refused:
        draw(tournament)
    assert (refused.value.code, refused.value.detail["places"]) == ("tie_at_cut", 2)

    settle_cut(tournament.stages.first(), refused.value.detail["entries"][1:], by=SYSTEM)

    assert sorted(names_at(draw(tournament).matches.get())) == ["P2", "P3"]


def test_a_correction_in_the_groups_changes_who_is_in_the_knockout(club):
    tournament = new_tournament(
        club, "round_robin", 3, advance=2, then=[("single_elimination", {})]
    )
    play_out(tournament)
    decider = next(m for m in tournament.matches.all() if sorted(names_at(m)) == ["P2", "P3"])

    report(decider, totals=upset(decider), void_played=True)

    (final,) = ready_matches(tournament)
    assert names_at(final) == ["P1", "P3"]


def test_at_larger_tables_the_best_of_each_go_on(club):
    tournament = new_tournament(club, "single_elimination", 14, table_size=4, advance_per_table=2)

    play_out(tournament)

    assert ranks(tournament)[:4] == [(1, "P1"), (2, "P2"), (3, "P3"), (4, "P4")]


def test_those_who_are_out_get_a_consolation_event(cup):
    play_round(cup)
    out = list(cup.entries.filter(seed__gt=2).values_list("id", flat=True))

    plate = tournament_from_entries(cup, out, name="Plate", stages=[StagePlan("swiss")], by=SYSTEM)

    assert (plate.game, sorted(map(str, plate.entries.all()))) == ("points", ["P3", "P4"])


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"table_size": 5}, "stages.0.settings.table_size"),
        ({"options": {"target": 0}}, "stages.0.settings.options.target"),
        ({"advance": 2, "then": [("swiss", {"advance": 4})]}, "stages.1.settings.advance"),
        ({"then": [("lottery", {})]}, "stages.1.format"),
    ],
)
def test_a_format_that_cannot_work_is_refused_when_it_is_set(club, settings, problem):
    with pytest.raises(InvalidInput, match=problem):
        new_tournament(club, "swiss", game="domino", **settings)

    assert not club.tournaments.exists()
