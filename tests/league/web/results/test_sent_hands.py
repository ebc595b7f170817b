"""Hands that arrive late, twice or from two phones, posted as the page's script posts them."""

import pytest
from django.urls import reverse

from league.errors import InvalidInput
from league.models import Match, Scoresheet
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match
from league.services.changes import changing
from league.services.results.lineups import correct_lineup
from league.services.results.scoresheets import set_status
from league.services.withdrawals import disqualify, withdraw
from league.web.tournaments.entry_words import departure_report
from tests.support.factories import ready_matches, report
from tests.support.sheets import Sheet, first_match, sheet_of, slip_of, state_of

slow = pytest.mark.slow


@pytest.fixture
def match(club):
    return first_match(club)


class Queue:
    """A phone that types on the page that it has, and sends later."""

    def __init__(self, sheet, name="a"):
        self.sheet, self.name = sheet, name
        self.seen = {each: sheet.value(each) for each in ("version", "lineup")}
        self.first = int(sheet.value("position"))
        self.after = sheet.page.context["last_row"]

    def send(self, index, pips, **more):
        after = f"{self.name}{index - 1}" if index else self.after
        place = {"identity": f"{self.name}{index}", "after": after, "position": self.first + index}
        return self.sheet.hand(0, pips, **self.seen | place | more)

    def take_back(self, index):
        return self.sheet.send("take_back", identity=f"{self.name}{index}")


def pips_of(match):
    return [hand["pips"][1] for hand in fresh_match(match.pk).sheet.written["hands"]]


def desk_of(match, user):
    return Sheet(reverse("desk", args=[match.tournament_id]), user)


def test_only_the_hand_that_ends_the_match_makes_new_standings(match, scorer):
    queue, tournament, versions = Queue(sheet_of(match, scorer)), match.tournament, []
    for index, pips in enumerate([40, 40, 40]):
        tournament.refresh_from_db()
        versions.append(tournament.standings_version)
        queue.send(index, pips)

    tournament.refresh_from_db()
    assert fresh_match(match.pk).status == Match.Status.FINISHED
    assert versions[0] == versions[1] == versions[2] < tournament.standings_version


def test_a_refusal_after_someone_elses_hand_names_no_older_standings(match, scorer):
    tournament = match.tournament
    tournament.refresh_from_db()
    before = tournament.standings_version
    Queue(sheet_of(match, scorer)).send(0, 40)

    with pytest.raises(InvalidInput), changing(tournament, by=SYSTEM):
        raise InvalidInput("No.")

    assert tournament.standings_version == before


@pytest.mark.parametrize(
    ("theirs", "answer", "merged"),
    [
        ([11, 21, 13], ("This is right", 1), [11, 12, 13]),
        pytest.param([11, 21, 13], ("This is right", 0), [11, 21, 13], marks=slow),
        pytest.param([11, 13], ("Mine came first",), [11, 12, 13], marks=slow),
        pytest.param([11, 21, 12], ("Mine came later",), [11, 21, 12, 13], marks=slow),
    ],
)
def test_two_queues_merge_with_one_choice(match, theirs, answer, merged):
    mine, other = Queue(slip_of(match, 0)), slip_of(match, 1)
    for pips in theirs:
        other.hand(0, pips)

    mine.send(0, 11)
    assert "Which figures are right for hand 2?" in mine.send(1, 12).words
    mine.sheet.press(*answer)

    assert mine.send(2, 13).page.status_code == 200
    assert pips_of(match) == merged


@slow
def test_an_answer_lapses_when_the_sheet_changes_again(match):
    mine, other = Queue(slip_of(match, 0)), slip_of(match, 1).hand(0, 21)
    mine.send(0, 12)
    other.look("?hand=1").hand(0, 22, do="change")

    assert mine.sheet.press("This is right", 1).page.status_code == 409
    assert pips_of(match) == [22]


def test_a_hand_is_taken_back_whether_it_arrives_before_or_after(match):
    mine = Queue(slip_of(match, 0))
    mine.send(0, 11)
    mine.take_back(0)
    mine.take_back(1)
    mine.send(1, 12)

    assert pips_of(match) == []


@slow
def test_a_hand_that_another_phone_typed_too_is_not_taken_back(match):
    mine, theirs = Queue(slip_of(match, 0)), Queue(slip_of(match, 1), "b")
    mine.send(0, 11)
    theirs.send(0, 11)

    assert "Hand 1 was not taken back" in mine.take_back(0).words
    assert mine.sheet.press("I understand").page.status_code == 200
    assert pips_of(match) == [11]
    theirs.take_back(0)
    assert pips_of(match) == []


@slow
def test_only_a_scorer_takes_back_the_hand_that_ended_the_match(club, scorer):
    ours, theirs = (report(first_match(club), hands=[{"pips": [0, 60]}]) for _ in range(2))
    scorers, sides = Queue(sheet_of(ours, scorer)), Queue(slip_of(theirs, 0))
    scorers.send(0, 50)
    sides.send(0, 50)
    slip_of(theirs, 1).press("I agree")

    scorers.take_back(0)
    assert "It had already arrived, and the result is in" in sides.take_back(0).words
    assert (state_of(ours), state_of(theirs)) == (("playing", [0, 60]), ("finished", [0, 110]))


