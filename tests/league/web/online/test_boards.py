import json
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode

import pytest
from django.http import QueryDict
from django.utils import translation
from django.utils.html import strip_tags

from gameplugins import playout
from gameplugins.contract import Seating
from gameplugins.fives_and_threes.scoring import ends_are_alike
from gameplugins.registry import registry
from league.errors import InvalidInput
from league.web.online.boards import draw_board, posted_move, question_before
from tests.gameplugins.domino import positions as domino
from tests.gameplugins.fives_and_threes import positions as fives
from tests.gameplugins.kerno import positions as kerno
from tests.gameplugins.roll_six_again.positions import position
from tests.league.web.online.pages import elements, values
from tests.support.sweeps import sweep

NAMES = ["Ann <b>", "Bob", "Cas", "Dot"]
SMALL = {"deck": 5, "timer": 6}
TABLES = [
    ("domino", {"target": 30, "opening": "draw_and_lay"}, Seating(2, 2)),
    ("domino", {"target": 20, "partners": True}, Seating(4, 2)),
    ("domino", domino.DOMINICAN | {"target": 60}, Seating(4, 2)),
    ("fives-and-threes", {"target": 21}, Seating(2, 2)),
    ("fives-and-threes", {"target": 21, "partners": True}, Seating(4, 2)),
    ("roll-six-again-1", SMALL, Seating(2, 2)),
    ("roll-six-again-2", SMALL, Seating(2, 2)),
    ("kerno", {"cards_to_end": 3, "steal": True, "overbid": "cards"}, Seating(2, 2)),
    ("kerno", {"cards_to_end": 2, "secret_chips": True}, Seating(3, 3)),
]


def states_of(game, options, seating, seed=1):
    play, options, secret = game.play, game.options_type.parse(options), bytes([seed]) * 32
    bots = [play.bots["random"]] * seating.seats
    moves = playout.play_match(play, options, seating, secret, bots).moves
    return [step.state for step in playout.replay(play, options, seating, secret, moves)]


def one_of_each_kind(play, states):
    """The first positions for each mixture of types of move, as (state, seat, legal moves)."""
    kinds = {}
    for state in states[:-1]:
        seat = play.turn(state).seats[0]
        moves = play.legal_moves(state, seat)
        kind = (frozenset(move["type"] for move in moves), min(len(moves), 3))
        kinds.setdefault(kind, []).append((state, seat, moves))
    return [position for positions in kinds.values() for position in positions[:2]]


def can_be_made(move, html):
    """By one button, or by ticking boxes and then one."""
    if move in values(html, "move"):
        return True
    for outline in values(html, "compose"):
        if outline["type"] == move["type"]:
            (field,) = set(move) - {"type"}
            boxes = values(html, f"{move['type']}.{field}")
            return all(move[field].count(each) <= boxes.count(each) for each in move[field])
    return False


def has_equal_ends(key, view):
    if not view.get("chain"):
        return False
    return (
        ends_are_alike(view["chain"]) if key == "fives-and-threes" else len(set(view["ends"])) == 1
    )


@pytest.mark.parametrize(("key", "options", "seating"), sweep(TABLES))
def test_a_board_offers_every_legal_move_and_no_other(key, options, seating):
    game, names = registry().get(key), NAMES[: seating.seats]

    for state, seat, moves in one_of_each_kind(game.play, states_of(game, options, seating)):
        view = game.play.view(state, seat)
        html = draw_board(key, view, moves, names)

        assert 'class="felt' in html
        assert all(move in moves for move in values(html, "move"))
        missing = [move for move in moves if not can_be_made(move, html)]
        if has_equal_ends(key, view):
            assert len(missing) == len(moves) / 2  # equal ends are no choice
        else:
            assert missing == []


