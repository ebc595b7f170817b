import hashlib
import json
import re
from importlib import import_module
from pathlib import Path

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from gameplugins.registry import load_registry, registry
from league.models import Match, PlayState
from league.queries.online import play_view
from league.queries.online.piece_names import whole_pieces
from tests.league.web.online.pages import elements, values
from tests.league.web.online.tables import (
    called,
    mover_first,
    page,
    play_on,
    press,
    started,
)
from tests.support.online import play_of
from tests.support.sweeps import sweep

ONE_HAND = {"max_hands": 1}


def first_move(client, match):
    html = page(client, "play", match.pk)
    return {"seq": values(html, "seq")[0], "move": json.dumps(values(html, "move")[0])}


def by_script(client, match, fields):
    url = reverse("play-move", args=[match.pk])
    return client.post(url, fields, headers={"Accept": "application/json"})


def test_the_last_to_check_in_starts_the_match(ann, bob):
    match = called(ann, bob)
    assert "Ready to play?" in page(ann, "play", match.pk)

    assert "Waiting for Bob" in press(ann, "play-check-in", match)
    assert "Someone is waiting for you" in page(bob, "my-matches")
    assert elements(press(bob, "play-check-in", match), id="board")


def test_a_move_needs_no_script(ann, bob):
    match = started(ann, bob)
    mover, _other = mover_first(match, ann, bob)

    html = press(mover, "play-move", match, **first_move(mover, match))

    assert f"{mover.player} opens with" in html
    assert play_of(match).seq == 1


def test_a_line_never_breaks_inside_the_name_of_a_tile(ann, bob):
    match = started(ann, bob)
    mover, _other = mover_first(match, ann, bob)

    html = press(mover, "play-move", match, **first_move(mover, match))

    assert re.search(r'opens with <span class="piece-name">\d-\d</span>\.</li>', html)


def test_only_the_names_of_pieces_are_kept_whole_and_the_rest_is_escaped():
    assert whole_pieces("<Anne-Marie> lays A-A-B-B & 1-1.") == (
        '&lt;Anne-Marie&gt; lays <span class="piece-name">A-A-B-B</span> &amp; '
        '<span class="piece-name">1-1</span>.'
    )
    assert whole_pieces("<Ann> passes.") == "&lt;Ann&gt; passes."


def test_a_move_sent_twice_is_made_once(ann, bob):
    match = started(ann, bob)
    mover, _other = mover_first(match, ann, bob)
    fields = first_move(mover, match)

    statuses = [by_script(mover, match, fields).status_code for _try in range(2)]

    assert (statuses, play_of(match).seq) == ([204, 204], 1)


@pytest.mark.parametrize(
    ("change", "status", "reason"),
    sweep(
        [
            ({"seq": 7}, 409, "The game has moved on. Look again."),
            ({"move": '{"type": "pass"}'}, 400, "You have a tile that fits, so you must lay one."),
            ({"move": "{"}, 400, "That move could not be read. Try again."),
        ]
    ),
)
def test_a_refused_move_says_why_with_or_without_the_script(ann, bob, change, status, reason):
    match = started(ann, bob)
    mover, _other = mover_first(match, ann, bob)
    fields = first_move(mover, match) | change

    response = by_script(mover, match, fields)

    assert (response.status_code, response.json()) == (status, {"reason": reason})
    assert reason in press(mover, "play-move", match, **fields)
    assert play_of(match).seq == 0


def test_a_spectator_watches_and_cannot_move(ann, bob, boss, client):
    match = started(ann, bob)
    mover, _other = mover_first(match, ann, bob)

    html = page(client, "play", match.pk)

    assert f"Waiting for {mover.player}" in html
    assert values(html, "move") == []
    assert by_script(boss, match, first_move(mover, match)).status_code == 403


def test_my_matches_says_whose_turn_it_is(ann, bob):
    match = started(ann, bob)
    mover, other = mover_first(match, ann, bob)

    assert "Your turn" in page(mover, "my-matches")
    assert f"Waiting for {mover.player}" in page(other, "my-matches")
    assert reverse("play", args=[match.pk]) in page(other, "club", match.club.slug)
    assert "Go to your table" in page(other, "match", match.pk)