@slow
def test_a_resent_hand_does_not_undo_its_correction_or_removal(match, scorer):
    mine = Queue(slip_of(match, 0))
    mine.send(0, 11)
    mine.send(1, 12)
    desk = sheet_of(match, scorer).look("?hand=2").hand(0, 21, do="change")
    desk.look("?hand=1").send("remove")

    for index, pips in enumerate([11, 12, 13]):
        assert mine.send(index, pips).page.status_code == 200
    assert pips_of(match) == [21, 13]


@slow
def test_a_sheet_from_0_1_0_has_ids_that_last_through_a_sheet_sent_whole(match):
    report(match, hands=[{"pips": [0, 1]}, {"pips": [0, 2]}])
    Scoresheet.objects.update(hand_ids=[])
    mine = Queue(slip_of(match, 0))
    report(fresh_match(match.pk), hands=[{"pips": [0, 2]}, {"pips": [0, 3]}])

    mine.send(0, 3)
    mine.send(1, 3)

    assert pips_of(match) == [2, 3, 3]


@slow
def test_a_hand_for_a_sheet_that_was_emptied_is_asked_about(match, scorer):
    mine = Queue(slip_of(match, 0).hand(0, 4))
    sheet_of(match, scorer).send("wipe")

    assert "The hand before yours is no longer on the sheet" in mine.send(0, 11).words
    mine.sheet.press("Add it as hand 1")
    assert pips_of(match) == [11]


@pytest.mark.parametrize("is_scorer", [False, pytest.param(True, marks=slow)])
def test_unsent_hands_against_reported_totals_are_a_dispute(match, scorer, is_scorer):
    mine = Queue((sheet_of(match, scorer) if is_scorer else slip_of(match, 0)).hand(0, 4))
    slip_of(match, 1).totals(100, 58)

    assert "A result was reported without your hand" in mine.send(0, 11).words
    assert state_of(match) == ("reported", [100, 58])
    mine.sheet.press("Keep my hands")
    assert pips_of(match) == [4, 11]
    assert "the reports differ" in desk_of(match, scorer).words
    sheet_of(match, scorer).press("This is right", 0)
    assert state_of(match) == ("finished", [100, 58])


@slow
def test_unsent_hands_that_come_to_the_reported_totals_are_agreement(match):
    mine = Queue(slip_of(match, 0))
    slip_of(match, 1).totals(0, 110)

    mine.send(0, 60).press("Keep my hands")
    mine.send(1, 50)

    assert state_of(match) == ("finished", [0, 110])


@slow
@pytest.mark.parametrize("by_the_desk", [True, False])
def test_a_correction_that_reopens_a_report_is_a_dispute_until_it_is_accepted(
    match, scorer, by_the_desk
):
    reporter = slip_of(match, 0).hand(0, 60).hand(0, 50)
    slip_of(match, 1).look("?hand=2").hand(0, 5, do="change")

    assert "The reports differ" in reporter.look().words
    assert "the reports differ" in desk_of(match, scorer).words
    (sheet_of(match, scorer) if by_the_desk else reporter).press("This is right", -1)
    assert "the reports differ" not in desk_of(match, scorer).words
    assert state_of(match) == ("playing", [0, 65])


@slow
def test_a_hand_after_the_end_of_a_reported_sheet_is_shown(match):
    mine = Queue(slip_of(match, 0))
    slip_of(match, 1).hand(0, 60).hand(0, 50)
    mine.send(0, 60)
    mine.send(1, 50)

    assert "already over before this hand" in mine.send(2, 9).words
    assert state_of(match) == ("reported", [0, 110])


@slow
def test_a_plain_form_gets_its_hand_back_after_the_end(match):
    mine = slip_of(match, 0).hand(0, 60)
    slip_of(match, 1).hand(0, 50)

    assert "already over before this hand" in mine.hand(0, 9, position=2).words
    assert (mine.page.status_code, mine.value("hand-pips.1")) == (400, "9")
    assert pips_of(match) == [60, 50]


@slow
def test_a_choice_that_ends_the_match_sooner_asks_before_it_drops_hands(match):
    mine = Queue(slip_of(match, 0).hand(0, 60))
    slip_of(match, 1).hand(0, 4).hand(0, 9)

    asked = mine.send(0, 44).press("This is right", 1)
    assert "ends with hand 2, and the hands after it are removed" in asked.words
    asked.hand(0, 44, sure=asked.value("sure"), choice=asked.value("choice"))
    assert pips_of(match) == [60, 44]


def test_a_confirmed_result_knows_the_hands_that_it_has_and_shows_the_others(match):
    mine = Queue(slip_of(match, 0))
    report(match, hands=[{"pips": [0, 60]}, {"pips": [0, 50]}])

    assert mine.send(0, 60).page.status_code == 200
    assert "confirmed without your hand" in mine.send(1, 49).words
    assert mine.sheet.press("Leave out my unsent hands").page.status_code == 200
    assert state_of(match) == ("finished", [0, 110])