@pytest.mark.parametrize(("key", "options", "seating"), sweep(TABLES))
def test_a_spectator_and_a_replay_get_the_board_without_controls(key, options, seating):
    game, names = registry().get(key), NAMES[: seating.seats]
    states = states_of(game, options, seating)

    for state in (states[0], states[len(states) // 2], states[-1]):
        for view in (game.play.view(state, None), game.play.open_view(state)):
            html = draw_board(key, view, (), names)

            assert 'class="felt' in html
            assert "Ann &lt;b&gt;" in html
            assert NAMES[0] not in html
            for each in elements(html):
                assert each["tag"] not in ("button", "input", "script", "style")
                assert "style" not in each


@pytest.mark.parametrize("key", ["roll-six-again-1", "roll-six-again-2"])
def test_roll_six_again_leaves_remembering_to_the_player(key):
    game = registry().get(key)
    view = game.play.view(states_of(game, SMALL, Seating(2, 2))[-3], 0)
    forgetful = view | {"memory": None}

    assert draw_board(key, view, (), NAMES[:2]) == draw_board(key, forgetful, (), NAMES[:2])


def test_the_end_of_a_hand_stays_until_the_viewer_lays_in_the_next():
    game = registry().get("domino")
    views = [game.play.view(state, 0) for state in states_of(game, {}, Seating(2, 2))]
    second_hand = [view for view in views if view["hand"] == 2]

    held = ["The end of hand 1" in draw_board("domino", v, (), NAMES[:2]) for v in second_hand]

    assert held == [view["counts"][0] == 7 for view in second_hand]
    assert set(held) == {True, False}


def test_a_drawing_has_no_decimal_commas_in_dutch():
    game = registry().get("domino")
    view = game.play.view(states_of(game, {}, Seating(2, 2))[9], 0)

    with translation.override("nl"):
        html = draw_board("domino", view, (), NAMES[:2])

    transforms = "".join(each.get("transform", "") for each in elements(html))
    assert ".5" in transforms
    assert "," not in transforms


@pytest.mark.parametrize("fault", [{"context": lambda *_: 1 / 0}, {"template": Path("gone.html")}])
def test_a_board_that_raises_falls_back_on_buttons(monkeypatch, fault):
    game = registry().get("domino")
    monkeypatch.setattr(type(game.play), "board", replace(game.play.board, **fault))
    [(state, seat, moves), *_] = one_of_each_kind(game.play, states_of(game, {}, Seating(2, 2)))

    html = draw_board("domino", game.play.view(state, seat), moves, NAMES[:2])

    assert values(html, "move") == moves
    assert "could not be drawn" in html


@pytest.mark.parametrize(("anticlockwise", "order"), [(False, "ABCD"), (True, "ADCB")])
def test_domino_seats_people_in_the_direction_of_play(anticlockwise, order):
    view = domino.PLAY.view(domino.setup(4, anticlockwise=anticlockwise).state, None)

    html = draw_board("domino", view, (), NAMES)

    assert "".join(re.findall(r'class="who">(.)', html)) == order
    assert ("anticlockwise" in html) == anticlockwise


def test_fives_and_threes_adds_up_the_ends_and_tells_a_double_from_the_same_number():
    state = fives.position("3-6 1-1", "1-3 0-0", chain="3-3 3-5 5-6", totals=(7, 58))
    state = fives.lay(state, "3-6", "right").state
    moves = fives.PLAY.legal_moves(state, 1)

    html = draw_board("fives-and-threes", fives.PLAY.view(state, 1), moves, NAMES[:2])

    words = " ".join(strip_tags(html).split())
    assert "The ends: 6 + 3 = 9 3 points" in words
    assert "needs 51 Bob needs 3" in words
    assert "Against the 3-3 Against the 3" in words


def form(*pairs):
    return QueryDict(urlencode([(name, json.dumps(value)) for name, value in pairs]))


def test_ticked_values_fill_a_list_in_sorted_order():
    ticked = [("rethrow.dice", 5), ("rethrow.dice", 2), ("rethrow.dice", 5), ("claim.cards", "11")]

    move = posted_move(form(("compose", {"type": "rethrow", "dice": [1]}), *ticked))

    assert move == {"type": "rethrow", "dice": [2, 5, 5]}


def test_any_other_field_takes_its_controls_value():
    move = posted_move(form(("compose", {"type": "bid", "amount": 1}), ("bid.amount", 7)))

    assert move == {"type": "bid", "amount": 7}


def test_a_plain_button_ignores_what_is_ticked():
    nothing = {"type": "claim", "cards": []}

    assert posted_move(form(("move", nothing), ("claim.cards", "11"))) == nothing


@pytest.mark.parametrize(
    "query",
    [
        "",
        "move={",
        "move=" + "[" * 3000,
        "move=" + "1" * 5000,
        "compose=3",
        'compose={"dice":[]}',
        'compose={"type":"a","b":[]}&a.b=1&a.b="x"',
    ],
    ids=lambda query: query[:20],
)
def test_a_garbled_move_is_refused(query):
    with pytest.raises(InvalidInput, match="could not be read"):
        posted_move(QueryDict(query))


@pytest.mark.parametrize(
    ("dice", "lit"),
    [((1, 1, 1, 1, 6), "12"), ((2, 5, 5, 6, 6), "1235"), ((6,) * 5, "12345"), ((4,) * 5, "4")],
)
def test_each_six_lights_a_card_that_no_other_die_serves(dice, lit):
    game = registry().get("roll-six-again-2")
    state = position(game, dice=dice, face_up=((1, 2, 3, 4, 5),) * 2, phase="throwing")

    drawn = game.play.board.context(game.play.view(state, 0), [], NAMES[:2])

    assert "".join(str(card["value"]) for card in drawn["cards"] if card["lit"]) == lit
    assert sum(die["lit"] for die in drawn["dice"]) == len(lit)


def test_kerno_has_a_question_asked_only_when_no_card_is_ticked():
    state = kerno.bought("235556")
    html = draw_board("kerno", kerno.PLAY.view(state, 0), kerno.PLAY.legal_moves(state, 0), NAMES)
    [hidden] = elements(html, name="claim:if-empty")
    form = {"compose": json.dumps(kerno.claim()), hidden["name"]: hidden["value"]}

    def asked(**more):
        return question_before(QueryDict(urlencode(form | more)))

    assert asked() == "End your turn without laying a card? You lose this throw."
    assert asked(**{"claim.cards": '"555"'}) == ""
    assert asked(compose='{"type": "rethrow", "dice": []}') == ""
    assert asked(compose="[") == ""


def test_kernos_recap_keeps_a_cards_name_whole():
    view = kerno.PLAY.view(kerno.bought("235556"), 0)
    card = {"id": "AABB", "points": 3}
    turn = {"buyer": 0, "stolen_from": None, "cards": [card], "dice": [2, 2, 3, 3]}

    html = draw_board("kerno", view | {"last_turn": turn}, (), NAMES)

    assert 'lays <span class="piece-name">A-A-B-B</span>' in html
