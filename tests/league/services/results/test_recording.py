import pytest

from league.engine.submissions import Submission
from league.errors import Conflict, Forbidden, InvalidInput
from league.models import AuditEvent, Match, Scoresheet
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match
from league.services.results.recording import confirm_result, preview_sheet, submit_sheet
from league.services.rounds import publish_round
from league.services.withdrawals import withdraw
from tests.support.factories import (
    draw,
    new_tournament,
    play_round,
    ready_matches,
    report,
    table_of,
)
from tests.support.sweeps import sweep

TO_THE_END = [{"pips": pips} for pips in ([0, 23], [41, 5], [12, 30], [47, 0])]


@pytest.fixture
def match(club):
    tournament = new_tournament(club, "round_robin", 2, game="domino")
    draw(tournament)
    return ready_matches(tournament)[0]


def figures(match):
    return [(side.total, side.place) for side in match.sides.all()]


def test_hands_add_up_and_the_match_ends_by_itself(match, scorer):
    halfway = report(match, hands=TO_THE_END[:2], by=scorer)
    assert (halfway.status, figures(halfway)) == ("playing", [(41, None), (28, None)])

    ended = report(match, hands=TO_THE_END, by=scorer)

    assert (ended.status, figures(ended)) == ("finished", [(100, 2), (58, 1)])
    assert ended.tournament.status == "finished"


def test_when_time_runs_out_the_match_counts_as_it_stands(match):
    stopped = report(match, hands=TO_THE_END[:1], stopped=True)

    assert (stopped.status, figures(stopped)) == ("finished", [(0, 1), (23, 2)])


def test_a_referees_penalty_can_end_the_match(match):
    penalty = {"side": 0, "points": 50, "reason": "Passed with a fitting tile"}

    ended = report(match, hands=TO_THE_END[:3], adjustments=[penalty])

    assert (ended.status, figures(ended)) == ("finished", [(103, 2), (58, 1)])


@pytest.mark.parametrize(
    ("sheet", "place"),
    sweep(
        [
            ({"hands": [*TO_THE_END, {"pips": [1, 2]}]}, "hands.4: The match was already over"),
            ({"hands": [{"pips": [0, -1]}]}, "hands.0.pips.1: "),
            ({"hands": [{"pips": [0, 1, 2]}]}, "hands.0.pips: Give one figure for each of 2"),
            ({"hands": [], "stopped": True}, "hands: Enter at least one hand"),
            ({"totals": [10, 58]}, "totals: Nobody reached 100"),
            ({"totals": [100]}, "totals: Give one figure"),
            ({"totals": [100, 1], "hands": []}, "totals: Give the hands or the totals"),
            ({"forfeit": [2]}, "forfeit.0: There is no such side"),
            ({}, "hands: Give the hands, the totals, the places or who"),
        ]
    ),
)
def test_a_sheet_that_cannot_be_right_is_refused_with_its_place(match, sheet, place):
    with pytest.raises(InvalidInput) as caught:
        report(match, **sheet)

    assert str(caught.value).startswith(place)
    assert not Scoresheet.objects.exists()


def test_a_result_sent_twice_counts_once_and_a_different_one_gets_a_conflict(match, scorer):
    def send(totals):
        return submit_sheet(match, Submission(totals=totals), version=match.version, by=scorer)

    assert send((100, 58)).version == send((100, 58)).version
    with pytest.raises(Conflict) as caught:
        send((58, 100))

    assert caught.value.code == "stale_version"
    assert Scoresheet.objects.count() == 1


def test_a_player_reports_their_own_match_and_it_counts_once_a_scorer_confirms(
    club, match, member, scorer
):
    with pytest.raises(Forbidden):
        report(match, totals=[100, 58], by=member)
    club.players.filter(name="P1").update(user=member)

    reported = report(match, totals=[100, 58], by=member)
    assert reported.status == "reported"
    assert [points for _rank, _name, points in table_of(match.tournament)] == [0, 0]
    with pytest.raises(Forbidden):
        confirm_result(match, version=reported.version, by=member)

    assert confirm_result(match, version=reported.version, by=scorer).status == "finished"
    assert [points for _rank, _name, points in table_of(match.tournament)] == [1, 0]
    with pytest.raises(Forbidden):
        report(match, totals=[58, 100], by=member)


def test_a_correction_keeps_the_old_sheet_with_who_and_why(match, scorer, organiser):
    first = report(match, totals=[100, 58], by=scorer)

    corrected = report(match, totals=[58, 100], by=organiser, reason="Columns swapped")

    history = match.scoresheets.values_list("totals", "is_confirmed", "author", "reason")
    assert list(history) == [
        ([100, 58], False, scorer.pk, ""),
        ([58, 100], True, organiser.pk, "Columns swapped"),
    ]
    assert corrected.played_at == first.played_at
    assert table_of(match.tournament)[0][1] == str(match.playing_sides[0])
    assert AuditEvent.objects.filter(action="scoresheet.corrected", actor=organiser).exists()


def test_an_empty_sheet_reopens_a_finished_match_and_its_tournament(match):
    report(match, totals=[100, 58])

    reopened = report(match, hands=[])

    assert (reopened.status, reopened.tournament.status) == ("ready", "running")


def test_a_preview_shows_who_moves_and_writes_nothing(match):
    played = report(match, totals=[100, 58])
    before = table_of(match.tournament), AuditEvent.objects.count()

    preview = preview_sheet(played, Submission(totals=(58, 100)), version=played.version, by=SYSTEM)

    assert [(move.before.rank, move.after.rank) for move in preview.standings] == [(2, 1), (1, 2)]
    assert (table_of(match.tournament), AuditEvent.objects.count()) == before
    assert fresh_match(match.pk).version == played.version


def test_a_correction_outdates_the_swiss_draft_that_was_drawn_from_it(club):
    tournament = new_tournament(club, "swiss", 4, rounds=2)
    draw(tournament)
    play_round(tournament)
    draft = draw(tournament, publish=False)

    report(Match.objects.first(), totals=[0, 1])

    with pytest.raises(Conflict, match="Draw it again"):
        publish_round(draft, by=SYSTEM)


def test_two_players_level_at_a_table_share_the_mean_of_their_places_points(club):
    tournament = new_tournament(club, "manual", 4, table_size=4, placing_points=[4, 3, 2, 1])
    draw(tournament)

    report(ready_matches(tournament)[0], totals=[10, 7.5, 7.5, 2])

    assert table_of(tournament) == [(1, "P1", 4), (2, "P2", 2.5), (2, "P3", 2.5), (4, "P4", 1)]


def test_a_tournament_can_be_wound_up_after_its_game_is_gone(match):
    type(match.tournament).objects.update(game="gone")
    entry = match.tournament.entries.first()

    withdraw(entry, by=SYSTEM)

    assert entry.tournament.status == "finished"


def test_standings_outlive_the_games_plugin(match):
    report(match, totals=[100, 58])
    before = table_of(match.tournament)
    match.tournament.matches.update(game="gone")
    type(match.tournament).objects.update(game="gone", version=99)

    assert table_of(match.tournament) == before
    with pytest.raises(Conflict, match="gone is not installed"):
        report(match, totals=[58, 100])
