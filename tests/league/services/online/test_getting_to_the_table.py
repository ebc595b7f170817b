from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.errors import Conflict, Forbidden, InvalidInput
from league.models import Player
from league.queries.matches import fresh_match
from league.queries.online import lobby_of, my_matches, needing_organiser
from league.services.online.friendlies import call_off_friendly, start_friendly
from league.services.online.scheduling import agree_time, propose_time
from league.services.online.starting import check_in
from tests.support.api import Api
from tests.support.factories import draw, ready_matches
from tests.support.online import online_cup, play_of, play_until, sit_down, users_at

DAY = 86400
pytestmark = pytest.mark.usefixtures("site")


def called(club, *arguments, **how):
    cup = online_cup(club, *arguments, **how)
    draw(cup)
    match = ready_matches(cup)[0]
    return match, *users_at(match)


@pytest.fixture
def ann(club, member):
    Player.objects.create(club=club, name="Ann", user=member)
    return member


def test_a_match_starts_when_all_its_people_have_checked_in(club, organiser):
    match, first, second = called(club)

    with pytest.raises(Forbidden):
        check_in(match, by=organiser)
    assert check_in(match, by=first).status == check_in(match, by=first).status == "not_started"
    assert fresh_match(match.pk).version > match.version
    assert check_in(match, by=second).status == check_in(match, by=second).status == "running"


@pytest.mark.parametrize(("come", "forfeited"), [(1, [1]), (0, [0, 1])])
def test_at_a_live_event_a_no_show_forfeits_after_the_grace_time(site, club, come, forfeited):
    match, *users = called(club)
    for user in users[:come]:
        check_in(match, by=user)

    site.wait(599)
    assert fresh_match(match.pk).status == "ready"
    site.wait(2)

    match = fresh_match(match.pk)
    assert (match.status, match.sheet.forfeited) == ("finished", forfeited)


def test_a_larger_table_starts_without_its_no_show(site, club):
    match, first, _absent, third = called(club, 3, "social", stage={"table_size": 3})
    check_in(match, by=first)
    check_in(match, by=third)

    site.wait(601)

    assert (play_of(match).status, play_of(match).forfeited) == ("running", [1])


def test_in_a_cup_an_unplayed_match_goes_to_the_organiser(site, club, organiser, mailoutbox):
    match, first, second = called(club, online={"play_by_days": 7})
    site.wait(6 * DAY)
    assert [mail.to for mail in mailoutbox] == [[first.email], [second.email]]
    assert not needing_organiser(match.tournament)

    site.wait(2 * DAY)
    site.wait(DAY)

    assert fresh_match(match.pk).status == "ready"
    assert list(needing_organiser(match.tournament)) == [match]
    assert [mail.to for mail in mailoutbox[2:]] == [[organiser.email]]


def test_in_a_cup_a_match_does_not_start_in_someones_sleep(site, club):
    match, first, second = called(club, online={"play_by_days": 7})
    check_in(match, by=first)
    site.wait(3600)

    assert check_in(match, by=second).status == "not_started"
    assert check_in(match, by=first).status == "running"


@pytest.mark.slow
def test_a_brackets_next_round_is_due_after_the_one_that_still_plays(site, club, organiser):
    began = site.now
    first, *_users = called(club, 8, online={"play_by_days": 7})
    for match in ready_matches(first.tournament)[:2]:
        play_until(sit_down(match))

    semi_final = ready_matches(first.tournament)[-1]
    assert lobby_of(semi_final, organiser).play_by == began + timedelta(days=14)


def test_players_propose_and_agree_a_time_before_the_rounds_date(site, club, organiser):
    match, first, second = called(club, online={"play_by_days": 7})
    monday, tuesday, too_late = (site.now + timedelta(days=days) for days in (1, 2, 8))

    with pytest.raises(InvalidInput, match="after the date"):
        propose_time(match, too_late, by=first)
    with pytest.raises(Forbidden):
        propose_time(match, monday, by=organiser)
    propose_time(match, monday, by=first)
    propose_time(match, tuesday, by=second)
    with pytest.raises(Conflict, match="Another time"):
        agree_time(match, monday, by=first)
    assert not lobby_of(match, first).is_agreed

    lobby = Api(first).post(f"matches/{match.pk}/agree-time/", {"time": tuesday.isoformat()})
    assert (lobby["agreed"], lobby["agreed_by"]) == (True, [0, 1])


def test_a_member_enters_and_leaves_an_open_tournament(club, ann):
    cup = online_cup(club)
    api, path = Api(ann), f"tournaments/{cup.pk}/my-entry/"

    assert api.post(path)["name"] == api.post(path)["name"] == "Ann"
    assert cup.entries.count() == 3
    api.delete(path)
    draw(cup)

    assert cup.entries.count() == 2
    assert api.post(path, status=409)["code"] == "entries_closed"


def test_a_pair_enters_with_a_partner_of_the_same_club(club, ann, outsider):
    cup = online_cup(club, 0, options={"partners": True})
    api, path = Api(ann), f"tournaments/{cup.pk}/my-entry/"
    stranger = Player.objects.create(club=outsider.memberships.get().club, name="Cy")
    partner = Player.objects.create(club=club, name="Bo")

    assert "partner" in api.post(path, status=400)["errors"]
    assert "partner" in api.post(path, {"partner": stranger.pk}, status=400)["errors"]
    assert api.post(path, {"partner": partner.pk})["name"] == "Ann & Bo"


def test_a_practice_game_starts_at_once_and_can_be_called_off(club, ann):
    match = start_friendly(club, "domino", by=ann)
    assert (match.status, play_of(match).bots) == ("playing", ["", "greedy"])

    call_off_friendly(match, by=ann)

    assert (fresh_match(match.pk).status, play_of(match).status) == ("void", "stopped")


def test_a_friendly_waits_for_the_other_and_then_binds_both(site, club, ann, scorer):
    bo = Player.objects.create(club=club, name="Bo", user=scorer)
    match = start_friendly(club, "domino", opponents=[bo.pk], by=ann)
    site.wait(700)

    (invited,) = Api(scorer).get("me/matches/")["results"]
    assert [each["name"] for each in invited["lobby"]["missing"]] == ["Bo"]
    assert check_in(match, by=scorer).status == "running"
    with pytest.raises(Forbidden):
        call_off_friendly(match, by=ann)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"game": "points"}, "game"),
        ({"opponents": ["clever"]}, "opponents"),
        ({"opponents": [999]}, "opponents"),
        ({"opponents": [True]}, "opponents"),
        ({"opponents": ["hard"] * 9}, "opponents"),
        ({"settings": {"turn_seconds": 0}}, "settings"),
    ],
)
def test_a_friendly_that_cannot_be_played_is_refused(club, ann, body, field):
    path = f"clubs/{club.slug}/friendlies/"

    assert list(Api(ann).post(path, {"game": "domino"} | body, status=400)["errors"]) == [field]


def test_my_matches_puts_my_turns_first_in_a_fixed_number_of_queries(club, ann):
    def listed():
        with CaptureQueriesContext(connection) as queries:
            return [each.is_my_turn for each in my_matches(ann)], len(queries)

    start_friendly(club, "domino", by=ann)
    _turns, for_one = listed()
    for _more in range(5):
        start_friendly(club, "domino", by=ann)

    turns, for_six = listed()
    assert (turns, set(turns), for_six) == (sorted(turns, reverse=True), {True, False}, for_one)


def test_a_member_with_no_player_yet_gets_one_for_a_practice_game(club, member):
    match = start_friendly(club, "domino", by=member)

    assert (match.status, str(match.playing_sides[0])) == ("playing", member.name)
