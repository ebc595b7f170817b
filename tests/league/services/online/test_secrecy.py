import hashlib
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver

from gameplugins.contract import Rng
from league.errors import Conflict
from league.models import OnlineRound, PlayState, User
from league.queries.access import SYSTEM
from league.queries.online import play_view, replay_of
from league.queries.online.game_rules import rules_of, state_of
from league.services.online import refereeing
from tests.support.api import Api
from tests.support.factories import draw, ready_matches, report
from tests.support.online import (
    move_on,
    online_cup,
    play_of,
    play_until,
    running_match,
    sit_down,
    turn_at,
    users_at,
)
from tests.support.sweeps import sweep

pytestmark = pytest.mark.usefixtures("site")


def routes(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def api_paths(match):
    """Every route of the API, about this match and what it belongs to."""
    side = match.sides.all()[0]
    ids = {
        "matches": match.pk,
        "tournaments": match.tournament_id,
        "rounds": match.round_id,
        "entries": side.entry_ids[0],
        "players": side.player_ids[0],
    }
    for route in routes(get_resolver().url_patterns):
        path = route.removeprefix("api/v1/")
        # The schema is the same whatever is played, and a stream says only that something changed.
        if path != route and path not in ("", "schema/") and "events" not in path:
            path = re.sub(r"<\w*:?slug>", match.club.slug, path)
            path = re.sub(r"<int:pk>", str(ids.get(path.split("/")[0], 1)), path)
            yield re.sub(r"<[^>]+>", "1", path)


def deal_again(match, seat):
    """Changes the secret and all else that this seat can't see, and nothing that it can."""
    play = play_of(match)
    rules = rules_of(play.game)
    state = rules.dump(rules.resample_hidden(state_of(play), seat, Rng(b"other", "deal")))
    assert state != play.state
    PlayState.objects.update(state=state, secret=play.secret[::-1])
    OnlineRound.objects.update(secret=play.secret)


def text_of(reply):
    content = reply.getvalue()
    if content.startswith(b"PK"):
        with ZipFile(BytesIO(content)) as archive:
            parts = [name for name in archive.namelist() if not name.startswith("docProps")]
            content = b"".join(map(archive.read, parts))
    # Each export is logged, and on PostgreSQL a rollback doesn't give the log's id back.
    return re.sub(r'"id": \d+(?=, "club_id": \d+, "actor_id")', "", content.decode())


def without_hash(text, match):
    return text.replace(hashlib.sha256(bytes.fromhex(play_of(match).secret)).hexdigest(), "")


@pytest.mark.parametrize("viewer", sweep(["seat", "owner"], quick=lambda viewer: viewer == "seat"))
@pytest.mark.slow
def test_no_route_or_error_depends_on_what_the_caller_cannot_see(club, owner, viewer):
    match = running_match(club)
    move_on(match, 3)
    user, seat = (owner, None) if viewer == "owner" else (turn_at(match)[0], turn_at(match)[1].seat)
    api, moves = Api(user), f"matches/{match.pk}/moves/"
    legal = [move["tile"] for move in play_view(match, user).legal_moves]
    tiles = [
        [a, b] for a in range(7) for b in range(7) if [a, b] not in legal and [b, a] not in legal
    ]
    sample = turn_at(match)[1].legal_moves[0]

    def everything():
        with transaction.atomic():
            replies = {path: api.send("get", path) for path in api_paths(match)}
            for tile in tiles[::3]:
                body = {"seq": 3, "move": sample | {"tile": tile}}
                replies[str(tile)] = api.send("post", moves, body)
            assert max(reply.status_code for reply in replies.values()) < 500
            texts = {key: without_hash(text_of(reply), match) for key, reply in replies.items()}
            transaction.set_rollback(True)  # an export adds to the audit log
        return texts

    before = everything()
    deal_again(match, seat)

    assert everything() == before
    assert '"legal_moves"' in before[f"matches/{match.pk}/play/"]


def test_the_admin_shows_nothing_hidden_and_cannot_be_asked_for_it(client, club):
    match = running_match(club)
    client.force_login(User.objects.create_superuser("operator@example.org", "a long password"))
    plays = "/admin/league/playstate/"
    pages = [
        plays,
        f"{plays}{play_of(match).pk}/change/",
        f"/admin/league/match/{match.pk}/change/",
    ]

    def everything():
        texts = (without_hash(client.get(page).text, match) for page in pages)
        return [re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", text) for text in texts]

    before = everything()
    deal_again(match, None)

    assert everything() == before
    assert "P1" in before[1]
    assert client.get(f"{plays}?status__exact=running").status_code == 200
    for probe in (f"{plays}?secret__lt=8", "/admin/league/match/?play__secret__lt=8"):
        assert client.get(probe).status_code == 400


def test_the_hash_is_shown_at_the_start_and_the_seed_at_the_end(club, owner):
    match = running_match(club)
    api, path = Api(owner), f"matches/{match.pk}/"
    promised = api.get(f"{path}play/")
    assert promised["seed"] is None
    assert api.get(f"{path}replay/", status=409)["code"] == "replay_not_ready"

    play_until(match)

    replay = api.get(f"{path}replay/")
    assert hashlib.sha256(bytes.fromhex(replay["seed"])).hexdigest() == promised["seed_hash"]
    assert len(replay["steps"]) == play_of(match).seq + 1
    assert api.get(f"{path}replay/0/")["view"] != promised["view"]
    api.get(f"{path}replay/{len(replay['steps'])}/", status=404)


def duplicate_tables(club):
    cup = online_cup(club, 4, "swiss", online={"duplicate_deals": True})
    draw(cup)
    return ready_matches(cup)


def test_tournaments_with_the_same_draw_seed_get_other_deals(club):
    duplicate_tables(club)
    duplicate_tables(club)

    assert len(set(OnlineRound.objects.values_list("secret", flat=True))) == 2


def test_duplicate_tables_get_the_same_deals_and_keep_them_until_the_round_is_over(club, owner):
    first, second = map(sit_down, duplicate_tables(club))
    assert turn_at(first)[1].view == turn_at(second)[1].view

    play_until(first)
    for viewer in (owner, users_at(second)[0]):
        shown = play_view(first, viewer)
        assert (shown.is_withheld, shown.view, shown.recent, shown.seed) == (True, None, (), None)
    assert play_view(first, users_at(first)[0]).seed is None
    with pytest.raises(Conflict, match="round is over"):
        replay_of(first)
    play_until(second)

    assert replay_of(first).seed == replay_of(second).seed


def test_deals_that_someone_has_seen_are_never_dealt_again(club):
    first, second = duplicate_tables(club)
    shared = play_of(sit_down(first)).secret

    refereeing.restart_match(first, by=SYSTEM)
    for match in (first, second):
        report(match, totals=[20, 5])
    report(second, hands=[])

    assert shared not in (play_of(first).secret, play_of(sit_down(second)).secret)