@slow
@pytest.mark.parametrize("identity", ["", "1:0", "x" * 41])
def test_a_malformed_identity_is_refused(match, identity):
    assert slip_of(match, 0).hand(0, 1, identity=identity).page.status_code == 404


@slow
def test_someone_from_another_table_takes_nothing_back(match, member):
    Queue(slip_of(match, 0)).send(0, 11)

    assert "Only a scorer" in sheet_of(match, member).send("take_back", identity="a0").words
    assert pips_of(match) == [11]


@slow
def test_a_hand_that_was_corrected_since_is_not_taken_back(match, scorer):
    mine = Queue(slip_of(match, 0))
    mine.send(0, 11)
    sheet_of(match, scorer).look("?hand=1").hand(0, 21, do="change")

    assert "Hand 1 was not taken back" in mine.take_back(0).words
    assert pips_of(match) == [21]


@slow
def test_taking_back_leaves_a_result_that_someone_else_confirmed(match, scorer, organiser):
    mine = Queue(sheet_of(match, scorer).hand(0, 4))
    mine.send(0, 11)
    sheet_of(match, organiser).send("stop")

    assert "the result is in" in mine.take_back(0).words
    assert state_of(match) == ("finished", [0, 15])


@slow
def test_a_hand_for_a_corrected_line_up_is_asked_about(match, scorer, organiser):
    mine = Queue(sheet_of(match, scorer).hand(0, 4))
    (one,), (other,) = match.entry_ids
    correct_lineup(match, one, other, version=fresh_match(match.pk).version, by=organiser)

    assert "The line-up has changed" in mine.send(0, 11).words
    assert pips_of(match) == [4]
    mine.sheet.press("Add it as hand 2")
    assert pips_of(match) == [4, 11]


@slow
def test_a_hand_for_a_match_that_was_voided_is_shown(match, scorer):
    mine = Queue(sheet_of(match, scorer).hand(0, 4))
    set_status(fresh_match(match.pk), Match.Status.VOID)

    assert "because this match is not being played" in mine.send(0, 11).words
    assert mine.sheet.press("Leave out my unsent hands").page.status_code == 200
    assert pips_of(match) == [4]


@slow
def test_a_hand_for_a_final_that_has_lost_a_player_is_shown(club, scorer):
    semi = report(first_match(club, "domino", 4, "single_elimination"), totals=[100, 1])
    report(ready_matches(semi.tournament)[0], totals=[100, 1])
    final = ready_matches(semi.tournament)[0]
    mine = Queue(sheet_of(final, scorer))
    report(fresh_match(semi.pk), hands=[])

    page = mine.send(0, 37)

    assert "37" in page.words
    assert "because this match is not being played" in page.words
    assert fresh_match(final.pk).sheet is None


@slow
def test_a_report_that_a_forfeit_ended_does_not_come_back(match, scorer, organiser):
    slip_of(match, 0).hand(0, 60).hand(0, 50)
    slip_of(match, 1).look("?hand=2").hand(0, 5, do="change")
    disqualify(match.tournament.entries.first(), by=organiser)

    report(fresh_match(match.pk), hands=[{"pips": [0, 60]}])

    assert "reports differ" not in sheet_of(match, scorer).words


def test_going_home_leaves_a_dispute_for_the_organiser(match, scorer, organiser):
    slip_of(match, 0).hand(0, 60).hand(0, 50)
    slip_of(match, 1).look("?hand=2").hand(0, 5, do="change")

    departure = withdraw(match.tournament.entries.first(), by=organiser)

    assert "is not forfeited, since its reports differ" in departure_report(departure)
    assert state_of(match) == ("playing", [0, 65])
    assert "reports differ" in sheet_of(match, scorer).words


@slow
def test_the_api_shows_a_reopened_report_and_settles_it(match, scorer, client):
    slip_of(match, 0).hand(0, 60).hand(0, 50)
    slip_of(match, 1).look("?hand=2").hand(0, 5, do="change")
    client.force_login(scorer)
    path = f"/api/v1/matches/{match.pk}/"

    reported, unfinished = (
        each["sheet"] for each in client.get(f"{path}reports/").json()["results"]
    )
    assert (reported["totals"], unfinished["totals"]) == ([0, 110], [0, 65])
    body = unfinished["written"] | {"version": fresh_match(match.pk).version}
    assert client.put(f"{path}scoresheet/", body, "application/json").status_code == 200
    assert client.get(f"{path}reports/").json()["results"] == []


@slow
def test_the_admin_does_not_confirm_one_side_of_a_dispute(match, organiser, client):
    slip_of(match, 0).totals(100, 58)
    slip_of(match, 1).totals(58, 100)
    client.force_login(organiser)
    action = {"action": "confirm", "_selected_action": match.pk}

    page = client.post(reverse("admin:league_match_changelist"), action, follow=True)

    assert "The reports differ" in page.text
    assert state_of(match)[0] == "reported"
