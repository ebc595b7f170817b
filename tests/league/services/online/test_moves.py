import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gameplugins.contract import IllegalMove
from league.errors import Conflict, Forbidden
from league.models import Membership, Move
from league.queries.online import play_view
from league.services.online.moves import make_move
from league.services.online.running_game import RunningGame
from league.services.online.saving import Overtaken
from tests.support.api import Api
from tests.support.factories import names_at, ready_matches
from tests.support.online import (
    move_on,
    play_of,
    play_until,
    running_match,
    sit_down,
    turn_at,
    users_at,
)

pytestmark = pytest.mark.usefixtures("site")


def test_a_finished_match_is_written_down_and_its_winner_goes_on(club):
    first = play_until(running_match(club, 4))
    play_until(sit_down(ready_matches(first.tournament)[0]))

    (final,) = ready_matches(first.tournament)
    (winner,) = (side for side in first.sides.all() if side.place == 1)
    assert (first.status, first.sheet.is_confirmed) == ("finished", True)
    assert len(first.sheet.written["hands"]) == play_of(first).hands_played
    assert str(winner) in names_at(final)


def test_a_move_within_a_hand_leaves_the_tournament_alone(club):
    match = running_match(club)
    user, shown = turn_at(match)

    with CaptureQueriesContext(connection) as queries:
        make_move(match, seq=0, move=shown.legal_moves[0], by=user)

    statements = [each["sql"] for each in queries if "SAVEPOINT" not in each["sql"]]
    assert len(statements) == 4
    assert not any("league_tournament" in each for each in statements)


def test_the_end_of_a_hand_shows_in_the_bracket(club):
    match = running_match(club, options={"target": 500})

    match = play_until(match, lambda play: play.hands_played == 1)

    assert (match.status, match.sheet.is_confirmed) == ("playing", False)
    assert sum(match.sheet.totals) > 0


def test_only_the_seat_to_move_can_move(club, organiser):
    match = running_match(club)
    user, shown = turn_at(match)
    move = shown.legal_moves[0]

    with pytest.raises(IllegalMove, match="turn"):
        make_move(match, seq=0, move=move, by=users_at(match)[1 - shown.seat])
    with pytest.raises(Forbidden):
        make_move(match, seq=0, move=move, by=organiser)
    Membership.objects.filter(user=user).delete()
    with pytest.raises(Forbidden):
        make_move(match, seq=0, move=move, by=user)
    assert play_of(match).seq == 0


def test_a_move_sent_twice_with_one_key_is_made_once(club):
    match = running_match(club)
    user, shown = turn_at(match)
    request = {"seq": 0, "move": shown.legal_moves[0], "by": user}

    assert make_move(match, **request, key="a") == make_move(match, **request, key="a")
    with pytest.raises(Conflict, match="moved on"):
        make_move(match, **request, key="b")
    assert Move.objects.count() == 1


def test_of_two_writers_who_read_the_same_position_the_second_loses(club):
    match = running_match(club)
    late = RunningGame(play_of(match))
    late.time_out()

    move_on(match)

    with pytest.raises(Overtaken):
        late.save()
    assert [move.origin for move in Move.objects.all()] == ["player"]


def test_the_api_refuses_a_stale_or_illegal_move_and_repeats_its_first_answer(club, outsider):
    match = running_match(club)
    user, shown = turn_at(match)
    api, path, key = Api(user), f"matches/{match.pk}/moves/", {"Idempotency-Key": "first"}
    body = {"seq": 0, "move": shown.legal_moves[0]}

    for nonsense in ({"type": "fly"}, [], 7, {"type": ["play"]}):
        assert api.post(path, {"seq": 0, "move": nonsense}, status=400)["code"] == "illegal_move"
    Api(outsider).post(path, body, status=403)
    api.post(f"matches/{10**30}/moves/", body, status=404)
    first = api.post(path, body, **key)
    assert first | {"host_events": []} == api.get(f"matches/{match.pk}/play/")
    move_on(match)

    assert api.post(path, body, **key) == first
    assert api.post(path, body, status=409)["code"] == "stale_seq"


def test_the_play_route_gives_what_its_schema_says(club):
    from league.api.online.serializers import NarratedPlaySerializer

    match = running_match(club)

    assert set(Api().get(f"matches/{match.pk}/play/")) == set(NarratedPlaySerializer().fields)


def test_partners_sit_opposite_each_other(club):
    match = running_match(club, options={"partners": True})

    seats = [play_view(match, user).seat for user in users_at(match)]
    first_side = {seat.player.user for seat in match.sides.all()[0].seats.all()}
    assert seats == [0, 1, 2, 3]
    assert set(users_at(match)[::2]) == first_side


def test_a_player_who_can_only_pass_needs_no_tap(club):
    match = running_match(club, game="kerno", options={})

    while not Move.objects.filter(origin="forced").exists():
        user, shown = turn_at(match)
        assert [move["type"] for move in shown.legal_moves] != ["pass"]
        make_move(match, seq=shown.seq, move=shown.legal_moves[-1], by=user)

    assert Move.objects.filter(origin="forced").first().move == {"type": "pass"}
