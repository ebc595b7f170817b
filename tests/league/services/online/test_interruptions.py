"""What else can happen to a match while it is played online."""

import pytest

from league.errors import Conflict
from league.models import Entry, Player, PlayState
from league.queries.matches import fresh_match
from league.queries.online import lobby_of, play_view
from league.services import entry_changes, withdrawals
from league.services.online.starting import check_in
from tests.support.api import Api
from tests.support.factories import draw, ready_matches, report
from tests.support.online import (
    move_on,
    online_cup,
    play_of,
    play_until,
    running_match,
    sit_down,
    users_at,
)

LONG = {"target": 500}
pytestmark = pytest.mark.usefixtures("site")


def entry_at(match, side):
    return Entry.objects.get(pk=match.sides.all()[side].entry_ids[0])


def after_a_hand(match):
    return play_until(match, lambda play: play.hands_played == 1)


def test_a_scorers_result_ends_the_play(site, club, scorer):
    match = running_match(club)

    report(match, totals=[20, 5], by=scorer)
    site.wait(100)

    assert (play_of(match).status, play_of(match).seq) == ("stopped", 0)


@pytest.mark.parametrize("sheet", [{"totals": [20, 5]}, {"hands": []}, {"forfeit": [1]}])
def test_a_player_cannot_stop_the_game_by_typing_something_in(club, sheet):
    match = running_match(club)

    with pytest.raises(Conflict, match="played online"):
        report(match, by=users_at(match)[0], **sheet)

    assert play_of(match).status == "running"


def test_a_match_that_was_played_at_a_table_is_typed_in_and_nobody_forfeits(site, club):
    cup = online_cup(club)
    draw(cup)
    (match,) = ready_matches(cup)

    report(match, totals=[20, 5], by=users_at(match)[0])
    site.wait(1000)

    assert (fresh_match(match.pk).status, PlayState.objects.count()) == ("reported", 0)


@pytest.mark.parametrize("hands", [0, 1])
def test_a_withdrawal_ends_a_match_of_two(club, organiser, hands):
    match = play_until(running_match(club, options=LONG), lambda play: play.hands_played == hands)

    withdrawals.withdraw(entry_at(match, 0), by=organiser)

    assert (fresh_match(match.pk).sheet.forfeited, play_of(match).status) == ([0], "stopped")


def test_a_larger_table_plays_on_after_a_withdrawal(club, organiser):
    match = after_a_hand(running_match(club, 3, "social", options=LONG, stage={"table_size": 3}))

    withdrawals.withdraw(entry_at(match, 0), by=organiser)

    play = play_of(match)
    assert (play.status, play.forfeited, play.bots) == ("running", [0], ["greedy", "", ""])


def test_a_larger_table_with_nothing_written_yet_is_dealt_again(site, club, organiser):
    match = running_match(club, 3, "social", stage={"table_size": 3})
    secret, leaver = play_of(match).secret, users_at(match)[0]

    withdrawals.withdraw(entry_at(match, 0), by=organiser)
    site.work()

    play = play_of(match)
    assert (play.status, play.sides, play_view(match, leaver).seat) == ("running", 2, None)
    assert play.secret != secret


def test_a_match_that_was_void_and_comes_back_is_dealt_again(site, club, organiser):
    stage = {"on_withdrawal": "void"}
    match = after_a_hand(running_match(club, 4, "round_robin", options=LONG, stage=stage))
    withdrawals.withdraw(entry_at(match, 0), by=organiser)
    shown = play_view(match, organiser).seed

    withdrawals.reinstate(entry_at(match, 0), by=organiser)
    site.work()
    sit_down(match)

    assert play_of(match).seq == 0
    assert shown not in (None, play_of(match).secret)


def test_a_substitute_takes_over_the_hand(club, organiser, member):
    match = running_match(club)
    leaver, entry = users_at(match)[0], entry_at(match, 0)
    hand = play_view(match, leaver).view
    coming = Player.objects.create(club=club, name="Sub", user=member)

    entry_changes.substitute(entry, entry.players[0], coming, by=organiser)

    assert (play_view(match, member).view, play_view(match, leaver).seat) == (hand, None)


def test_a_correction_that_sends_someone_else_through_restarts_the_next_match(club, organiser):
    cup = online_cup(club, 4)
    draw(cup)
    semi_finals = [report(match, totals=[20, 5]) for match in ready_matches(cup)]
    final = sit_down(ready_matches(cup)[0])
    move_on(final)

    report(semi_finals[0], totals=[5, 20], void_played=True)

    assert not PlayState.objects.exists()
    assert len(lobby_of(final, organiser).missing) == 2
    assert lobby_of(final, organiser).no_show_at is not None
    assert play_of(sit_down(final)).seq == 0


def test_an_organiser_settles_a_match_as_it_stands_or_by_forfeit(club, organiser):
    match = running_match(club, options=LONG)
    api, path = Api(organiser), f"matches/{match.pk}/settle/"
    assert "forfeit" in api.post(path, status=400)["errors"]
    api.post(path, {"forfeit": [5]}, status=400)
    Api(users_at(match)[0]).post(path, {"forfeit": [1]}, status=403)
    totals = after_a_hand(match).sheet.totals

    settled = api.post(path)

    assert (settled["status"], [side["total"] for side in settled["sides"]]) == ("finished", totals)


def test_a_bot_can_replace_the_player_whom_the_table_waits_for(site, club, organiser):
    cup = online_cup(club)
    draw(cup)
    (match,) = ready_matches(cup)
    api, path = Api(organiser), f"matches/{match.pk}/stand-in/"
    api.post(path, {"seat": 1}, status=409)
    check_in(match, by=users_at(match)[0])

    api.post(path, {"seat": 1, "bot": "random"})
    api.post(path, {"seat": 0})
    site.work()

    assert (play_of(match).bots, play_of(match).status) == (["greedy", "random"], "finished")


def test_the_admin_pauses_gives_time_and_settles(client, club, organiser):
    match = running_match(club)
    play = play_of(match)
    client.force_login(organiser)
    page = f"/admin/league/playstate/{play.pk}/change/"

    client.post("/admin/league/playstate/", {"action": "pause", "_selected_action": play.pk})
    client.post(page, {"extra_seconds": 60})
    assert (play_of(match).status, (play_of(match).deadline - play.deadline).seconds) == (
        "paused",
        60,
    )
    client.post(page, {"side_to_forfeit": 0})

    assert fresh_match(match.pk).sheet.forfeited == [0]