def test_the_result_leads_the_winner_to_the_next_match(person):
    people = [person(name) for name in ("Ann", "Bob", "Cas")]
    match = started(*people, options=ONE_HAND)
    play_on(match, *people[1:])
    final = match.feeds.get().match
    [winner] = [each for each in people[1:] if final.sides.filter(seats__player=each.player)]
    [loser] = set(people[1:]) - {winner}

    assert "You win!" in page(winner, "play", match.pk)
    assert elements(page(winner, "play", match.pk), href=reverse("play", args=[final.pk]))
    assert f"Won by {winner.player}" in page(loser, "play", match.pk)
    assert "next match" not in page(loser, "play", match.pk)


def test_a_replay_opens_all_hands_and_reveals_the_seed_that_was_promised(ann, bob, client):
    match = started(ann, bob, options=ONE_HAND)
    before = page(client, "play", match.pk)
    assert client.get(reverse("replay", args=[match.pk])).status_code == 409
    play_on(match, ann, bob)
    play = play_of(match)

    start, end = (page(client, "replay", match.pk, step=step) for step in (0, play.seq))

    assert len({each["aria-label"] for each in elements(start, tag="svg", role="img")}) == 28
    assert "The match goes to" in end
    assert play.secret in start
    assert hashlib.sha256(bytes.fromhex(play.secret)).hexdigest() in before
    beyond = client.get(reverse("replay", args=[match.pk]), {"step": play.seq + 1})
    assert beyond.status_code == 404


def test_with_duplicate_deals_spectators_get_no_board(ann, bob, client):
    match = started(ann, bob, duplicate_deals=True)

    html = page(client, "play", match.pk)

    assert "nobody can watch until the round is over" in html
    assert not elements(html, id="board")


def test_a_match_whose_game_is_gone_says_so(ann, bob):
    match = started(ann, bob)
    Match.objects.update(game="gone")
    PlayState.objects.update(game="gone")

    assert "The game gone is not installed" in page(ann, "play", match.pk)


def test_kerno_is_shown_with_its_credits_and_its_own_stylesheet(ann, bob):
    html = page(ann, "play", started(ann, bob, game="kerno").pk)
    url = reverse("board-stylesheet", args=["kerno"])

    assert "CC BY-NC-ND" in html
    assert elements(html, href=url)
    assert ".kerno-card" in ann.get(url).text
    assert ann.get(reverse("board-stylesheet", args=["points"])).status_code == 404


@pytest.fixture
def _cucumber(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[4] / "examples" / "cucumber")
    cucumber = load_registry([import_module("clubnight_cucumber")]).get("cucumber")
    # Added to the registry, since a new one would leave other tests patching games of the old.
    monkeypatch.setitem(vars(registry()), "games", {**registry().games, "cucumber": cucumber})


@pytest.mark.usefixtures("_cucumber")
def test_a_game_without_a_board_is_played_with_a_button_for_each_move(ann, bob):
    match = started(ann, bob, game="cucumber", options={"target": 1, "hand_size": 2})
    cards = play_view(match, ann.user).view["your_cards"]
    assert f"<dt>Your cards</dt><dd>{cards}</dd>" in page(ann, "play", match.pk)

    for _card in range(4):
        if play_of(match).is_under_way:
            mover, _other = mover_first(match, ann, bob)
            html = press(mover, "play-move", match, **first_move(mover, match))

    assert 'data-news="finished"' in html
    assert "could not be drawn" not in html


def test_a_link_to_a_hidden_table_asks_to_sign_in_whether_or_not_it_exists(client, ann):
    url = reverse("play", args=[999])

    assert client.get(url).url == f"{reverse('account_login')}?next={url}"
    assert ann.get(url).status_code == 404


def test_a_review_keeps_a_pieces_name_whole():
    mistake = {"seq": 3, "made": "Lay A-A-B", "best": "Play 3-6"}
    context = {"mistake": mistake, "match": {"pk": 1}}

    html = render_to_string("league/online/parts/mistake.html", context)

    assert re.findall(r'"piece-name">(.*?)<', html) == ["A-A-B", "3-6"]
